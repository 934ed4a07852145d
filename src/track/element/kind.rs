//! The kinds of element, and the parameters that each has.

use enum_map::{Enum, EnumMap};

use super::parameter::Parameter::{
    Acceleration, Bank, Duration, ExitSlope, Force, Height, Length, Radius, Rise, Speed, Steepness,
    Turn,
};
use super::parameter::{Knob, Parameter};
use crate::track::section::Section;

/// In the palette's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
pub enum ElementKind {
    LiftAndDrop,
    Lift,
    CurvedLift,
    Launch,
    Straight,
    BrakeRun,
    ForceSection,
    Drop,
    CurvedDrop,
    VerticalDrop,
    DoubleDown,
    AirtimeHill,
    TopHat,
    BankedTurn,
    Helix,
    OverbankedTurn,
    WaveTurn,
    SBend,
    Hairpin,
    Loop,
    Immelmann,
    DiveLoop,
    Corkscrew,
    ZeroGRoll,
    HeartlineRoll,
    Stall,
    Sidewinder,
    CobraRoll,
    Batwing,
    PretzelLoop,
    /// Whatever track it takes to join the elements on each side of it.
    ClosingStretch,
    /// Track that is no other element. These two keep their shapes.
    HandShaped,
    Station,
}

/// A page of the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Family {
    #[default]
    Basics,
    Hills,
    Turns,
    Inversions,
}

struct Facts {
    code: &'static str,
    name: &'static str,
    family: Option<Family>,
    knobs: &'static [Knob],
}

const CLIMB: Knob = Height.within(3.0, 150.0).usually(30.0);
const FALL: Knob = Height.within(3.0, 150.0);
const SIZE: Knob = Height.within(8.0, 90.0);
const LIFT_SLOPE: Knob = Steepness.within(10.0, 60.0);
const CHAIN_SPEED: Knob = Speed.within(2.0, 12.0).usually(5.0);
const CHAIN_PULL: Knob = Acceleration.within(0.1, 1.0).usually(Section::LIFT_G);
const VALLEY: Knob = Force.within(2.0, 5.0);
const LOOP_FORCE: Knob = Force.within(3.2, 4.6);
const TURN_FORCE: Knob = Force.within(1.1, 4.0);
const TURN_RADIUS: Knob = Radius.within(6.0, 150.0);
const EXIT_HEIGHT: Knob = Rise.within(-40.0, 40.0);
const EXIT_SLOPE: Knob = ExitSlope.within(-30.0, 45.0).usually(0.0);
const DROP_TURN: Knob = Turn.within(0.0, 180.0).usually(90.0);

const LIFT_AND_DROP: &[Knob] = &[CLIMB, Steepness.within(15.0, 80.0), DROP_TURN, VALLEY];
const LIFT: &[Knob] = &[CLIMB, LIFT_SLOPE, CHAIN_SPEED, CHAIN_PULL];
const CURVED_LIFT: &[Knob] =
    &[CLIMB, LIFT_SLOPE, Turn.within(0.0, 360.0).usually(90.0), CHAIN_SPEED, CHAIN_PULL];
const LAUNCH: &[Knob] = &[
    Speed.within(5.0, 60.0).usually(26.0),
    Acceleration.within(0.4, 2.5).usually(Section::LAUNCH_G),
    Length.within(5.0, 400.0),
];
const STRAIGHT: &[Knob] = &[Length.within(2.0, 400.0).usually(15.0), ExitSlope.within(-60.0, 60.0)];
const BRAKE_RUN: &[Knob] = &[
    Speed.within(2.0, 40.0).usually(6.0),
    Acceleration.within(0.3, 1.4).usually(Section::BRAKE_G),
    Length.within(5.0, 400.0),
];
const FORCE_SECTION: &[Knob] = &[Duration.within(0.5, 20.0).usually(2.0)];
const DROP: &[Knob] = &[FALL, Steepness.within(10.0, 89.0), VALLEY, EXIT_SLOPE];
const CURVED_DROP: &[Knob] = &[FALL, Steepness.within(10.0, 80.0), DROP_TURN, VALLEY, EXIT_SLOPE];
const VERTICAL_DROP: &[Knob] =
    &[FALL, Steepness.within(80.0, 100.0).usually(90.0), VALLEY, EXIT_SLOPE];
