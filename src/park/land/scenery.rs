//! Things that stand on the ground, and paths that lie on it.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec2};

use super::Terrain;
use crate::catalog::{Handle, SceneryType};
use crate::id::id_type;
use crate::math::Area;

id_type! {
    /// Names a piece of scenery, whatever becomes of the others.
    PropId
}

/// A piece of scenery. Its numbers are rounded, which keeps a park's file short.
#[derive(Clone, Debug)]
pub struct Prop {
    pub id: PropId,
    pub kind: Handle<SceneryType>,
    pub place: DVec2,
    /// In degrees, to the left. At zero its front faces +Z.
    pub turn: f64,
    pub scale: f64,
}

/// Props of one kind that stand alike are equal, whatever their ids.
impl PartialEq for Prop {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
            && self.turn == other.turn
            && self.scale == other.scale
            && self.kind == other.kind
    }
}

impl Prop {
    pub const SCALES: RangeInclusive<f64> = 0.3..=3.0;

    pub fn new(kind: Handle<SceneryType>, place: DVec2, turn: f64, scale: f64) -> Self {
        let scale = scale.clamp(*Self::SCALES.start(), *Self::SCALES.end());
        let scale = (scale * 100.0).round() / 100.0;
        let turn = turn.round().rem_euclid(360.0);
        Self { id: PropId::fresh(), kind, place: rounded(place), turn, scale }
    }

    /// The same prop, standing otherwise.
    pub fn placed(&self, place: DVec2, turn: f64, scale: f64) -> Self {
        Self { id: self.id, ..Self::new(self.kind.clone(), place, turn, scale) }
    }

    pub fn radius(&self) -> f64 {
        self.kind.radius * self.scale
    }

    pub fn height(&self) -> f64 {
        self.kind.height * self.scale
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.turn.to_radians())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub width: f64,
    /// At least two.
    pub points: Vec<DVec2>,
}

impl Path {
    pub const NARROWEST: f64 = 1.0;
    pub const WIDEST: f64 = 30.0;

    /// Along a stroke of the hand, with its wobbles taken out.
    pub fn along(stroke: &[DVec2], width: f64) -> Self {
        let last = stroke.len() - 1;
        let point = |index: usize| match index.min(last - index) {
            0 => stroke[index],
            _ => stroke[index].midpoint(stroke[index - 1].midpoint(stroke[index + 1])),
        };
        Self { width, points: (0..=last).map(point).map(rounded).collect() }
    }

    /// How far a place is outside its edge; negative on it.
    pub fn distance(&self, place: DVec2) -> f64 {
        let nearest =
            self.points.windows(2).map(|pair| Self::offset_from(pair, place).length_squared());
        nearest.fold(f64::INFINITY, f64::min).sqrt() - self.width / 2.0
    }

    /// What a path of this width through some points may cover.
    pub fn ground(points: &[DVec2], width: f64) -> Area {
        points.iter().map(|&point| Area::around(point, width / 2.0)).collect()
    }

    /// From the nearest point between two of a path's points to a place.
    pub fn offset_from(pair: &[DVec2], place: DVec2) -> DVec2 {
        let along = pair[1] - pair[0];
        let offset = place - pair[0];
        let share = offset.dot(along) / along.length_squared().max(1e-9);
        offset - along * share.clamp(0.0, 1.0)
    }
}

/// To a tenth of a metre, and inside the park.
fn rounded(place: DVec2) -> DVec2 {
    let inside = place.clamp(DVec2::splat(-Terrain::HALF_SIDE), DVec2::splat(Terrain::HALF_SIDE));
    // Adding zero turns a rounded "-0" into "0".
    (inside * 10.0).round() / 10.0 + 0.0
}
