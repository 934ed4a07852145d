//! The room that track takes in the ground, and where it may be given that room.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Terrain;
use super::land::WATER_LEVEL;
use crate::track::{ClearancePoint, Piece, Profile};

/// The lowest that the rails' centre goes over open ground, which keeps the spine off the grass.
pub const MIN_RAIL_HEIGHT: f64 = 0.7;
/// Likewise for the riders' envelope.
pub const MIN_ENVELOPE_HEIGHT: f64 = 0.1;
/// No heartline goes lower.
const DEEPEST: f64 = -40.0;
/// Track that lacks less height than this is left uncut.
const TOLERANCE: f64 = 0.1;
/// Ground that is less than this above the water would let it into a cutting.
const FREEBOARD: f64 = 0.15;

/// The section of a tunnel or a cutting: a flat floor and upright walls, under a half circle about
/// the heartline. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bore {
    /// How many times larger it is than it is modelled.
    pub scale: f64,
}

impl Bore {
    /// As in `tools/models/tunnels.rs`.
    const HALF_WIDTH: f64 = 2.6;
    const FLOOR_DEPTH: f64 = 1.8;
    const WALL: f64 = 0.7;

    pub fn of(profile: Profile) -> Self {
        const RIB_DEPTH: f64 = 0.3;
        let for_track = profile.heartline.abs() + MIN_RAIL_HEIGHT;
        let floor_depth = for_track.max(profile.envelope + MIN_ENVELOPE_HEIGHT);
        let half_width = profile.track_depth().abs() + profile.track_radius() + RIB_DEPTH;
        Self { scale: (floor_depth / Self::FLOOR_DEPTH).max(half_width / Self::HALF_WIDTH) }
    }

    pub fn half_width(self) -> f64 {
        Self::HALF_WIDTH * self.scale
    }

    /// Below the heartline.
    pub fn floor_depth(self) -> f64 {
        Self::FLOOR_DEPTH * self.scale
    }

    pub fn wall_thickness(self) -> f64 {
        Self::WALL * self.scale
    }

    /// Whether the ground closes over its roof, at a point of the heartline.
    pub fn is_buried(self, heart: DVec3, terrain: &Terrain) -> bool {
        let reach = self.half_width() + self.wall_thickness();
        let is_covered =
            |offset: DVec2, rise: f64| terrain.height(heart.xz() + offset) > heart.y + rise;
        let shoulder = reach * std::f64::consts::FRAC_1_SQRT_2;
        is_covered(DVec2::ZERO, reach)
            && DVec2::AXES.into_iter().all(|axis| {
                is_covered(axis * shoulder, shoulder) && is_covered(axis * -shoulder, shoulder)
            })
    }
}

/// How much lower a point could go before its track or its riders were too near the ground or the water.
pub fn spare_height(point: &ClearancePoint, profile: Profile, terrain: &Terrain) -> f64 {
    let for_track = terrain.headroom(point.rails(profile)) - MIN_RAIL_HEIGHT;
    let for_riders = terrain.headroom(point.heart) - profile.envelope - MIN_ENVELOPE_HEIGHT;
    for_track.min(for_riders)
}

/// Whether the ground could be cut away at a point of a piece: not for a station, in the water,
/// outside the park, or very deep.
pub fn can_be_bored(point: &ClearancePoint, piece: &Piece, terrain: &Terrain) -> bool {
    let heart = point.heart;
    let is_dry = terrain.height(heart.xz()) > WATER_LEVEL + FREEBOARD;
    !piece.section.is_station()
        && Terrain::contains(heart.xz())
        && heart.y > DEEPEST
        && (is_dry || Bore::of(piece.profile).is_buried(heart, terrain))
}

/// Whether the ground is cut away there.
pub fn is_bored(point: &ClearancePoint, piece: &Piece, terrain: &Terrain) -> bool {
    spare_height(point, piece.profile, terrain) < -TOLERANCE && can_be_bored(point, piece, terrain)
}
