//! Level paths of a turn, a straight and a turn: the shortest between two headings, by Dubins.

use std::f64::consts::TAU;

use glam::DVec2;

/// A place and a unit direction, seen from above.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub place: DVec2,
    pub direction: DVec2,
}

/// An arc of constant curvature, or a straight.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub length: f64,
    pub curvature: f64,
}

impl Heading {
    pub fn after(&self, Leg { length, curvature }: Leg) -> Self {
        let half = length * curvature / 2.0;
        let chord = if half.abs() < 1e-9 { length } else { 2.0 * half.sin() / curvature };
        let place = self.place + DVec2::from_angle(half).rotate(self.direction) * chord;
        Self { place, direction: DVec2::from_angle(2.0 * half).rotate(self.direction) }
    }
}

/// The path whose two turns have these signed radii, if its circles allow one.
pub fn path(from: &Heading, to: &Heading, [first, second]: [f64; 2]) -> Option<[Leg; 3]> {
    let between =
        (to.place + to.direction.perp() * second) - (from.place + from.direction.perp() * first);
    let straight = (between.length_squared() - (second - first).powi(2)).sqrt();
    let direction =
        DVec2::from_angle(-(second - first).atan2(straight)).rotate(between.try_normalize()?);
    let turn = |from: DVec2, to: DVec2, radius: f64| {
        let angle = (from.angle_to(to) * radius.signum() + 1e-9).rem_euclid(TAU);
        Leg { length: angle * radius.abs(), curvature: 1.0 / radius }
    };
    let legs = [
        turn(from.direction, direction, first),
        Leg { length: straight, curvature: 0.0 },
        turn(direction, to.direction, second),
    ];
    straight.is_finite().then_some(legs)
}
