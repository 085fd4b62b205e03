//! The official baseline, and other methods to compare with. Each gives a row of scores for each unknown text.

use std::io::Write;

use nalgebra::DMatrix;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::pieces::sample;
use super::ranking::{Known, Progress, candidates};
use crate::stylometry::{Word, gram_hashes, words};

/// The words that Delta compares.
const COMMONEST: usize = 300;
/// The bytes of each side that are compressed.
const MOST_COMPRESSED: usize = 60_000;

type Counts = FxHashMap<u64, f64>;

fn count(grams: impl Iterator<Item = u64>) -> Counts {
    let mut counts = Counts::default();
    grams.for_each(|gram| *counts.entry(gram).or_default() += 1.0);
    counts
}

fn grams(symbols: impl Iterator<Item = u64>, sizes: std::ops::RangeInclusive<usize>) -> Counts {
    let symbols: Vec<_> = symbols.collect();
    count(sizes.flat_map(|size| gram_hashes(&symbols, size)))
}

fn lower(word: &Word) -> u64 {
    xxh3_64(word.lower.as_bytes())
}

fn texts<'a>(known: &[Known<'a>], unknown: &[&'a str]) -> Vec<&'a str> {
    known.iter().map(|text| text.text).chain(unknown.iter().copied()).collect()
}

/// The product of each row with each of the first `known`.
fn products(rows: &[Counts], known: usize) -> DMatrix<f64> {
    let mut postings: FxHashMap<u64, Vec<(usize, f64)>> = FxHashMap::default();
    for (row, counts) in rows[..known].iter().enumerate() {
        counts.iter().for_each(|(&gram, &value)| postings.entry(gram).or_default().push((row, value)));
    }
    let of_row = |counts: &Counts| {
        let mut sums = vec![0.0; known];
        for (gram, value) in counts {
            postings
                .get(gram)
                .into_iter()
                .flatten()
                .for_each(|&(other, weight)| sums[other] += value * weight);
        }
        sums
    };
    DMatrix::from_row_iterator(rows.len(), known, rows.iter().flat_map(of_row))
}

/// Divides each feature by its largest value in the first `known` rows, and drops those that they lack.
fn scale_by_maximum(rows: &mut [Counts], known: usize) {
    let mut largest = Counts::default();
    for (&gram, &value) in rows[..known].iter().flatten() {
        largest.entry(gram).and_modify(|top| *top = top.max(value)).or_insert(value);
    }
    for row in rows {
        row.retain(|gram, value| largest.get(gram).inspect(|&top| *value /= top).is_some());
    }
}

/// Character trigrams, and a linear support vector machine for each candidate against the rest.
pub fn baseline(known: &[Known], unknown: &[&str]) -> DMatrix<f64> {
    let trigrams = |text: &[char]| grams(text.iter().map(|&c| c.into()), 3..=3);
    let texts: Vec<Vec<char>> =
        texts(known, unknown).into_iter().map(|text| text.chars().collect()).collect();
    let (n, mut uses) = (known.len(), Counts::default());
    texts[..n]
        .iter()
        .flat_map(|text| trigrams(text))
        .for_each(|(gram, count)| *uses.entry(gram).or_default() += count);
    let row = |text: &Vec<char>| {
        let runs = text.chunk_by(|a, b| a.is_whitespace() && b.is_whitespace());
        let mut row = trigrams(&runs.map(|run| if run.len() > 1 { ' ' } else { run[0] }).collect::<Vec<_>>());
        row.retain(|gram, _| uses.get(gram) >= Some(&5.0));
        row.values_mut().for_each(|count| *count /= text.len() as f64);
        row
    };
    let mut rows: Vec<_> = texts.iter().map(row).collect();
    scale_by_maximum(&mut rows, n);
    // The intercept is one more feature, which is always 1.
    let kernel = products(&rows, n).add_scalar(1.0);
    let mut weights = DMatrix::zeros(n, candidates(known));
    for (candidate, mut weights) in weights.column_iter_mut().enumerate() {
        // Coordinate descent on the dual of the squared hinge loss, with C = 1.
        for _ in 0..1000 {
            let mut largest_step = 0.0f64;
            for text in 0..n {
                let sign = if known[text].candidate == candidate { 1.0 } else { -1.0 };
                let dual = sign * weights[text];
                let slope = sign * kernel.view((0, text), (n, 1)).dot(&weights) - 1.0 + dual / 2.0;
                let next = (dual - slope / (kernel[(text, text)] + 0.5)).max(0.0);
                largest_step = largest_step.max((next - dual).abs() * kernel[(text, text)]);
                weights[text] = sign * next;
            }
            if largest_step < 1e-5 {
                break;
            }
        }
    }
    kernel.rows_range(n..) * weights
}

/// The mean of three logistic regressions on TF-IDF: of characters, of distorted characters and of words.
pub fn custodio(known: &[Known], unknown: &[&str]) -> DMatrix<f64> {
    let views: [fn(&str) -> Counts; 3] = [
        |text| grams(text.chars().map(u64::from), 2..=5),
        |text| grams(text.chars().map(|c| if c.is_ascii_alphanumeric() { '*' } else { c }.into()), 2..=5),
        |text| grams(words(text).iter().map(lower), 1..=3),
    ];
    let n = known.len();
    let targets = DMatrix::from_fn(n, candidates(known), |text, candidate| {
        f64::from(known[text].candidate == candidate)
    });
    let shares = |mut logits: DMatrix<f64>| {
        for mut row in logits.row_iter_mut() {
            let top = row.max();
            row.apply(|logit| *logit = libm::exp(*logit - top));
            row /= row.sum();
        }
        logits
    };
    let of_view = |view: fn(&str) -> Counts| {
        let mut rows: Vec<_> = texts(known, unknown).into_iter().map(view).collect();
        let texts_with = count(rows[..n].iter().flat_map(|row| row.keys().copied()));
        for row in &mut rows {
            row.retain(|gram, _| texts_with.get(gram) >= Some(&(0.05 * n as f64)));
            row.iter_mut().for_each(|(gram, value)| {
                *value = (1.0 + libm::log(*value)) * (1.0 + libm::log(n as f64 / texts_with[gram]))
            });
            let length = row.values().map(|value| value * value).sum::<f64>().sqrt();
            row.values_mut().for_each(|value| *value /= length);
        }
        scale_by_maximum(&mut rows, n);
        // Centred, as the original's principal components are.
        let mut kernel = products(&rows, n);
        let (of_rows, of_known) = (kernel.column_mean(), kernel.rows(0, n).row_mean());
        kernel =
            kernel.map_with_location(|a, b, product| product - of_rows[a] - of_known[b] + of_known.mean());
        // Gradient descent on the dual weights. No eigenvalue passes the largest sum of a row.
        let step = 1.0 / (1.0 + kernel.rows(0, n).abs().column_sum().max() / 4.0);
        let mut weights = DMatrix::zeros(n, targets.ncols());
        for _ in 0..150 {
            weights -= (shares(kernel.rows(0, n) * &weights) - &targets + &weights) * step;
        }
        shares(kernel.rows_range(n..) * weights)
    };
    views.map(of_view).into_iter().reduce(|a, b| a + b).unwrap_or_default() / 3.0
}

/// The compression-based cosine, by PPMd, against each candidate's joined texts.
pub fn halvani(known: &[Known], unknown: &[&str], progress: Progress) -> DMatrix<f64> {
    let size = |parts: &[&[u8]]| {
        let mut out = Vec::new();
        let compress = ppmd_rust::Ppmd7Encoder::new(&mut out, 5, 1 << 23).ok().and_then(|mut encoder| {
            encoder.write_all(&parts.concat()).and_then(|()| encoder.finish(false).map(drop)).ok()
        });
        compress.map_or(1.0, |()| out.len().max(1) as f64)
    };
    let bounded = |bytes: &[u8]| sample(bytes.chunks(2000).collect(), MOST_COMPRESSED / 2000).concat();
    let joined = |candidate| {
        let own: Vec<_> =
            known.iter().filter(|text| text.candidate == candidate).map(|text| text.text).collect();
        let joined = bounded(own.join("\n").as_bytes());
        (size(&[&joined]), joined)
    };
    let authors: Vec<_> = (0..candidates(known)).map(joined).collect();
    let row = |(index, text): (usize, &&str)| {
        progress(index, unknown.len());
        let text = bounded(text.as_bytes());
        let alone = size(&[&text]);
        authors.iter().map(move |(own, joined)| (own + alone - size(&[joined, &text])) / (own * alone).sqrt())
    };
    DMatrix::from_row_iterator(unknown.len(), authors.len(), unknown.iter().enumerate().flat_map(row))
}

/// The negative mean distance, in standard deviations, from each candidate's rates of the commonest words.
pub fn delta(known: &[Known], unknown: &[&str]) -> DMatrix<f64> {
    let rates = |text: &str| {
        let words: Vec<_> = words(text).into_iter().filter(|word| word.is_alphabetic()).collect();
        let mut counts = count(words.iter().map(lower));
        counts.values_mut().for_each(|count| *count /= words.len() as f64);
        counts
    };
    let (n, rows) = (known.len(), texts(known, unknown).into_iter().map(rates).collect::<Vec<_>>());
    let mut totals = Counts::default();
    rows[..n].iter().flatten().for_each(|(&word, rate)| *totals.entry(word).or_default() += rate);
    let mut commonest = Vec::from_iter(totals);
    commonest.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    commonest.truncate(COMMONEST);
    let mut table = DMatrix::from_fn(rows.len(), commonest.len(), |row, word| {
        rows[row].get(&commonest[word].0).copied().unwrap_or(0.0)
    });
    for mut column in table.column_iter_mut() {
        column /= column.rows(0, n).variance().sqrt().max(1e-9);
    }
    let centre = |candidate| {
        table
            .select_rows(&(0..n).filter(|&text| known[text].candidate == candidate).collect::<Vec<_>>())
            .row_mean()
    };
    let centres: Vec<_> = (0..candidates(known)).map(centre).collect();
    DMatrix::from_fn(unknown.len(), centres.len(), |text, candidate| {
        -(table.row(n + text) - &centres[candidate]).abs().mean()
    })
}
