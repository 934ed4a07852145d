//! A ride's figures and ratings. `docs/physics.md` gives the formulas.

use glam::DVec3;

use super::{Sample, Seats};

/// The track counts as inverted past the first of these, and upright again past the second.
const INVERTED: [f64; 2] = [-0.6, 0.0];

/// Each figure of force is that of the seat where it is worst.
#[derive(Clone, Copy, Debug)]
pub struct Statistics {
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
    pub excitement: f64,
    pub intensity: f64,
    pub nausea: f64,
}

impl Statistics {
    /// Of a whole run, which is not empty.
    pub(super) fn of(seats: &Seats) -> Self {
        let (samples, [airtime, swaying, heaving]) = (seats.samples, seats.totals);
        let (least, most) = (seats.least.as_dvec3(), seats.most.as_dvec3());
        let extremes = samples.iter().map(|s| DVec3::new(s.speed.abs(), s.distance, s.position.y));
        let [top_speed, length, height] = extremes.fold(DVec3::MIN, DVec3::max).into();
        let (max_vertical_g, min_vertical_g, max_lateral_g) =
            (most.x, least.x, most.y.max(-least.y));
        let (drop, inversions) = (longest_fall(samples), inversions(samples));

        let (pressing, flips) = ((max_vertical_g - 1.0).max(0.0), f64::from(inversions));
        let intensity = 0.06 * top_speed
            + pressing
            + 1.2 * (-min_vertical_g).max(0.0)
            + max_lateral_g
            + 0.2 * flips;
        let thrill = 0.06 * top_speed
            + 0.03 * drop
            + 0.3 * airtime.min(10.0)
            + 0.4 * flips.min(7.0)
            + 0.4 * pressing.min(3.5)
            + 0.0015 * length.min(1500.0);
        let discomfort = (max_lateral_g - 1.5).max(0.0) + (intensity - 8.0).max(0.0);
        let nausea = 0.6 * flips + 0.2 * swaying + 0.08 * heaving;
        let [excitement, intensity, nausea] =
            [thrill - discomfort, intensity, nausea].map(|rating| rating.clamp(0.0, 10.0));
        Self {
            duration: samples[samples.len() - 1].time,
            top_speed,
            max_vertical_g,
            min_vertical_g,
            max_lateral_g,
            height,
            drop,
            airtime,
            inversions,
            excitement,
            intensity,
            nausea,
        }
    }
}

fn longest_fall(samples: &[Sample]) -> f64 {
    let falls = samples.chunk_by(|a, b| b.position.y < a.position.y);
    falls.map(|fall| fall[0].position.y - fall[fall.len() - 1].position.y).fold(0.0, f64::max)
}

fn inversions(samples: &[Sample]) -> u32 {
    let count = |(count, was): (u32, bool), sample: &Sample| {
        let is = sample.upright < INVERTED[usize::from(was)];
        (count + u32::from(is && !was), is)
    };
    samples.iter().fold((0, false), count).0
}
