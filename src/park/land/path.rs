//! A path that lies on the ground.

use std::sync::Arc;

use glam::DVec2;

use super::Terrain;
use crate::math::Area;

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub width: f64,
    /// At least two. They are shared, so that undo keeps only the paths that changed.
    pub points: Arc<[DVec2]>,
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
        Self { width, points: (0..=last).map(point).map(Terrain::rounded_place).collect() }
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
