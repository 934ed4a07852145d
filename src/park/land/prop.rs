//! A thing that stands on the ground.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec2};

use super::Terrain;
use crate::catalog::{Handle, SceneryType};
use crate::id::id_type;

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
        Self { id: PropId::fresh(), kind, place: Terrain::rounded_place(place), turn, scale }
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
