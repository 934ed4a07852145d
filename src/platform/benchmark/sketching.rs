//! Times the making of rides from strokes.

use anyhow::Result;

use crate::park::{Land, Park};
use crate::platform::meters::{Timed, timed};
use crate::shaping::strokes::{Figure, hand_drawn};
use crate::shaping::{Grounds, Sketcher, Stroke};

const STROKES: u64 = 24;

/// The milliseconds that each takes, on level, empty land.
pub fn sketch_times() -> Result<Vec<f64>> {
    let coaster = Park::new("").coasters.remove(0);
    let profile = coaster.profile();
    let grounds = Grounds::new(Vec::new(), &Land::default(), profile);
    let sketcher = Sketcher { grounds, profile, config: coaster.train_config() };
    let time = |seed| {
        let stroke = Stroke::through(hand_drawn(Figure::of_seed(seed), seed));
        let Timed { milliseconds, result } = timed(|| sketcher.circuit(&stroke));
        result?;
        Ok(milliseconds)
    };
    (0..STROKES).map(time).collect()
}
