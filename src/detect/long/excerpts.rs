//! Chooses what the language model reads of a long text: the paragraphs around its likeliest changes.

use crate::detect::{Analysis, PreparedDocument};
use crate::document::count_words;
use crate::numeric::sorted_by;

/// A text of up to this many words is read whole.
const WHOLE: usize = 5000;
/// Of a longer one, about this many are read.
const EXCERPTS: usize = 3000;
/// On each side of a change: at least so many words, and so many units.
const REACH: (usize, usize) = (250, 2);

impl PreparedDocument {
    /// Keeps only the units around the likeliest changes of `scan`, an analysis by the light profile.
    pub(crate) fn around_changes(mut self, scan: &Analysis) -> Self {
        if scan.coverage.compared <= WHOLE {
            return self;
        }
        let words: Vec<_> = self.units.iter().map(|unit| count_words(&unit.text)).collect();
        let change_before = |unit: usize| scan.change_probabilities[self.units[unit].block - 1];
        let changes: Vec<_> = (1..words.len()).collect();
        let (mut kept, mut total) = (vec![false; words.len()], 0);
        for change in sorted_by(&changes, |&a, &b| change_before(b).total_cmp(&change_before(a))) {
            let mut keep = |outwards: &mut dyn Iterator<Item = usize>| {
                let mut reached = 0;
                for (taken, unit) in outwards.enumerate() {
                    if reached >= REACH.0 && taken >= REACH.1 {
                        break;
                    }
                    reached += words[unit];
                    total += if std::mem::replace(&mut kept[unit], true) { 0 } else { words[unit] };
                }
            };
            keep(&mut (0..change).rev());
            keep(&mut (change..words.len()));
            if total >= EXCERPTS {
                break;
            }
        }
        let mut kept = kept.into_iter();
        self.units.retain(|_| kept.next() == Some(true));
        self
    }
}
