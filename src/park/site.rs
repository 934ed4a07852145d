//! A coaster's place in the park: the ground that it takes, and what stands round it.

use super::Land;
use super::track_points::Neighbours;
use crate::math::Area;
use crate::track::{Layout, Piece};
use crate::train::TrainConfig;

/// A station, the widest thing on any track, reaches this many metres beyond its posts.
const ROOF_OVERHANG: f64 = 0.7;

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
    let from_rails = profile.station.half_width + ROOF_OVERHANG;
    piece.span.table().area.widened(from_rails + profile.heartline.abs() + profile.envelope)
}

/// What stands round one coaster.
pub struct Site<'a> {
    others: Others<'a>,
    pub land: &'a Land,
}

#[derive(Clone)]
enum Others<'a> {
    /// They are indexed where they are needed, which suits an edit.
    Listed(Vec<&'a CoasterGeometry>),
    Indexed(Neighbours),
}

impl<'a> Site<'a> {
    /// For the coaster at `index` among all of a park's.
    pub fn around(
        all: impl IntoIterator<Item = &'a CoasterGeometry>,
        index: usize,
        land: &'a Land,
    ) -> Self {
        let others = all.into_iter().enumerate().filter(|(other, _)| *other != index);
        Self::among(others.map(|(_, geometry)| geometry).collect(), land)
    }

    pub fn among(others: Vec<&'a CoasterGeometry>, land: &'a Land) -> Self {
        Self { others: Others::Listed(others), land }
    }

    /// For each of a park's coasters in turn. They share one index, which suits working out all
    /// of them.
    pub fn of_each(all: &[CoasterGeometry], land: &'a Land) -> Vec<Self> {
        let everyone = Neighbours::of(numbered_pieces(all));
        let site = |index| Self { others: Others::Indexed(everyone.round(index)), land };
        (0..all.len()).map(site).collect()
    }

    /// Among the same coasters, on other land.
    pub fn on(&self, land: &'a Land) -> Self {
        Self { others: self.others.clone(), land }
    }

    /// At least those parts of the other coasters that are in an area.
    pub(super) fn neighbours_in(&self, area: Area) -> Neighbours {
        match &self.others {
            Others::Indexed(neighbours) => neighbours.clone(),
            Others::Listed(others) => {
                let near = others.iter().copied().filter(|other| other.area.meets(area));
                Neighbours::of(
                    numbered_pieces(near).filter(|(_, piece)| ground_of(piece).meets(area)),
                )
            }
        }
    }

    /// Level, empty ground.
    #[cfg(test)]
    pub fn bare(others: &[&'a CoasterGeometry]) -> Self {
        static BARE: std::sync::LazyLock<Land> = std::sync::LazyLock::new(Land::default);
        Self::among(others.to_vec(), &BARE)
    }
}

/// Each piece, with the number of its coaster.
fn numbered_pieces<'a>(
    coasters: impl IntoIterator<Item = &'a CoasterGeometry>,
) -> impl Iterator<Item = (usize, &'a Piece)> {
    let numbered = coasters.into_iter().enumerate();
    numbered
        .flat_map(|(number, each)| each.layout.pieces().iter().map(move |piece| (number, piece)))
}
