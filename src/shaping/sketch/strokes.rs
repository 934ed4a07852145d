//! Seeded strokes like those that a hand makes, for the tests and the benchmark.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DVec2, DVec3};

/// The points of a stroke before its pace and its tremor.
const IDEAL_POINTS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Circuit,
    Eight,
    /// A circuit with a vertical loop in it.
    Loop,
    /// A circuit that stops well short of its start.
    OpenEnds,
}

impl Figure {
    /// Half are plain circuits.
    pub fn of_seed(seed: u64) -> Self {
        match seed % 6 {
            1 => Self::Eight,
            3 => Self::Loop,
            5 => Self::OpenEnds,
            _ => Self::Circuit,
        }
    }
}

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}

/// A sum of sine waves, each of some whole cycles in a lap.
struct Waves(Vec<Wave>);

struct Wave {
    cycles: f64,
    amplitude: f64,
    phase: f64,
}

impl Waves {
    fn new(random: &mut Rng, cycles: impl Iterator<Item = u32>, amplitude: f64) -> Self {
        let wave = |cycles: u32| Wave {
            cycles: cycles.into(),
            amplitude: amplitude * random.f64(),
            phase: TAU * random.f64(),
        };
        Self(cycles.map(wave).collect())
    }

    fn at(&self, angle: f64) -> f64 {
        self.0.iter().map(|wave| wave.amplitude * (wave.cycles * angle + wave.phase).sin()).sum()
    }
}

/// A hand's samples of a figure 100 to 350 m across and 15 to 45 m high, at an uneven pace and
/// with up to a metre of tremor.
pub fn hand_drawn(figure: Figure, seed: u64) -> Vec<DVec3> {
    let random = &mut Rng::with_seed(seed);
    let ideal = ideal(figure, random);
    let drawn_share = match figure {
        Figure::OpenEnds => between(random, 0.6, 0.88),
        _ => between(random, 0.97, 1.06),
    };
    let samples = random.usize(250..900);
    let pace = Waves::new(random, 1..6, 0.17);
    let tremor_size = between(random, 0.1, 0.35);
    let tremor = [(); 3].map(|()| Waves::new(random, [23, 37, 61, 89].into_iter(), tremor_size));

    let mut share = random.f64();
    let mut points = Vec::with_capacity(samples);
    for sample in 0..samples {
        let time = TAU * sample as f64 / samples as f64;
        let shake = DVec3::from_array(
            [0, 1, 2].map(|axis| tremor[axis].at(time) + (random.f64() - 0.5) * tremor_size),
        );
        points.push(ideal[(share * ideal.len() as f64) as usize % ideal.len()] + shake);
        share += drawn_share * (1.0 + pace.at(time)) / samples as f64;
    }
    points
}

fn ideal(figure: Figure, random: &mut Rng) -> Vec<DVec3> {
    let half_length = between(random, 50.0, 175.0);
    let half_width = half_length * between(random, 0.5, 1.0);
    let height = between(random, 15.0, 45.0);
    let lowest = between(random, 2.0, 12.0);
    let heading = DVec2::from_angle(TAU * random.f64());
    let hand = if random.bool() { 1.0 } else { -1.0 };
    let bulges = Waves::new(random, 2..5, 0.09);
    let hill_count = random.u32(2..6);
    let hills = Waves::new(random, 1..hill_count, 1.0);

    let angles = || (0..IDEAL_POINTS).map(|index| TAU * index as f64 / IDEAL_POINTS as f64);
    let valley = angles().map(|angle| hills.at(angle)).fold(f64::INFINITY, f64::min);
    let crest = angles().map(|angle| hills.at(angle)).fold(f64::NEG_INFINITY, f64::max);
    let point = |angle: f64| {
        let across = if figure == Figure::Eight { 0.7 * (2.0 * angle).sin() } else { angle.sin() };
        let plan = DVec2::new(half_length * angle.cos(), half_width * across * hand);
        let place = heading.rotate(plan * (1.0 + bulges.at(angle)));
        DVec3::new(
            place.x,
            lowest + height * (hills.at(angle) - valley) / (crest - valley),
            place.y,
        )
    };
    let mut points: Vec<DVec3> = angles().map(point).collect();
    if figure == Figure::Loop {
        add_loop(&mut points, between(random, 7.5, (height / 2.0).min(14.0)));
    }
    points
}

/// Puts a loop in the lowest valley. Its two legs pass almost through each other, as a hand's do.
fn add_loop(points: &mut Vec<DVec3>, radius: f64) {
    let lowest =
        (0..points.len()).min_by(|&a, &b| points[a].y.total_cmp(&points[b].y)).unwrap_or(0);
    points.rotate_left(lowest);
    let forward = (points[1] - points[0]).with_y(0.0).normalize();
    let step = points[0].distance(points[1]);
    let base_count = (1.5 * radius / step) as usize;
    let count = (TAU * radius / step) as usize;
    let on_loop = |index: usize| {
        let share = index as f64 / count as f64;
        let (sine, cosine) = (2.0 * PI * share).sin_cos();
        points[(share * base_count as f64) as usize]
            + (forward * sine + DVec3::Y * (1.0 - cosine)) * radius
    };
    let looped: Vec<DVec3> = (0..count).map(on_loop).collect();
    points.splice(..base_count, looped);
}
