//! A path, as the player drew it on the plan.

use std::sync::Arc;

use enum_map::Enum;
use glam::DVec2;

use super::Terrain;
use crate::math::Area;

/// In the order of the paving in `ground.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Enum)]
pub enum Paving {
    #[default]
    Setts,
    Bricks,
    Slabs,
    Gravel,
    Boards,
    /// One that ends at a station's entrance is its queue.
    Queue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub width: f64,
    pub paving: Paving,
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
        let points = (0..=last).map(|index| Terrain::rounded_place(point(index), 10.0));
        Self { width, paving: Paving::default(), points: points.collect() }
    }

    /// The point of its middle that is nearest to a place.
    pub fn nearest(&self, place: DVec2) -> DVec2 {
        let offsets = self.points.windows(2).map(|pair| Self::offset_from(pair, place));
        let least = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        place - least.unwrap_or_default()
    }

    /// How far a place is outside its edge; negative on it.
    pub fn distance(&self, place: DVec2) -> f64 {
        self.nearest(place).distance(place) - self.width / 2.0
    }

    pub fn area(&self) -> Area {
        Self::ground(&self.points, self.width)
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
