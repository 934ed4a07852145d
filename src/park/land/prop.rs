//! A thing that stands on the ground, or above it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec2, DVec3};

use super::{Terrain, WATER_LEVEL};
use crate::catalog::{Handle, SceneryCollider, SceneryType};
use crate::id::id_type;
use crate::math::Colour;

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
    pub details: PropDetails,
}

/// What most props leave as it comes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PropDetails {
    /// Metres above the ground.
    pub lift: f64,
    /// In degrees: toward its front, and toward its right as it is seen from there.
    pub tilt: f64,
    pub roll: f64,
    /// In place of its kind's own.
    pub paints: [Option<Colour>; 2],
    /// For a sign.
    pub text: Option<Arc<str>>,
}

/// Props of one kind that stand alike are equal, whatever their ids.
impl PartialEq for Prop {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
            && self.turn == other.turn
            && self.scale == other.scale
            && self.kind == other.kind
            && self.details == other.details
    }
}

impl Prop {
    pub const LIFTS: RangeInclusive<f64> = -150.0..=150.0;
    pub const MOST_LETTERS: usize = 60;

    pub fn new(kind: Handle<SceneryType>, place: DVec2, turn: f64, scale: f64) -> Self {
        let scales = Self::scales(&kind);
        let scale = (scale.clamp(*scales.start(), *scales.end()) * 100.0).round() / 100.0;
        let turn = turn.round().rem_euclid(360.0);
        // Pieces that meet must leave no gap.
        let steps_a_metre =
            if kind.snap.is_some() || kind.spacing.is_some() { 100.0 } else { 10.0 };
        let place = Terrain::rounded_place(place, steps_a_metre);
        Self { id: PropId::fresh(), kind, place, turn, scale, details: PropDetails::default() }
    }

    /// A player's own model may have been made at any size.
    pub fn scales(kind: &SceneryType) -> RangeInclusive<f64> {
        if kind.is_own_model() { 0.05..=20.0 } else { 0.3..=3.0 }
    }

    /// The same prop, standing otherwise.
    pub fn placed(&self, place: DVec2, turn: f64, scale: f64) -> Self {
        let details = self.details.clone();
        Self { id: self.id, details, ..Self::new(self.kind.clone(), place, turn, scale) }
    }

    /// Another like it.
    pub fn copy(&self) -> Self {
        Self { id: PropId::fresh(), ..self.clone() }
    }

    pub fn lifted_to(mut self, lift: f64) -> Self {
        let lift = lift.clamp(*Self::LIFTS.start(), *Self::LIFTS.end());
        self.details.lift = (lift * 100.0).round() / 100.0 + 0.0;
        self
    }

    /// With its base at a height, whatever the ground's.
    pub fn based_at(self, height: f64, terrain: &Terrain) -> Self {
        let lift = height - self.ground(terrain);
        self.lifted_to(lift)
    }

    pub fn radius(&self) -> f64 {
        self.kind.radius * self.scale
    }

    pub fn height(&self) -> f64 {
        self.kind.height * self.scale
    }

    /// No part of it is farther from its place, seen from above.
    pub fn reach(&self) -> f64 {
        let is_upright = self.details.tilt == 0.0 && self.details.roll == 0.0;
        if is_upright { self.radius() } else { self.radius().hypot(self.height()) }
    }

    /// By its turn alone.
    pub fn heading(&self) -> DQuat {
        DQuat::from_rotation_y(self.turn.to_radians())
    }

    pub fn rotation(&self) -> DQuat {
        let tilt = DQuat::from_rotation_x(self.details.tilt.to_radians());
        self.heading() * tilt * DQuat::from_rotation_z(-self.details.roll.to_radians())
    }

    fn ground(&self, terrain: &Terrain) -> f64 {
        let ground = terrain.height(self.place);
        if self.kind.floats { ground.max(WATER_LEVEL) } else { ground }
    }

    pub fn base(&self, terrain: &Terrain) -> DVec3 {
        DVec3::new(self.place.x, self.ground(terrain) + self.details.lift, self.place.y)
    }

    pub fn world_from_model(&self, base: DVec3) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), self.rotation(), base)
    }

    /// From a point to the nearest of its kind's blocks, which is infinite if there are none.
    pub fn distance_from_blocks(&self, point: DVec3, terrain: &Terrain) -> f64 {
        let in_model = self.rotation().inverse() * (point - self.base(terrain)) / self.scale;
        let distance = |collider: &SceneryCollider| match *collider {
            SceneryCollider::Block { centre, half } => {
                let outside = (in_model - centre.as_dvec3()).abs() - half.as_dvec3();
                outside.max(DVec3::ZERO).length()
            }
            _ => f64::INFINITY,
        };
        self.kind.colliders.iter().map(distance).fold(f64::INFINITY, f64::min) * self.scale
    }
}