const DOUBLE_DOWN: &[Knob] = &[Height.within(8.0, 150.0), VALLEY, EXIT_SLOPE];
const AIRTIME_HILL: &[Knob] = &[
    Height.within(2.0, 120.0),
    Force.within(-1.3, 0.5).usually(-0.5),
    Turn.within(0.0, 45.0).usually(0.0),
    EXIT_HEIGHT,
    EXIT_SLOPE,
];
const TOP_HAT: &[Knob] = &[Height.within(15.0, 150.0), VALLEY, EXIT_HEIGHT, EXIT_SLOPE];
const BANKED_TURN: &[Knob] =
    &[Turn.within(5.0, 300.0).usually(90.0), TURN_FORCE, TURN_RADIUS, EXIT_HEIGHT];
const HELIX: &[Knob] =
    &[Turn.within(270.0, 1080.0).usually(450.0), TURN_FORCE, TURN_RADIUS, EXIT_HEIGHT];
const OVERBANKED_TURN: &[Knob] = &[
    Turn.within(90.0, 200.0).usually(150.0),
    Bank.within(95.0, 130.0).usually(112.0),
    EXIT_HEIGHT,
    EXIT_SLOPE,
];
const WAVE_TURN: &[Knob] = &[Force.within(-0.8, 0.3).usually(-0.3), EXIT_HEIGHT, EXIT_SLOPE];
const S_BEND: &[Knob] = &[Turn.within(10.0, 120.0).usually(40.0), TURN_FORCE, TURN_RADIUS];
const HAIRPIN: &[Knob] = &[Turn.within(90.0, 220.0).usually(180.0), Radius.within(4.5, 100.0)];
const LOOP: &[Knob] = &[SIZE, LOOP_FORCE, EXIT_HEIGHT];
const HALF_LOOP: &[Knob] =
    &[SIZE, Turn.within(110.0, 150.0).usually(135.0), LOOP_FORCE, EXIT_HEIGHT, EXIT_SLOPE];
const DIVE_LOOP: &[Knob] =
    &[SIZE, Turn.within(110.0, 150.0).usually(135.0), EXIT_HEIGHT, EXIT_SLOPE];
const SIDEWINDER: &[Knob] =
    &[SIZE, Turn.within(75.0, 110.0).usually(90.0), LOOP_FORCE, EXIT_HEIGHT, EXIT_SLOPE];
const CORKSCREW: &[Knob] = &[Duration.within(2.4, 5.0), EXIT_HEIGHT, EXIT_SLOPE];
const HEARTLINE_ROLL: &[Knob] = &[Length.within(15.0, 200.0)];
const SIZED: &[Knob] = &[SIZE, EXIT_HEIGHT, EXIT_SLOPE];

impl ElementKind {
    pub fn all() -> impl Iterator<Item = Self> {
        EnumMap::from_fn(|kind: Self| kind).into_values()
    }

