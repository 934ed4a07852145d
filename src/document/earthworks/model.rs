//! Tunnels and cuttings as something to draw.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3Swizzles};

use super::Ring;
use crate::assets::{Assets, Mesh, stock};
use crate::catalog::Theme;
use crate::math::Pose;
use crate::park::{Terrain, paints};
use crate::scene::{Cluster, Instance};

/// As modelled, in metres.
const RING_LENGTH: f64 = 1.6;
const WALL_DEPTH: f64 = 7.0;
/// A cutting's wall stands this far above the ground behind it, and at least that far above its floor.
const PARAPET: f64 = 0.35;
const LOWEST_WALL: f64 = 0.15;
const STRUT_RADIUS: f32 = 0.13;
const RINGS_A_CLUSTER: usize = 16;
/// They are seen from as far off as things of this radius, since a hole would show without them.
const DETAIL_RADIUS: f32 = 12.0;
/// Past these metres from daylight, a ring under the ground shows only from inside, as if of that radius.
const DEEP_INSIDE: f64 = 8.0;
const INSIDE_DETAIL_RADIUS: f32 = 2.5;
/// A ring is under the ground if it would be so when it was raised by these metres.
const LEAST_COVER: f64 = 1.0;

pub(super) struct Works<'a> {
    pub theme: &'a Theme,
    pub terrain: &'a Terrain,
    pub assets: &'a Assets,
    /// Such track needs ribs over a cutting too.
    pub hangs: bool,
}

impl Works<'_> {
    /// For rings that are joined.
    pub fn clusters(&self, run: &[Ring]) -> Vec<Arc<Cluster>> {
        let mut portals = Vec::new();
        for tunnel in
            run.chunk_by(|a, b| a.is_tunnel == b.is_tunnel).filter(|rings| rings[0].is_tunnel)
        {
            let bore = tunnel[0].bore;
            for mouth in [tunnel[0].ends[0], tunnel[tunnel.len() - 1].ends[1].reversed()] {
                let portal = self.assets.named(&self.theme.portal);
                portals.push(self.part(portal, scaled(&mouth, DVec3::splat(bore.scale))));
            }
        }
        let rings = run.chunks(RINGS_A_CLUSTER).map(|rings| {
            let mut parts = Vec::new();
            for ring in rings {
                self.add_ring(ring, &mut parts);
            }
            parts
        });
        rings.chain([portals]).map(|parts| Cluster::new(parts, Vec::new())).collect()
    }

    fn add_ring(&self, ring: &Ring, parts: &mut Vec<Instance>) {
        let scale = ring.bore.scale;
        let stretched =
            scaled(&ring.middle(), DVec3::new(scale, scale, ring.length() / RING_LENGTH));
        let is_hidden = ring.from_daylight > DEEP_INSIDE
            && ring.bore.is_buried(ring.middle().position + DVec3::Y * LEAST_COVER, self.terrain);
        let size = if is_hidden { INSIDE_DETAIL_RADIUS } else { DETAIL_RADIUS };
        parts.push(Instance {
            size,
            casts_shadow: false,
            ..self.part(&stock::TUNNEL_FLOOR, stretched)
        });
        if ring.is_tunnel {
            parts.push(Instance {
                size,
                ..self.part(self.assets.named(&self.theme.lining), stretched)
            });
        } else {
            parts.extend([-1.0, 1.0].map(|side| self.wall(ring, side)));
        }
        if !ring.has_rib {
            return;
        }
        if ring.is_tunnel || self.hangs {
            let rib = self.assets.named(&self.theme.rib);
            let rib = self.part(rib, scaled(&ring.middle(), DVec3::splat(scale)));
            parts.push(Instance { size: rib.bounds.radius, casts_shadow: !ring.is_tunnel, ..rib });
        }
        parts.push(self.strut(ring));
    }

    /// From the track to the floor, or to the roof if it hangs.
    fn strut(&self, ring: &Ring) -> Instance {
        let middle = ring.middle();
        let outward = (ring.spine - middle.position).normalize_or(-middle.up);
        let is_roofed = ring.is_tunnel || self.hangs;
        let way = if is_roofed { outward } else { (outward - 2.0 * middle.up).normalize() };
        let foot = ring.spine
            + way * (ring.bore.half_width() - ring.spine.distance(middle.position) + 0.6);
        Instance::rod(ring.spine.as_vec3(), foot.as_vec3(), STRUT_RADIUS, paints::CHARCOAL)
    }

    /// It is sheared, so that its coping follows the ground and meets the next.
    fn wall(&self, ring: &Ring, side: f64) -> Instance {
        let bore = ring.bore;
        let floor = |end: &Pose| end.position.y - bore.floor_depth() / end.up.y;
        let [from, to] = ring.ends.each_ref().map(|end| {
            let face = end.position + end.right() * side * bore.half_width();
            let back = face + end.right() * side * bore.wall_thickness();
            let ground = self.terrain.height(face.xz()).max(self.terrain.height(back.xz()));
            face.with_y((ground + PARAPET).max(floor(end) + LOWEST_WALL))
        });
        let depth = from.y.max(to.y) - floor(&ring.ends[0]).min(floor(&ring.ends[1]));
        let transform = DAffine3::from_cols(
            ring.middle().right() * side * bore.scale,
            DVec3::Y * (depth / WALL_DEPTH).max(1.0),
            (from - to) * side / RING_LENGTH,
            from.midpoint(to),
        );
        self.part(self.assets.named(&self.theme.cutting_wall), transform)
    }

    fn part(&self, mesh: &Mesh, world_from_mesh: DAffine3) -> Instance {
        let paints = self.theme.paints.into();
        let instance = Instance::new(mesh, world_from_mesh.as_affine3a(), paints::CREAM);
        Instance { paints, size: DETAIL_RADIUS, ..instance }
    }
}

fn scaled(pose: &Pose, scale: DVec3) -> DAffine3 {
    pose.affine() * DAffine3::from_scale(scale)
}
