//! The shapes of a result's charts, for the page and the report.

use std::fmt::Write;

use super::author_class;
use crate::detect::{Analysis, HeatMap};

/// Shades of the one colour. All cells of a shade are one path.
const SHADES: usize = 12;

/// A heat map as SVG paths, with one unit for each cell.
pub struct HeatMapShapes {
    pub view_box: String,
    /// Each path with its class and its opacity.
    pub paths: Vec<(String, String, f32)>,
}

impl HeatMapShapes {
    /// The authors run along the top and the left edge, in a margin of this width.
    pub fn margin(map: &HeatMap) -> f64 {
        map.blocks.len() as f64 / 24.0
    }

    pub fn of(analysis: &Analysis) -> Self {
        let (map, mut cells) = (&analysis.heat_map, vec![String::new(); SHADES + 1]);
        for (row, columns) in map.same.iter().enumerate() {
            for (column, same) in columns.iter().enumerate().filter_map(|(at, same)| Some((at, (*same)?))) {
                let shade = ((1.0 - same) * SHADES as f32).round() as usize;
                let _ = write!(cells[shade.min(SHADES)], "M{column} {row}h1v1h-1z");
            }
        }
        let shade = |(shade, path)| (path, "heat".to_owned(), 0.05 + 0.95 * shade as f32 / SHADES as f32);
        let margin = Self::margin(map);
        let edge = |(i, &block): (usize, &usize)| {
            let (near, thick) = (-margin, 0.7 * margin);
            let class = format!("ink {}", author_class(analysis.paragraph_authors[block]));
            (format!("M{i} {near}h1v{thick}h-1zM{near} {i}v1h{thick}v-1z"), class, 1.0)
        };
        Self {
            view_box: format!("-{margin} -{margin} {0} {0}", map.blocks.len() as f64 + margin),
            paths: cells
                .into_iter()
                .enumerate()
                .map(shade)
                .chain(map.blocks.iter().enumerate().map(edge))
                .collect(),
        }
    }
}
