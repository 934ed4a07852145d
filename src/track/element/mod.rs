//! Elements: the stretches of a track that are laid from a few parameters, and can be laid again.
//!
//! This is only what a track remembers of them. `shaping/elements/` lays them.

mod curves;
mod kind;
mod outline;
mod parameter;

use std::ops::Range;

pub use self::curves::{Channel, Easing, ForceCurves, ForceKey};
pub use self::kind::{ElementKind, Family};
pub use self::parameter::{Parameter, Parameters};

/// Which way an element turns, or steps aside.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    /// Positive to the right.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// What a builder has asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub kind: ElementKind,
    pub side: Side,
    /// Those that are not set take their usual value, or one that suits the train's speed.
    pub set: Parameters,
    /// Only a force section has any keys.
    pub curves: ForceCurves,
    /// Whether a launch fires both ways.
    pub both_ways: bool,
}

impl Element {
    pub fn new(kind: ElementKind, side: Side) -> Self {
        Self {
            kind,
            side,
            set: Parameters::default(),
            curves: ForceCurves::default(),
            both_ways: false,
        }
    }

    /// `None` where it is left to suit the speed.
    pub fn asked(&self, parameter: Parameter) -> Option<f64> {
        self.set[parameter].or(self.kind.knob(parameter)?.usual)
    }

    /// With a parameter set, as near to `value` as its kind allows. One that it has not is ignored.
    pub fn with(mut self, parameter: Parameter, value: f64) -> Self {
        if let Some(knob) = self.kind.knob(parameter) {
            self.set[parameter] = Some(value.clamp(knob.least, knob.most));
            if let Some(rival) = self.kind.rival_of(parameter) {
                self.set[rival] = None;
            }
        }
        self
    }

    pub fn mirrored(&self) -> Self {
        Self { side: self.side.opposite(), curves: self.curves.mirrored(), ..self.clone() }
    }
}

/// An element as it stands in a track.
#[derive(Clone, Debug, PartialEq)]
pub struct LaidElement {
    pub element: Element,
    pub pieces: Range<usize>,
    pub outcome: Outcome,
}

/// What came of laying an element.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The speed that the train was to enter it with.
    pub entry_speed: f64,
    /// If that was too slow, the speed that it was laid for instead.
    pub needs: Option<f64>,
    /// The value that each of its parameters came to.
    pub figures: Parameters,
}

impl LaidElement {
    pub fn kind(&self) -> ElementKind {
        self.element.kind
    }

    /// A parameter that could not be given the value that was asked for.
    pub fn out_of_reach(&self) -> Option<Parameter> {
        let mut parameters = self.kind().knobs().iter().map(|knob| knob.parameter);
        parameters.find(|&parameter| {
            let both = self.element.asked(parameter).zip(self.outcome.figures[parameter]);
            both.is_some_and(|(asked, got)| (asked - got).abs() > parameter.tolerance())
        })
    }
}
