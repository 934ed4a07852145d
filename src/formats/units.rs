//! Lengths and speeds in the units that the player has chosen.

use serde::{Deserialize, Serialize};

const METRES_A_FOOT: f64 = 0.3048;
const METRES_A_MILE: f64 = 1609.344;
const SECONDS_AN_HOUR: f64 = 3600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Units {
    #[default]
    Metric,
    Imperial,
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub name: &'static str,
    /// How many of it make one of the game's own, such as a metre.
    pub factor: f64,
}

impl Unit {
    /// A unit that the game itself uses.
    pub const fn plain(name: &'static str) -> Self {
        Self { name, factor: 1.0 }
    }

    /// A value of the game's, brought down to a whole number of these.
    pub fn floor(self, value: f64) -> f64 {
        (value * self.factor).floor() / self.factor
    }

    /// To the nearest whole one. Adding zero turns a rounded "-0" into "0".
    fn format(self, value: f64) -> String {
        format!("{} {}", (value * self.factor).round() + 0.0, self.name)
    }
}

impl Units {
    pub fn of_length(self) -> Unit {
        match self {
            Self::Metric => Unit::plain("m"),
            Self::Imperial => Unit { name: "ft", factor: 1.0 / METRES_A_FOOT },
        }
    }

    pub fn of_speed(self) -> Unit {
        match self {
            Self::Metric => Unit { name: "km/h", factor: SECONDS_AN_HOUR / 1000.0 },
            Self::Imperial => Unit { name: "mph", factor: SECONDS_AN_HOUR / METRES_A_MILE },
        }
    }

    pub fn length(self, metres: f64) -> String {
        self.of_length().format(metres)
    }

    /// With a decimal.
    pub fn fine_length(self, metres: f64) -> String {
        let Unit { name, factor } = self.of_length();
        format!("{:.1} {name}", metres * factor)
    }

    pub fn speed(self, metres_a_second: f64) -> String {
        self.of_speed().format(metres_a_second)
    }

    /// In g, to one decimal.
    pub fn force(g: f64) -> String {
        format!("{:.1} g", (g * 10.0).round() / 10.0 + 0.0)
    }
}
