//! Turns a line back into track. Old pieces that it has not changed stay exactly as they were.

use std::ops::Range;

use super::knot::{Knot, PiecePlace};
use super::line::{Line, along_curve};
use crate::shaping::ribbon::{RibbonPoint, fit};
use crate::track::{Edit, Fault, Joint, Layout, Track};

/// Metres between the points that new pieces are fitted to.
const FITTING_SPACING: f64 = 0.5;

/// A joint of the new track, and the index of the old one that it stands on, if any.
struct Laid {
    joint: Joint,
    old: Option<usize>,
}

pub fn assemble(line: &Line) -> Result<Edit, Fault> {
    let layout = &line.layout;
    let mut laid = lay(line);
    if !line.is_closed {
        let last = laid.len() - 1;
        laid[last].joint.piece = None;
        laid.extend(off_the_line(line));
    }
    // Distances on the route count from the first joint, so it stays the first.
    let first = laid.iter().position(|each| each.old == Some(0));
    laid.rotate_left(first.unwrap_or(0));
    unpin_unchanged(&mut laid, layout.track());

    let track = Track::new(laid.iter().map(|each| each.joint).collect())?;
    let is_new = |piece: &usize| {
        let old = track.piece_id(*piece).and_then(|id| layout.track().piece_index(id));
        track.section(*piece).is_some() && old.is_none()
    };
    let mut new = (0..track.joints().len()).filter(is_new);
    let pieces = new.next().map_or(0..0, |first| first..new.next_back().unwrap_or(first) + 1);
    Ok(Edit { track, pieces })
}

/// The line's joints. A circuit does not repeat its first.
fn lay(line: &Line) -> Vec<Laid> {
    let knots = &line.knots;
    let home = knots.iter().rposition(|knot| knot.origin == knots[0].origin);
    let end = if line.is_closed { home.unwrap_or(0) } else { knots.len() };
    let mut runs = line.free_runs().into_iter().peekable();
    let mut laid = Vec::new();
    for index in 0..end {
        let knot = &knots[index];
        let Some(place) = knot.place() else { continue };
        let run = runs.next_if(|run| run.start == index + 1);
        let before = &knots[index.saturating_sub(1)];
        let is_a_change = before.is_free() || before.section != knot.section;
        if place.along == 0.0 || is_a_change || run.is_some() || index + 1 == end && !line.is_closed
        {
            laid.push(kept_joint(&line.layout, place, knot));
        }
        if let Some(run) = run {
            laid.extend(new_joints(knots, run).map(|joint| Laid { joint, old: None }));
        }
    }
    laid
}

fn kept_joint(layout: &Layout, PiecePlace { piece, along }: PiecePlace, knot: &Knot) -> Laid {
    let span = layout.span(piece).expect("a kept knot is on a piece");
    let at_end = (along > span.length() - 1e-9).then(|| layout.track().after(piece));
    let old = if along == 0.0 { Some(piece) } else { at_end };
    let frame = old.map_or_else(|| span.frame(along), |joint| layout.joint_frame(joint));
    let piece_id = old.and_then(|joint| layout.track().piece_id(joint));
    Laid { joint: Joint { piece_id, ..Joint::pinned(&frame, Some(knot.section)) }, old }
}

/// Along a run of free knots, without the joints that it shares with kept track.
fn new_joints(knots: &[Knot], run: Range<usize>) -> impl Iterator<Item = Joint> {
    let with_ends = &knots[run.start - 1..knots.len().min(run.end + 1)];
    let mut dense = along_curve(with_ends, FITTING_SPACING);
    // A change of section that is this near an end would leave a sliver of a piece.
    let last = dense.len() - 1;
    dense[1].section = dense[0].section;
    dense[last - 1].section = dense[last - 2].section;
    let ribbon: Vec<RibbonPoint> = dense.iter().map(Knot::ribbon_point).collect();
    let mut joints = fit(&ribbon);
    if run.end < knots.len() {
        joints.pop();
    }
    joints.into_iter().skip(1)
}

/// The joints from past an open line's end round to its start, as they were.
fn off_the_line(line: &Line) -> Vec<Laid> {
    let track = line.layout.track();
    let route = line.layout.route();
    let start = line.knots[0].place().map_or(0, |place| place.piece);
    let route_end = track.after(route[route.len() - 1].piece);
    let mut rest = Vec::new();
    let mut index = track.after(route_end);
    while index != start {
        rest.push(Laid { joint: track.joints()[index], old: Some(index) });
        index = track.after(index);
    }
    rest
}

/// A joint between two pieces that are as they were needs no pin to keep its shape.
fn unpin_unchanged(laid: &mut [Laid], old_track: &Track) {
    let count = laid.len();
    for index in 0..count {
        let Some(old) = laid[index].old else { continue };
        let neighbours = [(index + count - 1) % count, (index + 1) % count];
        let old_neighbours = [old_track.before(old), old_track.after(old)];
        let had_a_gap = |(now, then): (usize, usize)| {
            laid[now].joint.piece.is_some() != old_track.section(then).is_some()
        };
        let is_unchanged = neighbours.map(|neighbour| laid[neighbour].old)
            == old_neighbours.map(Some)
            && ![(neighbours[0], old_neighbours[0]), (index, old)].into_iter().any(had_a_gap);
        if is_unchanged {
            laid[index].joint.rates = old_track.joints()[old].rates;
        }
    }
}
