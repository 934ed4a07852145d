//! A ride's figures and ratings. `docs/physics.md` gives the formulas.

use super::row_forces::RowForces;
use super::{Forces, Sample};

/// Riders are inverted once [`Sample::upright`] is below the first of these, and stay so until
/// it reaches the second.
const INVERTED_BELOW: f64 = -0.6;
const UPRIGHT_FROM: f64 = 0.0;
const MAX_RATING: f64 = 10.0;

/// Each figure of force is that of the seat where it is worst.
#[derive(Clone, Copy, Debug)]
pub struct Statistics {
    /// Seconds.
    pub duration: f64,
    pub top_speed: f64,
    pub max_vertical_g: f64,
    pub min_vertical_g: f64,
    /// To either side.
    pub max_lateral_g: f64,
    /// Of the heartline, above the ground.
    pub height: f64,
    /// The longest unbroken fall.
    pub drop: f64,
    /// Seconds at zero vertical g or less.
    pub airtime: f64,
    pub inversions: u32,
    /// The three ratings run from 0 to 10.
    pub excitement: f64,
    pub intensity: f64,
    pub nausea: f64,
}

impl Statistics {
    /// Of a whole run, which is not empty.
    pub(super) fn of(forces: &RowForces) -> Self {
        let samples = forces.samples;
        let mut top_speed = f64::MIN;
        let mut length = f64::MIN;
        let mut height = f64::MIN;
        for sample in samples {
            top_speed = top_speed.max(sample.speed.abs());
            length = length.max(sample.distance);
            height = height.max(sample.position.y);
        }
        let least = Forces::from(forces.overall.least);
        let most = Forces::from(forces.overall.most);
        let unrated = Self {
            duration: samples[samples.len() - 1].time,
            top_speed,
            max_vertical_g: most.vertical,
            min_vertical_g: least.vertical,
            max_lateral_g: most.lateral.max(-least.lateral),
            height,
            drop: longest_fall(samples),
            airtime: forces.airtime,
            inversions: count_inversions(samples),
            excitement: 0.0,
            intensity: 0.0,
            nausea: 0.0,
        };
        unrated.rated(length, forces.strain)
    }

    /// With the ratings of a ride of this length, and with these g-seconds away from rest.
    fn rated(self, length: f64, strain: Forces) -> Self {
        let pressing_g = (self.max_vertical_g - 1.0).max(0.0);
        let ejecting_g = (-self.min_vertical_g).max(0.0);
        let inversions = f64::from(self.inversions);
        let intensity = 0.06 * self.top_speed
            + pressing_g
            + 1.2 * ejecting_g
            + self.max_lateral_g
            + 0.2 * inversions;
        let thrill = 0.06 * self.top_speed
            + 0.03 * self.drop
            + 0.3 * self.airtime.min(10.0)
            + 0.4 * inversions.min(7.0)
            + 0.4 * pressing_g.min(3.5)
            + 0.0015 * length.min(1500.0);
        let discomfort = (self.max_lateral_g - 1.5).max(0.0) + (intensity - 8.0).max(0.0);
        let nausea = 0.6 * inversions + 0.2 * strain.lateral + 0.08 * strain.vertical;
        Self {
            excitement: (thrill - discomfort).clamp(0.0, MAX_RATING),
            intensity: intensity.clamp(0.0, MAX_RATING),
            nausea: nausea.clamp(0.0, MAX_RATING),
            ..self
        }
    }
}

fn longest_fall(samples: &[Sample]) -> f64 {
    let falls = samples.chunk_by(|a, b| b.position.y < a.position.y);
    falls.map(|fall| fall[0].position.y - fall[fall.len() - 1].position.y).fold(0.0, f64::max)
}

fn count_inversions(samples: &[Sample]) -> u32 {
    let mut count = 0;
    let mut is_inverted = false;
    for sample in samples {
        if is_inverted {
            is_inverted = sample.upright < UPRIGHT_FROM;
        } else if sample.upright < INVERTED_BELOW {
            is_inverted = true;
            count += 1;
        }
    }
    count
}
