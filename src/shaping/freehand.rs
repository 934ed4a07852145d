//! Drawing track on from an open end, just as the hand goes: the wrist banks it, and it gets no
//! drives.

use glam::{DVec3, DVec4, Vec4Swizzles};

use super::limits::lowest_heartline;
use super::ribbon::{RibbonPoint, fit, frames, smooth};
use super::{Proposal, Refusal, Stroke};
use crate::math::{Pose, ease};
use crate::track::{Layout, OpenEnd, Section};

/// Metres between the points of the ribbon.
const SPACING: f64 = 0.5;
/// Metres over which the stroke takes over from the open end's own direction.
const LEAD_IN: f64 = 14.0;
/// A stroke is held this many metres above the lowest that track may go.
const FLOOR_MARGIN: f64 = 0.6;
/// A stroke is smoothed over more and more metres until its radius is above this.
const GENTLE_RADIUS: f64 = 7.0;
const SMOOTHING_METRES: [f64; 5] = [6.0, 9.0, 13.0, 20.0, 30.0];
/// The share of its bank that level track loses at each point.
const RIGHTING_RATE: f64 = 0.15;
/// Freehand track is fitted closely enough for this speed.
const NOMINAL_SPEED: f64 = 10.0;

/// Track that follows a stroke, moved so that it starts at an open end. `None` while the stroke
/// is too short to be any.
pub fn draw(layout: &Layout, end: OpenEnd, stroke: &Stroke) -> Option<Result<Proposal, Refusal>> {
    if stroke.is_a_click() {
        return None;
    }
    let mut line = stroke.evenly_spaced(SPACING);
    let start = layout.track().outward(end);
    let shift = start.position.extend(0.0) - line[0];
    let floor = lowest_heartline(layout.profile(), 0.0) + FLOOR_MARGIN;
    for point in &mut line {
        *point += shift;
        point.y = point.y.max(floor);
    }
    let chain = fit(&gentle_ribbon(&start, &line));
    Some(match layout.track().attached(end, &chain, false) {
        Ok(edit) => Ok(Proposal::judge(layout, edit)),
        Err(_) => Err(Refusal::TooTight),
    })
}

/// The line, smoothed no more than makes it gentle. One that never gets gentle is still given,
/// so that the player sees where it is too tight.
fn gentle_ribbon(start: &Pose, line: &[DVec4]) -> Vec<RibbonPoint> {
    let mut ribbon = Vec::new();
    for metres in SMOOTHING_METRES {
        let mut smoothed = line.to_vec();
        smooth(&mut smoothed, (metres / SPACING) as usize);
        ribbon = follow(start, &smoothed, LEAD_IN.max(metres * 2.0));
        if frames(&ribbon).iter().all(|frame| frame.curvature.length() * GENTLE_RADIUS < 1.0) {
            break;
        }
    }
    ribbon
}

/// Eases from straight ahead into the line. Untwisted track settles upright, unless it is steep
/// or inverted, so that a drawn loop stays a loop.
fn follow(start: &Pose, line: &[DVec4], lead_in: f64) -> Vec<RibbonPoint> {
    let along = |index: usize| index as f64 * SPACING;
    let taken_over = |index: usize| ease(along(index) / lead_in);

    let mut ribbon = Vec::with_capacity(line.len());
    for (index, point) in line.iter().enumerate() {
        let straight_ahead = start.advanced(along(index)).position;
        let position = straight_ahead.lerp(point.xyz(), taken_over(index));
        let section = Section::Plain;
        ribbon.push(RibbonPoint { position, up: start.up, section, speed: NOMINAL_SPEED });
    }

    let mut untwisted = *start;
    for (index, frame) in frames(&ribbon).into_iter().enumerate() {
        untwisted = untwisted.carried(frame.pose.position, frame.pose.forward);
        let righting = DVec3::Y.dot(untwisted.right()) * untwisted.up.y.max(0.0) * RIGHTING_RATE;
        untwisted = untwisted.rolled(righting * taken_over(index));
        let twist = line[index].w;
        ribbon[index].up = untwisted.rolled(twist * taken_over(index)).up;
    }
    ribbon
}
