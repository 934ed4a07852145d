//! Mends what a real test run shows to be lacking.

use crate::track::{Layout, Section, Track};
use crate::train::{Report, TrainConfig, Warning, WarningKind};

const MAX_CORRECTIONS: usize = 8;
/// A piece climbs if it ever rises by this much a metre, looked at every so many metres.
const CLIMBING_RISE: f64 = 0.1;
const LOOK_SPACING: f64 = 2.0;

/// The same joints, with a drive where a train stalls, and a brake if it overshoots the station.
pub fn help_round(layout: &Layout, config: TrainConfig) -> Track {
    let mut layout = layout.clone();
    for _ in 0..MAX_CORRECTIONS {
        let report = Report::of_forces(&layout, config);
        let remedy = report.warnings.iter().find_map(|warning| remedy(&layout, warning, &report));
        let Some((piece, section)) = remedy else { break };
        match layout.track().with_section(piece, Some(section)) {
            Ok(track) if !layout.track().is_station(piece) => layout = layout.edited(track),
            _ => break,
        }
    }
    layout.track().clone()
}

/// The piece to change for a warning, and to what.
fn remedy(layout: &Layout, warning: &Warning, report: &Report) -> Option<(usize, Section)> {
    let track = layout.track();
    match warning.kind {
        WarningKind::Stall => {
            let mut stall = report.route_distance(warning.distance);
            if layout.is_closed() {
                stall = stall.rem_euclid(layout.length());
            }
            let piece = layout.route().iter().rfind(|leg| leg.distances.start <= stall)?.piece;
            let mut frames = layout.span(piece)?.frames(LOOK_SPACING);
            let climbs = frames.any(|frame| frame.pose.forward.y > CLIMBING_RISE);
            Some((piece, if climbs { Section::LIFT } else { Section::TYRES }))
        }
        WarningKind::Overshoot => {
            let count = track.joints().len();
            let station = track.station_piece();
            let mut before_it = (1..count).map(|back| (station + count - back) % count);
            let piece =
                before_it.find(|&piece| !track.section(piece).is_some_and(Section::is_brake))?;
            Some((piece, Section::BRAKE))
        }
        _ => None,
    }
}
