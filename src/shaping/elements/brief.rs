//! What an element is drawn from: its parameters, its surroundings, and what is to follow it.

use crate::shaping::force_pen::{Ending, ForcePen, Load, Mark, Search, pulling};
use crate::track::{Element, Parameter, Profile};
use crate::train::{GRAVITY, TrainConfig};

/// The seconds over which a valley fades into level track, and into a turn.
const FADE_SECONDS: f64 = 0.6;
pub const BANKING_SECONDS: f64 = 1.15;
/// A pull-out that has too little room may be this many g harder.
const MOST_HARDENING: f64 = 1.0;
/// A dive gets no steeper once the riders' up rises by only this much.
const STEEPEST_DIVE: f64 = 0.3;

/// How one element leaves the track for the next. One that cannot do as asked leaves it level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handover {
    /// Straight and upright.
    Level,
    /// At the very bottom of a valley, with its full force.
    Valley,
    /// At the very top of a crest.
    Crest,
    /// Banked into a turn: to the right if `side` is 1, and to the left if it is -1.
    Turn { side: f64, tightness: Tightness },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tightness {
    /// In g, as long as the radius is then no less than these metres.
    Force {
        g: f64,
        least_radius: f64,
    },
    Radius(f64),
}

impl Tightness {
    /// That of a level turn which leaves nothing sideways.
    pub fn bank_at(self, mark: &Mark) -> f64 {
        let sideways_at = |radius: f64| (radius * mark.curvature_a_g()).recip();
        let sideways = match self {
            Self::Radius(radius) => sideways_at(radius),
            // The lesser of the two, with no corner between them.
            Self::Force { g, least_radius } => {
                ((g * g - 1.0).powi(-6) + sideways_at(least_radius).powi(-12)).powf(-1.0 / 12.0)
            }
        };
        sideways.atan()
    }
}

/// Where a valley is to end.
#[derive(Clone, Copy)]
pub struct Exit {
    /// Of its bottom.
    pub height: f64,
    pub slope: f64,
    pub ending: Ending,
    /// The force in it, unless it has too little room.
    pub valley_g: f64,
}

impl Exit {
    /// Whatever its slope, an element is sized by where it would be level.
    pub fn levelled(self) -> Self {
        Self { slope: 0.0, ..self }
    }
}

pub struct Brief<'a> {
    pub element: &'a Element,
    pub entry: Mark,
    /// The radians by which the element before has turned already, in banking toward this one.
    pub head_start: f64,
    pub handover: Handover,
    /// The height of a valley that just clears the ground.
    pub floor: f64,
    /// How much higher it must leave than it came in, to clear ground that rises.
    pub ground_rise: f64,
    pub profile: Profile,
    pub config: TrainConfig,
}

impl Brief<'_> {
    pub fn asked(&self, parameter: Parameter) -> Option<f64> {
        self.element.asked(parameter)
    }

    /// In radians.
    pub fn angle(&self, parameter: Parameter) -> Option<f64> {
        self.asked(parameter).map(f64::to_radians)
    }

    /// 1 for the right, and -1 for the left.
    pub fn side(&self) -> f64 {
        self.element.side.sign()
    }

    /// In radians, to the right.
    pub fn turn(&self) -> f64 {
        self.side() * self.angle(Parameter::Turn).unwrap_or(0.0)
    }

    /// How high the train could coast from the entry, with no friction.
    pub fn energy_height(&self) -> f64 {
        self.entry.speed().powi(2) / (2.0 * GRAVITY)
    }

    /// The height of its top: as asked, or else a share of [`Brief::energy_height`] that leaves the
    /// train at least `spare` metres of it.
    pub fn top(&self, share: f64, spare: f64) -> f64 {
        let suited = (share * self.energy_height()).min(self.energy_height() - spare);
        self.entry.height() + self.asked(Parameter::Height).unwrap_or(suited)
    }

    pub fn rise(&self) -> f64 {
        self.asked(Parameter::Rise).unwrap_or(self.ground_rise)
    }

    /// For an element that ends in a valley.
    pub fn exit(&self) -> Exit {
        let slope = self.angle(Parameter::ExitSlope).unwrap_or(0.0);
        let ending = match self.handover {
            Handover::Valley => Ending::Held,
            Handover::Turn { .. } if slope == 0.0 => Ending::Faded(BANKING_SECONDS),
            _ => Ending::Faded(FADE_SECONDS),
        };
        Exit {
            height: self.entry.height() + self.rise(),
            slope,
            ending,
            valley_g: self.config.valley_g,
        }
    }

    /// A valley within an element, which goes on climbing from it.
    pub fn valley_at(&self, height: f64) -> Exit {
        Exit { height, slope: 0.0, ending: Ending::Held, valley_g: self.config.valley_g }
    }
}

/// Pulls out of a dive, which may be inverted. Track that is not diving is left as it is.
pub fn pull_out(pen: &mut ForcePen, load: impl Load, exit: Exit) {
    let tip = pen.tip();
    let is_short_of_the_top = tip.pitch() > std::f64::consts::FRAC_PI_2;
    let pitch = if is_short_of_the_top { tip.pitch() - std::f64::consts::TAU } else { tip.pitch() };
    if pitch < exit.slope {
        pen.pitch_by(exit.slope - pitch, load, exit.ending);
        pen.true_up(exit.slope);
    }
}

/// Holds `load` on the way down for as long as there is room, and pulls out.
pub fn dive(pen: &mut ForcePen, load: impl Load, exit: Exit) {
    let falling = move |mark: &Mark| {
        let too_steep = 1.0 - mark.pose.up.y / STEEPEST_DIVE;
        load(mark) * (1.0 - too_steep.clamp(0.0, 1.0))
    };
    // Below zero, the room that is lacking makes the pull-out harder.
    let draw = |pen: &mut ForcePen, room: f64, exit: Exit| {
        pen.hold_for(room.max(0.0), falling);
        if pen.tip().pitch() > -0.05 {
            pen.hold(falling, |mark| mark.pitch() + 0.05);
        }
        pull_out(pen, pulling(exit.valley_g - room.min(0.0) / 5.0), exit);
    };
    let search = Search { least: -5.0 * MOST_HARDENING, most: 300.0, guess: 3.0, step: 5.0 };
    let room = search
        .solve(|room| exit.height - height_after(pen, |trial| draw(trial, room, exit.levelled())));
    draw(pen, room, exit);
}

/// The height at which something would end.
pub fn height_after(pen: &ForcePen, draw: impl FnOnce(&mut ForcePen)) -> f64 {
    after(pen, draw).tip().height()
}

/// A trial of something.
pub fn after(pen: &ForcePen, draw: impl FnOnce(&mut ForcePen)) -> ForcePen {
    let mut trial = pen.trial();
    draw(&mut trial);
    trial
}

/// Pulls up to a slope, unless the track is as steep already.
pub fn pull_up(pen: &mut ForcePen, slope: f64, g: f64) {
    pen.hold(pulling(g), |mark| slope - mark.pitch());
}
