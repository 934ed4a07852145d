//! The ready-made pieces.

use crate::track::Bend;

/// Metres.
const LENGTH: f64 = 12.0;
const TURN: f64 = 45_f64.to_radians();
const INCLINE: f64 = 30_f64.to_radians();
const BANK: f64 = 30_f64.to_radians();

/// A piece in the palette.
#[derive(Clone, Copy, Debug, PartialEq, enum_map::Enum)]
pub enum PieceKind {
    Straight,
    TurnLeft,
    TurnRight,
    HillUp,
    HillDown,
    TwistLeft,
    TwistRight,
}

impl PieceKind {
    /// As the player sees it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Straight => "Straight",
            Self::TurnLeft => "Turn left",
            Self::TurnRight => "Turn right",
            Self::HillUp => "Hill up",
            Self::HillDown => "Hill down",
            Self::TwistLeft => "Twist left",
            Self::TwistRight => "Twist right",
        }
    }

    /// The bend that it makes from any open end.
    pub fn shape(self) -> Bend {
        let straight = Bend::straight(LENGTH);
        match self {
            Self::Straight => straight,
            Self::TurnLeft => Bend { turn: -TURN, ..straight },
            Self::TurnRight => Bend { turn: TURN, ..straight },
            Self::HillUp => Bend { incline: INCLINE, ..straight },
            Self::HillDown => Bend { incline: -INCLINE, ..straight },
            Self::TwistLeft => Bend { bank: -BANK, ..straight },
            Self::TwistRight => Bend { bank: BANK, ..straight },
        }
    }
}
