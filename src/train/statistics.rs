//! A ride's figures.

use super::ratings::RatedFigures;
use super::row_forces::RowForces;
use super::{Forces, Sample};

/// Riders are inverted once [`Sample::upright`] is below the first of these, and stay so until
/// it reaches the second.
const INVERTED_BELOW: f64 = -0.6;
const UPRIGHT_FROM: f64 = 0.0;

/// Each figure of force is that of the seat where it is worst, along its rider's axes.
#[derive(Clone, Copy, Debug)]
pub struct Statistics {
    /// Seconds.
    pub duration: f64,
    pub top_speed: f64,
    pub max_vertical_g: f64,
    pub min_vertical_g: f64,
    /// To either side.
    pub max_lateral_g: f64,
    pub max_longitudinal_g: f64,
    pub min_longitudinal_g: f64,
    /// Of the heartline, above the ground.
    pub height: f64,
    /// The longest unbroken fall.
    pub drop: f64,
    /// Seconds with no weight on the seat.
    pub airtime: f64,
    pub inversions: u32,
    pub rated: RatedFigures,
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
        let seating = forces.line.config.seating;
        let rest = seating.force_at_rest();
        let rated = RatedFigures {
            top_speed,
            drop: longest_fall(samples),
            length,
            airtime: forces.airtime,
            inversions: inversions(samples).count() as u32,
            most_load: forces.overall.toward(rest),
            least_load: -forces.overall.toward(-rest),
            most_lateral: most.lateral.max(-least.lateral),
            load_strain: forces.strain.dot(rest.abs()).into(),
            lateral_strain: Forces::from(forces.strain).lateral,
            spins: seating.spins(),
        };
        Self {
            duration: samples[samples.len() - 1].time,
            top_speed,
            max_vertical_g: most.vertical,
            min_vertical_g: least.vertical,
            max_lateral_g: rated.most_lateral,
            max_longitudinal_g: most.longitudinal,
            min_longitudinal_g: least.longitudinal,
            height,
            drop: rated.drop,
            airtime: rated.airtime,
            inversions: rated.inversions,
            rated,
        }
    }
}

fn longest_fall(samples: &[Sample]) -> f64 {
    let falls = samples.chunk_by(|a, b| b.position.y < a.position.y || b.position == a.position);
    falls.map(|fall| fall[0].position.y - fall[fall.len() - 1].position.y).fold(0.0, f64::max)
}

/// The sample at which each begins.
pub(super) fn inversions(samples: &[Sample]) -> impl Iterator<Item = &Sample> {
    let mut is_inverted = false;
    samples.iter().filter(move |sample| {
        let was_inverted = is_inverted;
        is_inverted = sample.upright < if was_inverted { UPRIGHT_FROM } else { INVERTED_BELOW };
        is_inverted && !was_inverted
    })
}
