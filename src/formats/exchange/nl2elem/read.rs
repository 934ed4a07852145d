//! Reads an element's XML.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use roxmltree::{Document, Node, ParsingOptions};

use super::element::{ControlPoint, RollPoint, SplineElement};
use crate::shaping::tracing::LinePoint;

const MAX_NODES: u32 = 4_000_000;
const MAX_DEPTH: usize = 64;
const MAX_MAGNITUDE: f64 = 1e6;
/// From 0 to 1, with room for another tool's rounding.
const ROLL_SHARES: RangeInclusive<f64> = -0.001..=1.001;
const MIN_UP_LENGTH: f64 = 0.5;

/// Points along the file's one element.
pub fn read(text: &str, metres_a_unit: f64) -> Result<Vec<LinePoint>> {
    let mut element = parse(text)?;
    for vertex in &mut element.vertices {
        vertex.position *= metres_a_unit;
    }
    element.line()
}

fn parse(text: &str) -> Result<SplineElement> {
    check_depth(text)?;
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..Default::default() };
    let document = Document::parse_with_options(text.trim_start(), options)?;
    let mut elements = document.descendants().filter(|node| node.has_tag_name("element"));
    let element = elements.next().context("there is no <element>")?;
    ensure!(elements.next().is_none(), "there is more than one <element>");

    let vertices = children_named(element, "vertex").map(parse_vertex).collect::<Result<_>>()?;
    let mut rolls: Vec<RollPoint> =
        children_named(element, "roll").map(parse_roll).collect::<Result<_>>()?;
    for roll in &rolls {
        ensure!(
            ROLL_SHARES.contains(&roll.share) && roll.up.length() > MIN_UP_LENGTH,
            "a <roll> needs a <coord> from 0 to 1, and an up vector"
        );
    }
    rolls.sort_by(|a, b| a.share.total_cmp(&b.share));
    Ok(SplineElement { vertices, rolls })
}

/// The parser recurses, so its depth is checked first.
fn check_depth(text: &str) -> Result<()> {
    let mut depth = 0_usize;
    for after_bracket in text.split('<').skip(1) {
        let tag = after_bracket.split('>').next().unwrap_or_default();
        let is_declaration_or_comment = tag.starts_with(['?', '!']);
        let is_self_closing = tag.ends_with('/');
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_declaration_or_comment && !is_self_closing {
            depth += 1;
        }
        ensure!(depth <= MAX_DEPTH, "its tags nest more than {MAX_DEPTH} deep");
    }
    Ok(())
}

fn parse_vertex(vertex: Node) -> Result<ControlPoint> {
    let strict = child_text(vertex, "strict").unwrap_or_default();
    Ok(ControlPoint {
        position: child_vector(vertex, ["x", "y", "z"])?,
        is_strict: strict == "1" || strict.eq_ignore_ascii_case("true"),
    })
}

fn parse_roll(roll: Node) -> Result<RollPoint> {
    let share = child_number(roll, "coord")?;
    let up = child_vector(roll, ["ux", "uy", "uz"])?;
    Ok(RollPoint { share, up })
}

fn child_vector(parent: Node, [x, y, z]: [&str; 3]) -> Result<DVec3> {
    Ok(DVec3::new(child_number(parent, x)?, child_number(parent, y)?, child_number(parent, z)?))
}

fn child_number(parent: Node, name: &str) -> Result<f64> {
    let text = child_text(parent, name).unwrap_or_default();
    if let Ok(number) = text.parse::<f64>()
        && number.abs() < MAX_MAGNITUDE
    {
        return Ok(number);
    }
    let line = parent.document().text_pos_at(parent.range().start).row;
    bail!("line {line}: <{name}> is missing, or is not a number below a million")
}

fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let child = children_named(parent, name).next()?;
    Some(child.text()?.trim())
}

fn children_named<'a, 'input>(
    parent: Node<'a, 'input>,
    name: &str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}
