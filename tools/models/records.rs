//! The measurements that the models of a type of coaster are made to, from its record in `assets/`.

use glam::Vec3;
use serde::Deserialize;

use crate::track_rig::HALF_GAUGE;

/// The game's `CoasterType` says what each field is.
#[derive(Deserialize)]
pub struct TypeRecord {
    pub heartline: f32,
    gauge: f32,
    pub row_spacing: f32,
    pub seats: Vec<f32>,
    #[serde(default)]
    pub back_to_back: f32,
    pub station: StationSize,
    pub station_model: &'static str,
    pub catwalk_model: &'static str,
    pub lift_stairs_model: &'static str,
    pub car: CarRecord,
}

#[derive(Clone, Copy, Deserialize)]
pub struct StationSize {
    pub floor: f32,
    pub edge: f32,
    pub half_width: f32,
    pub eaves: f32,
}

#[derive(Deserialize)]
pub struct CarRecord {
    #[serde(default)]
    pub chassis: Option<&'static str>,
    pub body: &'static str,
    #[serde(default)]
    pub nose: Option<&'static str>,
    pub restraint: &'static str,
    pub restraint_hinge: Vec3,
}

impl TypeRecord {
    pub fn parse(text: &'static str) -> Self {
        ron::from_str(text).expect("the game reads the same record")
    }

    pub fn hangs(&self) -> bool {
        self.heartline < 0.0
    }

    /// How much the game widens whatever is on its track's bones.
    pub fn width_scale(&self) -> f32 {
        self.gauge / (2.0 * HALF_GAUGE)
    }

    pub fn outermost_seat(&self) -> f32 {
        self.seats.iter().copied().fold(0.0, f32::max)
    }

    /// Each rider's chest, of those who face forward.
    pub fn chests(&self) -> impl Iterator<Item = Vec3> {
        self.seats.iter().map(|&x| Vec3::new(x, self.heartline, -self.back_to_back))
    }
}
