//! PAN 2017's measures of borders, over windows of words.

/// Where the words of a text start.
#[derive(Clone, Debug)]
pub struct Gaps {
    /// The code points that are a space after something else.
    places: Vec<u32>,
    length: i64,
}

impl Gaps {
    pub fn of(text: &str) -> Self {
        let length = text.chars().count() as i64;
        let pairs = text.chars().zip(text.chars().skip(1)).zip(1..length - 1);
        let places = pairs.filter(|&((before, c), _)| c == ' ' && before != ' ').map(|(_, at)| at as u32);
        Self { places: places.collect(), length }
    }

    /// How many borders there are up to each word, and the number of distinct offsets.
    fn running_count(&self, offsets: &[i64]) -> (Vec<usize>, usize) {
        let mut offsets: Vec<_> = offsets.iter().filter(|at| (1..self.length - 1).contains(at)).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let mut bits = vec![0; self.places.len() + 1];
        bits[self.places.len()] = 1;
        for &&offset in &offsets {
            bits[self.places.partition_point(|&gap| i64::from(gap) <= offset)] = 1;
        }
        let sums = bits.iter().scan(0, |sum, bit| {
            *sum += bit;
            Some(*sum)
        });
        ([0].into_iter().chain(sums).collect(), offsets.len())
    }

    /// `windowDiff`, `winP`, `winR` and `winF`.
    pub fn scores(&self, truth: &[i64], answers: &[i64]) -> [f64; 4] {
        let ((right, borders), (given, _)) = (self.running_count(truth), self.running_count(answers));
        let words = self.places.len() + 1;
        let size = (words as f64 / (borders + 1) as f64 / 2.0).round_ties_even() as usize;
        let (mut unequal, mut shared, mut all_right, mut all_given) = (0, 0, 0, 0);
        for start in 0..=words - size {
            let (g, h) = (right[start + size] - right[start], given[start + size] - given[start]);
            unequal += usize::from(g != h);
            (shared, all_right, all_given) = (shared + g.min(h), all_right + g, all_given + h);
        }
        let difference = unequal as f64 / (words - size + 1) as f64;
        if shared == 0 {
            return [difference, 0.0, 0.0, 0.0];
        }
        let (precision, recall) = (shared as f64 / all_given as f64, shared as f64 / all_right as f64);
        [difference, precision, recall, 2.0 * precision * recall / (precision + recall)]
    }
}

#[cfg(test)]
mod tests {
    use super::Gaps;

    #[test]
    fn matches_values_worked_by_hand() {
        // Eight words, so windows of two. The truth's bits are 00001001, and the run's 00010001.
        let gaps = Gaps::of("a b c d e f g hh");
        assert_eq!(gaps.scores(&[8], &[6, 6, 99]), [2.0 / 7.0, 2.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0]);
        assert_eq!(gaps.scores(&[], &[]), [0.0, 1.0, 1.0, 1.0]);
    }
}
