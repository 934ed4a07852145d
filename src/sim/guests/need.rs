//! What a party has to stop for, sooner or later.

use enum_map::Enum;

use crate::catalog::Service;

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub(super) enum Need {
    Food,
    Drink,
    Toilet,
    Rest,
}

impl Need {
    /// From being met until it presses.
    pub fn seconds(self) -> f64 {
        match self {
            Self::Food => 560.0,
            Self::Drink => 440.0,
            Self::Toilet => 800.0,
            Self::Rest => 620.0,
        }
    }

    pub fn service(self) -> Service {
        match self {
            Self::Food => Service::Food,
            Self::Drink => Service::Drink,
            Self::Toilet => Service::Toilet,
            Self::Rest => Service::Bench,
        }
    }
}
