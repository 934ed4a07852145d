//! Marks the station, lifts, launches and brakes that traced track needs for a train to get round.

mod correction;
mod course;
mod drives;
mod plan;
mod station;

use anyhow::Result;

pub use self::correction::help_round;
pub(super) use self::course::Course;
use self::course::Straightness;
pub(super) use self::drives::launch_length;
pub(super) use self::plan::Plan;
use crate::track::{Joint, Layout, Section, Track};
use crate::train::{Report, TrainConfig, WarningKind};

pub(super) const STATION_LENGTH: f64 = station::STATION_CELLS as f64;
const BRAKE_TRACK: Straightness = Straightness { least_upright: 0.98, most_curvature: 0.02 };
/// At most this many straights, of at least these metres, are tried as trim brakes.
const MAX_TRIMS: usize = 8;
const SHORTEST_TRIM: usize = 7;
/// A trim that cannot be as slow as the usual brake leaves a train this share of its speed.
const LIGHT_TRIM: f64 = 0.7;
/// A section starts at a joint that is within these metres, and not at a new one.
const NEAR_A_JOINT: f64 = 0.2;

/// The same line from the same first joint, with all its sections chosen anew.
pub fn equip(layout: &Layout, config: TrainConfig) -> Result<Track> {
    let cells = (layout.length() as usize).max(1);
    let frames = Vec::from_iter((0..cells).map(|cell| layout.frame(cell as f64 + 0.5)));
    let course = Course::new(&frames, layout.is_closed(), config);
    let sections = with_trims(layout, &course, Plan::of(&course))?;
    Ok(help_round(&layout.edited(cut(layout, &sections)?), config))
}

/// How badly a test run went. Any stall is worse than any number of other warnings.
#[derive(PartialEq, PartialOrd)]
struct Badness {
    stalls: bool,
    warnings: usize,
}

/// A level straight in mid-ride is where a designer puts brakes. It gets them if the ride is the
/// better for it.
fn with_trims(layout: &Layout, course: &Course, plan: Plan) -> Result<Vec<Section>> {
    let badness = |sections: &[Section]| {
        let trial = layout.edited(cut(layout, sections)?);
        let warnings = Report::of_forces(&trial, course.config).warnings;
        let stalls = warnings.iter().any(|warning| warning.kind == WarningKind::Stall);
        anyhow::Ok(Badness { stalls, warnings: warnings.len() })
    };
    let Plan { mut sections, speeds } = plan;
    let mut straights = course.runs(0..course.len(), |cell| cell.is(BRAKE_TRACK));
    straights.retain(|cells| {
        let is_plain = sections[cells.clone()].iter().all(|section| *section == Section::Plain);
        is_plain && cells.len() >= SHORTEST_TRIM
    });

    let mut best = badness(&sections)?;
    for cells in straights.into_iter().take(MAX_TRIMS) {
        for brake in [Section::BRAKE, Section::brake((LIGHT_TRIM * speeds[cells.start]).ceil())] {
            if best.warnings == 0 {
                break;
            }
            let mut trimmed = sections.clone();
            trimmed[cells.clone()].fill(brake);
            let badness = badness(&trimmed)?;
            if badness < best {
                best = badness;
                sections = trimmed;
            }
        }
    }
    Ok(sections)
}

/// The track with a section for each metre, and a joint wherever that changes.
fn cut(layout: &Layout, sections: &[Section]) -> Result<Track> {
    let section_at = |metres: f64| sections[(metres as usize).min(sections.len() - 1)];
    let mut joints = Vec::new();
    for piece in layout.pieces() {
        let mut section = section_at(piece.start + NEAR_A_JOINT);
        joints.push(Joint::pinned(&layout.joint_frame(piece.index), Some(section)));
        let first = (piece.start + NEAR_A_JOINT).ceil() as usize;
        let last = (piece.start + piece.span.length() - NEAR_A_JOINT).floor() as usize;
        for metres in (first..=last).map(|cell| cell as f64) {
            if section_at(metres) != section {
                section = section_at(metres);
                joints.push(Joint::pinned(&piece.span.frame(metres - piece.start), Some(section)));
            }
        }
    }
    if !layout.is_closed() {
        joints.push(Joint::pinned(&layout.joint_frame(layout.pieces().len()), None));
    }
    Ok(Track::new(joints)?)
}
