//! Labelled points on a plane, as an SVG figure.

use maud::html;

use super::figure::{Label, at, plain, svg};

/// The frame's width and height, the room to its left, the least room between it and a point, and a line's height.
const FRAME: [f32; 2] = [520.0, 420.0];
const LEFT: f32 = 22.0;
const PADDING: f32 = 24.0;
const LINE: f32 = 16.0;

/// Left, top, right and bottom.
type Area = [f32; 4];

fn overlap(a: &Area, b: &Area) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

/// The area of each point's name, if there is room for it beside the point. Points without a group choose first.
fn name_places(points: &[(Label, [f32; 2])]) -> Vec<Option<Area>> {
    let mut taken: Vec<Area> =
        points.iter().map(|&(_, [x, y])| [x - 4.0, y - 4.0, x + 4.0, y + 4.0]).collect();
    let (mut order, mut places) = (Vec::from_iter(0..points.len()), vec![None; points.len()]);
    order.sort_by_key(|&index| points[index].0.group.is_some());
    for index in order {
        let (width, [x, y]) = (points[index].0.width(), points[index].1);
        let (right, left, centre) = (x + 6.0, x - 6.0 - width, x - width / 2.0);
        let beside = [0.0, -7.0, 7.0].into_iter().flat_map(|shift| [[right, y + shift], [left, y + shift]]);
        let mut areas = beside
            .chain([[centre, y - 11.0], [centre, y + 11.0]])
            .map(|[x, y]| [x, y - 5.5, x + width, y + 5.5]);
        let is_free = |area: &Area| {
            area[0] > LEFT && area[2] < LEFT + FRAME[0] && !taken.iter().any(|other| overlap(area, other))
        };
        if let Some(area) = areas.find(is_free) {
            places[index] = Some(area);
            taken.push(area);
        }
    }
    places
}

/// Draws `points` with one scale on both `axes`, and a `legend` below them.
pub fn scatter(
    mut points: Vec<(Label, [f32; 2])>,
    legend: &[Label],
    title: &str,
    axes: &[String; 2],
) -> String {
    let ranges = [0, 1].map(|axis| {
        let places = points.iter().map(|point| point.1[axis]);
        [places.clone().fold(f32::MAX, f32::min), places.fold(f32::MIN, f32::max)]
    });
    let [across, down] =
        [0, 1].map(|axis| (FRAME[axis] - 2.0 * PADDING) / (ranges[axis][1] - ranges[axis][0]).max(1e-6));
    for (_, place) in &mut points {
        let [x, y] =
            [0, 1].map(|axis| (place[axis] - ranges[axis][0].midpoint(ranges[axis][1])) * across.min(down));
        *place = [LEFT + FRAME[0] / 2.0 + x, FRAME[1] / 2.0 - y];
    }
    let column = legend.iter().map(Label::width).fold(0.0, f32::max) + 26.0;
    let columns = ((FRAME[0] / column) as usize).max(1);
    let contents = html! {
        rect x=(LEFT) y="0.5" width=(FRAME[0]) height=(FRAME[1]) fill="none" stroke="currentColor" stroke-opacity="0.4" {}
        g text-anchor="middle" font-size="10" {
            text x=(LEFT + FRAME[0] / 2.0) y=(FRAME[1] + 15.0) { (plain(&axes[0])) }
            text transform={"translate(14 " (at(FRAME[1] / 2.0)) ") rotate(-90)"} { (plain(&axes[1])) }
        }
        g.points {
            @for (label, place) in &points { (label.symbol(*place)) }
            @for ((label, [x, _]), place) in points.iter().zip(name_places(&points)) {
                // Widths are guessed, so each name is anchored at its point's side.
                @if let Some([left, top, right, _]) = place {
                    @let (anchor, x) = if left > *x { ("start", left) } else if right < *x { ("end", right) } else { ("middle", *x) };
                    g text-anchor=(anchor) { (label.name([x, top + 5.5])) }
                }
            }
        }
        @for (index, label) in legend.iter().enumerate() {
            @let [x, y] = [LEFT + column * (index % columns) as f32, FRAME[1] + 36.0 + LINE * (index / columns) as f32];
            (label.symbol([x + 5.0, y])) (label.name([x + 14.0, y]))
        }
    };
    let height = FRAME[1] + 30.0 + LINE * legend.len().div_ceil(columns) as f32;
    svg(title, [LEFT + FRAME[0].max(column) + 2.0, height], &contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_never_overlap_and_unknown_texts_get_theirs_first() {
        let point = |index| {
            (Label { text: format!("text {index}"), group: (index < 19).then_some(0) }, [200.0, 200.0])
        };
        let places = name_places(&Vec::from_iter((0..20).map(point)));
        assert_eq!(places[19].unwrap()[..2], [206.0, 194.5]);
        assert_eq!(places.iter().flatten().count(), 4);
    }
}
