//! Lengths and speeds in the units that the player has chosen.

use crate::formats::Units;

/// A unit's name, and how many of it make a metre, or a metre a second.
pub type Unit = (&'static str, f64);

impl Units {
    pub fn of_length(self) -> Unit {
        match self {
            Self::Metric => ("m", 1.0),
            Self::Imperial => ("ft", 1.0 / 0.3048),
        }
    }

    pub fn of_speed(self) -> Unit {
        match self {
            Self::Metric => ("km/h", 3.6),
            Self::Imperial => ("mph", 3600.0 / 1609.344),
        }
    }

    pub fn length(self, metres: f64) -> String {
        whole(metres, self.of_length())
    }

    pub fn speed(self, metres_a_second: f64) -> String {
        whole(metres_a_second, self.of_speed())
    }
}

fn whole(value: f64, (name, factor): Unit) -> String {
    format!("{} {name}", (value * factor).round() + 0.0)
}

/// A force, to one decimal. Adding zero turns a rounded "-0.0" into "0.0".
pub fn g(force: f64) -> String {
    format!("{:.1} g", (force * 10.0).round() / 10.0 + 0.0)
}
