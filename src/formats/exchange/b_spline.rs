//! Clamped, uniform B-splines: a line for two control points, a quadratic for three, and
//! otherwise a cubic. Their parameter runs from 0 to 1.

use std::ops::{Add, Mul};

use glam::DVec3;

const CUBIC: usize = 3;
/// Enough for the curve to come within far less than a millimetre of its targets.
const FITTING_PASSES: usize = 25;

/// The point at `parameter`, by de Boor's algorithm.
pub fn evaluate<Point>(control_points: &[Point], parameter: f64) -> Point
where
    Point: Copy + Default + Add<Output = Point> + Mul<f64, Output = Point>,
{
    let degree = (control_points.len() - 1).min(CUBIC);
    let spans = control_points.len() - degree;
    let in_spans = parameter * spans as f64;
    let span = (in_spans as usize).min(spans - 1);

    let mut points = [Point::default(); CUBIC + 1];
    points[..=degree].copy_from_slice(&control_points[span..=span + degree]);
    for round in 1..=degree {
        for index in (round..=degree).rev() {
            let from = knot(span + index, degree, spans);
            let to = knot(span + index + degree + 1 - round, degree, spans);
            let share = (in_spans - from) / (to - from);
            points[index] = points[index - 1] * (1.0 - share) + points[index] * share;
        }
    }
    points[degree]
}

/// The control points of a cubic of so many `spans` that follows `curve`.
pub fn fit(spans: usize, curve: impl Fn(f64) -> DVec3) -> Vec<DVec3> {
    let parameters: Vec<f64> =
        (0..spans + CUBIC).map(|index| greville_abscissa(index, spans)).collect();
    let targets: Vec<DVec3> = parameters.iter().map(|&parameter| curve(parameter)).collect();
    // Each control point is moved until the spline, where that point pulls hardest, is on the curve.
    let mut control_points = targets.clone();
    for _ in 0..FITTING_PASSES {
        for (index, &target) in targets.iter().enumerate() {
            let miss = target - evaluate(&control_points, parameters[index]);
            control_points[index] += miss;
        }
    }
    control_points
}

/// The parameter at which a cubic's control point pulls hardest: the mean of its knots.
fn greville_abscissa(index: usize, spans: usize) -> f64 {
    let knot_sum: f64 = (1..=CUBIC).map(|step| knot(index + step, CUBIC, spans)).sum();
    knot_sum / CUBIC as f64 / spans as f64
}

/// In spans. The knots at each end are repeated, which clamps the curve to its end points.
fn knot(index: usize, degree: usize, spans: usize) -> f64 {
    index.saturating_sub(degree).min(spans) as f64
}
