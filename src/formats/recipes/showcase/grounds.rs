//! The means of laying out a land: mounds, paths, and scenery that is placed by the track.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};

use crate::catalog::Catalog;
use crate::math::{Colour, Pose, ease};
use crate::park::Coaster;
use crate::park::land::natural::noise;
use crate::park::land::{Cover, Land, Path, Paving, Prop};
use crate::track::Layout;

/// The two sides of anything that is symmetrical.
pub const SIDES: [f64; 2] = [-1.0, 1.0];

/// The direction that is a share of the way round from +X.
pub fn bearing(share: f64) -> DVec2 {
    DVec2::from_angle(share * TAU)
}

/// The turn that makes a prop's front face this way.
pub fn facing(way: DVec2) -> f64 {
    way.x.atan2(way.y).to_degrees()
}

/// An oval with a ragged edge.
#[derive(Clone, Copy)]
pub struct Patch {
    pub centre: DVec2,
    pub radii: DVec2,
}

impl Patch {
    /// From 1 at its centre to 0 at its edge.
    fn depth(self, place: DVec2) -> f64 {
        1.0 - ((place - self.centre) / self.radii).length() + 0.13 * noise(place / 13.0)
    }
}

pub struct Mound {
    pub patch: Patch,
    /// Below zero, it is a hollow.
    pub height: f64,
    /// The share of its radius that slopes. The rest is its top.
    pub flank: f64,
}

impl Mound {
    pub fn rise(&self, place: DVec2) -> f64 {
        self.height * ease(self.patch.depth(place) / self.flank)
    }
}

/// Through the places that `place` gives for even shares from 0 to 1.
pub fn path_of(segments: u32, width: f64, paving: Paving, place: impl Fn(f64) -> DVec2) -> Path {
    let shares = (0..=segments).map(|step| f64::from(step) / f64::from(segments));
    Path { paving, ..Path::along(&Vec::from_iter(shares.map(place)), width) }
}

/// A quadratic Bézier curve.
pub fn curve([from, toward, to]: [DVec2; 3], width: f64, paving: Paving) -> Path {
    let segments = ((from.distance(toward) + toward.distance(to)) / 4.0).ceil() as u32;
    path_of(segments, width, paving, |share| {
        from.lerp(toward, share).lerp(toward.lerp(to, share), share)
    })
}

pub fn plaza(centre: DVec2, radius: f64, paving: Paving) -> Path {
    // A ring that is wide enough to have no hole.
    let ring = radius / 2.0 - 1.0;
    path_of(24, 2.0 * (radius - ring), paving, |share| centre + bearing(share) * ring)
}

pub fn prop(kind: &str, place: DVec2, front: DVec2) -> Prop {
    Prop::new(Catalog::builtin().scenery.stock(kind), place, facing(front), 1.0)
}

pub trait Dressing {
    fn scaled(self, scale: f64) -> Self;
    fn saying(self, text: &str) -> Self;
    fn painted(self, paint: Colour) -> Self;
}

impl Dressing for Prop {
    fn scaled(self, scale: f64) -> Self {
        self.placed(self.place, self.turn, scale)
    }

    fn saying(mut self, text: &str) -> Self {
        self.details.text = Some(text.into());
        self
    }

    fn painted(mut self, paint: Colour) -> Self {
        self.details.paints[0] = Some(paint);
        self
    }
}

/// A point of a heartline, seen from above.
#[derive(Clone, Copy)]
pub struct Trackside {
    pub place: DVec2,
    pub forward: DVec2,
}

impl Trackside {
    /// Metres to the riders' right.
    pub fn aside(self, metres: f64) -> DVec2 {
        self.place + self.forward.perp() * metres
    }
}

pub struct Grounds {
    pub land: Land,
    layouts: Vec<Layout>,
    /// Each coaster's, a metre at a time.
    heartlines: Vec<Vec<Pose>>,
    random: fastrand::Rng,
}

impl Grounds {
    pub fn new(land: Land, coasters: &[Coaster]) -> Self {
        let heartline =
            |coaster: &Coaster| coaster.layout().walk(1.0).map(|step| step.frame.pose).collect();
        Self {
            land,
            layouts: coasters.iter().map(Coaster::layout).collect(),
            heartlines: coasters.iter().map(heartline).collect(),
            random: fastrand::Rng::with_seed(1),
        }
    }

