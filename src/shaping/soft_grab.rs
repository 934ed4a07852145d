//! Pushing and pulling a whole hill of finished track.

use std::ops::Range;

use glam::DVec3;

use super::Refusal;
use super::fairing::{
    Brief, Faired, Grounds, Line, Traction, distances, fair_until_clear, plan_drives,
};
use super::ribbon::in_seat;
use crate::math::{Pose, ease};
use crate::park::CoasterGeometry;
use crate::track::Section;
use crate::train::Report;

/// A grab reaches at least this many metres each way for each that it is moved, or it would make
/// a spike and no hill.
const MIN_REACH_A_METRE: f64 = 3.5;
/// Forces beyond these are harsh, in g. Old track is left alone until they get worse by the last.
const HARSH_VERTICAL: Range<f64> = -0.9..4.0;
const HARSH_LATERAL: f64 = 0.7;
const TOLERATED_G: f64 = 0.2;
/// Metres on each side of a harsh place that may move.
const EASING_REACH: f64 = 25.0;

/// A hold on track, which is strongest at one point and fades along the track each way.
#[derive(Clone, Copy, Debug)]
pub struct SoftGrab {
    pub point: DVec3,
    /// Metres along the track at which it has faded to nothing.
    pub reach: f64,
}

impl SoftGrab {
    /// The coaster with the held point moved by `shift`, and its bank and drives to match. The
    /// warnings of its `report` are left as they are.
    pub fn moved(
        self,
        coaster: &CoasterGeometry,
        report: &Report,
        shift: DVec3,
        grounds: &Grounds,
    ) -> Result<Faired, Refusal> {
        let mut line = Line::of(&coaster.layout).ok_or(Refusal::NoStation)?;
        let held = line.knot_at(self.point).ok_or(Refusal::BeyondGap)?;
        let reach = self.reach.max(MIN_REACH_A_METRE * shift.length());
        let run = line.widened_to_stations(held..held + 1, reach).ok_or(Refusal::HoldsStation)?;

        // It fades sooner toward a station, which stays put.
        let distances = distances(&line.knots);
        let behind = distances[held] - distances[run.start - 1];
        let ahead = distances.get(run.end).map_or(reach, |end| end - distances[held]);
        for index in run {
            let along = distances[index] - distances[held];
            let reach = if along < 0.0 { behind } else { ahead };
            line.release(index);
            let knot = &mut line.knots[index];
            knot.position += shift * ease(1.0 - along.abs() / reach);
            knot.goal = knot.position;
            // A shuttle's drives are not planned, so it keeps its own.
            let is_a_drive = matches!(knot.given, Section::Lift { .. } | Section::Launch { .. });
            if is_a_drive && !coaster.config.shuttle {
                knot.given = Section::Plain;
            }
        }
        let is_new = |warning: &_| !report.has_one_like(warning);
        let brief =
            Brief { grounds, config: coaster.config, traction: Traction::LiftsWherePossible };
        release_overloaded(&mut line, report, brief);
        fair_until_clear(line, brief, is_new)
    }
}

/// Lets old track move wherever the train's new speed would make it harsh. `report` has the old.
fn release_overloaded(line: &mut Line, report: &Report, brief: Brief) {
    line.respace();
    let frames = line.frames();
    plan_drives(&mut line.knots, &frames, brief.config, brief.traction);
    let is_overloaded = |index: &usize| {
        let knot = &line.knots[*index];
        let old = knot
            .place()
            .and_then(|place| report.passing(line.layout.leg(place.piece)?.start + place.along));
        let harshness = |speed: f64| {
            let pose = Pose { up: knot.up, ..frames[*index].pose };
            let force = in_seat(frames[*index].force(speed), &pose);
            (force.y - HARSH_VERTICAL.end)
                .max(HARSH_VERTICAL.start - force.y)
                .max(force.x.abs() - HARSH_LATERAL)
                .max(0.0)
        };
        old.is_some_and(|old| harshness(knot.speed) > harshness(old.speed) + TOLERATED_G)
    };
    let overloaded: Vec<usize> = (0..line.knots.len()).filter(is_overloaded).collect();
    for index in overloaded {
        line.release_round(index, EASING_REACH);
    }
}
