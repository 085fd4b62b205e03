//! A tree of texts as an SVG figure.

use maud::html;

use super::figure::{Label, at, plain, svg, width};
use crate::numeric::Tree;

/// The width of the branches, the height of a leaf, and the room to the left of the root.
const DEPTH: f32 = 320.0;
const LINE: f32 = 16.0;
const MARGIN: f32 = 14.0;
/// Less support than this is not printed, and the branch is dashed.
const SUPPORTED: f32 = 0.5;

/// Draws `tree` with its root on the left and a label for each leaf. `distance` names the axis, and `title` is
/// for those who cannot see the figure.
pub fn dendrogram(tree: &Tree, labels: &[Label], title: &str, distance: &str) -> String {
    let tallest =
        tree.branches.iter().map(|branch| branch.height).filter(|h| h.is_finite()).fold(1e-3, f32::max);
    let across = |height: f32| at(MARGIN + DEPTH * (1.0 - height.min(tallest).max(0.0) / tallest));
    let mut places = vec![[across(0.0), 0.0]; tree.leaves];
    tree.order().into_iter().zip(1..).for_each(|(leaf, row)| places[leaf][1] = LINE * row as f32);
    for branch in &tree.branches {
        let [a, b] = branch.children.map(|child| places[child][1]);
        places.push([across(branch.height), at(a.midpoint(b))]);
    }
    let support = |node: usize| tree.branches[node.checked_sub(tree.leaves)?].support;
    let power = libm::exp10f(libm::log10f(tallest / 6.0).floor());
    let step = [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|step| 6.0 * step >= tallest);
    let step = step.unwrap_or(10.0 * power);
    let digits = (-libm::log10f(step) - 0.01).ceil().max(0.0) as usize;
    let axis = LINE * (tree.leaves + 1) as f32;
    let has_support = tree.branches.iter().any(|branch| branch.support.is_some());
    let key = if has_support { "Numbers: bootstrap support, in %. Dashed: under 50%." } else { "" };
    let contents = html! {
        @for (branch, &[x, y]) in tree.branches.iter().zip(&places[tree.leaves..]) {
            @for child in branch.children {
                @let [to, row] = places[child];
                @let is_weak = support(child).is_some_and(|share| share < SUPPORTED);
                path d={"M" (x) " " (y) "V" (row) "H" (to)} fill="none" stroke="currentColor"
                    stroke-dasharray=[is_weak.then_some("3 2")] {}
                @if let Some(share) = support(child).filter(|_| !is_weak) {
                    text.support x=(at(to + 2.5)) y=(at(row + 3.0)) font-size="8" { ((100.0 * share).round()) }
                }
            }
        }
        @for (item, (label, &[x, y])) in labels.iter().zip(&places[..tree.leaves]).enumerate() {
            g data-item=(item) { (label.symbol([x + 7.0, y])) (label.name([x + 16.0, y])) }
        }
        g text-anchor="middle" font-size="10" {
            path d={"M" (MARGIN) " " (axis) "h" (DEPTH)} stroke="currentColor" {}
            @for height in (0..=(tallest / step) as usize).map(|tick| step * tick as f32) {
                path d={"M" (across(height)) " " (axis) "v4"} stroke="currentColor" {}
                text x=(across(height)) y=(axis + 15.0) { (format!("{height:.digits$}")) }
            }
            text x=(MARGIN + DEPTH / 2.0) y=(axis + 30.0) { (plain(distance)) }
            text x=(MARGIN + DEPTH / 2.0) y=(axis + 44.0) font-size="9" { (key) }
        }
    };
    let names = labels.iter().map(Label::width).fold((width(distance) - DEPTH) / 2.0, f32::max);
    svg(title, [MARGIN + DEPTH + 20.0 + names.max(0.0), axis + 50.0], &contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_each_leaf_and_its_support_and_keeps_names_text() {
        let places = [0.0f32, 1.0, 0.1];
        let tree = Tree::new(3, |a, b| (places[a] - places[b]).abs());
        let labels = ["<b>\u{1}", "far", "near"].map(|text| Label { text: text.to_owned(), group: Some(0) });
        let svg = dendrogram(&tree.clone().with_support([tree]), &labels, "Tree", "Delta");
        assert!(svg.contains(r#"y="19.8">&lt;b&gt; <"#) && svg.contains(r#"y="35.8">near<"#), "{svg}");
        assert!(svg.contains(r#"font-size="8">100<"#) && svg.contains(">0.8<") && !svg.contains("<b>"));
        assert!(!dendrogram(&Tree::new(0, |_, _| 0.0), &[], "", "").contains("NaN"));
    }
}
