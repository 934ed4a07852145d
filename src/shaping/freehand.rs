//! Drawing track in the air, and smoothing track that is there.

use std::ops::Range;

use glam::{DVec3, DVec4, Vec4Swizzles};

use super::ribbon::{Point, fit, frames, smooth};
use super::{Proposal, Refusal};
use crate::math::{Pose, ease};
use crate::track::{Layout, OpenEnd, Section};

const SPACING: f64 = 0.5;
/// A stroke's samples are averaged over about this many metres, so that tremor adds no length.
const STROKE_STEP: f64 = 4.0;
/// Metres over which the stroke takes over from the open end's own direction.
const LEAD_IN: f64 = 14.0;
const LOWEST: f64 = 2.4;
/// A stroke is smoothed over more and more metres until it is no tighter than this.
const GENTLE_RADIUS: f64 = 7.0;
const SMOOTHING: [f64; 5] = [6.0, 9.0, 13.0, 20.0, 30.0];
/// Freehand track is fitted closely enough for this speed.
const NOMINAL_SPEED: f64 = 10.0;

/// Where a hand has been, and how far its wrist had twisted there.
#[derive(Clone, Debug, Default)]
pub struct Stroke {
    points: Vec<DVec4>,
    /// The sum and the number of the samples that will make the next point.
    pending: (DVec4, f64),
}

impl Stroke {
    /// Says whether the stroke grew.
    pub fn add(&mut self, position: DVec3, twist: f64) -> bool {
        self.pending = (self.pending.0 + position.extend(twist), self.pending.1 + 1.0);
        let mean = self.pending.0 / self.pending.1;
        let far =
            self.points.last().is_none_or(|last| last.xyz().distance(position) >= STROKE_STEP);
        if far {
            self.points.push(mean);
            self.pending = Default::default();
        }
        far
    }

    fn evenly_spaced(&self) -> Vec<DVec4> {
        let (mut points, mut next) = (Vec::new(), 0.0);
        for pair in self.points.windows(2) {
            let length = pair[0].xyz().distance(pair[1].xyz());
            while next < length {
                points.push(pair[0].lerp(pair[1], next / length));
                next += SPACING;
            }
            next -= length;
        }
        points
    }
}

/// Track that follows a stroke, moved so that it starts at an open end. `None` while the stroke
/// is too short to be any.
pub fn draw(layout: &Layout, end: OpenEnd, stroke: &Stroke) -> Option<Result<Proposal, Refusal>> {
    let start = layout.track().outward(end);
    let raw = Some(stroke.evenly_spaced()).filter(|points| points.len() as f64 * SPACING > 6.0)?;
    let shift = start.position.extend(0.0) - raw[0];
    let smoothed = |metres: f64| {
        let mut line: Vec<DVec4> =
            raw.iter().map(|point| (point + shift).max(DVec4::MIN.with_y(LOWEST))).collect();
        smooth(&mut line, (metres / SPACING) as usize);
        follow(&start, &line, LEAD_IN.max(metres * 2.0))
    };
    let is_gentle = |points: &Vec<Point>| {
        frames(points).iter().all(|frame| frame.curvature.length() * GENTLE_RADIUS < 1.0)
    };
    // A stroke that never gets gentle is still shown, so that the player sees where it is too tight.
    let [gentler @ .., most] = SMOOTHING;
    let points =
        gentler.into_iter().map(smoothed).find(is_gentle).unwrap_or_else(|| smoothed(most));
    let edit = layout.track().attached(end, &fit(&points), false);
    Some(edit.map(|edit| Proposal::judge(layout, edit)).or(Err(Refusal::TooTight)))
}

/// Eases from straight ahead into the line. Untwisted track settles upright, unless it is steep
/// or inverted, so that a drawn loop stays a loop.
fn follow(start: &Pose, line: &[DVec4], lead_in: f64) -> Vec<Point> {
    let place = |(index, point): (usize, &DVec4)| {
        let along = index as f64 * SPACING;
        let position = start.advanced(along).position.lerp(point.xyz(), ease(along / lead_in));
        Point { position, up: start.up, section: Section::Plain, speed: NOMINAL_SPEED }
    };
    let mut points: Vec<Point> = line.iter().enumerate().map(place).collect();
    let mut carried = *start;
    for (index, frame) in frames(&points).into_iter().enumerate() {
        let fading_in = ease(index as f64 * SPACING / lead_in);
        carried = carried.carried(frame.pose.position, frame.pose.forward);
        carried = carried
            .rolled(DVec3::Y.dot(carried.right()) * carried.up.y.max(0.0) * 0.15 * fading_in);
        points[index].up = carried.rolled(line[index].w * fading_in).up;
    }
    points
}

/// Irons the kinks out of a stretch, and leaves its two ends as they are.
pub fn smoothen(layout: &Layout, pieces: &Range<usize>) -> Result<Proposal, Refusal> {
    const METRES: f64 = 3.0;
    let walk: Vec<_> = layout.walk_along(pieces, SPACING).collect();
    let smoothed = |part: fn(&Pose) -> DVec3| {
        let mut values: Vec<DVec3> = walk.iter().map(|(.., frame)| part(&frame.pose)).collect();
        smooth(&mut values, (METRES / SPACING) as usize);
        values
    };
    let (positions, ups) = (smoothed(|pose| pose.position), smoothed(|pose| pose.up));
    let length = walk[walk.len() - 1].0;
    let point =
        |(index, &(along, section, frame)): (usize, &(f64, Section, crate::track::Frame))| {
            let share = ease(along.min(length - along) / (4.0 * METRES));
            Point {
                position: frame.pose.position.lerp(positions[index], share),
                up: frame.pose.up.lerp(ups[index], share),
                section,
                speed: NOMINAL_SPEED,
            }
        };
    super::refit(layout, pieces, &walk.iter().enumerate().map(point).collect::<Vec<_>>())
}
