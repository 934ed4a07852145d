//! One Gauss-Newton step of fairing.
//!
//! The unknowns are each knot's two offsets across the line, to the right and up in a frame that
//! does not roll. To first order, offsets `d` change the curvature `k` by `d'' + k (k . d)`: so a
//! loop that is too tight is widened, where plain smoothing would shrink it.

use glam::{DVec2, DVec3};

use super::bank::second_difference;
use super::grounds::Grounds;
use super::knot::{Knot, Origin};
use super::line::{KnotFrame, Line, SPACING};
use crate::math::ease;
use crate::shaping::least_squares::{BAND, LeastSquares};
use crate::shaping::ribbon::in_seat;
use crate::train::GRAVITY;

/// What a metre from its goal costs a knot of each origin.
const DRAWN_WEIGHT: f64 = 1.0;
const FILLER_WEIGHT: f64 = 0.12;
const KEPT_WEIGHT: f64 = 1e6;
/// The top of a loop minds going sideways this many times more, or the loop would lie down.
const LOOP_STIFFNESS: f64 = 3.0;
/// On that scale, what it costs to break a limit by a g, by a radian a metre and by a metre.
const FORCE_WEIGHT: f64 = 40.0;
const CURVATURE_WEIGHT: f64 = 500.0;
const CLEARANCE_WEIGHT: f64 = 20.0;
/// Wiggles much shorter than a full turn of this length are ironed out: these metres, and as many
/// more as the train covers in these seconds.
const SMOOTHING_METRES: f64 = 4.5;
const SMOOTHING_SECONDS: f64 = 0.19;
const MIN_RADIUS: f64 = 6.5;
/// A step turns the line by at most these radians, and moves it this share of the way to its
/// centre of curvature. Beyond that the first order says too little.
const MAX_TURN: f64 = 0.45;
/// Which limits bind is found by solving, looking, and solving again, at most this often.
const MAX_SOLVES: usize = 6;

/// The forces that a line is held to, in g.
#[derive(Clone, Copy)]
pub struct ForceTargets {
    pub most_vertical: f64,
    pub least_vertical: f64,
    pub most_lateral: f64,
    /// Scales the length of the wiggles that are ironed out.
    pub smoothing: f64,
}

/// A quantity as a linear function of the offsets of up to four knots in a row.
#[derive(Clone, Copy)]
struct Linear {
    first_knot: usize,
    factors: [DVec2; BAND / 2],
    constant: f64,
}

impl Linear {
    /// How far a knot moves in a direction.
    fn offset(knot: usize, direction: DVec2) -> Self {
        let mut factors = [DVec2::ZERO; BAND / 2];
        factors[0] = direction;
        Self { first_knot: knot, factors, constant: 0.0 }
    }

    /// The curvature at a knot, in a direction.
    fn curvature(frames: &[KnotFrame], knot: usize, direction: DVec2) -> Self {
        let [before, here, after] =
            second_difference(&frames[knot - 1], &frames[knot], &frames[knot + 1]);
        let curvature = in_seat(frames[knot].curvature, &frames[knot].pose);
        let constant = curvature.dot(direction);
        let own = direction * here + curvature * constant;
        Self {
            first_knot: knot - 1,
            factors: [direction * before, own, direction * after, DVec2::ZERO],
            constant,
        }
    }

    /// By how much the curvature in a direction changes from a knot to the next.
    fn curvature_change(frames: &[KnotFrame], knot: usize, direction: DVec2) -> Self {
        let next = Self::curvature(frames, knot + 1, direction);
        let mut change = Self::curvature(frames, knot, direction).times(-1.0).plus(next.constant);
        for (factor, added) in change.factors[1..].iter_mut().zip(next.factors) {
            *factor += added;
        }
        change
    }

    fn plus(self, constant: f64) -> Self {
        Self { constant: self.constant + constant, ..self }
    }

    fn times(self, scale: f64) -> Self {
        let factors = self.factors.map(|factor| factor * scale);
        Self { factors, constant: self.constant * scale, ..self }
    }

    fn at(&self, offsets: &[DVec2]) -> f64 {
        let terms = self.factors.iter().zip(&offsets[self.first_knot..]);
        self.constant + terms.map(|(factor, offset)| factor.dot(*offset)).sum::<f64>()
    }

    fn add_to(&self, problem: &mut LeastSquares) {
        let used = self
            .factors
            .iter()
            .rposition(|&factor| factor != DVec2::ZERO)
            .map_or(0, |last| last + 1);
        let factors = self.factors.map(|factor| factor.to_array());
        problem.add(2 * self.first_knot, factors[..used].as_flattened(), self.constant);
    }
}

/// Moves the free knots nearer to fair, and says by how many metres the farthest went.
pub fn step(
    line: &mut Line,
    frames: &[KnotFrame],
    grounds: &Grounds,
    comfort: ForceTargets,
) -> f64 {
    let mut problem = LeastSquares::new(2 * frames.len());
    stay_near_goals(&line.knots, frames, &mut problem);
    stay_smooth(&line.knots, frames, comfort, &mut problem);
    let mut excesses = force_excesses(&line.knots, frames, comfort);
    excesses.extend(clearance_excesses(line, frames, grounds));

    let offsets = solve(&problem, &excesses, frames.len());
    let share = trusted_share(&offsets, frames);
    let mut farthest: f64 = 0.0;
    for ((knot, frame), offset) in line.knots.iter_mut().zip(frames).zip(offsets) {
        if knot.is_free() && offset.is_finite() {
            knot.position += (frame.pose.right() * offset.x + frame.pose.up * offset.y) * share;
            farthest = farthest.max(offset.length());
        }
    }
    farthest
}

