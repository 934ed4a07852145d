//! One point of a line that is being faired.

use glam::DVec3;

use crate::math::wrap;
use crate::shaping::ribbon::RibbonPoint;
use crate::track::Section;

/// A place on track that is there already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecePlace {
    pub piece: usize,
    pub along: f64,
}

/// How much a knot minds being moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The player put it there.
    Drawn,
    /// It only fills a gap.
    Filler,
    /// It is on old track, which stays as it is.
    Kept(PiecePlace),
}

#[derive(Clone, Copy, Debug)]
pub struct Knot {
    pub position: DVec3,
    /// Where it would be if no force or obstacle mattered.
    pub goal: DVec3,
    pub origin: Origin,
    /// The riders' up before any bank, which says which way up they are meant to be.
    pub unbanked: DVec3,
    /// It comes from old track, which has already said which way up they are.
    pub is_oriented: bool,
    /// It is in an old inversion, and so keeps `unbanked` as its up.
    pub holds_roll: bool,
    /// How far it is through a roll that was asked for, in radians.
    pub twist: f64,
    pub up: DVec3,
    /// The machinery from here to the next knot that the player chose, and that it now has.
    pub given: Section,
    pub section: Section,
    pub speed: f64,
}

impl Knot {
    pub fn new(position: DVec3, origin: Origin) -> Self {
        Self {
            position,
            goal: position,
            origin,
            unbanked: DVec3::Y,
            is_oriented: false,
            holds_roll: false,
            twist: 0.0,
            up: DVec3::Y,
            given: Section::Plain,
            section: Section::Plain,
            speed: 0.0,
        }
    }

    pub fn place(&self) -> Option<PiecePlace> {
        match self.origin {
            Origin::Kept(place) => Some(place),
            Origin::Drawn | Origin::Filler => None,
        }
    }

    pub fn is_free(&self) -> bool {
        self.place().is_none()
    }

    /// A free knot, a share of the way straight to the next.
    pub fn toward(&self, next: &Self, share: f64) -> Self {
        let nearer = if share < 0.5 { self } else { next };
        Self {
            position: self.position.lerp(next.position, share),
            goal: self.goal.lerp(next.goal, share),
            origin: if nearer.is_free() { nearer.origin } else { Origin::Drawn },
            unbanked: self.unbanked.lerp(next.unbanked, share).normalize_or(self.unbanked),
            is_oriented: nearer.is_oriented,
            holds_roll: nearer.holds_roll,
            twist: wrap(self.twist + wrap(next.twist - self.twist) * share),
            up: self.up.lerp(next.up, share).normalize_or(self.up),
            given: nearer.given,
            section: nearer.section,
            speed: self.speed + (next.speed - self.speed) * share,
        }
    }

    pub fn ribbon_point(&self) -> RibbonPoint {
        let Self { position, up, section, speed, .. } = *self;
        RibbonPoint { position, up, section, speed }
    }
}

/// The metres from the first knot to each.
pub fn distances(knots: &[Knot]) -> Vec<f64> {
    let mut distances = Vec::with_capacity(knots.len());
    let mut passed = 0.0;
    distances.push(passed);
    for [from, to] in knots.array_windows() {
        passed += from.position.distance(to.position);
        distances.push(passed);
    }
    distances
}

/// Knots evenly spaced along the straight lines between these, with the same two ends.
pub fn along_polyline(knots: &[Knot], spacing: f64) -> Vec<Knot> {
    let distances = distances(knots);
    let length = distances[knots.len() - 1];
    let steps = (length / spacing).round().max(1.0) as usize;
    let mut even = vec![knots[0]];
    even.extend(
        (1..steps).map(|step| knot_at(knots, &distances, length * step as f64 / steps as f64)),
    );
    even.push(knots[knots.len() - 1]);
    even
}

/// On the straight line between the two knots round a distance.
pub fn knot_at(knots: &[Knot], distances: &[f64], at: f64) -> Knot {
    let next = distances.partition_point(|&distance| distance <= at).clamp(1, knots.len() - 1);
    let gap = (distances[next] - distances[next - 1]).max(1e-9);
    knots[next - 1].toward(&knots[next], (at - distances[next - 1]) / gap)
}
