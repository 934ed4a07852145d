//! NoLimits 2's elements: the control points of a B-spline, and rolls along it, in XML.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use roxmltree::{Document, Node, ParsingOptions};

use crate::formats::park_file::MOST_METRES;
use crate::math::{Pose, wrap};
use crate::shaping::tracing::Mark;

const MOST_NODES: u32 = 4_000_000;
const DEEPEST: usize = 64;
const SPACING: f64 = 0.2;

/// A point of the clamped, uniform spline of some control points: a line for two, a quadratic
/// for three, and otherwise a cubic. `share` runs from 0 to 1.
fn spline(points: &[DVec3], share: f64) -> DVec3 {
    let degree = (points.len() - 1).min(3);
    let spans = points.len() - degree;
    let (at, knot) =
        (share * spans as f64, |index: usize| index.saturating_sub(degree).min(spans) as f64);
    let span = (at as usize).min(spans - 1);
    let mut near = [DVec3::ZERO; 4];
    near[..=degree].copy_from_slice(&points[span..=span + degree]);
    for round in 1..=degree {
        for index in (round..=degree).rev() {
            let (from, to) = (knot(span + index), knot(span + index + degree + 1 - round));
            near[index] = near[index - 1].lerp(near[index], (at - from) / (to - from));
        }
    }
    near[degree]
}

fn line_of(node: Node) -> u32 {
    node.document().text_pos_at(node.range().start).row
}

fn child<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    Some(node.children().find(|child| child.has_tag_name(name))?.text().unwrap_or_default().trim())
}

fn numbers<const N: usize>(node: Node, names: [&str; N]) -> Result<[f64; N]> {
    let mut values = [0.0; N];
    for (value, name) in values.iter_mut().zip(names) {
        let number = child(node, name)
            .and_then(|text| text.parse().ok())
            .filter(|number: &f64| number.abs() < 1e6);
        *value = number.with_context(|| {
            format!(
                "line {}: <{name}> is missing, or is not a number below a million",
                line_of(node)
            )
        })?;
    }
    Ok(values)
}

/// The parser recurses, so its depth is checked first.
fn check_depth(text: &str) -> Result<()> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let is_empty = tag.split('>').next().is_some_and(|tag| tag.ends_with('/'));
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!is_empty)
        };
        ensure!(depth <= DEEPEST, "its tags nest more than {DEEPEST} deep");
    }
    Ok(())
}

pub fn read(text: &str) -> Result<Vec<Mark>> {
    check_depth(text)?;
    let document = Document::parse_with_options(
        text.trim_start(),
        ParsingOptions { nodes_limit: MOST_NODES, ..Default::default() },
    )?;
    let mut elements = document.descendants().filter(|node| node.has_tag_name("element"));
    let element = elements.next().context("there is no <element>")?;
    ensure!(elements.next().is_none(), "there is more than one <element>");
    let items = |name: &'static str| element.children().filter(move |node| node.has_tag_name(name));
    let vertex = |node| {
        Ok((
            DVec3::from(numbers(node, ["x", "y", "z"])?),
            child(node, "strict")
                .is_some_and(|strict| strict == "1" || strict.eq_ignore_ascii_case("true")),
        ))
    };
    let vertices: Vec<(DVec3, bool)> = items("vertex").map(vertex).collect::<Result<_>>()?;
    let roll = |node| {
        numbers(node, ["coord", "ux", "uy", "uz"])
            .map(|[coord, x, y, z]| (coord, DVec3::new(x, y, z)))
    };
    let mut rolls: Vec<(f64, DVec3)> = items("roll").map(roll).collect::<Result<_>>()?;
    ensure!(
        rolls.iter().all(|(coord, up)| (-0.001..=1.001).contains(coord) && up.length() > 0.5),
        "a <roll> needs a <coord> from 0 to 1, and an up vector"
    );
    rolls.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(rolled(&curve(&vertices)?, &rolls))
}

