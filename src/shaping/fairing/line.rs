//! A ride as a line of knots, from its station round to that again, or to an open end.

use std::ops::Range;

use glam::DVec3;

use super::knot::{Knot, Origin, PiecePlace, distances, knot_at};
use crate::math::{Pose, ease};
use crate::shaping::interpolation::weights;
use crate::shaping::inversions::inversions;
use crate::track::{Layout, Section};
use crate::train::GRAVITY;

/// Metres between knots.
pub const SPACING: f64 = 1.5;
/// New track starts out as old track's straight continuation, and leaves it over these metres.
const LEAD: f64 = 24.0;
/// A point within these metres of the line is on it.
const ON_THE_LINE: f64 = 8.0;
/// Knots are spaced afresh once a gap is this share of [`SPACING`] wider or narrower.
const SPACING_TOLERANCE: f64 = 0.25;

#[derive(Clone)]
pub struct Line {
    /// What its kept knots lie on.
    pub layout: Layout,
    /// A circuit ends with the knots of its first piece again.
    pub knots: Vec<Knot>,
    pub is_closed: bool,
}

/// The shape of a line at a knot.
#[derive(Clone, Copy)]
pub struct KnotFrame {
    /// Carried along the line without rolling.
    pub pose: Pose,
    pub curvature: DVec3,
    /// Metres from the first knot.
    pub distance: f64,
}

impl KnotFrame {
    /// What a rider feels across the track at a speed, in g.
    pub fn force(&self, speed: f64) -> DVec3 {
        self.curvature * speed * speed / GRAVITY + self.sky()
    }

    /// As much of world up as lies across the track.
    pub fn sky(&self) -> DVec3 {
        DVec3::Y.reject_from_normalized(self.pose.forward)
    }
}

impl Line {
    /// A coaster's route from its station on, all of it kept. `None` if it has no station.
    pub fn of(layout: &Layout) -> Option<Self> {
        let is_closed = layout.is_closed();
        let mut pieces = pieces_from_station(layout)?;
        if is_closed {
            pieces.push(pieces[0]);
        }
        Some(Self { layout: layout.clone(), knots: kept_knots(layout, &pieces), is_closed })
    }

    /// A coaster whose one gap is filled by these knots.
    pub fn bridged(layout: &Layout, bridge: &[Knot]) -> Option<Self> {
        let mut line = Self::extended(layout, bridge)?;
        let station = line.knots[0].place()?.piece;
        let route = layout.route().iter().map(|leg| leg.piece);
        let mut homeward: Vec<usize> = route.take_while(|&piece| piece != station).collect();
        homeward.push(station);
        line.knots.extend(kept_knots(layout, &homeward));
        line.is_closed = true;
        Some(line)
    }

    /// An open coaster that goes on along these knots.
    pub fn extended(layout: &Layout, extension: &[Knot]) -> Option<Self> {
        let mut line = Self::of(layout)?;
        line.knots.extend(extension);
        Some(line)
    }

    /// The knot that is nearest to a point.
    pub fn nearest(&self, point: DVec3) -> usize {
        let miss = |index: &usize| self.knots[*index].position.distance_squared(point);
        (0..self.knots.len()).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0)
    }

    /// The same, unless the point is not on the line, as one on track beyond a gap is not.
    pub fn knot_at(&self, point: DVec3) -> Option<usize> {
        Some(self.nearest(point))
            .filter(|&knot| self.knots[knot].position.distance(point) < ON_THE_LINE)
    }

    /// Lets the knots within some metres of one move, all but those of stations.
    pub fn release_round(&mut self, middle: usize, reach: f64) {
        let distances = distances(&self.knots);
        let near = |index: &usize| (distances[*index] - distances[middle]).abs() <= reach;
        for index in (0..self.knots.len()).filter(near) {
            self.release(index);
        }
    }

    pub fn release(&mut self, index: usize) {
        if !self.knots[index].is_free() && !self.is_in_station(index) {
            self.knots[index].origin = Origin::Drawn;
        }
    }

    /// Some knots and those within some metres of them, but for any of a station at either end.
    /// `None` if there is a station among the rest, or there is no rest.
    pub fn widened_to_stations(&self, knots: Range<usize>, metres: f64) -> Option<Range<usize>> {
        let reach = (metres / SPACING) as usize;
        let is_clear = |index: &usize| !self.is_in_station(*index);
        let first = knots.clone().find(is_clear)?;
        let last = knots.clone().rfind(is_clear)?;
        let before = (first.saturating_sub(reach)..first).rev().take_while(is_clear).count();
        let after = (last + 1..self.knots.len()).take(reach).take_while(is_clear).count();
        (first..=last).all(|index| is_clear(&index)).then_some(first - before..last + 1 + after)
    }

    /// Whether a knot is on a station, its two ends included.
    pub fn is_in_station(&self, index: usize) -> bool {
        self.knots[index.saturating_sub(1)..=index].iter().any(|knot| knot.given.is_station())
    }

    /// Each unbroken run of free knots.
    pub fn free_runs(&self) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = 0;
        for alike in self.knots.chunk_by(|a, b| a.is_free() == b.is_free()) {
            if alike[0].is_free() {
                runs.push(start..start + alike.len());
            }
            start += alike.len();
        }
        runs
    }

    /// Takes the corners out of where free knots meet kept ones, so that fairing starts from a
    /// line that a train could follow.
    pub fn ease_junctions(&mut self) {
        for run in self.free_runs() {
            let lead = LEAD.min(run.len() as f64 * SPACING / 2.0);
            self.lead_out(run.start - 2, run.start - 1, run.clone(), lead);
            if run.end + 1 < self.knots.len() {
                self.lead_out(run.end + 1, run.end, run.rev(), lead);
            }
        }
    }

    fn lead_out(&mut self, inner: usize, end: usize, run: impl Iterator<Item = usize>, lead: f64) {
        let start = self.knots[end].position;
        let direction = (start - self.knots[inner].position).normalize();
        for (steps, index) in run.enumerate() {
            let along = (steps + 1) as f64 * SPACING;
            let straight_on = start + direction * along;
            let position = &mut self.knots[index].position;
            *position = straight_on.lerp(*position, ease(along / lead));
        }
    }

    /// Spaces the free knots evenly, wherever they have drifted together or apart.
    pub fn respace(&mut self) {
        for run in self.free_runs().into_iter().rev() {
            let with_ends = run.start - 1..self.knots.len().min(run.end + 1);
            let is_uneven = self.knots[with_ends.clone()].array_windows().any(|[from, to]| {
                (from.position.distance(to.position) / SPACING - 1.0).abs() > SPACING_TOLERANCE
            });
            if is_uneven {
                let even = along_curve(&self.knots[with_ends.clone()], SPACING);
                self.knots.splice(with_ends, even);
            }
        }
    }

    pub fn frames(&self) -> Vec<KnotFrame> {
        frames(&self.knots)
    }
}

