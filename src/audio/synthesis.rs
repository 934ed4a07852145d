//! Makes the sounds: white noise and impulses through resonators, and a few sines.

use std::f32::consts::{PI, TAU};

use super::dsp::{Band, LOOP_SAMPLES, SAMPLE_RATE, cycles, normalise, resonate, seconds, sine};
use super::voices;
use crate::scene::SoundLoop;

/// Every loop has this root mean square, which leaves room for several at once.
const LOOP_LEVEL: f32 = 0.14;

/// The loop for a noise.
pub fn looping(noise: SoundLoop) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(noise as u64);
    let white = generate(|_| random.f32() - 0.5);
    let samples = match noise {
        SoundLoop::Wheels => wheels(&white),
        SoundLoop::Wind => wind(&white),
        SoundLoop::Chain => chain(&white),
        SoundLoop::Brake => brake(&white),
        SoundLoop::Launch => launch(&white),
        SoundLoop::Engine => engine(&white),
        SoundLoop::Water => water(&white),
        SoundLoop::Cry => cries(),
        SoundLoop::Roar => roar(&white),
        SoundLoop::Clatter => clatter(&white),
        SoundLoop::Screams => voices::screams(&mut random),
        SoundLoop::Laughter => voices::laughter(&mut random),
        SoundLoop::Murmur => voices::murmur(&mut random),
    };
    normalise(&samples, LOOP_LEVEL)
}

fn generate(sample: impl FnMut(usize) -> f32) -> Vec<f32> {
    (0..LOOP_SAMPLES).map(sample).collect()
}

/// Hollow steel booms, and each tie gives it a nudge.
fn wheels(white: &[f32]) -> Vec<f32> {
    const TIES_HERTZ: f32 = 18.0;
    const STEEL: [Band; 4] = [
        Band { centre_hertz: 70.0, width_hertz: 50.0, level: 1.0 },
        Band { centre_hertz: 165.0, width_hertz: 70.0, level: 0.9 },
        Band { centre_hertz: 390.0, width_hertz: 200.0, level: 0.45 },
        Band { centre_hertz: 1100.0, width_hertz: 900.0, level: 0.15 },
    ];
    let rumble = generate(|index| white[index] * (1.0 + 0.3 * sine(TIES_HERTZ, index)));
    resonate(&rumble, &STEEL)
}

/// A box spine is an organ pipe, with a note and its overtones.
fn roar(white: &[f32]) -> Vec<f32> {
    const PIPE: [Band; 4] = [
        Band { centre_hertz: 96.0, width_hertz: 24.0, level: 1.0 },
        Band { centre_hertz: 192.0, width_hertz: 30.0, level: 0.9 },
        Band { centre_hertz: 290.0, width_hertz: 60.0, level: 0.6 },
        Band { centre_hertz: 620.0, width_hertz: 500.0, level: 0.35 },
    ];
    resonate(white, &PIPE)
}

/// Steel wheels knock over the joints of the running strips, and the timber groans.
fn clatter(white: &[f32]) -> Vec<f32> {
    const JOINTS_HERTZ: [f32; 2] = [9.0, 14.0];
    const DECAY_PER_CYCLE: f32 = 7.0;
    const RUMBLE: f32 = 0.25;
    const TIMBER: [Band; 4] = [
        Band { centre_hertz: 58.0, width_hertz: 40.0, level: 1.0 },
        Band { centre_hertz: 240.0, width_hertz: 130.0, level: 0.8 },
        Band { centre_hertz: 560.0, width_hertz: 260.0, level: 0.7 },
        Band { centre_hertz: 1500.0, width_hertz: 700.0, level: 0.3 },
    ];
    let knocks = generate(|index| {
        let knock = |hertz| (-cycles(hertz, index).fract() * DECAY_PER_CYCLE).exp();
        white[index] * (RUMBLE + JOINTS_HERTZ.map(knock).iter().sum::<f32>())
    });
    resonate(&knocks, &TIMBER)
}

/// A low rush that comes in gusts.
fn wind(white: &[f32]) -> Vec<f32> {
    const RUSH: [Band; 2] = [
        Band { centre_hertz: 260.0, width_hertz: 380.0, level: 1.0 },
        Band { centre_hertz: 900.0, width_hertz: 1200.0, level: 0.5 },
    ];
    let gust = |index| 1.0 + 0.25 * sine(1.0, index) + 0.15 * sine(7.0 / 3.0, index);
    resonate(&generate(|index| white[index] * gust(index)), &RUSH)
}

/// The anti-rollback dog drops and bounces once, over the chain's rattle.
fn chain(white: &[f32]) -> Vec<f32> {
    const DROPS_HERTZ: f32 = 7.0;
    const DECAY_PER_CYCLE: f32 = 45.0;
    const RATTLE: f32 = 0.035;
    const DOG: [Band; 4] = [
        Band { centre_hertz: 210.0, width_hertz: 40.0, level: 0.8 },
        Band { centre_hertz: 780.0, width_hertz: 50.0, level: 1.0 },
        Band { centre_hertz: 1730.0, width_hertz: 90.0, level: 0.8 },
        Band { centre_hertz: 3100.0, width_hertz: 300.0, level: 0.4 },
    ];
    let knock = |index, phase: f32| {
        let since_knock = (cycles(DROPS_HERTZ, index) - phase).rem_euclid(1.0);
        (-since_knock * DECAY_PER_CYCLE).exp()
    };
    let knocks = generate(|index| {
        let drop = knock(index, 0.1);
        let bounce = 0.45 * knock(index, 0.32);
        white[index] * (drop + bounce + RATTLE)
    });
    resonate(&knocks, &DOG)
}

