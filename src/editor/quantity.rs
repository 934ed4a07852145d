//! The figures that the player can step, drag or type exactly. Values are in metres, seconds,
//! degrees and g.

use super::gizmo::Axis;
use crate::formats::{Settings, Unit, Units};
use crate::input::LabelLine;
use crate::math::Colour;
use crate::track::{Channel, Parameter};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// Of the selected piece.
    Bend(Axis),
    /// Of the selected lift, launch or brake.
    Speed,
    Acceleration,
    /// Of the selected joint.
    Joint(Placing),
    Slope,
    Bank,
    /// Of the element that is selected or on offer.
    Element(Parameter),
    /// Of the chosen key of a force section.
    KeyTime,
    KeyValue(Channel),
    /// Of the coaster in hand, at its station.
    Coaster(Placing),
    Heartline,
    RowSpacing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    Height,
    X,
    Z,
    Heading,
}

impl Placing {
    pub const ALL: [Self; 4] = [Self::Height, Self::X, Self::Z, Self::Heading];
}

#[derive(Clone, Copy, PartialEq)]
enum Dimension {
    Length,
    /// A length that matters to the centimetre.
    Measurement,
    Speed,
    Acceleration,
    Force,
    Time,
    Angle,
    Pitch,
    /// An angle that is positive to the right.
    Sideways,
    RollRate,
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bend(axis) => axis.name(),
            Self::Speed => "Speed",
            Self::Acceleration => Parameter::Acceleration.name(),
            Self::Heartline => "Heartline",
            Self::RowSpacing => "Row gap",
            Self::Joint(placing) | Self::Coaster(placing) => match placing {
                Placing::Height => "Height",
                Placing::X => "X",
                Placing::Z => "Z",
                Placing::Heading => "Heading",
            },
            Self::Slope => "Slope",
            Self::Bank => "Bank",
            Self::Element(parameter) => parameter.name(),
            Self::KeyTime => "Key at",
            Self::KeyValue(channel) => channel.name(),
        }
    }

    /// That of the ring or the arrow that changes it, which its name takes too.
    pub fn colour(self) -> Option<Colour> {
        Some(match self {
            Self::Bend(axis) => axis.colour(),
            Self::Joint(Placing::Heading) | Self::Coaster(Placing::Heading) => Colour::TURN,
            Self::Joint(Placing::Height) | Self::Coaster(Placing::Height) => Colour::LENGTH,
            Self::Slope => Colour::INCLINE,
            Self::Bank => Colour::BANK,
            Self::Element(parameter) => match parameter {
                Parameter::Height | Parameter::Length | Parameter::Radius | Parameter::Duration => {
                    Colour::LENGTH
                }
                Parameter::Turn => Colour::TURN,
                Parameter::Steepness => Colour::INCLINE,
                Parameter::ExitSlope => Colour::hex(0xff8f9f),
                Parameter::Force | Parameter::Speed | Parameter::Bank => Colour::BANK,
                Parameter::Rise | Parameter::Acceleration => Colour::WHITE,
            },
            _ => return None,
        })
    }

    fn dimension(self) -> Dimension {
        match self {
            Self::Joint(Placing::Heading) | Self::Coaster(Placing::Heading) => Dimension::Sideways,
            Self::Bend(Axis::Length) | Self::Joint(_) | Self::Coaster(_) => Dimension::Length,
            Self::Speed => Dimension::Speed,
            Self::Acceleration => Dimension::Acceleration,
            Self::Heartline | Self::RowSpacing => Dimension::Measurement,
            Self::Bend(Axis::Incline) | Self::Slope => Dimension::Pitch,
            Self::Bend(_) | Self::Bank => Dimension::Sideways,
            Self::KeyTime => Dimension::Time,
            Self::KeyValue(Channel::RollRate) => Dimension::RollRate,
            Self::KeyValue(_) => Dimension::Force,
            Self::Element(parameter) => match parameter {
                Parameter::Height | Parameter::Length | Parameter::Radius | Parameter::Rise => {
                    Dimension::Length
                }
                Parameter::Steepness | Parameter::Turn | Parameter::Bank => Dimension::Angle,
                Parameter::ExitSlope => Dimension::Pitch,
                Parameter::Force => Dimension::Force,
                Parameter::Speed => Dimension::Speed,
                Parameter::Acceleration => Dimension::Acceleration,
                Parameter::Duration => Dimension::Time,
            },
        }
    }

    /// The unit that it is shown and typed in.
    pub fn unit(self, units: Units) -> Unit {
        match self.dimension() {
            Dimension::Length | Dimension::Measurement => units.of_length(),
            Dimension::Speed => units.of_speed(),
            Dimension::Force | Dimension::Acceleration => Unit::plain("g"),
            Dimension::Time => Unit::plain("s"),
            Dimension::Angle => Unit::plain("degrees"),
            Dimension::Pitch => Unit::plain("degrees up"),
            Dimension::Sideways => Unit::plain("degrees to the right"),
            Dimension::RollRate => Unit::plain("degrees a second"),
        }
    }

    /// A value in its unit, to two decimals.
    pub fn in_unit(self, value: f64, units: Units) -> f64 {
        (value * self.unit(units).factor * 100.0).round() / 100.0 + 0.0
    }

    pub fn describe(self, value: f64, units: Units) -> String {
        let value = self.in_unit(value, units);
        let unit = self.unit(units).name;
        let angle = |positive: &str, negative: &str| match value.round() {
            0.0 => "0°".into(),
            degrees => {
                format!("{}° {}", degrees.abs(), if degrees > 0.0 { positive } else { negative })
            }
        };
        let tenths = (value * 10.0).round() / 10.0 + 0.0;
        match self.dimension() {
            Dimension::Speed => format!("{value:.0} {unit}"),
            Dimension::Length | Dimension::Force | Dimension::Time => format!("{tenths:.1} {unit}"),
            Dimension::Measurement | Dimension::Acceleration => format!("{value:.2} {unit}"),
            Dimension::Angle => format!("{}°", value.round() + 0.0),
            Dimension::RollRate => format!("{}°/s", value.round() + 0.0),
            Dimension::Pitch => angle("up", "down"),
            Dimension::Sideways => angle("right", "left"),
        }
    }

    /// What one press of + or − changes it by.
    pub(super) fn step(self, settings: &Settings) -> f64 {
        match self.dimension() {
            Dimension::Length => 1.0,
            Dimension::Speed => 2.0 / settings.units.of_speed().factor,
            Dimension::Force | Dimension::Time => 0.1,
            Dimension::Measurement | Dimension::Acceleration => 0.05,
            Dimension::RollRate => 5.0,
            Dimension::Angle | Dimension::Pitch | Dimension::Sideways => {
                settings.angle_snap.degrees().unwrap_or(1.0)
            }
        }
    }

    /// The value after some presses of + or −.
    pub(super) fn stepped(self, value: f64, steps: f64, settings: &Settings) -> f64 {
        let step = self.step(settings);
        let keeps_its_fraction = self.is_a_length() && !matches!(self, Self::Element(_));
        if keeps_its_fraction { value + steps } else { ((value / step).round() + steps) * step }
    }

    pub(super) fn is_a_length(self) -> bool {
        self.dimension() == Dimension::Length
    }

    pub(super) fn is_an_angle(self) -> bool {
        matches!(self.dimension(), Dimension::Angle | Dimension::Pitch | Dimension::Sideways)
    }

    pub(super) fn line(self, value: f64, units: Units) -> LabelLine {
        LabelLine { name: self.name(), text: self.describe(value, units) }
    }
}
