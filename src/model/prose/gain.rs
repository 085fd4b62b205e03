//! In-context gain: how much better the language model predicts one stretch after it has read the other.
//!
//! It picks up a writer's habits from a few hundred words, and the gain shows whether they carry over.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::chatbot_score;
use crate::model::language::{LanguageModel, Token};
use crate::model::unit::{EncodedUnit, Unit};

/// The most bytes of a stretch that are read: about 400 tokens.
const LONGEST: usize = 1900;
/// No single token counts for more than this, so that a repeated name cannot decide.
const CLIP: f32 = 3.0;

/// Text that may be by one author, beside a proposed change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    text: String,
    chatbot_score: f32,
}

impl Stretch {
    /// Takes as many of the `chosen` units as are read, in the order given, and joins them in document order.
    pub fn new(units: &[Unit], encoded: &[EncodedUnit], chosen: impl Iterator<Item = usize>) -> Self {
        let (mut taken, mut bytes) = (Vec::new(), 0);
        for unit in chosen {
            let text = &units[unit].text;
            let mut part = &text[..text.floor_char_boundary(LONGEST - bytes)];
            if part.len() < text.len() {
                part = part.rsplit_once(' ').map_or(part, |(whole_words, _)| whole_words);
            }
            taken.push((unit, part));
            bytes += part.len();
            if part.len() < text.len() || bytes + LONGEST / 10 > LONGEST {
                break;
            }
        }
        taken.sort_unstable();
        let (mut text, mut score) = (String::new(), 0.0);
        for (unit, part) in taken {
            if !text.is_empty() {
                text.push(if units[unit].continues { ' ' } else { '\n' });
            }
            text.push_str(part);
            score += chatbot_score(&encoded[unit]) * part.len() as f32 / bytes.max(1) as f32;
        }
        Self { text, chatbot_score: score }
    }

    /// What the language model reads to predict `next` after this one.
    pub fn followed_by(&self, next: &Self) -> String {
        format!("{}\n{}", self.text, next.text)
    }
}

/// The log-probabilities of the tokens of [`Stretch::followed_by`], but the first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pass(pub(in crate::model) Vec<f32>);

/// What the last stage reads, from the passes over the stretches in their order and in reverse.
pub fn terms(model: &LanguageModel, stretches: &[Stretch; 2], passes: &[Pass; 2]) -> Vec<f32> {
    let tokens = stretches.each_ref().map(|stretch| model.tokens(&stretch.text));
    // For common tokens, others that are new, and others that the context has too: their gain and their number.
    let (mut gains, mut counts, mut surprisal) = ([0.0f32; 3], [0.0f32; 3], [0.0; 2]);
    for (own, other) in [(0, 1), (1, 0)] {
        let known: FxHashSet<_> = tokens[other].iter().map(|token| token.id).collect();
        let targets = tokens[own].get(1..).unwrap_or_default();
        let after = &passes[other].0[passes[other].0.len().saturating_sub(targets.len())..];
        for ((&Token { id, is_common }, alone), after) in targets.iter().zip(&passes[own].0).zip(after) {
            let class = if is_common { 0 } else { 1 + usize::from(known.contains(&id)) };
            gains[class] += (after - alone).clamp(-CLIP, CLIP);
            counts[class] += 1.0;
            surprisal[own] -= alone / targets.len() as f32;
        }
    }
    let [shorter, longer] =
        [usize::min, usize::max].map(|pick| pick(tokens[0].len(), tokens[1].len()).max(1) as f32);
    let [common, new, repeated] = [0, 1, 2].map(|class| gains[class] / (counts[class] + 5.0));
    let shared_subject = (counts[2] / (counts[1] + counts[2] + 5.0)).sqrt();
    let evidence = [common, new, repeated, shared_subject];
    let reliability = (shorter / 400.0).sqrt();
    let context = [
        reliability,
        (longer / 400.0).sqrt(),
        surprisal[0] + surprisal[1],
        (surprisal[0] - surprisal[1]).abs(),
        (stretches[0].chatbot_score - stretches[1].chatbot_score).abs(),
    ];
    [evidence, evidence.map(|term| term * reliability)].concat().into_iter().chain(context).collect()
}
