//! Lines through many points, drawn with few.

use egui::{Painter, Pos2, Stroke};

/// In points. A line strays no farther than this from where it should be.
const TOLERANCE: f32 = 0.15;

pub fn paint_polyline(painter: &Painter, points: &[Pos2], stroke: impl Into<Stroke>) {
    painter.line(simplified(points), stroke.into());
}

/// By Douglas and Peucker's method.
fn simplified(points: &[Pos2]) -> Vec<Pos2> {
    let mut kept = Vec::with_capacity(points.len());
    kept.extend(points.first());
    if points.len() > 1 {
        keep_corners(points, &mut kept);
    }
    kept
}

/// Adds those that are needed after the first.
fn keep_corners(points: &[Pos2], kept: &mut Vec<Pos2>) {
    let last = points.len() - 1;
    let misses =
        (1..last).map(|index| (index, squared_miss(points[index], points[0], points[last])));
    match misses.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((corner, miss)) if miss > TOLERANCE * TOLERANCE => {
            keep_corners(&points[..=corner], kept);
            keep_corners(&points[corner..], kept);
        }
        _ => kept.push(points[last]),
    }
}

/// The square of a point's distance from a segment.
fn squared_miss(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_sq().max(f32::EPSILON);
    point.distance_sq(from + along * share.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_wave_keeps_within_the_tolerance_with_a_fraction_of_its_points() {
        let wave =
            Vec::from_iter((0..400_u16).map(f32::from).map(|x| pos2(x, 20.0 * (x / 30.0).sin())));
        let kept = simplified(&wave);
        assert!(kept.len() < wave.len() / 4, "{}", kept.len());
        for &point in &wave {
            let is_near =
                |&[from, to]: &[Pos2; 2]| squared_miss(point, from, to).sqrt() <= TOLERANCE;
            assert!(kept.array_windows().any(is_near), "{point}");
        }
    }
}
