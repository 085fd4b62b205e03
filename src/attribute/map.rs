//! All texts on a plane: the first two principal components of how alike each is to the known pieces.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::model::RidgeModel;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub name: String,
    /// `None` for an unknown text.
    pub candidate: Option<usize>,
    /// Each from 0 to 1.
    pub at: [f32; 2],
}

/// The place of each known text that has pieces, and then of each unknown one.
pub fn places(model: &RidgeModel) -> Vec<[f32; 2]> {
    let (texts, count) =
        (model.texts(true).chain(model.texts(false)).collect::<Vec<_>>(), model.owners.len());
    let mut profiles = DMatrix::zeros(texts.len(), count);
    for (mut profile, pieces) in profiles.row_iter_mut().zip(&texts) {
        profile.copy_from(&model.similarity.rows_range(pieces.clone()).row_mean());
        // A known text is far more like itself than any unknown one could be.
        let nearest = (0..count)
            .filter(|piece| !pieces.contains(piece))
            .map(|piece| profile[piece])
            .fold(0.0, f64::max);
        pieces.clone().take_while(|&piece| piece < count).for_each(|piece| profile[piece] = nearest);
    }
    profiles.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
    // Few directions matter, so those of the first few are enough to work in.
    let mut basis = DMatrix::from_fn(count, count.min(8), |a, b| libm::sin((1 + a * (b + 1) + b * b) as f64));
    for _ in 0..30 {
        basis = profiles.tr_mul(&(&profiles * basis)).qr().q();
    }
    let mut axes = profiles * basis.columns(0, 2);
    for mut axis in axes.column_iter_mut() {
        let (least, range) = (axis.min(), axis.max() - axis.min());
        axis.apply(|place| *place = if range > 1e-12 { (*place - least) / range } else { 0.5 });
    }
    axes.row_iter().map(|place| [place[0] as f32, place[1] as f32]).collect()
}
