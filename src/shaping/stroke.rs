//! Where a hand has been.

use glam::{DVec3, DVec4, Vec4Swizzles};

/// Samples are averaged over about this many metres, so that tremor adds no length.
const STEP: f64 = 4.0;
/// A stroke of no more metres than this is a click, and makes no track.
const MIN_LENGTH: f64 = 6.0;

/// A line through the air, with how far the wrist had twisted at each point of it.
#[derive(Clone, Debug, Default)]
pub struct Stroke {
    /// Each is a position, with the twist as `w`, so that the two are averaged together.
    pub(super) points: Vec<DVec4>,
    /// The sum and the number of the samples that will make the next point.
    pending_sum: DVec4,
    pending_count: u32,
}

impl Stroke {
    /// With no twist.
    pub fn through(positions: impl IntoIterator<Item = DVec3>) -> Self {
        let mut stroke = Self::default();
        for position in positions {
            stroke.add(position, 0.0);
        }
        stroke
    }

    /// Adds a sample, and says whether the stroke grew.
    pub fn add(&mut self, position: DVec3, twist: f64) -> bool {
        self.pending_sum += position.extend(twist);
        self.pending_count += 1;
        if self.points.last().is_some_and(|last| last.xyz().distance(position) < STEP) {
            return false;
        }
        self.points.push(self.pending_sum / f64::from(self.pending_count));
        self.pending_sum = DVec4::ZERO;
        self.pending_count = 0;
        true
    }

    pub fn positions(&self) -> impl DoubleEndedIterator<Item = DVec3> + Clone {
        self.points.iter().map(|point| point.xyz())
    }

    /// In metres.
    pub fn length(&self) -> f64 {
        self.points.array_windows().map(|[from, to]| from.xyz().distance(to.xyz())).sum()
    }

    /// Whether it is too short to be any track.
    pub fn is_a_click(&self) -> bool {
        self.length() <= MIN_LENGTH
    }

    /// As if it had been drawn from its other end.
    pub fn reversed(&self) -> Self {
        Self { points: self.points.iter().rev().copied().collect(), ..Self::default() }
    }

    /// Sheared so that it starts where it did, and ends at a point.
    pub fn ending_at(&self, end: DVec3) -> Self {
        let shift = self.positions().next_back().map_or(DVec3::ZERO, |last| end - last);
        let steps = (self.points.len() as f64 - 1.0).max(1.0);
        let sheared =
            |(index, point): (usize, &DVec4)| point + (shift * index as f64 / steps).extend(0.0);
        Self { points: self.points.iter().enumerate().map(sheared).collect(), ..Self::default() }
    }

    /// Points along it, some metres apart.
    pub(super) fn evenly_spaced(&self, spacing: f64) -> Vec<DVec4> {
        let mut points = Vec::new();
        let mut along = 0.0;
        for [from, to] in self.points.array_windows() {
            let length = from.xyz().distance(to.xyz());
            while along < length {
                points.push(from.lerp(*to, along / length));
                along += spacing;
            }
            along -= length;
        }
        points
    }
}
