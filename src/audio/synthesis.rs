//! Makes the sounds: white noise and impulses through resonators, and a few sines.

use std::f32::consts::{PI, TAU};

use crate::scene::Noise;

pub const SAMPLE_RATE: u32 = 48_000;
const RATE: f32 = SAMPLE_RATE as f32;
const LOOP_SAMPLES: usize = 3 * SAMPLE_RATE as usize;
/// Every loop has this root mean square, which leaves room for several at once.
const LEVEL: f32 = 0.14;

/// A loop with no seam: every tone in it has a whole number of cycles.
pub fn noise(noise: Noise) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(noise as u64);
    let white: Vec<f32> = (0..LOOP_SAMPLES).map(|_| random.f32() - 0.5).collect();
    let wave = |hertz: f32, index: usize| (TAU * (hertz * index as f32 / RATE).fract()).sin();
    let shaped = |gain: &dyn Fn(usize) -> f32| {
        white.iter().enumerate().map(|(i, sample)| sample * gain(i)).collect::<Vec<_>>()
    };
    let samples = match noise {
        // Hollow steel booms, and each tie gives it a nudge.
        Noise::Wheels => resonate(
            &shaped(&|i| 1.0 + 0.3 * wave(18.0, i)),
            &[(70.0, 50.0, 1.0), (165.0, 70.0, 0.9), (390.0, 200.0, 0.45), (1100.0, 900.0, 0.15)],
        ),
        Noise::Wind => resonate(
            &shaped(&|i| 1.0 + 0.25 * wave(1.0, i) + 0.15 * wave(7.0 / 3.0, i)),
            &[(260.0, 380.0, 1.0), (900.0, 1200.0, 0.5)],
        ),
        // The anti-rollback dog drops seven times a second, and bounces once, over the chain's rattle.
        Noise::Chain => {
            let knock = |i: usize, delay: f32| {
                (-(7.0 * i as f32 / RATE - delay).rem_euclid(1.0) * 45.0).exp()
            };
            resonate(
                &shaped(&|i| knock(i, 0.1) + 0.45 * knock(i, 0.32) + 0.035),
                &[
                    (210.0, 40.0, 0.8),
                    (780.0, 50.0, 1.0),
                    (1730.0, 90.0, 0.8),
                    (3100.0, 300.0, 0.4),
                ],
            )
        }
        Noise::Brake => {
            resonate(&white, &[(3400.0, 2200.0, 1.0), (6500.0, 3000.0, 0.7), (1900.0, 40.0, 0.25)])
        }
        // Forty-four firings a second, each a little different, through an exhaust pipe.
        Noise::Engine => {
            let firing = |i: usize| {
                (-(44.0 * i as f32 / RATE).fract() * 9.0).exp()
                    * (1.0 + white[i] + 0.3 * wave(11.0, i))
            };
            resonate(
                &(0..LOOP_SAMPLES).map(firing).collect::<Vec<_>>(),
                &[(88.0, 60.0, 1.0), (230.0, 110.0, 0.7), (640.0, 400.0, 0.3)],
            )
        }
        Noise::Water => resonate(
            &shaped(&|i| 1.0 + 0.4 * wave(2.0, i) * wave(5.0 / 3.0, i)),
            &[(520.0, 500.0, 0.8), (1900.0, 1800.0, 1.0), (5200.0, 3000.0, 0.4)],
        ),
        Noise::Cry => (0..LOOP_SAMPLES)
            .map(|i| [0.1, 0.62, 1.0].iter().map(|start| cry(i as f32 / RATE - start)).sum())
            .collect(),
        Noise::Launch => (0..LOOP_SAMPLES)
            .map(|i| {
                wave(440.0, i)
                    + 0.5 * wave(882.0, i)
                    + 0.25 * wave(1321.0, i)
                    + 0.6 * wave(110.0, i)
                    + 0.2 * white[i]
            })
            .collect(),
    };
    levelled(samples, LEVEL)
}

/// A gull's call, some seconds after it begins: a reedy note that swoops up and falls away.
fn cry(time: f32) -> f32 {
    const SECONDS: f32 = 0.33;
    let share = (time / SECONDS).clamp(0.0, 1.0);
    let phase = TAU * SECONDS * (1150.0 * share + 900.0 * share * share - 800.0 * share.powi(3));
    (PI * share).sin() * (phase.sin() + 0.6 * (2.0 * phase).sin() + 0.3 * (3.0 * phase).sin())
}

/// A soft, wooden tap.
pub fn click() -> Vec<f32> {
    let sample = |time: f32| {
        0.25 * (TAU * 880.0 * time).sin() * (time * 1500.0).min(1.0) * (-time * 90.0).exp()
    };
    (0..SAMPLE_RATE / 12).map(|index| sample(index as f32 / RATE)).collect()
}

/// A mix of bands, each a centre and a width in hertz and a loudness. The input goes round twice,
/// so that the end of the output runs on into its start.
fn resonate(input: &[f32], bands: &[(f32, f32, f32)]) -> Vec<f32> {
    let mut output = vec![0.0; input.len()];
    for &(centre, width, loudness) in bands {
        let decay = (-PI * width / RATE).exp();
        let (pull, mut past) = (2.0 * decay * (TAU * centre / RATE).cos(), [0.0; 2]);
        let band = input.iter().chain(input).map(|sample| {
            let (now, earlier) = (sample + pull * past[0] - decay * decay * past[1], past[1]);
            past = [now, past[0]];
            now - earlier
        });
        let band = levelled(band.collect::<Vec<_>>().split_off(input.len()), loudness);
        output.iter_mut().zip(band).for_each(|(sum, sample)| *sum += sample);
    }
    output
}

/// Scaled to a root mean square, with its peaks rounded off below five times that.
fn levelled(samples: Vec<f32>, level: f32) -> Vec<f32> {
    let now =
        (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    samples.into_iter().map(|sample| (sample / now / 5.0).tanh() * 5.0 * level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_loop_is_audible_unclipped_and_has_no_seam() {
        for kind in Noise::ALL {
            let samples = noise(kind);
            let largest_step =
                samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            assert!((0.2..0.9).contains(&samples.iter().copied().fold(0.0, f32::max)), "{kind:?}");
            assert!((samples[0] - samples[samples.len() - 1]).abs() <= largest_step, "{kind:?}");
        }
    }
}
