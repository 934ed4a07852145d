//! The shape of a piece as the player sees it: turn, incline, bank and length.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec3};

use super::span::over_sine;
use crate::math::{Pose, wrap};

/// Within this angle of vertical, turning about world up would only twist the track.
const NEAR_VERTICAL: f64 = 10.0 * PI / 180.0;
/// A quintic holds an arc well up to here, so a greater bend or bank makes several pieces.
const MAX_PIECE_ANGLE: f64 = FRAC_PI_2 + 1e-6;

/// The axes that a piece turns and inclines about, set by the pose that it starts from.
#[derive(Clone, Copy, Debug)]
pub struct BendAxes {
    /// World up (down, on inverted track), or the piece's own up where it is nearly vertical.
    pub up: DVec3,
    pub right: DVec3,
}

impl BendAxes {
    pub fn at(start: &Pose) -> Self {
        if start.slope().abs() > FRAC_PI_2 - NEAR_VERTICAL {
            return Self { up: start.up, right: start.right() };
        }
        // An overbanked turn is still a turn, so only track well past its side is inverted.
        let up = if start.bank().cos() < -0.55 { DVec3::NEG_Y } else { DVec3::Y };
        Self { up, right: start.forward.cross(up).normalize() }
    }

    /// The rotation of a pose that has turned and inclined by these angles.
    pub fn rotation(&self, turn: f64, incline: f64) -> DQuat {
        DQuat::from_axis_angle(self.up, -turn) * DQuat::from_axis_angle(self.right, incline)
    }
}

/// A steady bend: an arc or a helix, with a roll about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bend {
    /// Positive to the right.
    pub turn: f64,
    /// Positive upward.
    pub incline: f64,
    /// Positive when the right side goes down.
    pub bank: f64,
    pub length: f64,
}

impl Bend {
    pub const fn straight(length: f64) -> Self {
        Self { turn: 0.0, incline: 0.0, bank: 0.0, length }
    }

    /// The steady bend that comes nearest to leading from `start` to `end`.
    pub fn between(start: &Pose, end: &Pose) -> Self {
        let axes = BendAxes::at(start);
        let ahead = axes.up.cross(axes.right);
        let start_pitch = start.forward.dot(axes.up).atan2(start.forward.dot(ahead));
        let [x, y, z] = [axes.right, axes.up, ahead].map(|axis| end.forward.dot(axis));
        let heading = if x.hypot(z) < 1e-6 { 0.0 } else { x.atan2(z) };
        let pitch = y.atan2(x.hypot(z));
        let chord = end.position - start.position;

        // A direction is reached by turning to it, or by pitching over the top to it.
        let [direct, over_the_top] =
            [(heading, pitch), (heading + PI, PI - pitch)].map(|(h, p)| {
                let unit =
                    Self { turn: wrap(h), incline: wrap(p - start_pitch), bank: 0.0, length: 1.0 };
                let laid = unit.pose_at(start, 1.0);
                let reach = laid.position - start.position;
                let length = chord.length() / reach.length();
                let miss = (reach * length).distance(chord) + 1e-6 * unit.turn.abs();
                (Self { bank: laid.roll_to(end.up), length, ..unit }, miss)
            });
        if direct.1 <= over_the_top.1 { direct.0 } else { over_the_top.0 }
    }

    /// The pose a `fraction` of the way along, when laid from `start`.
    pub fn pose_at(&self, start: &Pose, fraction: f64) -> Pose {
        let axes = BendAxes::at(start);
        let rotation = |u: f64| axes.rotation(self.turn * u, self.incline * u);
        let heading: DVec3 =
            simpson().map(|(u, w)| rotation(u * fraction) * start.forward * w).sum();
        let position = start.position + heading * self.length * fraction;
        Pose { position, ..start.rotated(rotation(fraction)) }.rolled(self.bank * fraction)
    }

