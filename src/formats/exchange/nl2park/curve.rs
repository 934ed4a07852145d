//! The curve through a track's vertices: rational B-splines, end to end.

use anyhow::{Result, ensure};
use glam::{DVec3, DVec4};

use super::records::{TrackRecord, Vertex};
use crate::formats::exchange::b_spline;
use crate::formats::exchange::line::{MAX_LENGTH_METRES, check_extent, polyline_length};

/// About the metres between samples.
const STEP: f64 = 0.1;
const MIN_STEPS_A_SPAN: usize = 4;
/// A sample that is nearer than this many metres to the last has no direction from it.
const MIN_STEP: f64 = 1e-4;
const CUBIC: usize = 3;

#[derive(Clone, Copy)]
pub struct CurveSample {
    pub position: DVec3,
    /// In vertices from the first, as rolls and sections are placed.
    pub place: f64,
}

/// In the order of their places. A closed track ends where it began.
pub fn samples(track: &TrackRecord) -> Result<Vec<CurveSample>> {
    let vertices = &track.vertices;
    check_extent(vertices.iter().map(|vertex| vertex.position))?;
    ensure!(
        polygon_length(vertices) < MAX_LENGTH_METRES,
        "the track is longer than {MAX_LENGTH_METRES} m"
    );
    let mut samples = Vec::new();
    match vertices.iter().position(|vertex| vertex.is_strict) {
        _ if vertices.len() < 2 => return Ok(samples),
        _ if !track.is_closed => add_runs(vertices, 0, &mut samples),
        None => add_ring(vertices, &mut samples),
        Some(first) => {
            add_runs(&[&vertices[first..], &vertices[..=first]].concat(), first, &mut samples);
            start_at_first_vertex(&mut samples, vertices.len() as f64);
        }
    }
    samples.dedup_by(|next, kept| next.position.distance(kept.position) < MIN_STEP);
    Ok(samples)
}

pub fn polygon_length(vertices: &[Vertex]) -> f64 {
    polyline_length(vertices.iter().map(|vertex| vertex.position))
}

/// A clamped spline from each strict vertex to the next. The first vertex is at `first_place`.
fn add_runs(vertices: &[Vertex], first_place: usize, samples: &mut Vec<CurveSample>) {
    let last = vertices.len() - 1;
    let cuts = Vec::from_iter(
        (0..=last).filter(|&index| index == 0 || index == last || vertices[index].is_strict),
    );
    for &[from, to] in cuts.array_windows() {
        let spline = Spline::of(&vertices[from..=to]);
        // The outermost spans each reach over one more vertex.
        let span_end = |span: usize| match span {
            0 => from,
            _ if span == spline.spans => to,
            _ => from + span + 1,
        };
        for span in 0..spline.spans {
            let places = [span, span + 1].map(|end| (first_place + span_end(end)) as f64);
            spline.add_span(span, places, samples);
        }
    }
}

/// A periodic cubic, which is the middle of a clamped one that goes a little more than once round.
fn add_ring(vertices: &[Vertex], samples: &mut Vec<CurveSample>) {
    let count = vertices.len();
    let padded = vertices.iter().cycle().skip(CUBIC * count - CUBIC).take(count + 2 * CUBIC + 1);
    let spline = Spline::of(&Vec::from_iter(padded.copied()));
    for vertex in 0..count {
        spline.add_span(vertex + 2, [vertex as f64, (vertex + 1) as f64], samples);
    }
}

/// The places of a ring of `count` vertices go on past that number, from wherever they began.
fn start_at_first_vertex(samples: &mut Vec<CurveSample>, count: f64) {
    let wrap = samples.partition_point(|sample| sample.place < count).min(samples.len() - 1);
    let wrapped =
        samples[wrap..].iter().map(|&sample| CurveSample { place: sample.place - count, ..sample });
    *samples = wrapped.chain(samples[..=wrap].iter().copied()).collect();
}

struct Spline {
    /// Homogeneous.
    points: Vec<DVec4>,
    spans: usize,
}

impl Spline {
    fn of(vertices: &[Vertex]) -> Self {
        let points = Vec::from_iter(
            vertices.iter().map(|vertex| vertex.position.extend(1.0) * vertex.weight),
        );
        Self { spans: points.len().saturating_sub(CUBIC).max(1), points }
    }

    /// Within a span, the place goes by the length.
    fn add_span(
        &self,
        span: usize,
        [first_place, last_place]: [f64; 2],
        samples: &mut Vec<CurveSample>,
    ) {
        let position_at = |step: usize, steps: usize| {
            let parameter = (span as f64 + step as f64 / steps as f64) / self.spans as f64;
            b_spline::evaluate(&self.points, parameter).project()
        };
        let rough_length =
            polyline_length((0..=MIN_STEPS_A_SPAN).map(|step| position_at(step, MIN_STEPS_A_SPAN)));
        let steps = ((rough_length / STEP) as usize).max(MIN_STEPS_A_SPAN);
        let positions = Vec::from_iter((0..=steps).map(|step| position_at(step, steps)));
        let length = polyline_length(positions.iter().copied()).max(MIN_STEP);

        let mut along = 0.0;
        let mut before = positions[0];
        for position in positions {
            along += position.distance(before);
            before = position;
            samples.push(CurveSample {
                position,
                place: first_place + (last_place - first_place) * along / length,
            });
        }
    }
}
