//! Things that stand on the ground, and paths that lie on it.

use glam::{DQuat, DVec2};
use serde::{Deserialize, Serialize};

use super::Terrain;
use crate::track::Area;

/// Declares each kind beside its radius and height in metres.
macro_rules! kinds {
    ($($kind:ident: $radius:literal, $height:literal;)*) => {
        /// These names are in park files.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Kind { $($kind),* }
        const KINDS: [(Kind, &str, f64, f64); 20] = [$((Kind::$kind, stringify!($kind), $radius, $height)),*];
    };
}

kinds! {
    Oak: 3.2, 8.0;
    Maple: 3.0, 7.5;
    Cherry: 2.8, 5.5;
    Fir: 2.4, 9.5;
    Poplar: 1.5, 11.0;
    Bush: 1.1, 1.4;
    Rock: 1.3, 1.2;
    Boulders: 3.0, 3.4;
    Flowers: 1.0, 0.5;
    Planter: 1.5, 0.9;
    Lamp: 0.4, 4.2;
    Bench: 0.9, 0.9;
    Fence: 1.5, 1.1;
    Bin: 0.3, 1.0;
    Table: 1.5, 2.6;
    Snacks: 2.6, 4.6;
    Ices: 2.0, 5.2;
    Fountain: 4.2, 3.6;
    Steps: 2.4, 2.8;
    Gate: 8.0, 11.0;
}

impl Kind {
    pub fn all() -> [Self; KINDS.len()] {
        KINDS.map(|(kind, ..)| kind)
    }

    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub fn is_tree(self) -> bool {
        self as usize <= Self::Poplar as usize
    }

    /// Whether no two of them are quite alike.
    pub fn is_natural(self) -> bool {
        self as usize <= Self::Flowers as usize
    }
}

/// A piece of scenery. Its numbers are rounded, which keeps a park's file short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: Kind,
    pub place: DVec2,
    /// In degrees, to the left. At zero its front faces +Z.
    pub turn: f64,
    pub scale: f64,
}

impl Prop {
    pub const SCALES: [f64; 2] = [0.3, 3.0];

    pub fn new(kind: Kind, place: DVec2, turn: f64, scale: f64) -> Self {
        let scale = (scale.clamp(Self::SCALES[0], Self::SCALES[1]) * 100.0).round() / 100.0;
        Self { kind, place: rounded(place), turn: turn.round().rem_euclid(360.0), scale }
    }

    pub fn radius(&self) -> f64 {
        KINDS[self.kind as usize].2 * self.scale
    }

    pub fn height(&self) -> f64 {
        KINDS[self.kind as usize].3 * self.scale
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
    pub const WIDTHS: [f64; 2] = [1.0, 30.0];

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
        let (along, offset) = (pair[1] - pair[0], place - pair[0]);
        offset - along * (offset.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0)
    }
}

/// To a tenth of a metre, and inside the park.
fn rounded(place: DVec2) -> DVec2 {
    (place.clamp(DVec2::splat(-Terrain::HALF_SIDE), DVec2::splat(Terrain::HALF_SIDE)) * 10.0)
        .round()
        / 10.0
        + 0.0
}
