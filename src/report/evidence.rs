//! The words in which evidence is shown.

use crate::detect::{Difference, Evidence, Focus, Marker, UnitKind};
use crate::stylometry::SENTENCES;

/// How one side stands on a habit.
pub struct Figure {
    /// In the habit's [unit](Difference::unit).
    pub rate: String,
    /// The length of its bar, as a percentage of the longer one.
    pub length: f32,
    /// What the rate rests on, such as `7 in 120 words`.
    pub counts: String,
}

impl Difference {
    pub fn title(&self) -> String {
        if self.what == Marker::Habit(SENTENCES) { "sentence length".to_owned() } else { self.what.name() }
    }

    pub fn unit(&self) -> &'static str {
        if self.what == Marker::Habit(SENTENCES) { "words each" } else { "per 100 words" }
    }
}

impl Evidence {
    /// What is said when there are no [`Self::differences`].
    pub const NO_DIFFERENCE: &str = "No single habit differs by more than chance in this much text. The detector combines many weak signals.";

    /// The names of the two sides.
    pub(crate) fn names(&self, focus: Focus, units: UnitKind) -> [String; 2] {
        let span = |side: usize| match &self.sides[side][..] {
            [first, .., last] => format!("{}{}–{}", units.mark(), first + 1, last + 1),
            blocks => format!("{}{}", units.mark(), blocks.first().map_or(0, |block| block + 1)),
        };
        match focus {
            Focus::Author(author) => [format!("Author {author}"), "The others".to_owned()],
            Focus::Voice { author, kept } => [author, kept].map(|author| format!("Author {author}")),
            Focus::Boundary(_) => [format!("Before ({})", span(0)), format!("After ({})", span(1))],
        }
    }

    pub(crate) fn figures(&self, difference: &Difference) -> [Figure; 2] {
        let rates = [0, 1].map(|side| difference.what.rate(difference.counts[side], self.words[side]));
        [0, 1].map(|side| {
            let noun = if difference.what == Marker::Habit(SENTENCES) { "sentence" } else { "use" };
            let amounts = [(difference.counts[side], noun), (self.words[side], "word")];
            Figure {
                rate: format!(
                    "{:.*}",
                    if (0.001..0.095).contains(&rates[side]) { 2 } else { 1 },
                    rates[side]
                ),
                length: 100.0 * rates[side] / rates[0].max(rates[1]).max(f32::MIN_POSITIVE),
                counts: amounts.map(|(number, noun)| crate::count(number as usize, noun)).join(" in "),
            }
        })
    }

    /// What an editor would do to bring the first side nearer to the second.
    pub(crate) fn advice(&self, difference: &Difference) -> String {
        let [own, kept] = [0, 1].map(|side| difference.what.rate(difference.counts[side], self.words[side]));
        match (&difference.what, own > kept) {
            (Marker::Habit(SENTENCES), true) => "Shorter sentences".to_owned(),
            (Marker::Habit(SENTENCES), false) => "Longer sentences".to_owned(),
            (what, true) => format!("Fewer {}", what.name()),
            (what, false) => format!("More {}", what.name()),
        }
    }
}
