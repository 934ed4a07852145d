//! What track runs through in the ground, for each theme. The origin is on the heartline, and the
//! measurements are those in `src/park/bore.rs`.

use glam::{Vec2, Vec3, vec2};

use crate::kit::Kit;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model};
use crate::shape::{Shape, Vertex, on_circle};
use crate::simplify::with_far_levels;

const HALF_WIDTH: f32 = 2.6;
const FLOOR: f32 = -1.8;
const WALL: f32 = 0.7;
/// Of one ring. It reaches a little into the next, so that a curve leaves no gap.
const HALF_LENGTH: f32 = 0.8;
const HALF_LAP: f32 = 1.15;
const VAULT_FACES: usize = 8;

struct Works {
    theme: &'static str,
    lining: Material,
    rib: fn(&mut Kit),
    portal: fn(&mut Kit),
    wall: fn(&mut Kit),
}

const WORKS: [Works; 4] = [
    Works {
        theme: "plain",
        lining: MASONRY,
        rib: stone_rib,
        portal: stone_portal,
        wall: stone_wall,
    },
    Works { theme: "mine", lining: CRAG, rib: timber_set, portal: adit, wall: shoring },
    Works { theme: "castle", lining: MASONRY, rib: torch_rib, portal: barbican, wall: stone_wall },
    Works { theme: "space", lining: PANELS, rib: light_rib, portal: airlock, wall: panel_wall },
];

pub fn model() -> Model {
    let mut meshes = vec![Mesh::new("tunnel_floor", Kit::of(floor).parts)];
    for Works { theme, lining: material, rib, portal, wall } in WORKS {
        meshes.extend(Mesh::levels(&format!("{theme}_lining"), |level| {
            Kit::of(|kit| lining(kit, material, level)).parts
        }));
        let mesh = |name: &str, build| Mesh::new(&format!("{theme}_{name}"), Kit::of(build).parts);
        meshes.push(mesh("cutting_wall", wall));
        // Unlike those, these need not meet their neighbours, and so may be simplified.
        let fittings = Model::rigid([mesh("rib", rib), mesh("portal", portal)]);
        meshes.extend(with_far_levels(fittings).meshes);
    }
    Model::rigid(meshes)
}

/// It slopes a little, so that where two lap, one is on top.
fn floor(kit: &mut Kit) {
    let reach = HALF_WIDTH + WALL / 2.0;
    let side =
        [[-HALF_LAP, FLOOR + 0.02], [HALF_LAP, FLOOR - 0.02], [HALF_LAP, -3.5], [-HALF_LAP, -3.5]];
    kit.facing(90.0, [0.0; 3], |kit| kit.slab(BALLAST, &side, [-reach, reach]));
}

/// A horseshoe, from the foot of one wall to the foot of the other.
fn section(half_width: f32) -> Vec<Vec2> {
    let foot = vec2(half_width, FLOOR - 1.0);
    let vault = (0..=VAULT_FACES).map(|step| on_circle(step, 2 * VAULT_FACES) * half_width);
    [foot].into_iter().chain(vault).chain([foot * vec2(-1.0, 1.0)]).collect()
}

/// Its inside and its outside. It tapers, for the same reason that the floor slopes.
fn lining(kit: &mut Kit, material: Material, level: Level) {
    for (half_width, outward) in [(HALF_WIDTH, -1.0), (HALF_WIDTH + WALL, 1.0)] {
        let outline = section(half_width);
        let skin = Shape::grid(outline.len() - 1, 1, |column, row| {
            let point = outline[column];
            let (taper, z) = [(0.99, -HALF_LAP), (1.01, HALF_LAP)][row];
            Vertex::new(
                (point * taper).extend(z),
                Vec3::new(point.x, point.y.max(0.0), 0.0) * outward,
            )
        });
        // Rounded, it has a third of the vertices.
        kit.add(material, if level == Level::Far { skin } else { skin.faceted() });
    }
}

/// An arch on two legs, between two half-widths.
fn horseshoe(kit: &mut Kit, material: Material, [inner, outer]: [f32; 2], [back, front]: [f32; 2]) {
    kit.arch(material, [inner, outer], [back, front]);
    kit.both_sides(|kit, side| {
        kit.block(material, [side * inner, FLOOR - 1.0, back], [side * outer, 0.0, front])
    });
}

fn stone_rib(kit: &mut Kit) {
    horseshoe(kit, CONCRETE, [2.4, 2.8], [-0.2, 0.2]);
    kit.both_sides(|kit, side| kit.block(BULB, [side * 2.28, 0.1, -0.3], [side * 2.42, 0.45, 0.3]));
}

fn torch_rib(kit: &mut Kit) {
    horseshoe(kit, STONE, [2.35, 2.8], [-0.3, 0.3]);
    kit.both_sides(|kit, side| {
        kit.rod(CHARCOAL, [side * 2.38, -0.3, 0.0], [side * 2.15, 0.35, 0.0], 0.04);
        kit.at([side * 2.14, 0.35, 0.0], |kit| {
            kit.turned(BULB, &[[0.05, 0.0], [0.12, 0.12], [0.0, 0.42]])
        });
    });
}

