//! Where traced track is not within the promised tolerances of its line.

use std::ops::Range;

use super::{LinePoint, Tracing, distances};
use crate::math::{PointIndex, Pose};
use crate::track::Layout;

const PROMISED_METRES: f64 = 0.02;
const PROMISED_DEGREES: f64 = 1.0;
/// The track is looked at every so many metres, within that many of each point of the line.
const SPACING: f64 = 0.2;
const SEARCH_RADIUS: f64 = 0.6;

pub struct Straying {
    /// Metres along the line, from the first point that is off to the last.
    pub stretch: Range<f64>,
    /// The most that it is off.
    pub metres: f64,
    pub degrees: f64,
}

impl Tracing<'_> {
    pub fn straying(&self, layout: &Layout) -> Option<Straying> {
        let depth = self.depth();
        let poses = Vec::from_iter(layout.walk(SPACING).map(|step| step.frame.pose.lowered(depth)));
        let index: PointIndex<&[Pose; 2]> =
            poses.array_windows().map(|pair| (pair[0].position, pair)).collect();

        let mut straying: Option<Straying> = None;
        let along = distances(self.points);
        // The track is not looked at quite to its end.
        let inner = 0.0..along[along.len() - 1] - SPACING;
        for (&LinePoint { position: place, up, rounding }, &distance) in
            self.points.iter().zip(&along).filter(|(_, distance)| inner.contains(distance))
        {
            // The note about the file's rounding tells of this.
            if rounding.length() > PROMISED_METRES {
                continue;
            }
            let nearest_on = |[from, to]: &[Pose; 2]| {
                let chord = to.position - from.position;
                let share =
                    (place - from.position).dot(chord) / chord.length_squared().max(f64::EPSILON);
                let share = share.clamp(0.0, 1.0);
                Pose {
                    position: from.position.lerp(to.position, share),
                    up: from.up.lerp(to.up, share).normalize(),
                    ..*from
                }
            };
            let miss = |pose: &Pose| pose.position.distance(place);
            let nearest = index
                .near(place, SEARCH_RADIUS)
                .map(nearest_on)
                .min_by(|a, b| miss(a).total_cmp(&miss(b)));
            let metres = nearest.as_ref().map_or(SEARCH_RADIUS, miss);
            let degrees = nearest.map_or(0.0, |pose| pose.roll_to(up).abs().to_degrees());
            if metres > PROMISED_METRES + rounding.length() || degrees > PROMISED_DEGREES {
                let so_far = straying.get_or_insert(Straying {
                    stretch: distance..distance,
                    metres,
                    degrees,
                });
                so_far.stretch.end = distance;
                so_far.metres = so_far.metres.max(metres);
                so_far.degrees = so_far.degrees.max(degrees);
            }
        }
        straying
    }
}
