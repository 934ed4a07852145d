//! What an import tells of what it did, a sentence each.

use std::ops::Range;

use crate::shaping::tracing::{Straying, Tracing};
use crate::track::{Layout, Section};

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
        notes.push(format!("Between {start:.0} and {end:.0} m it differs from the file by up to {centimetres:.0} cm and {degrees:.0}°."));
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
        // The route may start at a negative zero.
        let start = legs[0].distances.start.abs();
        let end = legs[legs.len() - 1].distances.end;
        notes.push(format!("Marked {name} from {start:.0} to {end:.0} m."));
    }
    notes
}