/// Points along the curve, which is split at strict vertices.
fn curve(vertices: &[(DVec3, bool)]) -> Result<Vec<DVec3>> {
    let length =
        |points: &[DVec3]| points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    let points: Vec<DVec3> = vertices.iter().map(|vertex| vertex.0).collect();
    ensure!(
        (SPACING..=MOST_METRES).contains(&length(&points)),
        "the track must have some length, and at most {MOST_METRES} m"
    );
    let (mut curve, mut first) = (vec![points[0]], 0);
    for last in (1..points.len()).filter(|&index| vertices[index].1 || index + 1 == points.len()) {
        let (part, from) = (&points[first..=last], std::mem::replace(&mut first, last));
        let count = (length(part) / SPACING).ceil().max(2.0 * (last - from) as f64);
        curve.extend((1..=count as usize).map(|step| spline(part, step as f64 / count)));
    }
    curve.dedup_by(|next, kept| next.distance(*kept) < 0.01);
    ensure!(curve.len() > 2, "the track has no length");
    Ok(curve)
}

/// Carries a frame along the curve, and rolls it the shorter way from each roll to the next.
fn rolled(curve: &[DVec3], rolls: &[(f64, DVec3)]) -> Vec<Mark> {
    let (mut carried, mut along) = (Pose::new(curve[0], curve[1] - curve[0], DVec3::Y), 0.0);
    let frames: Vec<(f64, Pose)> = (0..curve.len())
        .map(|index| {
            along += carried.position.distance(curve[index]);
            let way = curve[(index + 1).min(curve.len() - 1)] - curve[index.saturating_sub(1)];
            carried = carried.carried(curve[index], way.normalize_or(carried.forward));
            (along, carried)
        })
        .collect();
    let mut angles: Vec<(f64, f64)> = Vec::new();
    for &(coord, up) in rolls {
        let frame =
            frames[frames.partition_point(|frame| frame.0 < coord * along).min(frames.len() - 1)].1;
        let before = angles.last().map_or(0.0, |angle| angle.1);
        angles.push((coord * along, before + wrap(frame.roll_to(up) - before)));
    }
    let mark = |&(at, frame): &(f64, Pose)| {
        let next = angles.partition_point(|angle| angle.0 <= at);
        let [from, to] = [next.saturating_sub(1), next.min(angles.len().saturating_sub(1))]
            .map(|index| angles.get(index).copied().unwrap_or_default());
        let angle = if to.0 > from.0 {
            from.1 + (to.1 - from.1) * (at - from.0) / (to.0 - from.0)
        } else {
            from.1
        };
        [frame.position, frame.rolled(angle).up]
    };
    frames.iter().map(mark).collect()
}

/// `pose` gives the line at each share of its `length`, and vertices are about `spacing` apart.
pub fn write(name: &str, length: f64, spacing: f64, pose: impl Fn(f64) -> Pose) -> String {
    // Each control point is moved until the curve, where that point pulls hardest, is on the line.
    let spans = (length / spacing).ceil().max(2.0);
    let pull = |index: usize| {
        (1..=3).map(|step| ((index + step) as f64 - 3.0).clamp(0.0, spans)).sum::<f64>()
            / 3.0
            / spans
    };
    let goals: Vec<DVec3> =
        (0..spans as usize + 3).map(|index| pose(pull(index)).position).collect();
    let mut points = goals.clone();
    for index in (0..25).flat_map(|_| 0..goals.len()) {
        let miss = goals[index] - spline(&points, pull(index));
        points[index] += miss;
    }
    let vertex = |(index, DVec3 { x, y, z }): (usize, DVec3)| {
        let strict =
            if index == 0 || index + 1 == goals.len() { "<strict>true</strict>" } else { "" };
        format!("    <vertex><x>{x:.6}</x><y>{y:.6}</y><z>{z:.6}</z>{strict}</vertex>\n")
    };
    let roll = |step: usize| {
        let (coord, pose) = (step as f64 / spans, pose(step as f64 / spans));
        let ([ux, uy, uz], [rx, ry, rz]) = (pose.up.to_array(), pose.right().to_array());
        format!(
            "    <roll><ux>{ux:.6}</ux><uy>{uy:.6}</uy><uz>{uz:.6}</uz><rx>{rx:.6}</rx><ry>{ry:.6}</ry><rz>{rz:.6}</rz><coord>{coord:.9}</coord></roll>\n"
        )
    };
    let items: String =
        points.into_iter().enumerate().map(vertex).chain((0..=spans as usize).map(roll)).collect();
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let name = name
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_forbidden, " ");
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root>\n  <element>\n    <description>{name}</description>\n{items}  </element>\n</root>\n"
    )
}
