//! People's voices: the buzz of vocal folds, through the resonances of a vowel.

use std::f32::consts::PI;
use std::ops::Range;

use super::dsp::{Band, LOOP_SAMPLES, LOOP_SECONDS, SAMPLE_RATE, resonate, seconds, sine};

const fn vowel([first, second, third]: [f32; 3], width_hertz: f32) -> [Band; 3] {
    [
        Band { centre_hertz: first, width_hertz, level: 1.0 },
        Band { centre_hertz: second, width_hertz, level: 0.7 },
        Band { centre_hertz: third, width_hertz: 2.0 * width_hertz, level: 0.25 },
    ]
}

const SHRILL_AH: [Band; 3] = vowel([1000.0, 1600.0, 3000.0], 260.0);
const AH: [Band; 3] = vowel([780.0, 1250.0, 2700.0], 130.0);
const EH: [Band; 3] = vowel([520.0, 1800.0, 2500.0], 130.0);
const OH: [Band; 3] = vowel([430.0, 850.0, 2400.0], 120.0);

/// One breath's worth of sound. Its pitch arches, and falls away.
struct Utterance {
    start: f32,
    seconds: f32,
    hertz: f32,
    /// How much higher the pitch is in its middle, as a share.
    arch: f32,
    /// The share of it that is breath.
    breath: f32,
}

fn within(range: Range<f32>, random: &mut fastrand::Rng) -> f32 {
    range.start + (range.end - range.start) * random.f32()
}

fn any_time(random: &mut fastrand::Rng) -> f32 {
    random.f32() * LOOP_SECONDS as f32
}

impl Utterance {
    /// What runs past the loop's end goes on at its start.
    fn add_to(&self, buzz: &mut [f32], random: &mut fastrand::Rng) {
        const VIBRATO_DEPTH: f32 = 0.018;
        const FALL: f32 = 0.12;
        let vibrato_hertz = within(5.0..7.5, random);
        let first = (self.start * SAMPLE_RATE as f32) as usize;
        let mut phase = 0.0_f32;
        for index in 0..(self.seconds * SAMPLE_RATE as f32) as usize {
            let share = seconds(index) / self.seconds;
            let swell = (PI * share).sin().max(0.0);
            let pitch =
                1.0 + self.arch * swell - FALL * share + VIBRATO_DEPTH * sine(vibrato_hertz, index);
            phase = (phase + self.hertz * pitch / SAMPLE_RATE as f32).fract();
            let sample = (phase - 0.5) * (1.0 - self.breath) + (random.f32() - 0.5) * self.breath;
            buzz[(first + index) % LOOP_SAMPLES] += sample * swell.sqrt();
        }
    }
}

pub fn screams(random: &mut fastrand::Rng) -> Vec<f32> {
    const VOICES: usize = 9;
    let mut buzz = vec![0.0; LOOP_SAMPLES];
    for voice in 0..VOICES {
        // A third of them are men's.
        let hertz = within(if voice % 3 == 0 { 290.0..420.0 } else { 620.0..1050.0 }, random);
        let start = voice as f32 / VOICES as f32 * LOOP_SECONDS as f32;
        Utterance { start, seconds: within(1.2..2.0, random), hertz, arch: 0.25, breath: 0.3 }
            .add_to(&mut buzz, random);
    }
    resonate(&buzz, &SHRILL_AH)
}

pub fn laughter(random: &mut fastrand::Rng) -> Vec<f32> {
    const LAUGHS: usize = 7;
    /// Each "ha" is this much lower than the last.
    const DESCENT: f32 = 0.95;
    let mut buzz = vec![0.0; LOOP_SAMPLES];
    for _ in 0..LAUGHS {
        let beat = within(0.17..0.23, random);
        let mut ha = Utterance {
            start: any_time(random),
            seconds: beat / 2.0,
            hertz: within(190.0..520.0, random),
            arch: 0.1,
            breath: 0.45,
        };
        for _ in 0..random.usize(4..8) {
            ha.add_to(&mut buzz, random);
            ha.start += beat;
            ha.hertz *= DESCENT;
        }
    }
    resonate(&buzz, &AH)
}

/// Syllables, too many to make out.
pub fn murmur(random: &mut fastrand::Rng) -> Vec<f32> {
    const SYLLABLES_A_VOWEL: usize = 45;
    let mut all = vec![0.0; LOOP_SAMPLES];
    for vowel in [AH, EH, OH] {
        let mut buzz = vec![0.0; LOOP_SAMPLES];
        for _ in 0..SYLLABLES_A_VOWEL {
            let syllable = Utterance {
                start: any_time(random),
                seconds: within(0.1..0.3, random),
                hertz: within(100.0..270.0, random),
                arch: 0.1,
                breath: 0.3,
            };
            syllable.add_to(&mut buzz, random);
        }
        for (sum, sample) in all.iter_mut().zip(resonate(&buzz, &vowel)) {
            *sum += sample;
        }
    }
    all
}
