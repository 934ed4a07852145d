//! The ready-made pieces.

use crate::track::Bend;

#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub fn name(self) -> &'static str {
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

    pub fn shape(self) -> Bend {
        let straight = Bend::straight(12.0);
        let (turn, other) = (45_f64.to_radians(), 30_f64.to_radians());
        match self {
            Self::Straight => straight,
            Self::TurnLeft => Bend { turn: -turn, ..straight },
            Self::TurnRight => Bend { turn, ..straight },
            Self::HillUp => Bend { incline: other, ..straight },
            Self::HillDown => Bend { incline: -other, ..straight },
            Self::TwistLeft => Bend { bank: -other, ..straight },
            Self::TwistRight => Bend { bank: other, ..straight },
        }
    }
}
