//! Ready-made elements, each drawn for the speed at which the train arrives.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DQuat, DVec3};

use super::Refusal;
use super::pen::{Pen, Seating, Swing};
use super::ribbon::fit;
use crate::math::Pose;
use crate::track::{Joint, Section};
use crate::train::GRAVITY;

const LIFT_HEIGHT: f64 = 30.0;
/// Where a first drop levels out.
const VALLEY_HEIGHT: f64 = 3.5;
/// The force in a loop, in g: over the top, and at the bottom.
const LOOP_G: [f64; 2] = [1.0, 3.8];
const PULL_OUT_G: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    LiftAndDrop,
    AirtimeHill,
    BankedTurn,
    Helix,
    Loop,
    Corkscrew,
    ZeroGRoll,
    Immelmann,
    DiveLoop,
    CobraRoll,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Element {
    pub const ALL: [Self; 10] = [
        Self::LiftAndDrop,
        Self::AirtimeHill,
        Self::BankedTurn,
        Self::Helix,
        Self::Loop,
        Self::Corkscrew,
        Self::ZeroGRoll,
        Self::Immelmann,
        Self::DiveLoop,
        Self::CobraRoll,
    ];

    pub fn name(self) -> &'static str {
        [
            "Lift and drop",
            "Airtime hill",
            "Banked turn",
            "Helix",
            "Loop",
            "Corkscrew",
            "Zero-g roll",
            "Immelmann",
            "Dive loop",
            "Cobra roll",
        ][self as usize]
    }

    /// The least speed that it can be built for.
    pub fn least_speed(self) -> f64 {
        match self {
            Self::LiftAndDrop => 0.0,
            Self::BankedTurn => 6.0,
            Self::Helix => 14.0,
            Self::Corkscrew => 15.0,
            Self::AirtimeHill | Self::ZeroGRoll => 16.0,
            Self::Loop | Self::Immelmann | Self::DiveLoop => 18.0,
            Self::CobraRoll => 19.0,
        }
    }

    /// Its joints, from `start`, where the train has `speed`. It levels the track out first.
    pub fn design(self, side: Side, start: &Pose, speed: f64) -> Result<Vec<Joint>, Refusal> {
        let mut pen = Pen::new(*start, speed);
        if self == Self::LiftAndDrop {
            pen.section = Section::LIFT;
        }
        pen.run(1.0, 0.0);
        pen.level_out(PULL_OUT_G, 1.0);
        if pen.speed < self.least_speed() {
            return Err(Refusal::TooSlow(self.least_speed()));
        }
        let side = if side == Side::Left { -1.0 } else { 1.0 };
        let draw = match self {
            Self::LiftAndDrop => lift_and_drop,
            Self::AirtimeHill => airtime_hill,
            Self::BankedTurn => |pen: &mut Pen, side| turn(pen, side * FRAC_PI_2),
            Self::Helix => helix,
            Self::Loop => teardrop_loop,
            Self::Corkscrew => corkscrew,
            Self::ZeroGRoll => zero_g_roll,
            Self::Immelmann => immelmann,
            Self::DiveLoop => dive_loop,
            Self::CobraRoll => cobra_roll,
        };
        draw(&mut pen, side);
        pen.run(2.0, pen.pose.roll_to(DVec3::Y));
        if pen.stalled { Err(Refusal::WouldStall) } else { Ok(fit(&pen.points)) }
    }
}

/// The sideways pull of a turn at this speed: never so much that it is tighter than 12 m.
fn turning_g(speed: f64) -> f64 {
    (speed * speed / (12.0 * GRAVITY)).min(2.2)
}

fn turn(pen: &mut Pen, angle: f64) {
    let g = [turning_g(pen.speed.max(6.0)); 2];
    pen.swing(Swing {
        axis: DVec3::NEG_Y * angle.signum(),
        angle: angle.abs(),
        g,
        seating: Seating::Banked,
        lead: [1.3; 2],
    });
}

/// Goes on down the present slope, and pulls out at `height`.
fn dive_to(pen: &mut Pen, height: f64) {
    pen.ending_at(height, 200.0, |pen, length| {
        pen.run(length, 0.0);
        pen.pitch(-pen.pose.slope(), PULL_OUT_G);
    });
}

fn lift_and_drop(pen: &mut Pen, side: f64) {
    let slope = 32_f64.to_radians();
    let radius_g = |pen: &Pen, radius: f64| pen.speed.max(6.0).powi(2) / (radius * GRAVITY);
    pen.pitch(slope, 1.0 + radius_g(pen, 14.0).min(2.0));
    pen.run((VALLEY_HEIGHT + LIFT_HEIGHT - pen.pose.position.y).max(10.0) / slope.sin(), 0.0);
    pen.pitch(-slope - 0.08, 0.95 - radius_g(pen, 14.0).min(1.0));
    pen.section = Section::Plain;
    turn(pen, side * FRAC_PI_2);
    // A fast train has no room for the steepest drop.
    let fits = |degrees: &f64| {
        let mut trial = Pen::new(pen.pose, pen.speed);
        trial.pitch(-degrees.to_radians(), 0.0);
        trial.pitch(-trial.pose.slope(), PULL_OUT_G);
        trial.pose.position.y > VALLEY_HEIGHT
    };
    pen.pitch(
        -[52.0, 44.0, 36.0, 28.0, 20.0].into_iter().find(fits).unwrap_or(10.0).to_radians(),
        0.0,
    );
    dive_to(pen, VALLEY_HEIGHT);
}

