//! What a guest calls a place on a coaster, such as "the second turn".

use glam::Vec3Swizzles;

use super::CompiledCoaster;
use crate::track::{Family, Section};

/// The track is looked at every so many metres, and a feature is at least this many looks long.
const LOOK_SPACING: f64 = 3.0;
const SHORTEST_FEATURE: usize = 3;
const INVERTED_BELOW: f64 = -0.2;
/// Radians a metre, and the sine of a slope.
const TURNING: f64 = 0.014;
const BENDING: f64 = 0.005;
const DROPPING: f64 = -0.35;
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

impl CompiledCoaster {
    /// For a distance on the route. It is in lower case.
    pub fn name_of_place(&self, distance: f64) -> String {
        let looks = (self.layout().length() / LOOK_SPACING) as usize + 1;
        let nouns = Vec::from_iter(
            (0..looks)
                .map(|look| self.noun_at(self.report.route_distance(look as f64 * LOOK_SPACING))),
        );
        let wanted = (self.report.run_distance(distance) / LOOK_SPACING).round() as usize;

        // What is too short to be a feature counts as part of the one before it.
        let mut features: Vec<&str> = Vec::new();
        let mut reached = 1;
        let mut passed = 0;
        for run in nouns.chunk_by(|a, b| a == b) {
            if features.last().is_none_or(|last| *last != run[0] && run.len() >= SHORTEST_FEATURE) {
                features.push(run[0]);
            }
            if passed <= wanted {
                reached = features.len();
            }
            passed += run.len();
        }

        // Nobody counts straights.
        match features[..reached] {
            [.., _, "straight"] => {
                format!("the straight after {}", name_among(&features, reached - 2))
            }
            _ => name_among(&features, reached - 1),
        }
    }

    /// An inversion that was built as an element has that one's name.
    fn noun_at(&self, distance: f64) -> &'static str {
        let layout = self.layout();
        let on_route =
            if layout.is_closed() { distance.rem_euclid(layout.length()) } else { distance };
        let leg = layout.route().iter().find(|leg| leg.distances.contains(&on_route));
        let kind = leg
            .and_then(|leg| {
                self.track().elements().iter().find(|laid| laid.pieces.contains(&leg.piece))
            })
            .map(|laid| laid.kind());
        if let Some(kind) = kind.filter(|kind| kind.family() == Some(Family::Inversions)) {
            return kind.name();
        }
        let frame = layout.frame(distance);
        let turning = frame.pose.forward.xz().perp_dot(frame.curvature.xz()).abs();
        match layout.section_at(distance) {
            Section::Station { .. } => "station",
            Section::Lift { .. } => "lift",
            Section::Launch { .. } => "launch",
            Section::Brake { .. } | Section::Block { .. } => "brake run",
            _ if frame.pose.up.y < INVERTED_BELOW => "inversion",
            _ if frame.pose.forward.y < DROPPING => "drop",
            _ if turning > TURNING => "turn",
            _ if frame.curvature.y > BENDING => "dip",
            _ if frame.curvature.y < -BENDING || frame.pose.forward.y > -DROPPING => "hill",
            _ => "straight",
        }
    }
}

fn name_among(features: &[&str], index: usize) -> String {
    let count = |among: &[&str]| among.iter().filter(|each| **each == features[index]).count();
    let number = count(&features[..=index]);
    let name = features[index].to_lowercase();
    match ORDINALS.get(number - 1) {
        _ if count(features) == 1 => format!("the {name}"),
        Some(ordinal) => format!("the {ordinal} {name}"),
        None => format!("{name} {number}"),
    }
}
