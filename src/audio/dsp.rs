//! The signal processing that sounds are made with.

use std::f32::consts::{PI, TAU};

pub const SAMPLE_RATE: u32 = 48_000;
/// Every tone must have a whole number of cycles in this time, or its loop would have a seam.
pub const LOOP_SECONDS: usize = 3;
pub const LOOP_SAMPLES: usize = LOOP_SECONDS * SAMPLE_RATE as usize;
/// Peaks are rounded off below this many times a signal's root mean square.
const CREST_FACTOR: f32 = 5.0;

/// The time of a sample.
pub fn seconds(index: usize) -> f32 {
    index as f32 / SAMPLE_RATE as f32
}

/// How many cycles of a frequency have passed by a sample.
pub fn cycles(hertz: f32, index: usize) -> f32 {
    hertz * index as f32 / SAMPLE_RATE as f32
}

pub fn sine(hertz: f32, index: usize) -> f32 {
    (TAU * cycles(hertz, index).fract()).sin()
}

/// A two-pole resonator.
pub struct Band {
    pub centre_hertz: f32,
    pub width_hertz: f32,
    /// The root mean square of its output.
    pub level: f32,
}

impl Band {
    /// The input goes round twice, so that the end of the output runs on into its start.
    fn filter_loop(&self, input: &[f32]) -> Vec<f32> {
        let pole_radius = (-PI * self.width_hertz / SAMPLE_RATE as f32).exp();
        let pole_angle = TAU * self.centre_hertz / SAMPLE_RATE as f32;
        let feedback = 2.0 * pole_radius * pole_angle.cos();
        let damping = pole_radius * pole_radius;

        let mut output = Vec::with_capacity(2 * input.len());
        let mut last = 0.0;
        let mut before_last = 0.0;
        for sample in input.iter().chain(input) {
            let now = sample + feedback * last - damping * before_last;
            output.push(now - before_last);
            before_last = last;
            last = now;
        }
        normalise(&output[input.len()..], self.level)
    }
}

/// The sum of a loop as each of several bands passes it.
pub fn resonate(input: &[f32], bands: &[Band]) -> Vec<f32> {
    let mut output = vec![0.0; input.len()];
    for band in bands {
        for (sum, sample) in output.iter_mut().zip(band.filter_loop(input)) {
            *sum += sample;
        }
    }
    output
}

/// Scales a signal to a root mean square, and softly clips its peaks.
pub fn normalise(samples: &[f32], level: f32) -> Vec<f32> {
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    let rms = (energy / samples.len() as f32).sqrt();
    let clipped = |sample: &f32| (sample / rms / CREST_FACTOR).tanh() * CREST_FACTOR * level;
    samples.iter().map(clipped).collect()
}
