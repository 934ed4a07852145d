//! What the ground has been painted with.

use std::sync::{Arc, LazyLock};

use enum_map::Enum;
use glam::{DVec2, IVec2};

use super::Terrain;
use crate::math::Area;

/// A park file has each as its number here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Enum)]
pub enum Cover {
    /// As the land comes: with sand by the water, and rock on cliffs.
    #[default]
    Grass,
    Rock,
    Sand,
    Dirt,
    Snow,
}

/// A cover for each of the terrain's points, in the same order.
#[derive(Clone)]
pub struct GroundCover(Arc<[Cover]>);

impl PartialEq for GroundCover {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl std::fmt::Debug for GroundCover {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("GroundCover")
    }
}

impl Default for GroundCover {
    fn default() -> Self {
        static GRASS: LazyLock<GroundCover> =
            LazyLock::new(|| GroundCover(vec![Cover::Grass; Terrain::POINTS.pow(2)].into()));
        GRASS.clone()
    }
}

impl GroundCover {
    /// `None` unless there is one for every point.
    pub fn from_points(covers: Vec<Cover>) -> Option<Self> {
        (covers.len() == Terrain::POINTS.pow(2)).then(|| Self(covers.into()))
    }

    pub fn points(&self) -> &[Cover] {
        &self.0
    }

    /// That of the nearest point. The country round the park is grass.
    pub fn at(&self, place: DVec2) -> Cover {
        if !Terrain::contains(place) {
            return Cover::Grass;
        }
        let IVec2 { x, y } = ((place + Terrain::HALF_SIDE) / Terrain::CELL).round().as_ivec2();
        self.0[y as usize * Terrain::POINTS + x as usize]
    }

    /// With a cover at each point whose place `is_painted` holds for.
    pub fn painted(&self, cover: Cover, is_painted: impl Fn(DVec2) -> bool) -> Self {
        let point = |(index, &old)| if is_painted(Terrain::place(index)) { cover } else { old };
        Self(self.0.iter().enumerate().map(point).collect())
    }

    pub fn changes(&self, other: &Self) -> Area {
        if self == other {
            return Area::NOWHERE;
        }
        let differing = (0..self.0.len()).filter(|&index| self.0[index] != other.0[index]);
        differing.map(|index| Area::around(Terrain::place(index), Terrain::CELL)).collect()
    }
}
