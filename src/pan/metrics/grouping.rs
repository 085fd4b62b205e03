//! Measures of one document's assignment of authors that ignore how they are numbered.

/// How many units each true author shares with each answered one, both in ascending order.
pub struct Overlap(Vec<Vec<i64>>);

impl Overlap {
    /// The most authors on either side. Matching them takes the cube of their number.
    pub const MOST_AUTHORS: usize = 200;

    /// `None` if there are no units, or too many authors.
    pub fn new(truth: &[i64], answers: &[i64]) -> Option<Self> {
        let [rows, columns] = [truth, answers].map(|labels| {
            let mut distinct = labels.to_vec();
            distinct.sort_unstable();
            distinct.dedup();
            distinct
        });
        if !(1..=Self::MOST_AUTHORS).contains(&rows.len().max(columns.len())) {
            return None;
        }
        let mut counts = vec![vec![0; columns.len()]; rows.len()];
        for (right, given) in truth.iter().zip(answers) {
            counts[rows.partition_point(|r| r < right)][columns.partition_point(|c| c < given)] += 1;
        }
        Some(Self(counts))
    }

    fn row(&self, row: usize) -> f64 {
        self.0[row].iter().sum::<i64>() as f64
    }

    fn column(&self, column: usize) -> f64 {
        self.0.iter().map(|row| row[column]).sum::<i64>() as f64
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let rows = self.0.iter().enumerate();
        rows.flat_map(|(r, row)| {
            row.iter().enumerate().filter(|(_, n)| **n > 0).map(move |(c, &n)| (r, c, n as f64))
        })
    }

    fn units(&self) -> f64 {
        self.cells().map(|cell| cell.2).sum()
    }

    /// 1 where chance could not have done otherwise, as with one author on both sides.
    pub fn adjusted_rand(&self) -> f64 {
        let pairs = |n: f64| n * (n - 1.0) / 2.0;
        let both: f64 = self.cells().map(|cell| pairs(cell.2)).sum();
        let right: f64 = (0..self.0.len()).map(|r| pairs(self.row(r))).sum();
        let given: f64 = (0..self.0[0].len()).map(|c| pairs(self.column(c))).sum();
        if both == right && both == given {
            return 1.0;
        }
        let expected = right * given / pairs(self.units());
        (both - expected) / ((right + given) / 2.0 - expected)
    }

    /// The harmonic mean of B-cubed precision and recall.
    pub fn b_cubed(&self) -> f64 {
        let precision: f64 = self.cells().map(|(_, c, n)| n * n / self.column(c)).sum();
        let recall: f64 = self.cells().map(|(r, _, n)| n * n / self.row(r)).sum();
        2.0 * precision * recall / (precision + recall) / self.units()
    }

    /// PAN 2022's `task2_der` and `task2_jer`, which are accuracies.
    pub fn der_and_jer(&self) -> [f64; 2] {
        let (rows, columns) = (self.0.len(), self.0[0].len());
        let mut pairs: Vec<_> = match columns < rows {
            true => assign(columns, rows, |c, r| -self.0[r][c]).into_iter().zip(0..).collect(),
            false => (0..).zip(assign(rows, columns, |r, c| -self.0[r][c])).collect(),
        };
        pairs.sort_unstable();
        let matched: i64 = pairs.iter().map(|&(r, c)| self.0[r][c]).sum();
        // The official script pairs the columns with the first rows, whichever they were matched to.
        let jaccard = |(r, &(_, c)): (usize, &(usize, usize))| {
            self.0[r][c] as f64 / (self.row(r) + self.column(c) - self.0[r][c] as f64)
        };
        let jer = pairs.iter().enumerate().map(jaccard).sum::<f64>() / rows as f64;
        [matched as f64 / self.units(), jer].map(|value| (value * 10_000.0).round_ties_even() / 10_000.0)
    }
}

/// The column of each row in the cheapest matching, by shortest augmenting paths. Equally cheap
/// matchings give different JER, so ties break exactly as in the official script's library.
fn assign(rows: usize, columns: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<usize> {
    let (mut u, mut v) = (vec![0; rows], vec![0; columns]);
    let (mut row_of, mut column_of) = (vec![None::<usize>; columns], vec![0; rows]);
    for start in 0..rows {
        let (mut distance, mut from) = (vec![i64::MAX; columns], vec![0; columns]);
        let (mut open, mut closed): (Vec<_>, _) = ((0..columns).rev().collect(), Vec::new());
        let (mut row, mut reached) = (start, 0);
        let mut column = loop {
            let mut best = 0;
            for (place, &j) in open.iter().enumerate() {
                let through = reached + cost(row, j) - u[row] - v[j];
                if through < distance[j] {
                    (distance[j], from[j]) = (through, row);
                }
                if distance[j] < distance[open[best]]
                    || distance[j] == distance[open[best]] && row_of[j].is_none()
                {
                    best = place;
                }
            }
            let column = open.swap_remove(best);
            reached = distance[column];
            closed.push(column);
            match row_of[column] {
                Some(next) => row = next,
                None => break column,
            }
        };
        u[start] += reached;
        for j in closed {
            v[j] -= reached - distance[j];
            row_of[j].into_iter().for_each(|row| u[row] += reached - distance[j]);
        }
        loop {
            let row = from[column];
            row_of[column] = Some(row);
            std::mem::swap(&mut column_of[row], &mut column);
            if row == start {
                break;
            }
        }
    }
    column_of
}

#[cfg(test)]
mod tests {
    use super::Overlap;

    #[test]
    fn matches_values_worked_by_hand() {
        assert_eq!(Overlap::new(&[1, 2, 2, 2], &[1, 1, 1, 1]).unwrap().der_and_jer(), [0.75, 0.125]);
        let renumbered = Overlap::new(&[1, 1, 2, 3], &[7, 7, 3, 1]).unwrap();
        assert_eq!(
            (renumbered.der_and_jer(), renumbered.adjusted_rand(), renumbered.b_cubed()),
            ([1.0; 2], 1.0, 1.0)
        );
        // One pair is shared, of two and of one, among six. Precision is 1, and recall 3/4.
        let split = Overlap::new(&[1, 1, 2, 2], &[1, 1, 2, 3]).unwrap();
        assert!(
            (split.adjusted_rand() - 4.0 / 7.0).abs() < 1e-12 && (split.b_cubed() - 6.0 / 7.0).abs() < 1e-12
        );
    }
}
