//! A coaster's place in the park: the ground that it takes, and what stands round it.

use super::Land;
use crate::math::Area;
use crate::track::{Layout, Piece};
use crate::train::TrainConfig;

/// A station, the widest thing on any track, reaches this many metres from the rails as modelled.
const STATION_REACH: f64 = 3.9;

/// A coaster's curves and trains, and the ground that it takes.
#[derive(Clone, Debug)]
pub struct CoasterGeometry {
    pub layout: Layout,
    pub config: TrainConfig,
    pub area: Area,
}

impl CoasterGeometry {
    /// Works out the ground that a layout takes.
    pub fn new(layout: Layout, config: TrainConfig) -> Self {
        let area = layout.pieces().iter().map(ground_of).collect();
        Self { layout, config, area }
    }

    /// With the usual train.
    #[cfg(test)]
    pub fn of(layout: Layout) -> Self {
        Self::new(layout, TrainConfig::default())
    }
}

/// Whatever belongs to a piece, and the room that is kept round it, lies over this.
pub fn ground_of(piece: &Piece) -> Area {
    let profile = piece.profile;
    let from_rails = STATION_REACH * profile.width_scale().max(1.0);
    piece.span.table().area.widened(from_rails + profile.heartline.abs() + profile.envelope)
}

/// What stands round one coaster.
pub struct Site<'a> {
    pub others: Vec<&'a CoasterGeometry>,
    pub land: &'a Land,
}

impl<'a> Site<'a> {
    /// For the coaster at `index` among all of a park's.
    pub fn around(
        all: impl IntoIterator<Item = &'a CoasterGeometry>,
        index: usize,
        land: &'a Land,
    ) -> Self {
        let others = all.into_iter().enumerate().filter(|(other, _)| *other != index);
        Self { others: others.map(|(_, geometry)| geometry).collect(), land }
    }

    /// Level, empty ground.
    #[cfg(test)]
    pub fn bare(others: &[&'a CoasterGeometry]) -> Self {
        static BARE: std::sync::LazyLock<Land> = std::sync::LazyLock::new(Land::default);
        Self { others: others.to_vec(), land: &BARE }
    }
}
