//! The shape of a piece as the player sees it: turn, incline, bank and length.

use std::f64::consts::{FRAC_PI_2, PI};
use std::iter::Sum;
use std::ops::Mul;

use glam::{DQuat, DVec3};

use super::span::over_sine;
use crate::math::{Pose, wrap};

/// Within this angle of vertical, turning about world up would only twist the track.
const NEAR_VERTICAL: f64 = 10.0 * PI / 180.0;
/// An overbanked turn is still a turn, so track is inverted only once the cosine of its bank is
/// below this.
const INVERTED_COSINE: f64 = -0.55;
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
    /// For a piece that begins at `start`.
    pub fn at(start: &Pose) -> Self {
        if start.slope().abs() > FRAC_PI_2 - NEAR_VERTICAL {
            return Self { up: start.up, right: start.right() };
        }
        let up = if start.bank().cos() < INVERTED_COSINE { DVec3::NEG_Y } else { DVec3::Y };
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
    /// Metres of heartline.
    pub length: f64,
}

impl Bend {
    /// No bend at all.
    pub const fn straight(length: f64) -> Self {
        Self { turn: 0.0, incline: 0.0, bank: 0.0, length }
    }

    /// The steady bend that comes nearest to leading from `start` to `end`.
    pub fn between(start: &Pose, end: &Pose) -> Self {
        let axes = BendAxes::at(start);
        let ahead = axes.up.cross(axes.right);
        let start_pitch = start.forward.dot(axes.up).atan2(start.forward.dot(ahead));
        let end_aside = end.forward.dot(axes.right);
        let end_ahead = end.forward.dot(ahead);
        let end_level = end_aside.hypot(end_ahead);
        let heading = if end_level < 1e-6 { 0.0 } else { end_aside.atan2(end_ahead) };
        let pitch = end.forward.dot(axes.up).atan2(end_level);

        // A direction is reached by turning to it, or by pitching over the top to it.
        let direct = BendFit::new(start, end, heading, pitch - start_pitch);
        let over_the_top = BendFit::new(start, end, heading + PI, PI - pitch - start_pitch);
        if direct.miss <= over_the_top.miss { direct.bend } else { over_the_top.bend }
    }

    /// The pose a `fraction` of the way along, when laid from `start`.
    pub fn pose_at(&self, start: &Pose, fraction: f64) -> Pose {
        let axes = BendAxes::at(start);
        let rotation = |u: f64| axes.rotation(self.turn * u, self.incline * u);
        let mean_forward = integrate(|u| rotation(u * fraction) * start.forward);
        let position = start.position + mean_forward * self.length * fraction;
        Pose { position, ..start.rotated(rotation(fraction)) }.rolled(self.bank * fraction)
    }

    /// The joints after `start` that make this bend: one, unless it needs splitting.
    pub fn lay(&self, start: &Pose) -> Vec<Pose> {
        let greatest_angle = self.turn.hypot(self.incline).max(self.bank.abs());
        let count = (greatest_angle / MAX_PIECE_ANGLE).ceil().max(1.0);
        (1..=count as usize).map(|index| self.pose_at(start, index as f64 / count)).collect()
    }

    /// The whole angle that the heartline bends through, when laid from `start`.
    pub fn angle(&self, start: &Pose) -> f64 {
        let axes = BendAxes::at(start);
        let rate = |u: f64| {
            let forward = axes.rotation(0.0, self.incline * u) * start.forward;
            self.incline.hypot(self.turn * forward.cross(axes.up).length())
        };
        integrate(rate)
    }

    /// The length correction: how much to stretch this bend so that it reaches as far ahead
    /// as it would if straight. Past a right angle no stretch could, so it grows no more.
    pub fn reach_stretch(&self, start: &Pose) -> f64 {
        over_sine(self.angle(start).min(FRAC_PI_2))
    }
}

