//! What an import tells of what it did, a sentence each.

use std::ops::Range;

use super::ImportOptions;
use super::line::UNITS_ADVICE;
use crate::shaping::tracing::{LinePoint, Straying, Tracing};
use crate::track::{Layout, Section};

/// Rounding that is finer than these metres is not worth a word.
const TELLING_ROUNDING: f64 = 0.02;
/// Few rides are taller than these metres.
const BELIEVABLE_HEIGHT: f64 = 100.0;
/// No station stands on track whose up is less upright than this.
const STATION_UPRIGHTNESS: f64 = 0.98;

/// What may be amiss with a file's points.
pub fn line_notes(points: &[LinePoint], options: &ImportOptions) -> Vec<String> {
    let mut notes = Vec::new();
    let rounding = points.iter().map(|point| point.rounding.max_element()).fold(0.0, f64::max);
    if rounding > TELLING_ROUNDING {
        let centimetres = 100.0 * rounding;
        notes.push(format!("Its numbers are rounded to as much as {centimetres:.0} cm, so it was smoothed. With more digits it would be truer."));
    }
    let heights = || points.iter().map(|point| point.position.y);
    let height = heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min);
    if height > BELIEVABLE_HEIGHT && options.units.is_none() && options.up.is_none() {
        notes.push(format!(
            "It is {height:.0} m high. If Z is its up axis, give --up z; {UNITS_ADVICE}."
        ));
    }
    notes
}

/// Open track has its station at its start, whatever that is like.
pub fn start_note(layout: &Layout) -> Option<String> {
    let is_tilted = layout.frame(0.0).pose.up.y < STATION_UPRIGHTNESS;
    (is_tilted && !layout.is_closed()).then(|| {
        "It does not start level. If it is part of a ride, --entry-speed gives it a run-up.".into()
    })
}

/// What was traced, any gap that was closed, and where the track is not as its line was.
pub fn tracing_notes(plan: &Tracing, layout: &Layout) -> Vec<String> {
    let track = layout.track();
    let kind = if layout.is_closed() { "a circuit" } else { "open track" };
    let length = layout.length();
    let pieces = track.piece_count();
    let mut notes = vec![format!("Traced {kind} of {length:.0} m with {pieces} pieces.")];
    if let Some(metres) = plan.bridged_gap() {
        notes.push(format!("Closed a gap of {metres:.1} m between its ends."));
    }
    if let Some(Straying { stretch, metres, degrees }) = plan.straying(layout) {
        let Range { start, end } = stretch;
        let centimetres = 100.0 * metres;
        notes.push(format!("Between {:.0} and {:.0} m it differs from the file by up to {centimetres:.1} cm and {degrees:.1}°.", start.floor(), end.ceil()));
    }
    notes
}

/// Where the station, the drives and the brakes are.
pub fn machinery_notes(layout: &Layout) -> Vec<String> {
    let track = layout.track();
    let mut notes = Vec::new();
    for legs in layout.route().chunk_by(|a, b| track.section(a.piece) == track.section(b.piece)) {
        let name = match track.section(legs[0].piece) {
            Some(Section::Station { .. }) => "a station",
            Some(Section::Lift { .. }) => "a lift",
            Some(Section::Launch { .. }) => "a launch",
            Some(Section::Brake { .. }) => "brakes",
            Some(Section::Tyres { .. }) => "drive tyres",
            _ => continue,
        };
        // Adding zero makes a negative zero an ordinary one.
        let start = legs[0].distances.start + 0.0;
        let end = legs[legs.len() - 1].distances.end.round() + 0.0;
        notes.push(format!("Marked {name} from {start:.0} to {end:.0} m."));
    }
    notes
}
