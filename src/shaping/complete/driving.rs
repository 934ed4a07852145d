//! Drives a train that would stall before it got to the gap.

use crate::park::CoasterGeometry;
use crate::track::{ElementKind, Layout, Section};
use crate::train::Report;

/// A piece that rises by more than this a metre gets a lift, and any other gets tyres.
const CLIMBING: f64 = 0.1;
/// A coaster that needs more drives than this needs a builder.
const MOST_DRIVES: usize = 40;

/// The layout with a drive on each piece that the train stalls on. `None` if it stalls in an
/// element that is made for speed, or a drive does not help.
pub fn driven_to_its_end(coaster: &CoasterGeometry) -> Option<Layout> {
    let mut layout = coaster.layout.clone();
    for _ in 0..MOST_DRIVES {
        let report = Report::of_forces(&layout, coaster.config);
        if report.passing(layout.extent().end).is_some() {
            return Some(layout);
        }
        let stall = report.route_distance(report.outbound().last()?.distance);
        let piece = layout.route().iter().find(|leg| leg.distances.end > stall)?.piece;
        let track = layout.track();
        let takes_a_drive = matches!(
            track.element_at(piece)?.kind(),
            ElementKind::HandShaped | ElementKind::Straight
        );
        if !takes_a_drive
            || !matches!(track.section(piece), Some(Section::Plain | Section::Brake { .. }))
        {
            return None;
        }
        let span = layout.span(piece)?;
        let climbs = span.frames(1.0).any(|frame| frame.pose.forward.y > CLIMBING);
        let section = if climbs { Section::LIFT } else { Section::TYRES };
        layout = layout.edited(track.with_section(piece, Some(section)).ok()?);
    }
    None
}
