//! Published results, all on test sets that are not public.

use crate::pan::Edition;
use crate::report::table::{Cell, Table};

const OVERVIEW_2018: &str = "Kestemont, Tschuggnall, Stamatatos, Daelemans, Specht, Stein and Potthast, Overview of the Author Identification Task at PAN-2018";
const OVERVIEW_2021: &str =
    "Zangerle, Mayerl, Potthast and Stein, Overview of the Style Change Detection Task at PAN 2021";

/// Each table's edition, its overview and its place there, its title, and its rows with `|` between cells.
const TABLES: &[(Edition, &str, &str, &str, &str)] = &[
    (
        Edition::Y2018,
        OVERVIEW_2018,
        "Table 10",
        "Published results",
        "System|Accuracy
        Zlatkova et al.|0.893
        Hosseinia and Mukherjee|0.825
        Safin and Ogaltsov|0.803
        Khan|0.643
        Schaetti|0.621
        C99 baseline|0.589
        rnd2 baseline|0.560
        rnd1 baseline|0.500",
    ),
    (
        Edition::Y2021,
        OVERVIEW_2021,
        "Table 3",
        "Published results",
        "System|Task 1|Task 2|Task 3
        Zhang et al.|0.753|0.751|0.501
        Strøm|0.795|0.707|0.424
        Singh et al.|0.634|0.657|0.432
        Deibel et al.|0.621|0.669|0.263
        Nath|0.704|0.647|
        Random baseline|0.457|0.470|0.329",
    ),
    (
        Edition::Y2022,
        "The overview of the Style Change Detection Task at PAN 2022",
        "best system",
        "Published results",
        "System|Task 1
        Best published|0.754",
    ),
    (
        Edition::Y2023,
        "The overview of the Multi-Author Writing Style Analysis Task at PAN 2023",
        "best system at each level",
        "Published results",
        "System|Easy|Medium|Hard
        Best published|0.984|0.843|0.821",
    ),
    (
        Edition::Y2024,
        "The overview of the Multi-Author Writing Style Analysis Task at PAN 2024",
        "best system at each level",
        "Published results",
        "System|Easy|Medium|Hard
        Best published|0.991|0.887|0.863",
    ),
    (
        Edition::Attribution2018,
        OVERVIEW_2018,
        "Table 3",
        "Published results",
        "System|Macro F1|Macro precision|Macro recall|Micro accuracy
        Custódio and Paraboni|0.685|0.672|0.784|0.779
        Murauer et al.|0.643|0.646|0.741|0.752
        Halvani and Graner|0.629|0.649|0.729|0.715
        Mosavat|0.613|0.615|0.725|0.721
        Yigal et al.|0.598|0.605|0.701|0.732
        Martín dCR et al.|0.588|0.580|0.706|0.707
        Baseline|0.584|0.588|0.692|0.719
        Miller et al.|0.582|0.590|0.690|0.711
        Schaetti|0.387|0.426|0.473|0.502
        Gagala|0.267|0.306|0.366|0.361
        López-Anguita et al.|0.139|0.149|0.241|0.245
        Tabealhoje|0.028|0.025|0.100|0.111",
    ),
    (
        Edition::Attribution2018,
        OVERVIEW_2018,
        "Table 4",
        "Published macro F1 by language",
        "System|English|French|Italian|Polish|Spanish
        Custódio and Paraboni|0.744|0.668|0.676|0.482|0.856
        Murauer et al.|0.762|0.607|0.663|0.450|0.734
        Halvani and Graner|0.679|0.536|0.752|0.426|0.751
        Mosavat|0.685|0.615|0.601|0.435|0.731
        Yigal et al.|0.672|0.609|0.642|0.431|0.636
        Martín dCR et al.|0.601|0.510|0.571|0.556|0.705
        Baseline|0.697|0.585|0.605|0.419|0.615
        Miller et al.|0.573|0.611|0.670|0.421|0.637
        Schaetti|0.538|0.332|0.337|0.388|0.343
        Gagala|0.376|0.215|0.248|0.216|0.280
        López-Anguita et al.|0.190|0.065|0.161|0.128|0.153
        Tabealhoje|0.037|0.048|0.014|0.024|0.018",
    ),
    (
        Edition::Attribution2018,
        OVERVIEW_2018,
        "Table 5",
        "Published macro F1 by number of candidates",
        "System|20 authors|15 authors|10 authors|5 authors
        Custódio and Paraboni|0.648|0.676|0.739|0.677
        Murauer et al.|0.609|0.642|0.680|0.642
        Halvani and Graner|0.609|0.605|0.665|0.636
        Mosavat|0.569|0.575|0.653|0.656
        Yigal et al.|0.570|0.566|0.649|0.607
        Martín dCR et al.|0.556|0.556|0.660|0.582
        Baseline|0.546|0.532|0.595|0.663
        Miller et al.|0.556|0.550|0.671|0.552
        Schaetti|0.282|0.352|0.378|0.538
        Gagala|0.204|0.240|0.285|0.339
        López-Anguita et al.|0.064|0.065|0.195|0.233
        Tabealhoje|0.012|0.015|0.030|0.056",
    ),
];

/// The tables on file for `edition`, if any.
pub fn published(edition: Edition) -> Vec<Table> {
    let table = |&(_, overview, place, title, text): &(Edition, &str, &str, &str, &str)| {
        let mut lines = text.lines().map(|line| line.trim().split('|'));
        let cell = |text: &str| text.parse().map_or_else(|_| Cell::from(text), Cell::Number);
        Table {
            title: title.to_owned(),
            note: format!(
                "These are test-set figures. That set is not the one scored here, so they are a guide and not a ranking. {overview}, {place}."
            ),
            header: lines.next().into_iter().flatten().map(String::from).collect(),
            rows: lines.map(|line| line.map(cell).collect()).collect(),
        }
    };
    TABLES.iter().filter(|table| table.0 == edition).map(table).collect()
}
