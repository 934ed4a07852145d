//! The colour scales that show speed and force on the track. Neither sets red against green:
//! one runs from dark to light, and the other from blue through grey to orange.

use crate::math::Colour;
use crate::train::{Report, Sensation};

const STOPS: usize = 5;
const DARK_TO_LIGHT: [u32; STOPS] = [0x2b1a78, 0x8a2aa0, 0xdb5c68, 0xfba63a, 0xf7f77a];
const BLUE_TO_ORANGE: [u32; STOPS] = [0x123a9e, 0x4fa8f0, 0xf0eee8, 0xffa63d, 0xb33a00];

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// With how many of the scale's unit make a metre a second.
    Speed(f64),
    VerticalForce,
    LateralForce,
    Delight,
    Discomfort,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ColourScale {
    /// The values at even steps along the scale.
    pub stops: [f64; STOPS],
    pub unit: &'static str,
    colours: [u32; STOPS],
    measure: Measure,
}

impl ColourScale {
    /// Track that the train does not reach.
    pub const UNREACHED: Colour = Colour::hex(0x33363d);

    pub const VERTICAL: Self = Self {
        stops: [-1.0, 0.0, 1.0, 3.0, 5.0],
        unit: "g",
        colours: BLUE_TO_ORANGE,
        measure: Measure::VerticalForce,
    };

    pub const LATERAL: Self = Self {
        stops: [-2.0, -1.0, 0.0, 1.0, 2.0],
        unit: "g",
        colours: BLUE_TO_ORANGE,
        measure: Measure::LateralForce,
    };

    pub const DELIGHT: Self = Self {
        stops: [0.0, 25.0, 50.0, 75.0, 100.0],
        unit: "%",
        colours: DARK_TO_LIGHT,
        measure: Measure::Delight,
    };
    /// At 100 it hurts.
    pub const DISCOMFORT: Self = Self {
        stops: [0.0, 30.0, 60.0, 85.0, 100.0],
        unit: "%",
        colours: BLUE_TO_ORANGE,
        measure: Measure::Discomfort,
    };

    /// From rest to `top`, in a unit of which `factor` make a metre a second.
    pub fn speed(top: f64, unit: &'static str, factor: f64) -> Self {
        let stops = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| share * top);
        Self { stops, unit, colours: DARK_TO_LIGHT, measure: Measure::Speed(factor) }
    }

    /// For the module of track that is about a distance on a report's route.
    pub fn colour(&self, report: &Report, distance: f64) -> Colour {
        /// A jolt is brief, so it is looked for at these metres from the module's middle.
        const LOOKS: [f64; 5] = [-1.2, -0.6, 0.0, 0.6, 1.2];
        let Some(sample) = report.passing(distance) else { return Self::UNREACHED };
        let forces = report.line.config.seating.as_shown(sample.forces);
        let most = |looks: &[f64], of: fn(Sensation) -> f64| {
            100.0
                * looks
                    .iter()
                    .flat_map(|offset| report.sensations_at(distance + offset))
                    .map(of)
                    .fold(0.0, f64::max)
        };
        let value = match self.measure {
            Measure::Speed(factor) => sample.speed * factor,
            Measure::VerticalForce => forces.vertical,
            Measure::LateralForce => forces.lateral,
            Measure::Delight => most(&[0.0], |each| each.delight),
            Measure::Discomfort => most(&LOOKS, |each| each.discomfort),
        };
        let below = self.stops[1..STOPS - 1].partition_point(|&stop| stop < value);
        let between = (value - self.stops[below]) / (self.stops[below + 1] - self.stops[below]);
        self.at((below as f64 + between) as f32 / (STOPS - 1) as f32)
    }

    /// The colour at a share of the way along the scale.
    pub fn at(&self, share: f32) -> Colour {
        let along = share.clamp(0.0, 1.0) * (STOPS - 1) as f32;
        let below = (along as usize).min(STOPS - 2);
        let next = Colour::hex(self.colours[below + 1]);
        Colour::hex(self.colours[below]).mix(next, along - below as f32)
    }
}