    pub fn add(&mut self, prop: Prop) {
        self.land.scenery.add(prop);
    }

    pub fn put(&mut self, kind: &str, place: DVec2, front: DVec2) {
        self.add(prop(kind, place, front));
    }

    pub fn paint(&mut self, cover: Cover, patch: Patch) {
        self.land.cover = self.land.cover.painted(cover, |place| patch.depth(place) > 0.0);
    }

    pub fn row(&mut self, kind: &str, stroke: &[DVec2]) {
        for prop in self.land.row_along(stroke, &Catalog::builtin().scenery.stock(kind)) {
            self.add(prop);
        }
    }

    /// Points of the track that passes nearest to a place: from there on, some metres apart.
    pub fn along_track(&self, start: DVec2, count: usize, spacing: usize) -> Vec<Trackside> {
        let distance =
            |(line, metre): &(&Vec<Pose>, usize)| line[*metre].position.xz().distance(start);
        let points =
            self.heartlines.iter().flat_map(|line| (0..line.len()).map(move |metre| (line, metre)));
        let (line, first) = points.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
        let trackside = |pose: &Pose| Trackside {
            place: pose.position.xz(),
            forward: pose.forward.xz().normalize(),
        };
        line.iter().cycle().skip(first).step_by(spacing).take(count).map(trackside).collect()
    }

    pub fn arch(&mut self, kind: &str, at: Trackside) {
        self.add(
            prop(kind, at.place, at.forward).over_track(self.layouts.iter(), &self.land.terrain),
        );
    }

    /// One on each side of the track, facing it.
    pub fn flank(&mut self, kind: &str, at: Trackside, metres: f64) {
        for side in SIDES {
            self.put(kind, at.aside(side * metres), -at.forward.perp() * side);
        }
    }

    /// Some tries at random, each of which is kept if it has room.
    pub fn scatter(&mut self, kinds: &[&str], patch: Patch, tries: usize) {
        const TRACK_ROOM: f64 = 4.0;
        for _ in 0..tries {
            let place =
                patch.centre + bearing(self.random.f64()) * self.random.f64().sqrt() * patch.radii;
            let kind = kinds[self.random.usize(..kinds.len())];
            let prop =
                prop(kind, place, bearing(self.random.f64())).scaled(0.8 + 0.8 * self.random.f64());
            let is_by_a_path = self.land.distance_to_path(place) < prop.radius() + 1.0;
            if self.distance_to_track(place) > prop.radius() + TRACK_ROOM && !is_by_a_path {
                self.land.plant(prop);
            }
        }
    }

    pub fn distance_to_track(&self, place: DVec2) -> f64 {
        let distances =
            self.heartlines.iter().flatten().map(|pose| pose.position.xz().distance(place));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// A building one wall deep, with a bay for each of `front_walls`.
    pub fn terrace(&mut self, middle: DVec2, front: DVec2, front_walls: &[&str], kit: Kit) {
        const BAY: f64 = 4.0;
        const EAVES: f64 = 0.3;
        let along = front.perp();
        let half_length = BAY * front_walls.len() as f64 / 2.0;
        let mut build = |kind: &str, place, front, lift| {
            self.add(prop(kind, place, front).painted(kit.paint).lifted_to(lift));
        };
        for (bay, wall) in (0..).zip(front_walls) {
            let centre = middle + along * (BAY * (f64::from(bay) + 0.5) - half_length);
            build(wall, centre + front * BAY / 2.0, front, 0.0);
            build(kit.wall, centre - front * BAY / 2.0, -front, 0.0);
            build(kit.roof, centre, along, BAY);
            if let Some(parapet) = kit.parapet {
                build(parapet, centre + front * (BAY / 2.0 + EAVES), front, BAY);
            }
        }
        for side in SIDES {
            build(kit.wall, middle + along * side * half_length, along * side, 0.0);
        }
    }
}

/// The pieces of a building that snap together.
#[derive(Clone, Copy)]
pub struct Kit {
    pub wall: &'static str,
    pub roof: &'static str,
    pub parapet: Option<&'static str>,
    pub paint: Colour,
}
