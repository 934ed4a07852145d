//! A model that the player has brought into a park.

use std::sync::Arc;

use glam::DVec3;

use crate::catalog::{Handle, SceneryType};

#[derive(Clone)]
pub struct OwnModel {
    /// What its props are of. It has its name, and an id that is made from its contents.
    pub kind: Handle<SceneryType>,
    /// Of the box that it fills at a scale of 1, in metres.
    pub size: DVec3,
    /// A `.glb` file in base64, as the park file has it. It is kept so even if it is damaged, and
    /// then loses nothing more by being saved.
    pub data: Arc<str>,
}

impl OwnModel {
    /// In metres.
    pub const SIDES: std::ops::RangeInclusive<f64> = 0.01..=100.0;
    pub fn new(key: &str, name: String, size: DVec3, data: Arc<str>) -> Self {
        Self { kind: SceneryType::of_own_model(key, name, size).into(), size, data }
    }
}

/// It is nearly always compared with a copy of itself, and then its megabytes are not read.
impl PartialEq for OwnModel {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && (Arc::ptr_eq(&self.data, &other.data) || self.data == other.data)
    }
}

impl std::fmt::Debug for OwnModel {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.kind.fmt(formatter)
    }
}
