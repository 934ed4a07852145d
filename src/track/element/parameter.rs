//! The figures that elements are laid from.

use enum_map::{Enum, EnumMap};

/// In metres, seconds, degrees and g.
#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum Parameter {
    /// From its entry up to its top, or for a drop down to its foot.
    Height,
    Length,
    Radius,
    /// Of its steepest part.
    Steepness,
    /// From its entry's heading to its exit's, toward its side.
    Turn,
    Bank,
    /// The vertical force that it holds: over the crest of a hill, and otherwise at its hardest.
    Force,
    /// Of its lift, launch or brakes.
    Speed,
    Acceleration,
    /// How much higher it leaves than it came in.
    Rise,
    /// Positive upward.
    ExitSlope,
    Duration,
}

pub type Parameters = EnumMap<Parameter, Option<f64>>;

impl Parameter {
    pub fn all() -> impl Iterator<Item = Self> {
        EnumMap::from_fn(|parameter: Self| parameter).into_values()
    }

    /// As the player sees it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Height => "Height",
            Self::Length => "Length",
            Self::Radius => "Radius",
            Self::Steepness => "Steepness",
            Self::Turn => "Turn",
            Self::Bank => "Bank",
            Self::Force => "Force",
            Self::Speed => "Speed",
            Self::Acceleration => "Accel.",
            Self::Rise => "Exit height",
            Self::ExitSlope => "Exit slope",
            Self::Duration => "Time",
        }
    }

    /// As files have it.
    pub fn code(self) -> &'static str {
        match self {
            Self::Height => "height",
            Self::Length => "length",
            Self::Radius => "radius",
            Self::Steepness => "steepness",
            Self::Turn => "turn",
            Self::Bank => "bank",
            Self::Force => "force",
            Self::Speed => "speed",
            Self::Acceleration => "acceleration",
            Self::Rise => "rise",
            Self::ExitSlope => "exit_slope",
            Self::Duration => "duration",
        }
    }

    /// A figure that is this near to what was asked for has met it.
    pub fn tolerance(self) -> f64 {
        match self {
            Self::Height | Self::Length | Self::Radius | Self::Rise | Self::Speed => 0.5,
            Self::Steepness | Self::Turn | Self::Bank | Self::ExitSlope => 2.0,
            Self::Force | Self::Acceleration | Self::Duration => 0.1,
        }
    }
}

/// A parameter that some kind of element has.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    pub parameter: Parameter,
    pub least: f64,
    pub most: f64,
    /// With none, the element works out what suits the train's speed and the room that it has.
    pub usual: Option<f64>,
}

impl Parameter {
    pub(super) const fn within(self, least: f64, most: f64) -> Knob {
        Knob { parameter: self, least, most, usual: None }
    }
}

impl Knob {
    pub(super) const fn usually(self, usual: f64) -> Self {
        Self { usual: Some(usual), ..self }
    }
}