/// A hiss, with a faint squeal.
fn brake(white: &[f32]) -> Vec<f32> {
    const FINS: [Band; 3] = [
        Band { centre_hertz: 3400.0, width_hertz: 2200.0, level: 1.0 },
        Band { centre_hertz: 6500.0, width_hertz: 3000.0, level: 0.7 },
        Band { centre_hertz: 1900.0, width_hertz: 40.0, level: 0.25 },
    ];
    resonate(white, &FINS)
}

/// A linear motor's whine, whose overtones are a little sharp, over its hum.
fn launch(white: &[f32]) -> Vec<f32> {
    generate(|index| {
        let whine = sine(440.0, index) + 0.5 * sine(882.0, index) + 0.25 * sine(1321.0, index);
        let hum = 0.6 * sine(110.0, index);
        whine + hum + 0.2 * white[index]
    })
}

/// Firings, each a little different, through an exhaust pipe.
fn engine(white: &[f32]) -> Vec<f32> {
    const FIRINGS_HERTZ: f32 = 44.0;
    const CYLINDERS: f32 = 4.0;
    const DECAY_PER_CYCLE: f32 = 9.0;
    const EXHAUST: [Band; 3] = [
        Band { centre_hertz: 88.0, width_hertz: 60.0, level: 1.0 },
        Band { centre_hertz: 230.0, width_hertz: 110.0, level: 0.7 },
        Band { centre_hertz: 640.0, width_hertz: 400.0, level: 0.3 },
    ];
    let firings = generate(|index| {
        let envelope = (-cycles(FIRINGS_HERTZ, index).fract() * DECAY_PER_CYCLE).exp();
        let unevenness = 0.3 * sine(FIRINGS_HERTZ / CYLINDERS, index);
        envelope * (1.0 + white[index] + unevenness)
    });
    resonate(&firings, &EXHAUST)
}

/// Spray, which surges as the hull meets the waves.
fn water(white: &[f32]) -> Vec<f32> {
    const SPRAY: [Band; 3] = [
        Band { centre_hertz: 520.0, width_hertz: 500.0, level: 0.8 },
        Band { centre_hertz: 1900.0, width_hertz: 1800.0, level: 1.0 },
        Band { centre_hertz: 5200.0, width_hertz: 3000.0, level: 0.4 },
    ];
    let surge = |index| 1.0 + 0.4 * sine(2.0, index) * sine(5.0 / 3.0, index);
    resonate(&generate(|index| white[index] * surge(index)), &SPRAY)
}

/// A gull calls three times, and pauses.
fn cries() -> Vec<f32> {
    const STARTS_SECONDS: [f32; 3] = [0.1, 0.62, 1.0];
    generate(|index| STARTS_SECONDS.iter().map(|start| cry(seconds(index) - start)).sum())
}

/// One call, some seconds after it begins: a reedy note that swoops up and falls away.
fn cry(time: f32) -> f32 {
    const CALL_SECONDS: f32 = 0.33;
    let share = (time / CALL_SECONDS).clamp(0.0, 1.0);
    // The integral of a pitch that runs from 1150 Hz, by way of 1490 Hz, down to 550 Hz.
    let sweep = 1150.0 * share + 900.0 * share * share - 800.0 * share.powi(3);
    let phase = TAU * CALL_SECONDS * sweep;
    let reed = phase.sin() + 0.6 * (2.0 * phase).sin() + 0.3 * (3.0 * phase).sin();
    let envelope = (PI * share).sin();
    envelope * reed
}

/// A soft, wooden tap.
pub fn click() -> Vec<f32> {
    const SAMPLES: usize = SAMPLE_RATE as usize / 12;
    const PEAK: f32 = 0.25;
    const HERTZ: f32 = 880.0;
    const ATTACK_PER_SECOND: f32 = 1500.0;
    const DECAY_PER_SECOND: f32 = 90.0;
    let sample = |index| {
        let attack = (seconds(index) * ATTACK_PER_SECOND).min(1.0);
        let decay = (-seconds(index) * DECAY_PER_SECOND).exp();
        PEAK * sine(HERTZ, index) * attack * decay
    };
    (0..SAMPLES).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use enum_map::EnumMap;

    use super::*;

    #[test]
    fn every_loop_is_audible_and_unclipped() {
        for (noise, samples) in EnumMap::from_fn(looping) {
            let peak = samples.into_iter().fold(0.0, f32::max);
            assert!((0.2..0.9).contains(&peak), "{noise:?}");
        }
    }

    #[test]
    fn no_loop_has_a_seam() {
        for (noise, samples) in EnumMap::from_fn(looping) {
            let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
            let largest_step = steps.fold(0.0, f32::max);
            let step_at_seam = (samples[0] - samples[samples.len() - 1]).abs();
            assert!(step_at_seam <= largest_step, "{noise:?}");
        }
    }
}
