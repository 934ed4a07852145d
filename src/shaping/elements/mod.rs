//! Ready-made elements, each drawn for the speed at which the train arrives.

mod hills;
mod inversions;
mod turns;

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::Refusal;
use super::limits::lowest_heartline;
use super::pen::Pen;
use super::ribbon::fit;
use crate::math::Pose;
use crate::track::{Joint, Profile, Section};

/// How far above the lowest that track may go a first drop levels out, in metres.
const VALLEY_MARGIN: f64 = 1.7;
const PULL_OUT_G: f64 = 3.0;
/// Metres of straight before an element, and after it.
const RUN_IN: f64 = 1.0;
const RUN_OUT: f64 = 2.0;

/// A stretch of track that coaster fans have a name for.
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

/// Which way an element turns, or steps aside.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

impl Element {
    /// In the palette's order.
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

    /// As the player sees it.
    pub fn name(self) -> &'static str {
        match self {
            Self::LiftAndDrop => "Lift and drop",
            Self::AirtimeHill => "Airtime hill",
            Self::BankedTurn => "Banked turn",
            Self::Helix => "Helix",
            Self::Loop => "Loop",
            Self::Corkscrew => "Corkscrew",
            Self::ZeroGRoll => "Zero-g roll",
            Self::Immelmann => "Immelmann",
            Self::DiveLoop => "Dive loop",
            Self::CobraRoll => "Cobra roll",
        }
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

    /// For the first type in the catalog.
    #[cfg(test)]
    pub fn design(self, side: Side, start: &Pose, speed: f64) -> Result<Vec<Joint>, Refusal> {
        self.design_for(Profile::standard(), side, start, speed)
    }

    /// Its joints, from `start`, where the train has `speed`, over level ground at height zero.
    /// It levels the track out first.
    pub fn design_for(
        self,
        profile: Profile,
        side: Side,
        start: &Pose,
        speed: f64,
    ) -> Result<Vec<Joint>, Refusal> {
        let mut pen = Pen::new(*start, speed);
        if self == Self::LiftAndDrop {
            pen.section = Section::LIFT;
        }
        pen.straight(RUN_IN);
        pen.level_out(PULL_OUT_G, 1.0);
        if pen.speed < self.least_speed() {
            return Err(Refusal::TooSlow(self.least_speed()));
        }
        self.draw(&mut pen, side.sign(), profile);
        pen.roll(RUN_OUT, pen.pose.roll_to(DVec3::Y));
        if pen.stalled { Err(Refusal::WouldStall) } else { Ok(fit(&pen.points)) }
    }

    /// From level track. `side` is -1 for the left and 1 for the right.
    fn draw(self, pen: &mut Pen, side: f64, profile: Profile) {
        let valley_height = lowest_heartline(profile, 0.0) + VALLEY_MARGIN;
        match self {
            Self::LiftAndDrop => hills::lift_and_drop(pen, side, valley_height),
            Self::AirtimeHill => hills::airtime_hill(pen, side),
            Self::BankedTurn => turns::banked_turn(pen, side * FRAC_PI_2),
            Self::Helix => turns::helix(pen, side, valley_height),
            Self::Loop => inversions::teardrop_loop(pen, side, profile),
            Self::Corkscrew => inversions::corkscrew(pen, side),
            Self::ZeroGRoll => inversions::zero_g_roll(pen, side),
            Self::Immelmann => inversions::immelmann(pen, side),
            Self::DiveLoop => inversions::dive_loop(pen, side),
            Self::CobraRoll => inversions::cobra_roll(pen, side),
        }
    }
}
