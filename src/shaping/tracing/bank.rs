//! Banks a line of plain points for the speed that a train will have on it.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::DVec2;

use super::equip::{Course, Plan};
use super::line::TracedLine;
use super::polyline::{SPACING, round_and_round};
use super::{LinePoint, ends};
use crate::math::{Pose, wrap};
use crate::shaping::least_squares::LeastSquares;
use crate::shaping::ribbon::seat_force;
use crate::track::TrackFrame;
use crate::train::{GRAVITY, TrainConfig};

/// The search tries this many rolls round the track, and turns by at most so many a metre.
const ROLLS: usize = 48;
const MOST_TURNS: isize = 4;
/// Beside a lateral g squared: the costs of a g of airtime, of hanging upside down, and of
/// rolling by a radian a second.
const AIRTIME_COST: f64 = 0.15;
const HANGING_COST: f64 = 0.3;
const ROLLING_COST: f64 = 0.15;
/// In the refinement, against a lateral g: a radian a second squared of roll, and a radian of change.
const ROLL_STIFFNESS: f64 = 0.12;
const STEP_DAMPING: f64 = 0.3;
/// A circuit is banked as an open line that goes on for these metres more at each end.
const OVERLAP: usize = 150;
const REFINEMENTS: usize = 6;
/// Slow track is banked as smoothly as if it had this speed.
const LEAST_SPEED: f64 = 8.0;

/// The same line at finer steps, with ups. Its heartline is to be `depth` metres above it.
pub fn banked(
    points: &[LinePoint],
    closed: bool,
    depth: f64,
    config: TrainConfig,
) -> Result<Vec<LinePoint>> {
    let loops = closed && ends::is_unbroken_circuit(points);
    let line = TracedLine::new(points, 0.0, loops)?;
    let stride = SPACING.recip() as usize;
    let frames = Vec::from_iter(line.frames.iter().step_by(stride).copied());
    let guessed = Vec::from_iter(frames.iter().map(|frame| line.likely_speed(frame)));

    // The machinery depends a little on the bank, and the bank on the machinery.
    let roughly = bank(&frames, &guessed, depth, loops);
    let speeds = Plan::of(&Course::new(&roughly, closed, config)).speeds;
    let frames = bank(&frames, &speeds, depth, loops);

    let up_of = |index: usize| {
        let beyond = if loops { &frames[0] } else { &frames[frames.len() - 1] };
        let next = frames.get(index / stride + 1).unwrap_or(beyond);
        frames[index / stride].pose.up.lerp(next.pose.up, (index % stride) as f64 * SPACING)
    };
    let point = |(index, frame): (usize, &TrackFrame)| {
        let Pose { position, forward, .. } = frame.pose;
        LinePoint::exact(position, Pose::new(position, forward, up_of(index)).up)
    };
    Ok(line.frames.iter().enumerate().map(point).collect())
}

/// A metre of the line, unrolled, and what a rider would feel there.
struct LineSample {
    frame: TrackFrame,
    force: DVec2,
    speed: f64,
}

impl LineSample {
    /// Lateral and vertical, in a seat that is rolled by `roll`.
    fn force_at(&self, roll: f64) -> DVec2 {
        DVec2::from_angle(roll).rotate(self.force)
    }

    fn cost(&self, roll: f64) -> f64 {
        let force = self.force_at(roll);
        let hanging = (-self.frame.pose.rolled(roll).up.y).max(0.0);
        force.x.powi(2) + AIRTIME_COST * force.y.min(0.0).powi(2) + HANGING_COST * hanging
    }
}

/// `frames` are a metre apart.
fn bank(frames: &[TrackFrame], speeds: &[f64], depth: f64, loops: bool) -> Vec<TrackFrame> {
    let overlap = if loops { OVERLAP } else { 0 };
    let line = Vec::from_iter(frames.iter().zip(speeds));
    let line = round_and_round(&line, overlap);
    let mut pose = line[0].0.pose;
    let mut places = Vec::new();
    for (frame, &speed) in line {
        pose = pose.carried(frame.pose.position, frame.pose.forward);
        let frame = TrackFrame { pose, ..*frame };
        places.push(LineSample {
            frame,
            force: seat_force(&frame, speed),
            speed: speed.max(LEAST_SPEED),
        });
    }
    let mut rolls = cheapest_rolls(&places);
    for _ in 0..REFINEMENTS {
        refine(&places, &mut rolls, depth);
    }
    let rolled = |(place, roll): (&LineSample, f64)| TrackFrame {
        pose: place.frame.pose.rolled(roll),
        ..place.frame
    };
    places.iter().zip(rolls).skip(overlap).take(frames.len()).map(rolled).collect()
}

/// Viterbi's search. A force can be met sitting or hanging, and only the whole line tells where
/// riders should turn over.
fn cheapest_rolls(places: &[LineSample]) -> Vec<f64> {
    let angle = |roll: usize| TAU * roll as f64 / ROLLS as f64;
    let turned =
        |roll: usize, turn: isize| (roll as isize + turn).rem_euclid(ROLLS as isize) as usize;
    let mut costs = [0.0; ROLLS];
    let mut came_from = Vec::with_capacity(places.len());
    for place in places {
        let cost_of = |roll: usize, turn: isize| {
            let rate = turn as f64 * angle(1) * place.speed;
            costs[turned(roll, turn)] + ROLLING_COST * rate * rate
        };
        let turns: [isize; ROLLS] = std::array::from_fn(|roll| {
            let by_cost = |a: &isize, b: &isize| cost_of(roll, *a).total_cmp(&cost_of(roll, *b));
            (-MOST_TURNS..=MOST_TURNS).min_by(by_cost).unwrap_or(0)
        });
        costs = std::array::from_fn(|roll| cost_of(roll, turns[roll]) + place.cost(angle(roll)));
        came_from.push(turns.map(|turn| turn as i8));
    }

    let mut roll = (0..ROLLS).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
    let mut unwound = 0.0;
    let mut rolls = vec![0.0; places.len()];
    for (index, turns) in came_from.iter().enumerate().rev() {
        unwound += wrap(angle(roll) - unwound);
        rolls[index] = unwound;
        roll = turned(roll, turns[roll].into());
    }
    rolls
}

/// A Gauss-Newton step toward smooth rolls with no lateral force on the heartline, which swings
/// round the line as the roll changes.
fn refine(places: &[LineSample], rolls: &mut [f64], depth: f64) {
    let mut problem = LeastSquares::new(rolls.len());
    for index in 0..rolls.len() {
        problem.add(index, &[STEP_DAMPING], 0.0);
    }
    for (first, &[before, here, after]) in rolls.array_windows().enumerate() {
        let place = &places[first + 1];
        let bend = before - 2.0 * here + after;
        let stiffness = ROLL_STIFFNESS * place.speed.powi(2);
        problem.add(first, &[stiffness, -2.0 * stiffness, stiffness], stiffness * bend);

        let force = place.force_at(here);
        let swing = depth * place.speed.powi(2) / GRAVITY;
        problem.add(first, &[swing, -2.0 * swing - force.y, swing], force.x + swing * bend);
    }
    for (roll, change) in rolls.iter_mut().zip(problem.solve()) {
        *roll += change;
    }
}