    fn facts(self) -> Facts {
        use Family::{Basics, Hills, Inversions, Turns};
        let of = |family, code, name, knobs| Facts { code, name, family: Some(family), knobs };
        let unlisted = |code, name| Facts { code, name, family: None, knobs: &[] };
        match self {
            Self::LiftAndDrop => of(Basics, "lift_and_drop", "Lift and drop", LIFT_AND_DROP),
            Self::Lift => of(Basics, "lift", "Lift", LIFT),
            Self::CurvedLift => of(Basics, "curved_lift", "Curved lift", CURVED_LIFT),
            Self::Launch => of(Basics, "launch", "Launch", LAUNCH),
            Self::Straight => of(Basics, "straight", "Straight", STRAIGHT),
            Self::BrakeRun => of(Basics, "brake_run", "Brake run", BRAKE_RUN),
            Self::ForceSection => of(Basics, "force_section", "By force", FORCE_SECTION),
            Self::Drop => of(Hills, "drop", "Drop", DROP),
            Self::CurvedDrop => of(Hills, "curved_drop", "Curved drop", CURVED_DROP),
            Self::VerticalDrop => of(Hills, "vertical_drop", "Vertical drop", VERTICAL_DROP),
            Self::DoubleDown => of(Hills, "double_down", "Double down", DOUBLE_DOWN),
            Self::AirtimeHill => of(Hills, "airtime_hill", "Airtime hill", AIRTIME_HILL),
            Self::TopHat => of(Hills, "top_hat", "Top hat", TOP_HAT),
            Self::BankedTurn => of(Turns, "banked_turn", "Banked turn", BANKED_TURN),
            Self::Helix => of(Turns, "helix", "Helix", HELIX),
            Self::OverbankedTurn => of(Turns, "overbanked_turn", "Overbank", OVERBANKED_TURN),
            Self::WaveTurn => of(Turns, "wave_turn", "Wave turn", WAVE_TURN),
            Self::SBend => of(Turns, "s_bend", "S-bend", S_BEND),
            Self::Hairpin => of(Turns, "hairpin", "Hairpin", HAIRPIN),
            Self::Loop => of(Inversions, "loop", "Loop", LOOP),
            Self::Immelmann => of(Inversions, "immelmann", "Immelmann", HALF_LOOP),
            Self::DiveLoop => of(Inversions, "dive_loop", "Dive loop", DIVE_LOOP),
            Self::Corkscrew => of(Inversions, "corkscrew", "Corkscrew", CORKSCREW),
            Self::ZeroGRoll => of(Inversions, "zero_g_roll", "Zero-g roll", SIZED),
            Self::HeartlineRoll => {
                of(Inversions, "heartline_roll", "Heartline roll", HEARTLINE_ROLL)
            }
            Self::Stall => of(Inversions, "stall", "Stall", SIZED),
            Self::Sidewinder => of(Inversions, "sidewinder", "Sidewinder", SIDEWINDER),
            Self::CobraRoll => of(Inversions, "cobra_roll", "Cobra roll", SIZED),
            Self::Batwing => of(Inversions, "batwing", "Batwing", SIZED),
            Self::PretzelLoop => of(Inversions, "pretzel_loop", "Pretzel loop", SIZED),
            Self::ClosingStretch => unlisted("closing_stretch", "Closing stretch"),
            Self::HandShaped => unlisted("hand_shaped", "Hand-shaped"),
            Self::Station => unlisted("station", "Station"),
        }
    }

    /// As files and `check --json` have it.
    pub fn code(self) -> &'static str {
        self.facts().code
    }

    /// As the player sees it.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// `None` for those that are not on the palette.
    pub fn family(self) -> Option<Family> {
        self.facts().family
    }

    /// Whether it is laid from parameters.
    pub fn is_parametric(self) -> bool {
        self.family().is_some()
    }

    pub fn keeps_its_shape(self) -> bool {
        matches!(self, Self::HandShaped | Self::Station)
    }

    /// Whether a left-handed one differs from a right-handed one.
    pub fn has_a_side(self) -> bool {
        self.knob(Turn).is_some()
            || matches!(self.family(), Some(Family::Turns | Family::Inversions))
    }

    /// Whether its height is measured downward.
    pub fn is_a_drop(self) -> bool {
        matches!(self, Self::Drop | Self::CurvedDrop | Self::VerticalDrop | Self::DoubleDown)
    }

    pub fn knobs(self) -> &'static [Knob] {
        self.facts().knobs
    }

    pub fn knob(self, parameter: Parameter) -> Option<&'static Knob> {
        self.knobs().iter().find(|knob| knob.parameter == parameter)
    }

    /// At a given speed an element's size settles its force, so only one of the two can be set.
    pub fn rival_of(self, parameter: Parameter) -> Option<Parameter> {
        let size = match self.family()? {
            Family::Turns => Radius,
            Family::Inversions => Height,
            Family::Basics | Family::Hills => return None,
        };
        match parameter {
            Force => Some(size),
            _ => (parameter == size).then_some(Force),
        }
    }
}
