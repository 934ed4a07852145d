//! What stands round the coasters: trees, and the table that carries the park as a model.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{Colour, Instance, Mesh, Scene, Sphere};

const MIN_HALF_SIDE: f32 = 60.0;
/// The lawn leaves at least this much room round the track, and grows by as much at a time.
const MARGIN: f32 = 15.0;
/// At most one tree stands in each cell of this size.
const TREE_CELL: f32 = 11.0;
const WOOD_RADIUS: i32 = 26;
const TREE_CLEARANCE: f32 = 9.0;
const LEAVES: [u32; 5] = [0x4f9a3c, 0x66ad42, 0x3f8a45, 0x86b848, 0xd9a13b];
const NEEDLES: [u32; 2] = [0x2c6e49, 0x377d4c];
const TIMBER: Colour = Colour::hex(0xb9834f);
const FLOOR: Colour = Colour::hex(0xaeb6b8);

/// A rectangle of ground, by its corners' X and Z.
#[derive(Clone, Copy, Debug)]
pub struct Lawn {
    pub min: Vec2,
    pub max: Vec2,
}

pub struct Surroundings {
    lawn: Lawn,
    track: Sphere,
    trees: Vec<Instance>,
}

impl Surroundings {
    /// Makes room for track that passes through `outline`.
    pub fn around(outline: impl Iterator<Item = Vec3> + Clone) -> Self {
        let min = outline.clone().reduce(Vec3::min).unwrap_or_default();
        let max = outline.clone().reduce(Vec3::max).unwrap_or_default();
        let lawn = Lawn {
            min: (((min.xz() / MARGIN).floor() - 1.0) * MARGIN).min(Vec2::splat(-MIN_HALF_SIDE)),
            max: (((max.xz() / MARGIN).ceil() + 1.0) * MARGIN).max(Vec2::splat(MIN_HALF_SIDE)),
        };
        let cells = (-WOOD_RADIUS..WOOD_RADIUS)
            .flat_map(|x| (-WOOD_RADIUS..WOOD_RADIUS).map(move |z| (x, z)));
        let clear = |tree: &Instance| {
            outline
                .clone()
                .all(|point| point.xz().distance(tree.bounds.centre.xz()) > TREE_CLEARANCE)
        };
        let trees = cells.filter_map(tree).filter(clear).collect();
        Self { lawn, track: Sphere::around([min, max].into_iter()), trees }
    }

    /// A sphere that holds all the track.
    pub fn track_bounds(&self) -> Sphere {
        self.track
    }

    /// A sphere that holds the lawn.
    pub fn bounds(&self) -> Sphere {
        let Lawn { min, max } = self.lawn;
        Sphere { centre: on_ground(min.midpoint(max)), radius: min.distance(max) * 0.6 }
    }

    /// The park at life size, with ground as far as the horizon.
    pub fn add_outdoors(&self, scene: &mut Scene) {
        scene.lawn = None;
        scene.solids.extend(&self.trees);
    }

    /// The park as a model on a table, which stands on the stage's floor.
    pub fn add_on_table(&self, scene: &mut Scene) {
        let Lawn { min, max } = self.lawn;
        scene.lawn = Some(self.lawn);
        scene.solids.extend(self.trees.iter().filter(|tree| {
            let at = tree.bounds.centre.xz();
            at.clamp(min + 3.0, max - 3.0) == at
        }));

        let metre = scene.world_from_stage.x_axis.length();
        let (centre, half) = (on_ground(min.midpoint(max)), on_ground(max - min) / 2.0);
        let (rim, depth) = (0.02 * metre, 0.035 * metre);
        let mut add = |mesh, position, scale, paint| {
            scene.solids.push(Instance {
                casts_shadow: false,
                ..Instance::upright(mesh, position, scale, paint)
            });
        };
        let floor = Vec3::from(scene.world_from_stage.translation);
        let drop = (-floor.y).max(0.0) / 2.0;
        for sign in [-1.0, 1.0] {
            let sunk = centre - Vec3::Y * depth * 0.75;
            add(
                Mesh::Slab,
                sunk + Vec3::X * sign * (half.x + rim),
                vec3(rim, depth, half.z),
                TIMBER,
            );
            add(
                Mesh::Slab,
                sunk + Vec3::Z * sign * (half.z + rim),
                vec3(half.x + 2.0 * rim, depth, rim),
                TIMBER,
            );
            for corner in [vec3(sign, 0.0, -1.0), vec3(sign, 0.0, 1.0)] {
                add(
                    Mesh::Slab,
                    centre + corner * (half - 2.0 * rim) - Vec3::Y * (drop + rim),
                    vec3(1.5 * rim, drop, 1.5 * rim),
                    TIMBER,
                );
            }
        }
        if drop > 0.0 {
            add(Mesh::Disc, floor, Vec3::splat(60.0 * metre), FLOOR);
        }
    }
}

fn on_ground(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

/// The tree in a cell, if it has one. They gather in copses, and thin out toward the middle,
/// where the player builds.
fn tree((x, z): (i32, i32)) -> Option<Instance> {
    let mut state = (x as u32).wrapping_mul(0x9e37_79b9) ^ (z as u32).wrapping_mul(0x85eb_ca6b);
    let mut random = || {
        state = (state ^ (state >> 15)).wrapping_mul(0x2c1b_3c6d).wrapping_add(0x297a_2d39);
        (state >> 8) as f32 / (1 << 24) as f32
    };
    let at = (vec2(x as f32, z as f32) + vec2(random(), random()) * 0.7) * TREE_CELL;
    let copse = (at.x * 0.043 + 1.0).sin() * (at.y * 0.051 + 0.4).sin()
        + (at.x * 0.02 - at.y * 0.03).sin() * 0.4;
    let outward = ((at.length() - 45.0) / 40.0).clamp(0.0, 1.0);
    let density = (0.06 + copse.max(0.0) * 0.75) * outward;
    if random() >= density || at.length() > WOOD_RADIUS as f32 * TREE_CELL {
        return None;
    }
    let (mesh, paints) =
        if random() < 0.4 { (Mesh::Fir, &NEEDLES[..]) } else { (Mesh::Broadleaf, &LEAVES[..]) };
    let paint = Colour::hex(paints[(random().powf(1.4) * paints.len() as f32) as usize]);
    let (scale, turn) =
        (Vec3::splat(0.85 + random() * 0.65), Quat::from_rotation_y(random() * 6.3));
    Some(Instance::new(
        mesh,
        Affine3A::from_scale_rotation_translation(scale, turn, on_ground(at)),
        paint,
    ))
}