/// A bend of given angles, sized and banked to end as near to a pose as it can.
struct BendFit {
    bend: Bend,
    /// Metres from its end to that pose.
    miss: f64,
}

impl BendFit {
    fn new(start: &Pose, end: &Pose, turn: f64, incline: f64) -> Self {
        let unit = Bend { turn: wrap(turn), incline: wrap(incline), bank: 0.0, length: 1.0 };
        let unit_end = unit.pose_at(start, 1.0);
        let unit_chord = unit_end.position - start.position;
        let chord = end.position - start.position;
        let length = chord.length() / unit_chord.length();
        // Of two bends that both arrive, the one that turns less is wanted.
        let tie_break = 1e-6 * unit.turn.abs();
        Self {
            bend: Bend { bank: unit_end.roll_to(end.up), length, ..unit },
            miss: (unit_chord * length).distance(chord) + tie_break,
        }
    }
}

/// The integral of a function over 0..=1, by Simpson's rule.
fn integrate<T: Sum + Mul<f64, Output = T>>(function: impl Fn(f64) -> T) -> T {
    const STEPS: usize = 32;
    let term = |index: usize| {
        let weight = match index {
            0 | STEPS => 1.0,
            _ if index % 2 == 1 => 4.0,
            _ => 2.0,
        };
        function(index as f64 / STEPS as f64) * (weight / (3 * STEPS) as f64)
    };
    (0..=STEPS).map(term).sum()
}

#[cfg(test)]
mod tests {
    use glam::dvec4;

    use super::*;
    use crate::track::testing::{START, any_bend, assert_near, bend, seeded};

    #[test]
    fn the_stretch_is_angle_over_sine_and_stops_growing_at_a_right_angle() {
        for (degrees, expected) in [(0.0, 1.0), (45.0, 1.11), (90.0, 1.57), (150.0, 1.57)] {
            assert_near(bend(degrees, 0.0, 0.0, 10.0).reach_stretch(&START), expected, 0.005);
        }
    }

    #[test]
    fn a_stretched_bend_reaches_as_far_as_the_straight_one() {
        let shapes =
            [bend(45.0, 0.0, 0.0, 10.0), bend(-90.0, 0.0, 0.0, 10.0), bend(0.0, 70.0, 30.0, 10.0)];
        for shape in shapes {
            let stretched = Bend { length: 10.0 * shape.reach_stretch(&START), ..shape };
            let chord = stretched.pose_at(&START, 1.0).position - START.position;
            assert_near(chord.dot(START.forward), 10.0, 1e-5);
        }
    }

    #[test]
    fn a_sloped_turn_is_a_helix() {
        let start = bend(0.0, 25.0, 0.0, 10.0).pose_at(&START, 1.0);
        let end = bend(90.0, 0.0, 0.0, 20.0).pose_at(&start, 1.0);
        assert_near(end.slope(), start.slope(), 1e-9);
        assert_near(end.bank(), 0.0, 1e-9);
        assert_near(end.position.y - start.position.y, 20.0 * start.slope().sin(), 1e-6);
    }

    #[test]
    fn steady_incline_goes_round_a_loop_and_back_to_the_start() {
        let mut pose = START;
        for _ in 0..12 {
            pose = bend(0.0, 30.0, 0.0, 5.0).pose_at(&pose, 1.0);
        }
        assert_near(pose.position, START.position, 1e-6);
        assert_near(pose.up, START.up, 1e-9);
    }

    #[test]
    fn measuring_a_laid_bend_gives_it_back() {
        let values = |shape: Bend| dvec4(shape.turn, shape.incline, shape.bank, shape.length);
        seeded(500, (any_bend(), any_bend(), any_bend()), |(first, second, shape)| {
            let start = second.pose_at(&first.pose_at(&START, 1.0), 1.0);
            let found = Bend::between(&start, &shape.pose_at(&start, 1.0));
            assert!(values(found).distance(values(shape)) < 1e-5, "{found:?}");
        });
    }
}
