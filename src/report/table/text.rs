//! A table as CSV, Markdown, LaTeX and aligned text.

use super::{Cell, Table};

impl Table {
    /// The header and the rows, with `text` applied to whatever is not a number.
    fn lines(&self, text: impl Fn(&str) -> String) -> Vec<Vec<String>> {
        let cell = |cell: &Cell| if let Cell::Text(own) = cell { text(own) } else { cell.to_string() };
        let rows = self.rows.iter().map(|row| row.iter().map(cell).collect());
        [self.header.iter().map(|name| text(name)).collect()].into_iter().chain(rows).collect()
    }

    /// The same table with one number in each cell. Intervals and coverage get columns where any row has them.
    fn with_plain_cells(&self) -> Self {
        let mut plain = Self { rows: vec![Vec::new(); self.rows.len()], ..Self::default() };
        for (column, name) in self.header.iter().enumerate() {
            let cells = || self.rows.iter().map(|row| row.get(column));
            let has_interval = cells().any(|cell| matches!(cell, Some(Cell::Score(_, Some(_), _))));
            let has_gap =
                cells().any(|cell| matches!(cell, Some(Cell::Score(.., coverage)) if !coverage.is_whole()));
            let is_shown = [true, has_interval, has_interval, has_gap, has_gap, has_gap];
            let endings = ["", ": low", ": high", ": answered", ": documents", ": official"];
            let names = endings.iter().zip(is_shown).filter(|(_, is_shown)| *is_shown);
            plain.header.extend(names.map(|(ending, _)| format!("{name}{ending}")));
            for (row, cell) in plain.rows.iter_mut().zip(cells()) {
                let parts = match cell {
                    Some(&Cell::Score(value, interval, coverage)) => vec![
                        Cell::Number(value),
                        interval.map(|ends| ends[0]).into(),
                        interval.map(|ends| ends[1]).into(),
                        Cell::Count(coverage.answered),
                        Cell::Count(coverage.documents),
                        if coverage.is_official { "yes" } else { "no" }.into(),
                    ],
                    other => other.cloned().into_iter().collect(),
                };
                let parts = parts.into_iter().chain(std::iter::repeat(Cell::from("")));
                row.extend(parts.zip(is_shown).filter_map(|(part, is_shown)| is_shown.then_some(part)));
            }
        }
        plain
    }

    /// With a byte order mark, by which Excel knows UTF-8.
    pub fn to_csv(&self) -> String {
        // A leading apostrophe keeps a spreadsheet from running the cell as a formula.
        let as_text = |cell: &str| {
            let is_formula =
                cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
            format!("{}{cell}", if is_formula { "'" } else { "" })
        };
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
        self.with_plain_cells()
            .lines(as_text)
            .iter()
            .for_each(|line| writer.write_record(line).expect("memory takes any row"));
        String::from_utf8_lossy_owned(writer.into_inner().unwrap_or_default())
    }

    pub fn to_markdown(&self) -> String {
        let escape = |text: &str| escaped(text, |c| "\\`*_[]<>|&~$!".contains(c).then(|| format!("\\{c}")));
        let mut lines: Vec<_> =
            self.lines(escape).iter().map(|line| format!("| {} |\n", line.join(" | "))).collect();
        lines.insert(1, format!("|{}\n", "---|".repeat(self.header.len())));
        if !self.note.is_empty() {
            lines.push(format!("\n{}\n", escape(&self.note)));
        }
        lines.concat()
    }

    /// It needs no package.
    pub fn to_latex(&self) -> String {
        let escape = |text: &str| {
            escaped(text, |c| match c {
                '&' | '%' | '$' | '#' | '_' | '{' | '}' => Some(format!("\\{c}")),
                // After `\\` these two would be read as its options.
                '[' | '*' => Some(format!("{{{c}}}")),
                _ => {
                    let names = ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar"];
                    "\\~^<>|".find(c).map(|index| format!("\\text{}{{}}", names[index]))
                }
            })
        };
        let mut lines: Vec<_> =
            self.lines(escape).iter().map(|line| format!("{} \\\\\n", line.join(" & "))).collect();
        lines.insert(1, "\\hline\n".to_owned());
        format!(
            "\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\begin{{tabular}}{{l{}}}\n\\hline\n{}\\hline\n\\end{{tabular}}\n\\end{{table}}\n",
            escape(format!("{}. {}", self.title, self.note).trim()),
            "r".repeat(self.header.len().saturating_sub(1)),
            lines.concat()
        )
    }

    /// For a terminal.
    pub fn to_text(&self) -> String {
        let lines = self.lines(|text| escaped(text, |_| None));
        let width = |column: usize| {
            lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.chars().count()).max()
        };
        let widths: Vec<_> = (0..self.header.len()).filter_map(width).collect();
        let line = |line: &Vec<String>| {
            let cells = line.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}"));
            cells.collect::<String>().trim_end().to_owned() + "\n"
        };
        format!("{}\n{}{}", self.title, lines.iter().map(line).collect::<String>(), self.note)
            .trim_end()
            .to_owned()
    }
}

/// `text` on one line, with whatever `special` gives in place of a character.
pub fn escaped(text: &str, special: impl Fn(char) -> Option<String>) -> String {
    let plain =
        |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }.to_string();
    text.chars().map(|c| special(c).unwrap_or_else(|| plain(c))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::table::Export;

    #[test]
    fn names_stay_text_in_every_export() {
        let row = vec!["=A1|<b>\\input{x}_\n".into(), Cell::Count(2), Cell::Number(-0.5)];
        let table = Table::new("../a <i>", &["Run", "n", "@x"], [row]);
        assert_eq!(table.to_csv(), "\u{feff}Run,n,'@x\n\"'=A1|<b>\\input{x}_\n\",2,-0.500\n");
        assert!(table.to_markdown().ends_with("| =A1\\|\\<b\\>\\\\input{x}\\_  | 2 | -0.500 |\n"));
        assert!(
            table.to_latex().contains("\\textgreater{}\\textbackslash{}input\\{x\\}\\_  & 2 & -0.500 \\\\")
        );
        let (name, svg) = table.export(Export::Svg);
        assert!(
            name == "a-i.svg" && svg.contains("&lt;b&gt;") && !svg.contains("<b>") && !svg.contains("<i>")
        );
    }
}
