//! Choi's C99 segmenter (2000): divisive clustering on the local ranks of units' similarities.

use rustc_hash::FxHashMap;

use crate::stylometry::{content_stem, words};

/// Ranks are taken among the cells that are at most this far away: Choi's mask of 11 by 11.
const REACH: usize = 5;
/// The cost grows with the cube of the units, so a longer text is segmented in parts of this many.
const PART: usize = 250;

/// The units that start a new segment. A split counts if its gain in density lies `strictness`
/// standard deviations above the mean gain; Choi's is 1.2.
pub fn boundaries(units: &[&str], strictness: f32) -> Vec<usize> {
    let part = |(index, units)| segment(units, strictness).into_iter().map(move |start| index * PART + start);
    units.chunks(PART).enumerate().flat_map(part).collect()
}

fn similarities(units: &[&str]) -> Vec<Vec<f32>> {
    let bag = |unit: &&str| {
        let mut counts: FxHashMap<String, f32> = FxHashMap::default();
        words(unit)
            .iter()
            .filter_map(content_stem)
            .for_each(|stem| *counts.entry(stem.to_owned()).or_default() += 1.0);
        counts
    };
    let bags: Vec<_> = units.iter().map(bag).collect();
    let dot =
        |a: usize, b: usize| bags[a].iter().filter_map(|(stem, n)| Some(n * bags[b].get(stem)?)).sum::<f32>();
    let lengths: Vec<_> = (0..units.len()).map(|unit| dot(unit, unit).sqrt().max(1.0)).collect();
    (0..units.len())
        .map(|a| (0..units.len()).map(|b| dot(a, b) / (lengths[a] * lengths[b])).collect())
        .collect()
}

fn segment(units: &[&str], strictness: f32) -> Vec<usize> {
    let (n, similar) = (units.len(), similarities(units));
    let near = |at: usize| at.saturating_sub(REACH)..n.min(at + REACH + 1);
    // The sum of the ranks above and to the left of each corner.
    let mut sums = vec![vec![0.0; n + 1]; n + 1];
    for (a, b) in (0..n).flat_map(|a| (0..n).map(move |b| (a, b))) {
        let lower =
            near(a).flat_map(|r| &similar[r][near(b)]).filter(|&&other| other < similar[a][b]).count();
        let rank = lower as f64 / (near(a).len() * near(b).len()).saturating_sub(1).max(1) as f64;
        sums[a + 1][b + 1] = rank + sums[a][b + 1] + sums[a + 1][b] - sums[a][b];
    }
    let square = |from: usize, to: usize| {
        [sums[to][to] - sums[from][to] - sums[to][from] + sums[from][from], (to - from).pow(2) as f64]
    };
    let (mut cuts, mut order, mut inside, mut gains) = (vec![0, n], Vec::new(), square(0, n), Vec::new());
    loop {
        let splits =
            cuts.windows(2).flat_map(|ends| (ends[0] + 1..ends[1]).map(move |at| (ends[0], at, ends[1])));
        let after = splits.map(|(from, at, to)| {
            let parts = [square(from, at), square(at, to), square(from, to)];
            (at, [0, 1].map(|k| inside[k] + parts[0][k] + parts[1][k] - parts[2][k]))
        });
        let Some((at, next)) = after.max_by(|a, b| (a.1[0] / a.1[1]).total_cmp(&(b.1[0] / b.1[1]))) else {
            break;
        };
        gains.push(next[0] / next[1] - inside[0] / inside[1]);
        cuts.insert(cuts.partition_point(|&cut| cut < at), at);
        order.push(at);
        inside = next;
    }
    let smoothed = |at: usize| {
        let weights = [1.0, 2.0, 4.0, 8.0, 4.0, 2.0, 1.0].into_iter().enumerate();
        let terms =
            weights.filter_map(|(k, weight)| Some((weight * gains.get((at + k).checked_sub(3)?)?, weight)));
        let (sum, total) =
            terms.fold((0.0, 0.0), |(sum, total), (term, weight)| (sum + term, total + weight));
        sum / total
    };
    let gains: Vec<f64> = (0..gains.len()).map(smoothed).collect();
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    let spread = (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / gains.len() as f64).sqrt();
    order.truncate(gains.iter().take_while(|&&gain| gain > mean + f64::from(strictness) * spread).count());
    order.sort_unstable();
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_cut_is_between_two_subjects() {
        let units = [["Harbour tides carry boats."; 9], ["Orchard apples ripen slowly."; 9]].concat();
        assert!(super::boundaries(&units, 1.2).contains(&9));
        assert!(super::boundaries(&units[..1], 1.2).is_empty());
    }
}
