//! Level paths of a turn, a straight and a turn: the shortest between two headings, by Dubins.

use std::f64::consts::TAU;

use glam::DVec2;

/// A place and a unit direction, seen from above.
#[derive(Clone, Copy, Debug)]
pub struct Pose2 {
    pub place: DVec2,
    pub direction: DVec2,
}

/// An arc of constant curvature, or a straight.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub length: f64,
    pub curvature: f64,
}

impl Segment {
    /// With no curvature.
    pub fn straight(length: f64) -> Self {
        Self { length, curvature: 0.0 }
    }

    /// The arc of a signed radius that turns from one direction to another.
    fn turn(from: DVec2, to: DVec2, radius: f64) -> Self {
        // The nudge keeps rounding from making no turn into a whole one.
        let angle = (from.angle_to(to) * radius.signum() + 1e-9).rem_euclid(TAU);
        Self { length: angle * radius.abs(), curvature: 1.0 / radius }
    }
}

/// The metres of a whole path.
pub fn total_length(segments: &[Segment]) -> f64 {
    segments.iter().map(|segment| segment.length).sum()
}

impl Pose2 {
    /// At the end of a segment that starts here.
    pub fn after(&self, Segment { length, curvature }: Segment) -> Self {
        let half_turn = length * curvature / 2.0;
        let chord = if half_turn.abs() < 1e-9 { length } else { 2.0 * half_turn.sin() / curvature };
        Self {
            place: self.place + DVec2::from_angle(half_turn).rotate(self.direction) * chord,
            direction: DVec2::from_angle(2.0 * half_turn).rotate(self.direction),
        }
    }

    /// The centre of a turn from here with a signed radius.
    fn centre(&self, radius: f64) -> DVec2 {
        self.place + self.direction.perp() * radius
    }
}

/// The path whose two turns have these signed radii, if its circles allow one.
pub fn path(from: &Pose2, to: &Pose2, first_radius: f64, last_radius: f64) -> Option<[Segment; 3]> {
    let between_centres = to.centre(last_radius) - from.centre(first_radius);
    let offset = last_radius - first_radius;
    let tangent_length = (between_centres.length_squared() - offset.powi(2)).sqrt();
    if !tangent_length.is_finite() {
        return None;
    }
    let skew = DVec2::from_angle(-offset.atan2(tangent_length));
    let tangent = skew.rotate(between_centres.try_normalize()?);
    Some([
        Segment::turn(from.direction, tangent, first_radius),
        Segment::straight(tangent_length),
        Segment::turn(tangent, to.direction, last_radius),
    ])
}

/// The shortest of the four paths whose turns, to either side, have this radius.
pub fn shortest_path(from: &Pose2, to: &Pose2, radius: f64) -> Option<[Segment; 3]> {
    let paths = [
        path(from, to, radius, radius),
        path(from, to, radius, -radius),
        path(from, to, -radius, radius),
        path(from, to, -radius, -radius),
    ];
    paths.into_iter().flatten().min_by(|a, b| total_length(a).total_cmp(&total_length(b)))
}
