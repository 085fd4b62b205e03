//! Published results, all on test sets that are not public.

/// One row of an overview's table.
pub struct Published {
    pub system: &'static str,
    /// For each task that it entered.
    pub scores: [Option<f64>; 3],
}

/// Where [`PAN_2021`] is from.
pub const PAN_2021_SOURCE: &str =
    "Zangerle, Mayerl, Potthast and Stein, Overview of the Style Change Detection Task at PAN 2021, Table 3";

pub const PAN_2021: [Published; 6] = [
    Published { system: "Zhang et al.", scores: [Some(0.753), Some(0.751), Some(0.501)] },
    Published { system: "Strøm", scores: [Some(0.795), Some(0.707), Some(0.424)] },
    Published { system: "Singh et al.", scores: [Some(0.634), Some(0.657), Some(0.432)] },
    Published { system: "Deibel et al.", scores: [Some(0.621), Some(0.669), Some(0.263)] },
    Published { system: "Nath", scores: [Some(0.704), Some(0.647), None] },
    Published { system: "Random baseline", scores: [Some(0.457), Some(0.470), Some(0.329)] },
];