    /// The joints after `start` that make this bend: one, unless it needs splitting.
    pub fn lay(&self, start: &Pose) -> Vec<Pose> {
        let most = self.turn.hypot(self.incline).max(self.bank.abs());
        let count = (most / MAX_PIECE_ANGLE).ceil().max(1.0);
        (1..=count as usize).map(|index| self.pose_at(start, index as f64 / count)).collect()
    }

    /// The whole angle that the heartline bends through, when laid from `start`.
    pub fn angle(&self, start: &Pose) -> f64 {
        let axes = BendAxes::at(start);
        let rate = |u: f64| {
            let forward = axes.rotation(0.0, self.incline * u) * start.forward;
            self.incline.hypot(self.turn * forward.cross(axes.up).length())
        };
        simpson().map(|(u, weight)| rate(u) * weight).sum()
    }

    /// The length correction: how much to stretch this bend so that it reaches as far ahead
    /// as it would if straight. Past a right angle no stretch could, so it grows no more.
    pub fn reach_stretch(&self, start: &Pose) -> f64 {
        over_sine(self.angle(start).min(FRAC_PI_2))
    }
}

/// The points and weights of Simpson's rule on 0..=1.
fn simpson() -> impl Iterator<Item = (f64, f64)> {
    const STEPS: usize = 32;
    (0..=STEPS).map(|index| {
        let weight = if index % STEPS == 0 { 1 } else { 2 + 2 * (index % 2) };
        (index as f64 / STEPS as f64, weight as f64 / (3 * STEPS) as f64)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::{START, any_bend, bend, seeded};

    #[test]
    fn the_stretch_is_angle_over_sine_and_stops_growing_at_a_right_angle() {
        let stretch = |degrees| bend(degrees, 0.0, 0.0, 10.0).reach_stretch(&START);
        for (degrees, expected) in [(0.0, 1.0), (45.0, 1.11), (90.0, 1.57), (150.0, 1.57)] {
            assert!((stretch(degrees) - expected).abs() < 0.005, "at {degrees} degrees");
        }
    }

    #[test]
    fn a_stretched_bend_reaches_as_far_as_the_straight_one() {
        for shape in
            [bend(45.0, 0.0, 0.0, 10.0), bend(-90.0, 0.0, 0.0, 10.0), bend(0.0, 70.0, 30.0, 10.0)]
        {
            let stretched = Bend { length: 10.0 * shape.reach_stretch(&START), ..shape };
            let reach =
                (stretched.pose_at(&START, 1.0).position - START.position).dot(START.forward);
            assert!((reach - 10.0).abs() < 1e-5, "{shape:?} reaches {reach}");
        }
    }

    #[test]
    fn a_sloped_turn_is_a_helix() {
        let start = bend(0.0, 25.0, 0.0, 10.0).pose_at(&START, 1.0);
        let end = bend(90.0, 0.0, 0.0, 20.0).pose_at(&start, 1.0);
        assert!((end.slope() - start.slope()).abs() < 1e-9 && end.bank().abs() < 1e-9);
        assert!((end.position.y - start.position.y - 20.0 * start.slope().sin()).abs() < 1e-6);
    }

    #[test]
    fn steady_incline_goes_round_a_loop_and_back_to_the_start() {
        let end = (0..12).fold(START, |pose, _| bend(0.0, 30.0, 0.0, 5.0).pose_at(&pose, 1.0));
        assert!(end.position.distance(START.position) < 1e-6 && end.up.distance(START.up) < 1e-9);
    }

    #[test]
    fn measuring_a_laid_bend_gives_it_back() {
        seeded(500, (any_bend(), any_bend(), any_bend()), |(first, second, shape)| {
            let start = second.pose_at(&first.pose_at(&START, 1.0), 1.0);
            let found = Bend::between(&start, &shape.pose_at(&start, 1.0));
            let values = |b: Bend| glam::dvec4(b.turn, b.incline, b.bank, b.length);
            assert!(values(found).distance(values(shape)) < 1e-5, "{found:?}");
        });
    }
}
