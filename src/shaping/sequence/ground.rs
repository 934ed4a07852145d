//! The ground that elements are drawn for. They rise over a swell, and tunnel through a hill.

use glam::{DVec3, Vec3Swizzles};

use crate::math::PointIndex;
use crate::park::Terrain;
use crate::park::bore::is_bored;
use crate::shaping::limits::lowest_heartline;
use crate::track::Layout;

/// Track that is laid again within these metres of an old tunnel keeps to its depth.
const TUNNEL_REACH: f64 = 15.0;
/// Ground that is more metres than this above a heartline is a hill.
const HILL: f64 = 3.0;

pub struct Ground<'a> {
    terrain: &'a Terrain,
    /// At height zero, each with the height of the ground that would just clear the track there.
    tunnels: PointIndex<f64>,
    /// That round the station.
    usual_height: f64,
}

impl<'a> Ground<'a> {
    /// `layout` is the coaster before the edit.
    pub fn of(layout: &Layout, terrain: &'a Terrain) -> Self {
        let least_height = lowest_heartline(layout.profile(), 0.0);
        let mut tunnels = Vec::new();
        for piece in layout.pieces() {
            let points = piece.span.table().clearance_points.iter();
            let bored = points.filter(|point| is_bored(point, piece, terrain));
            tunnels
                .extend(bored.map(|point| (point.heart.with_y(0.0), point.heart.y - least_height)));
        }
        let usual_height = terrain.height(layout.track().anchor().position.xz());
        Self { terrain, tunnels: PointIndex::from_iter(tunnels), usual_height }
    }

    /// Its height under a point of a heartline, or the water's.
    pub fn under(&self, heart: DVec3) -> f64 {
        let headroom = self.terrain.headroom(heart);
        let surface = heart.y - headroom;
        let ground = if headroom < -HILL { surface.min(self.usual_height) } else { surface };
        self.tunnels.near(heart.with_y(0.0), TUNNEL_REACH).fold(ground, f64::min)
    }
}