/// Knots evenly spaced along the smooth curve through these, with the same two ends.
pub fn along_curve(knots: &[Knot], spacing: f64) -> Vec<Knot> {
    let mut knots = knots.to_vec();
    let last = knots[knots.len() - 1];
    // Knots that crowd one another would make the curve swing.
    knots.dedup_by(|next, kept| next.position.distance(kept.position) < spacing / 4.0);
    knots.truncate((knots.len() - 1).max(1));
    knots.push(last);

    let distances = distances(&knots);
    let length = distances[knots.len() - 1];
    let steps = (length / spacing).round().max(2.0) as usize;
    let mut even = vec![knots[0]];
    for step in 1..steps {
        let at = length * step as f64 / steps as f64;
        let blend = |part: fn(&Knot) -> DVec3| {
            weights(&distances, at).map(|(index, weight)| part(&knots[index]) * weight).sum()
        };
        let straight = knot_at(&knots, &distances, at);
        even.push(Knot {
            position: blend(|knot| knot.position),
            up: blend(|knot| knot.up),
            ..straight
        });
    }
    even.push(last);
    even
}

/// The frame at each of at least three knots, by finite differences.
pub fn frames(knots: &[Knot]) -> Vec<KnotFrame> {
    let distances = distances(knots);
    let mut frames = Vec::with_capacity(knots.len());
    let mut pose = Pose::new(knots[0].position, knots[1].position - knots[0].position, DVec3::Y);
    for (index, knot) in knots.iter().enumerate() {
        let middle = index.clamp(1, knots.len() - 2);
        let chord_to = |end: usize| knots[end].position - knots[end - 1].position;
        let (arriving, before) = chord_to(middle).normalize_and_length();
        let (leaving, after) = chord_to(middle + 1).normalize_and_length();
        let forward = (arriving * after + leaving * before).normalize_or(pose.forward);
        let bend = (leaving - arriving) * 2.0 / (before + after).max(1e-9);
        pose = pose.carried(knot.position, forward);
        let curvature = bend.reject_from_normalized(forward);
        frames.push(KnotFrame { pose, curvature, distance: distances[index] });
    }
    frames
}

/// The pieces that the train passes, from the first of the station that it starts in.
fn pieces_from_station(layout: &Layout) -> Option<Vec<usize>> {
    let route = layout.route();
    let is_station = |leg: usize| layout.track().is_station(route[leg].piece);
    let stations = || (0..route.len()).filter(|&leg| is_station(leg));
    let home = stations().find(|&leg| route[leg].distances.end > 0.0).or(stations().next())?;
    let mut pieces: Vec<usize> = route.iter().map(|leg| leg.piece).collect();
    let first = home - (0..home).rev().take_while(|&leg| is_station(leg)).count();
    if !layout.is_closed() {
        return Some(pieces.split_off(first));
    }
    pieces.rotate_left(first);
    let rest_of_station =
        pieces.iter().rev().take_while(|&&piece| layout.track().is_station(piece));
    let count = rest_of_station.count();
    pieces.rotate_right(count);
    Some(pieces)
}

/// Along some pieces that follow one another, and at the end of the last.
fn kept_knots(layout: &Layout, pieces: &[usize]) -> Vec<Knot> {
    let mut knots = Vec::new();
    for &piece in pieces {
        let span = layout.span(piece).expect("the route holds only pieces");
        let section = layout.track().section(piece).expect("the route holds only pieces");
        knots.pop();
        for along in span.distances(SPACING) {
            let Pose { position, up, .. } = span.frame(along).pose;
            let given = if along < span.length() - 1e-9 { section } else { Section::Plain };
            let knot = Knot::new(position, Origin::Kept(PiecePlace { piece, along }));
            knots.push(Knot { unbanked: up, is_oriented: true, up, given, section: given, ..knot });
        }
    }
    let ups: Vec<DVec3> = knots.iter().map(|knot| knot.up).collect();
    for inversion in inversions(&ups) {
        for knot in &mut knots[inversion] {
            knot.holds_roll = true;
        }
    }
    knots
}
