//! The colour scales that show speed and force on the track. Neither sets red against green:
//! one runs from dark to light, and the other from blue through grey to orange.

use crate::formats::{Colouring, Units};
use crate::math::Colour;
use crate::train::Sample;

/// Track that the train does not reach.
pub const UNREACHED: Colour = Colour::hex(0x33363d);

const DARK_TO_LIGHT: [u32; 5] = [0x2b1a78, 0x8a2aa0, 0xdb5c68, 0xfba63a, 0xf7f77a];
const BLUE_TO_ORANGE: [u32; 5] = [0x123a9e, 0x4fa8f0, 0xf0eee8, 0xffa63d, 0xb33a00];

#[derive(Clone, Copy)]
pub struct Scale {
    /// The values at five even steps along the scale, which no two scales share.
    pub stops: [f64; 5],
    pub unit: &'static str,
    colours: [u32; 5],
    value: fn(&Sample) -> f64,
}

impl Scale {
    /// `None` where the track keeps its own paint.
    pub fn of(colouring: Colouring, units: Units) -> Option<Self> {
        let (stops, unit, colours, value): (_, _, _, fn(&Sample) -> f64) = match colouring {
            Colouring::Paint => return None,
            Colouring::Speed if units == Units::Imperial => {
                ([0.0, 20.0, 40.0, 60.0, 80.0], "mph", DARK_TO_LIGHT, |s| {
                    s.speed * Units::Imperial.of_speed().1
                })
            }
            Colouring::Speed => {
                ([0.0, 30.0, 60.0, 90.0, 120.0], "km/h", DARK_TO_LIGHT, |s| s.speed * 3.6)
            }
            Colouring::Vertical => {
                ([-1.0, 0.0, 1.0, 3.0, 5.0], "g", BLUE_TO_ORANGE, |s| s.forces.vertical)
            }
            Colouring::Lateral => {
                ([-2.0, -1.0, 0.0, 1.0, 2.0], "g", BLUE_TO_ORANGE, |s| s.forces.lateral)
            }
        };
        Some(Self { stops, unit, colours, value })
    }

    pub fn colour(&self, sample: &Sample) -> Colour {
        let value = (self.value)(sample);
        let step = self.stops[1..4].partition_point(|&stop| stop < value);
        self.at((step as f64
            + (value - self.stops[step]) / (self.stops[step + 1] - self.stops[step]))
            as f32
            / 4.0)
    }

    /// The colour at a share of the way along the scale.
    pub fn at(&self, share: f32) -> Colour {
        let along = share.clamp(0.0, 1.0) * 4.0;
        let step = (along as usize).min(3);
        Colour::hex(self.colours[step])
            .mix(Colour::hex(self.colours[step + 1]), along - step as f32)
    }
}