fn stay_near_goals(knots: &[Knot], frames: &[KnotFrame], problem: &mut LeastSquares) {
    for (index, (knot, frame)) in knots.iter().zip(frames).enumerate() {
        let weight = match knot.origin {
            Origin::Drawn => DRAWN_WEIGHT,
            Origin::Filler => FILLER_WEIGHT,
            Origin::Kept(_) => KEPT_WEIGHT,
        };
        let miss = in_seat(knot.position - knot.goal, &frame.pose);
        let up = in_seat(knot.unbanked, &frame.pose).normalize_or(DVec2::Y);
        let sideways_weight = weight * (1.0 + LOOP_STIFFNESS * ease(-knot.unbanked.y + 0.5));
        for (axis, weight) in [(up, weight), (up.perp(), sideways_weight)] {
            Linear::offset(index, axis).plus(miss.dot(axis)).times(weight).add_to(problem);
        }
    }
}

fn stay_smooth(
    knots: &[Knot],
    frames: &[KnotFrame],
    comfort: ForceTargets,
    problem: &mut LeastSquares,
) {
    for (first, four) in knots.array_windows::<4>().enumerate() {
        if four.iter().any(Knot::is_free) {
            let length = (SMOOTHING_METRES + SMOOTHING_SECONDS * four[1].speed) * comfort.smoothing;
            for axis in DVec2::AXES {
                let change = Linear::curvature_change(frames, first + 1, axis);
                change.times(length.powi(3) / SPACING).add_to(problem);
            }
        }
    }
}

/// By how much the line is too tight or too forceful. Each counts only where it is above zero.
fn force_excesses(knots: &[Knot], frames: &[KnotFrame], comfort: ForceTargets) -> Vec<Linear> {
    let mut excesses = Vec::new();
    for index in (1..knots.len() - 1).filter(|&index| knots[index].is_free()) {
        let Knot { speed, up, .. } = knots[index];
        let frame = &frames[index];
        let up = in_seat(up, &frame.pose).normalize_or(DVec2::Y);
        let sky = in_seat(frame.sky(), &frame.pose);
        let mut limit = |direction: DVec2, most: f64| {
            let turning =
                Linear::curvature(frames, index, direction).times(speed * speed / GRAVITY);
            excesses.push(turning.plus(sky.dot(direction) - most).times(FORCE_WEIGHT));
        };
        limit(up, comfort.most_vertical);
        limit(-up, -comfort.least_vertical);
        limit(up.perp(), comfort.most_lateral);
        limit(-up.perp(), comfort.most_lateral);

        if let Some(inward) = in_seat(frame.curvature, &frame.pose).try_normalize() {
            let curvature = Linear::curvature(frames, index, inward);
            excesses.push(curvature.plus(-MIN_RADIUS.recip()).times(CURVATURE_WEIGHT));
        }
    }
    excesses
}

/// By how much the line is too near the ground or other track, likewise.
fn clearance_excesses(line: &Line, frames: &[KnotFrame], grounds: &Grounds) -> Vec<Linear> {
    let shortfall = |knot: usize, direction: DVec3, metres: f64| {
        let moved = Linear::offset(knot, in_seat(direction, &frames[knot].pose));
        moved.times(-1.0).plus(metres).times(CLEARANCE_WEIGHT)
    };
    let free: Vec<usize> = line.free_runs().into_iter().flatten().collect();
    let positions: Vec<DVec3> = free.iter().map(|&knot| line.knots[knot].position).collect();
    let floors = grounds.floors(&positions);

    let mut excesses = Vec::new();
    for (knot, floor) in free.into_iter().zip(floors) {
        excesses.push(shortfall(knot, DVec3::Y, floor - line.knots[knot].position.y));
    }
    for push in grounds.pushes(line, frames) {
        excesses.push(shortfall(push.knot, push.direction, push.metres));
    }
    excesses
}

/// The offsets that make `problem` least, together with those of `excesses` that are above zero.
fn solve(problem: &LeastSquares, excesses: &[Linear], knots: usize) -> Vec<DVec2> {
    let mut offsets = vec![DVec2::ZERO; knots];
    let mut binding = Vec::new();
    for solves in 0..MAX_SOLVES {
        let now_binding: Vec<usize> =
            (0..excesses.len()).filter(|&index| excesses[index].at(&offsets) > 0.0).collect();
        if solves > 0 && now_binding == binding {
            break;
        }
        binding = now_binding;
        let mut bound = problem.clone();
        for &index in &binding {
            excesses[index].add_to(&mut bound);
        }
        offsets = bound.solve().chunks(2).map(DVec2::from_slice).collect();
    }
    offsets
}

/// How much of a step may be taken.
fn trusted_share(offsets: &[DVec2], frames: &[KnotFrame]) -> f64 {
    let mut most = MAX_TURN;
    for ([from, to], frame) in offsets.array_windows().zip(frames) {
        let turn = from.distance(*to) / SPACING;
        let inward = from.dot(in_seat(frame.curvature, &frame.pose));
        most = most.max(turn).max(inward);
    }
    MAX_TURN / most
}
