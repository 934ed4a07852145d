//! Takes out of a line the ripples that its file's rounding and spacing have put in.
//!
//! This is Whittaker's smoother: least squares that trades nearness to the points against their
//! fourth differences. It keeps the same waves however closely the file's points are spaced, so
//! one curve gives one ride.

use glam::DVec3;

use super::LinePoint;
use super::polyline::{SPACING, round_and_round};
use crate::shaping::least_squares::LeastSquares;

/// Radians a metre. Points 3 m apart can still show a wave of this length, which is 9 m.
const CUT_OFF: f64 = 0.7;
const FOURTH_DIFFERENCE: [f64; 5] = [1.0, -4.0, 6.0, -4.0, 1.0];
/// Rounding to these metres halves a point's weight.
const TELLING_ROUNDING: f64 = 0.005;
/// How far a point may move, beyond its rounding, and turn. Past that it gets more weight.
const MOST_METRES: f64 = 0.01;
const MOST_RADIANS: f64 = 0.5_f64.to_radians();
const REWEIGHTINGS: usize = 9;
const REWEIGHTING_FACTOR: f64 = 1.7;
/// So many points on each side get that weight too.
const REWEIGHTING_REACH: usize = 6;
/// A circuit is smoothed as an open line that goes on for this many more points at each end.
const OVERLAP: usize = 600;

/// `heartline` is evenly spaced. Its file gave the line that is `depth` metres below it.
pub fn denoised(heartline: &[LinePoint], depth: f64, loops: bool) -> Vec<LinePoint> {
    let count = heartline.len();
    let overlap = if loops { OVERLAP } else { 0 };
    let given = round_and_round(heartline, overlap);

    let mut weights = vec![1.0; given.len()];
    let mut smooth = smoothed(&given, &weights);
    for _ in 0..REWEIGHTINGS {
        let strays = Vec::from_iter((0..given.len()).map(|at| strays(&given, &smooth, at, depth)));
        if !strays.contains(&true) {
            break;
        }
        for (index, weight) in weights.iter_mut().enumerate() {
            let end = (index + REWEIGHTING_REACH + 1).min(strays.len());
            if strays[index.saturating_sub(REWEIGHTING_REACH)..end].contains(&true) {
                *weight *= REWEIGHTING_FACTOR;
            }
        }
        smooth = smoothed(&given, &weights);
    }
    smooth[overlap..overlap + count].to_vec()
}

/// Whether smoothing has taken the file's own line too far aside at a point, or rolled it too far.
fn strays(given: &[LinePoint], smooth: &[LinePoint], index: usize, depth: f64) -> bool {
    let on_its_line = |index: usize| smooth[index].raised(-depth).position;
    let chord =
        on_its_line((index + 1).min(smooth.len() - 1)) - on_its_line(index.saturating_sub(1));
    let point = given[index];
    let shift = on_its_line(index) - point.raised(-depth).position;
    let aside = shift.reject_from_normalized(chord.normalize_or_zero()).length();
    let is_exact = point.rounding.length() < MOST_METRES;
    aside > MOST_METRES + point.rounding.length()
        || is_exact && smooth[index].up.angle_between(point.up) > MOST_RADIANS
}

fn smoothed(points: &[LinePoint], weights: &[f64]) -> Vec<LinePoint> {
    let mut smooth = points.to_vec();
    let trust = |rounding: f64| 1.0 / (rounding / TELLING_ROUNDING).hypot(1.0);
    for axis in 0..3 {
        let channel = |vector: fn(&LinePoint) -> DVec3, rounding: &dyn Fn(DVec3) -> f64| {
            let values = Vec::from_iter(points.iter().map(|point| vector(point)[axis]));
            let trusts = points.iter().map(|point| trust(rounding(point.rounding)));
            corrections(&values, trusts.zip(weights).map(|(trust, weight)| trust * weight))
        };
        let shifts = channel(|point| point.position, &|rounding| rounding[axis]);
        let turns = channel(|point| point.up, &|_| 0.0);
        for ((point, shift), turn) in smooth.iter_mut().zip(shifts).zip(turns) {
            point.position[axis] += shift;
            point.up[axis] += turn;
        }
    }
    smooth
}

/// What to add to each value. Solving for these, which are small, loses the least precision.
fn corrections(values: &[f64], weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut problem = LeastSquares::new(values.len());
    for (index, weight) in weights.enumerate() {
        problem.add(index, &[weight], 0.0);
    }
    let stiffness = (CUT_OFF * SPACING).powi(-4);
    let factors = FOURTH_DIFFERENCE.map(|factor| factor * stiffness);
    for (first, window) in values.windows(factors.len()).enumerate() {
        let difference = window.iter().zip(factors).map(|(value, factor)| value * factor).sum();
        problem.add(first, &factors, difference);
    }
    problem.solve()
}