fn airtime_hill(pen: &mut Pen, side: f64) {
    let (height, slope) = (pen.pose.position.y, 36_f64.to_radians());
    pen.pitch(slope, 2.8);
    pen.run(pen.speed * 0.35, 0.0);
    // The crest leans a little, which sets the way down to one side of the way up.
    let crest = Swing::pitch(&pen.pose, -2.0 * slope, -0.45);
    pen.swing(Swing { axis: (crest.axis - DVec3::Y * side * 0.2).normalize(), ..crest });
    pen.run(pen.speed * 0.3, -pen.pose.bank());
    dive_to(pen, height);
}

fn helix(pen: &mut Pen, side: f64) {
    let (rise, turns) = (6.0, 1.25);
    let radius = pen.speed.powi(2) / (turning_g(pen.speed) * GRAVITY);
    let downward = pen.pose.position.y > rise * turns + VALLEY_HEIGHT + 2.0;
    let slope = rise / (TAU * radius) * if downward { -1.0 } else { 1.3 };
    let gently = |pen: &mut Pen, angle: f64| pen.pitch(angle, 1.0 + 0.4 * angle.signum());
    gently(pen, slope);
    turn(pen, side * turns * TAU);
    gently(pen, -slope);
}

/// A loop whose axis is skewed by `skew`, so that it drifts to the right and misses itself.
fn looping(pen: &Pen, skew: f64, angle: f64) -> Swing {
    let axis = DQuat::from_rotation_y(skew) * pen.pose.forward.cross(DVec3::Y).normalize();
    Swing {
        axis,
        angle,
        g: LOOP_G,
        seating: Seating::Square { roll: 0.0, over: 1.0 },
        lead: [0.6; 2],
    }
}

/// Holding the force, not the radius, is what makes the teardrop.
fn teardrop_loop(pen: &mut Pen, side: f64) {
    let skew = (55.0 / pen.speed.powi(2)).min(0.2);
    pen.swing(Swing { seating: Seating::Banked, ..looping(pen, side * skew, TAU) });
}

/// The direction of travel sweeps round a level cone.
fn corkscrew(pen: &mut Pen, side: f64) {
    let axis = DQuat::from_rotation_y(-side * 38_f64.to_radians()) * pen.pose.forward * side;
    pen.swing(Swing { axis, angle: TAU, g: [0.8, 2.8], seating: Seating::Banked, lead: [0.7; 2] });
}

fn zero_g_roll(pen: &mut Pen, side: f64) {
    let (height, slope) = (pen.pose.position.y, 42_f64.to_radians());
    pen.pitch(slope, PULL_OUT_G);
    let (crest, mut trial) =
        (Swing::pitch(&pen.pose, -2.0 * slope, 0.0), Pen::new(pen.pose, pen.speed));
    trial.swing(crest);
    let over =
        trial.points.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum();
    pen.swing(Swing { seating: Seating::Square { roll: side * TAU, over }, ..crest });
    dive_to(pen, height);
}

/// The way round to upright, or to `up`, that passes through the given side.
fn half_roll(pose: &Pose, up: DVec3, side: f64) -> f64 {
    (pose.roll_to(up) * side).rem_euclid(TAU) * side
}

fn immelmann(pen: &mut Pen, side: f64) {
    let height = pen.pose.position.y;
    pen.swing(looping(pen, side * 0.3, PI + 0.3));
    pen.run(pen.speed * 1.7, half_roll(&pen.pose, DVec3::Y, -side));
    dive_to(pen, height);
}

fn dive_loop(pen: &mut Pen, side: f64) {
    let height = pen.pose.position.y;
    pen.pitch(28_f64.to_radians(), PULL_OUT_G);
    pen.ending_at(height, 150.0, |pen, length| {
        pen.run(length, 0.0);
        let axis = -looping(pen, side * 0.3, 0.0).axis;
        pen.run(pen.speed * 1.3, half_roll(&pen.pose, axis.cross(pen.pose.forward), -side));
        let climb = pen.pose.forward.reject_from_normalized(axis).normalize().y.asin();
        pen.swing(Swing { axis, ..looping(pen, 0.0, PI + climb) });
    });
}

/// Half a loop, two half corkscrews, and half a loop down.
fn cobra_roll(pen: &mut Pen, side: f64) {
    let (ahead, aside) = (pen.pose.forward, pen.pose.right() * side);
    let swing = |axis: DVec3, g, lead| Swing {
        axis: axis.normalize() * side,
        angle: PI,
        g,
        seating: Seating::Banked,
        lead,
    };
    pen.swing(swing(aside, [0.8, 3.6], [0.6, 0.0]));
    pen.swing(swing(aside - ahead, [0.7, 2.4], [0.3, 0.0]));
    pen.swing(swing(-aside - ahead, [0.7, 2.4], [0.3, 0.0]));
    pen.swing(swing(-aside, [0.8, 3.6], [0.3, 0.6]));
}