fn light_rib(kit: &mut Kit) {
    horseshoe(kit, CHARCOAL, [2.42, 2.8], [-0.3, 0.3]);
    horseshoe(kit, NEON, [2.34, 2.5], [-0.1, 0.1]);
}

/// Two posts and a cap, with a lantern on each post.
fn timber_set(kit: &mut Kit) {
    kit.beam(TIMBER, [-1.5, 2.3, 0.0], [1.5, 2.3, 0.0], 0.18);
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [side * 2.45, FLOOR, 0.0], [side * 2.35, 1.0, 0.0], 0.19);
        kit.beam(TIMBER, [side * 2.4, 0.8, 0.0], [side * 1.15, 2.35, 0.0], 0.16);
        kit.at([side * 2.03, 0.1, 0.0], |kit| {
            kit.turned(BULB, &[[0.0, 0.0], [0.09, 0.0], [0.12, 0.26]]);
            kit.turned(CHARCOAL, &[[0.0, 0.26], [0.15, 0.26], [0.0, 0.42]]);
        });
    });
}

/// A headwall that faces +Z, with the tunnel's section cut out of it.
fn headwall(kit: &mut Kit, material: Material, half_width: f32, top: f32) {
    let depths = [-1.1, 0.5];
    kit.both_sides(|kit, side| {
        kit.block(
            material,
            [side * HALF_WIDTH, -4.0, depths[0]],
            [side * half_width, top, depths[1]],
        )
    });
    for [from, to] in section(HALF_WIDTH)[1..=VAULT_FACES + 1].array_windows() {
        kit.slab(material, &[from.to_array(), [from.x, top], [to.x, top], to.to_array()], depths);
    }
}

fn stone_portal(kit: &mut Kit) {
    headwall(kit, MASONRY, 4.3, 3.9);
    horseshoe(kit, STONE, [2.5, 3.15], [0.3, 0.65]);
    kit.block(STONE, [-4.5, 3.9, -1.25], [4.5, 4.25, 0.7]);
    kit.slab(STONE, &[[-0.3, 2.42], [0.3, 2.42], [0.45, 3.5], [-0.45, 3.5]], [0.3, 0.8]);
}

fn barbican(kit: &mut Kit) {
    stone_portal(kit);
    for x in [-2.4, -0.8, 0.8, 2.4] {
        kit.block(MASONRY, [x - 0.45, 4.25, 0.0], [x + 0.45, 5.1, 0.6]);
    }
    kit.both_sides(|kit, side| {
        kit.at([side * 4.7, 0.0, 0.0], |kit| {
            kit.turned(MASONRY, &[[1.4, -4.0], [1.3, 5.2], [1.6, 5.6], [1.6, 6.2]]);
            kit.turned(SHINGLES, &[[0.0, 6.2], [1.85, 6.2], [0.0, 9.2]]);
        })
    });
}

/// A mine's mouth: timbers, set in rough rock.
fn adit(kit: &mut Kit) {
    headwall(kit, CRAG, 3.8, 3.6);
    kit.beam(TIMBER, [-3.7, 2.6, 0.7], [3.7, 2.6, 0.7], 0.3);
    kit.block(BOARDS, [-2.4, 2.95, 0.6], [2.4, 3.7, 0.8]);
    kit.crag(CRAG, [0.3, 4.2, -1.2], [3.6, 1.2, 1.7]);
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [side * 2.85, -3.0, 0.7], [side * 2.7, 2.4, 0.7], 0.28);
        kit.beam(TIMBER, [side * 2.7, 1.3, 0.7], [side * 1.6, 2.5, 0.7], 0.16);
        kit.crag(CRAG, [side * 4.9, 0.4, -0.6], [1.9, 3.7 + 0.4 * side, 2.0]);
        kit.ball(BULB, [side * 3.3, 2.0, 1.0], 0.17);
        kit.rod(CHARCOAL, [side * 3.3, 2.0, 1.0], [side * 3.3, 2.5, 0.9], 0.025);
    });
}

fn airlock(kit: &mut Kit) {
    horseshoe(kit, PANELS, [2.55, 4.3], [-1.1, 0.6]);
    horseshoe(kit, CHARCOAL, [2.5, 3.1], [0.5, 0.8]);
    horseshoe(kit, NEON, [2.7, 2.9], [0.7, 0.87]);
    horseshoe(kit, YELLOW, [4.1, 4.4], [0.2, 0.7]);
}

/// A cutting's wall hangs from the origin, at the top of its face, and is toward +X of that.
fn retaining_wall(kit: &mut Kit, face: Material, coping: Material) {
    kit.block(face, [0.0, -7.0, -HALF_LENGTH], [WALL, -0.15, HALF_LENGTH]);
    kit.block(coping, [-0.08, -0.15, -HALF_LENGTH], [WALL + 0.2, 0.0, HALF_LENGTH]);
}

fn stone_wall(kit: &mut Kit) {
    retaining_wall(kit, MASONRY, CONCRETE);
}

fn panel_wall(kit: &mut Kit) {
    retaining_wall(kit, PANELS, CHARCOAL);
}

fn shoring(kit: &mut Kit) {
    retaining_wall(kit, BOARDS, TIMBER);
    kit.block(TIMBER, [-0.2, -7.0, -0.12], [0.02, 0.25, 0.12]);
}
