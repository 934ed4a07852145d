//! The mine town.

use glam::{Quat, Vec3, vec3};

use super::{Body, Paints, Piece};
use crate::kit::{Kit, Opening};
use crate::materials::*;

const WEATHERED: Paints = [0xb08a5e, 0x77624f];
const BARN_RED: Paints = [0xb8553c, 0x6f6258];
const SAGE: Paints = [0x8fa88a, 0xe9dcc0];
const SANDSTONE: Paints = [0xd08a58; 2];
const PRICKLY: Paints = [0x5f9450, 0xf06fa8];
const DARK_BOARD: Paints = [0x5c4028, 0xf3dfae];

const SASH: Opening = Opening { half_width: 0.7, sill: 1.2, head: 2.8 };
const DOORWAY: Opening = Opening { half_width: 0.8, sill: 0.0, head: 2.6 };
const HALF_THICKNESS: f32 = 0.1;

pub fn pieces() -> Vec<Piece> {
    let passage = |half_width, height| Body::Arch { half_width, height };
    vec![
        Piece::new("Saloon", BARN_RED, saloon)
            .building()
            .sign(vec3(0.0, 7.2, 3.0), vec3(2.6, 0.55, 0.17)),
        Piece::new("Shack", WEATHERED, shack).building(),
        Piece::new("Headframe", WEATHERED, headframe).building(),
        Piece::new("Water tower", BARN_RED, water_tower).building(),
        Piece::new("Timber arch", WEATHERED, timber_arch).body(passage(2.7, 5.4)).storey(6.0),
        Piece::new("Rock arch", SANDSTONE, rock_arch)
            .body(passage(3.2, 6.2))
            .with("stands_in_water: true"),
        Piece::new("Crag", SANDSTONE, crag).body(Body::Stem { half_width: 2.4 }).rock(),
        Piece::new("Rock spire", SANDSTONE, spire).body(Body::Stem { half_width: 1.8 }).rock(),
        Piece::new("Lantern", WEATHERED, lantern)
            .body(Body::Stem { half_width: 0.12 })
            .in_rows(10.0),
        Piece::new("Rail fence", WEATHERED, rail_fence).in_rows(3.0),
        Piece::new("Dynamite", BARN_RED, dynamite).effect("Flame", Vec3::Y * 1.2, Vec3::Y),
        Piece::new("Signpost", DARK_BOARD, signpost)
            .sign(vec3(0.0, 2.5, 0.0), vec3(1.6, 0.45, 0.06)),
        Piece::new("Plank wall", WEATHERED, |kit| wall(kit, None)).storey(4.0),
        Piece::new("Sash wall", WEATHERED, window_wall).storey(4.0),
        Piece::new("Door wall", WEATHERED, door_wall).body(passage(0.8, 2.6)).storey(4.0),
        Piece::new("False front", SAGE, false_front).storey(2.6),
        Piece::new("Shake roof", WEATHERED, |kit| roof(kit, 2.0, 2.0)).roof(),
        Piece::new("Lean-to", WEATHERED, lean_to).roof(),
        Piece::new("Boardwalk", WEATHERED, boardwalk).storey(0.15),
        Piece::new("Ore cart", WEATHERED, ore_cart),
        Piece::new("Barrels", WEATHERED, barrels),
        Piece::new("Boiler", BARN_RED, boiler).effect("Mist", vec3(1.0, 3.9, 0.0), Vec3::Y),
        Piece::new("Wind pump", WEATHERED, wind_pump).body(Body::Stem { half_width: 1.2 }),
        Piece::new("Cactus", PRICKLY, cactus)
            .body(Body::Stem { half_width: 0.4 })
            .with("natural: true"),
    ]
}

fn wall(kit: &mut Kit, opening: Option<Opening>) {
    kit.wall(PLANKS, HALF_THICKNESS, opening);
    kit.both_sides(|kit, side| {
        kit.block(TIMBER, [side * 1.84, 0.0, -0.15], [side * 2.0, 3.8, 0.15])
    });
    kit.block(TIMBER, [-2.0, 3.8, -0.16], [2.0, 3.99, 0.16]);
}

fn window_wall(kit: &mut Kit) {
    wall(kit, Some(SASH));
    kit.surround(CREAM, SASH, 0.14);
    kit.pane(WINDOW, SASH);
    kit.block(CREAM, [-0.03, SASH.sill, -0.06], [0.03, SASH.head, 0.06]);
    kit.block(CREAM, [-SASH.half_width, 1.97, -0.07], [SASH.half_width, 2.03, 0.07]);
}

/// With a pair of swinging doors.
fn door_wall(kit: &mut Kit) {
    wall(kit, Some(DOORWAY));
    kit.surround(CREAM, DOORWAY, 0.14);
    kit.both_sides(|kit, side| {
        let leaf = [[side * 0.03, 0.7], [side * 0.78, 0.6], [side * 0.78, 1.7], [side * 0.03, 2.0]];
        kit.slab(DECK, &leaf, [-0.03, 0.03]);
    });
}

fn false_front(kit: &mut Kit) {
    kit.block(PLANKS, [-2.0, 0.0, -0.1], [2.0, 1.6, 0.1]);
    kit.block(PLANKS, [-1.1, 1.6, -0.1], [1.1, 2.4, 0.1]);
    kit.block(SECOND_MATT, [-1.25, 2.4, -0.22], [1.25, 2.6, 0.22]);
    kit.both_sides(|kit, side| {
        kit.block(SECOND_MATT, [side * 1.1, 1.6, -0.22], [side * 2.0, 1.8, 0.22])
    });
}

/// With its gables boarded in.
fn roof(kit: &mut Kit, half_span: f32, half_length: f32) {
    let rise = 0.75 * half_span;
    kit.pitched_roof(SHINGLES, half_span, rise, half_length + 0.3);
    kit.slab(
        PLANKS,
        &[[-half_span, 0.0], [half_span, 0.0], [0.0, rise]],
        [-half_length, half_length],
    );
}

fn lean_to(kit: &mut Kit) {
    let slope = [[-2.3, -1.2], [2.0, -0.1], [2.0, 0.05], [-2.3, -1.05]];
    kit.facing(90.0, [0.0; 3], |kit| kit.slab(SHINGLES, &slope, [-2.0, 2.0]));
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [side * 1.85, -4.0, 1.9], [side * 1.85, -1.1, 1.9], 0.09)
    });
}

fn boardwalk(kit: &mut Kit) {
    kit.block(PLANKS, [-2.0, 0.0, -2.0], [2.0, 0.15, 2.0]);
    kit.block(TIMBER, [-1.9, -0.5, -1.9], [1.9, 0.0, 1.9]);
}

fn shack(kit: &mut Kit) {
    kit.at([0.0, -0.8, 0.0], |kit| {
        kit.at([0.0, 0.0, 2.0], |kit| {
            wall(kit, None);
            kit.block(TIMBER, [-0.6, 0.8, 0.0], [0.6, 3.0, 0.16]);
        });
        kit.at([0.0, 0.0, -2.0], |kit| wall(kit, None));
        kit.both_sides(|kit, side| kit.facing(90.0, [side * 2.0, 0.0, 0.0], window_wall));
        kit.at([0.0, 4.0, 0.0], |kit| roof(kit, 2.1, 2.1));
    });
    kit.drum(RUST, [1.1, 3.5, -0.9], [1.1, 5.6, -0.9], 0.16);
}

fn saloon(kit: &mut Kit) {
    for x in [-4.0, 0.0, 4.0] {
        kit.at([x, 0.0, 3.0], if x == 0.0 { door_wall } else { window_wall });
        kit.at([x, 2.8, 2.98], window_wall);
        kit.at([x, 0.0, 5.0], boardwalk);
        kit.at([x, 4.0, 5.0], lean_to);
    }
    kit.block(PLANKS, [-5.9, -1.0, -5.0], [5.9, 5.6, 2.2]);
    kit.both_sides(|kit, side| kit.block(PLANKS, [side * 5.7, -1.0, 2.2], [side * 5.9, 5.6, 2.9]));
    kit.at([0.0, 5.6, -1.1], |kit| {
        kit.pitched_roof(SHINGLES, 5.9, 2.2, 3.95);
        kit.slab(PLANKS, &[[-5.9, 0.0], [5.9, 0.0], [0.0, 2.2]], [-3.9, 3.9]);
    });
    kit.block(PLANKS, [-3.6, 6.8, 2.88], [3.6, 8.3, 3.08]);
    kit.block(CREAM, [-3.8, 8.3, 2.75], [3.8, 8.5, 3.25]);
    kit.block(CREAM, [-2.8, 6.55, 2.83], [2.8, 7.85, 3.17]);
    kit.both_sides(|kit, side| kit.ball(BULB, [side * 1.4, 2.7, 3.35], 0.14));
}

fn headframe(kit: &mut Kit) {
    kit.lattice(TIMBER, [2.4, 1.2], 13.0, 4);
    kit.block(PLANKS, [-1.8, 13.0, -1.8], [1.8, 13.2, 1.8]);
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [side * 1.2, 12.5, -1.2], [side * 2.0, -0.5, -7.0], 0.17);
        kit.rod(CHARCOAL, [side * 0.6, 14.7, 1.5], [side * 0.6, 3.0, 1.5], 0.03);
        kit.facing(90.0, [side * 0.6, 14.7, 0.0], |kit| spoked_wheel(kit, RED, 1.5));
    });
    kit.beam(CHARCOAL, [-1.0, 14.7, 0.0], [1.0, 14.7, 0.0], 0.1);
    kit.both_sides(|kit, side| kit.beam(TIMBER, [side, 13.2, 0.0], [side, 14.8, 0.0], 0.14));
    kit.block(RUST, [-0.9, 1.0, 0.7], [0.9, 3.0, 2.1]);
}

/// Upright, about Z.
fn spoked_wheel(kit: &mut Kit, material: Material, radius: f32) {
    kit.hoop(material, [0.0; 3], radius, radius * 0.07);
    kit.placed(Quat::from_rotation_x(90_f32.to_radians()), [0.0; 3], |kit| {
        kit.around(8, |kit| kit.rod(material, [0.0; 3], [radius, 0.0, 0.0], radius * 0.035))
    });
}

fn water_tower(kit: &mut Kit) {
    kit.lattice(TIMBER, [2.1, 1.6], 6.0, 2);
    kit.turned(DECK, &[[0.0, 6.0], [2.8, 6.0], [2.8, 6.2], [0.0, 6.2]]);
    kit.turned(PAINTED_GRAIN, &[[2.35, 6.2], [2.2, 9.6]]);
    for height in [6.7, 7.8, 8.9] {
        let radius = 2.38 - (height - 6.2) * 0.044;
        kit.turned(CHARCOAL, &[[radius, height], [radius, height + 0.12]]);
    }
    kit.turned(SHINGLES, &[[0.0, 9.6], [2.6, 9.5], [0.0, 11.0]]);
    kit.drum(RUST, [0.0, 6.6, 2.2], [0.0, 5.6, 3.8], 0.16);
}

fn timber_arch(kit: &mut Kit) {
    kit.beam(TIMBER, [-3.7, 5.75, 0.0], [3.7, 5.75, 0.0], 0.25);
    kit.both_sides(|kit, side| {
        kit.beam(PAINTED_GRAIN, [side * 3.1, -1.0, 0.0], [side * 2.95, 5.5, 0.0], 0.22);
        kit.beam(PAINTED_GRAIN, [side * 2.95, 4.4, 0.0], [side * 1.9, 5.6, 0.0], 0.13);
        kit.ball(BULB, [side * 3.5, 5.25, 0.0], 0.16);
    });
}

fn rock_arch(kit: &mut Kit) {
    kit.both_sides(|kit, side| {
        kit.crag(CRAG, [side * 5.8, 1.2, 0.0], [2.3, 3.6, 2.6]);
        kit.crag(CRAG, [side * 5.1, 5.4 + 0.3 * side, 0.2 * side], [1.8, 2.8, 2.0]);
        kit.crag(CRAG, [side * 2.3, 7.9, 0.0], [3.3, 1.4 + 0.2 * side, 1.8]);
    });
}

fn crag(kit: &mut Kit) {
    kit.crag(CRAG, [0.0, 0.8, 0.0], [3.3, 2.6, 2.8]);
    kit.crag(CRAG, [0.5, 3.0, -0.3], [2.2, 1.7, 2.0]);
    kit.crag(CRAG, [-2.4, 0.2, 1.7], [1.3, 1.1, 1.2]);
}

fn spire(kit: &mut Kit) {
    kit.crag(CRAG, [0.0, 1.0, 0.0], [2.7, 3.4, 2.5]);
    kit.crag(CRAG, [0.2, 5.6, 0.1], [1.7, 3.6, 1.6]);
    kit.crag(CRAG, [0.0, 9.2, -0.1], [1.1, 2.2, 1.1]);
    kit.crag(CRAG, [0.1, 11.3, 0.0], [1.7, 0.8, 1.5]);
}

fn lantern(kit: &mut Kit) {
    kit.beam(PAINTED_GRAIN, [0.0, -0.4, 0.0], [0.0, 3.4, 0.0], 0.09);
    kit.beam(PAINTED_GRAIN, [0.0, 3.2, -0.15], [0.0, 3.2, 0.9], 0.06);
    kit.beam(PAINTED_GRAIN, [0.0, 2.6, 0.0], [0.0, 3.2, 0.5], 0.04);
    kit.at([0.0, 2.55, 0.75], |kit| {
        kit.turned(BULB, &[[0.0, 0.0], [0.11, 0.0], [0.15, 0.32]]);
        kit.turned(CHARCOAL, &[[0.0, 0.32], [0.19, 0.32], [0.02, 0.48], [0.02, 0.62]]);
    });
}

fn rail_fence(kit: &mut Kit) {
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [side * 1.42, -0.5, 0.0], [side * 1.42, 1.2, 0.0], 0.07)
    });
    kit.beam(PAINTED_GRAIN, [-1.5, 0.95, 0.08], [1.5, 1.0, 0.08], 0.05);
    kit.beam(PAINTED_GRAIN, [-1.5, 0.52, 0.08], [1.5, 0.46, 0.08], 0.05);
}

fn dynamite(kit: &mut Kit) {
    kit.block(PLANKS, [-1.0, -0.2, -0.45], [-0.02, 0.6, 0.45]);
    kit.facing(14.0, [0.6, 0.0, 0.0], |kit| {
        kit.block(PLANKS, [-0.45, -0.2, -0.45], [0.45, 0.6, 0.45])
    });
    kit.facing(-10.0, [0.0, 0.6, 0.0], |kit| {
        kit.block(BOARDS, [-0.5, 0.0, -0.35], [0.5, 0.45, 0.35]);
        for x in [-0.3, -0.15, 0.0, 0.15, 0.3] {
            kit.drum(RED, [x, 0.3, 0.0], [x * 1.3, 0.8, 0.05], 0.06);
        }
    });
}

fn signpost(kit: &mut Kit) {
    kit.block(PLANKS, [-1.75, 1.95, -0.06], [1.75, 3.05, 0.06]);
    kit.beam(TIMBER, [-2.2, 3.35, 0.0], [2.2, 3.35, 0.0], 0.1);
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [side * 1.95, -0.5, 0.0], [side * 1.95, 3.6, 0.0], 0.11);
        kit.rod(CHARCOAL, [side * 1.3, 3.0, 0.0], [side * 1.3, 3.3, 0.0], 0.025);
    });
}

fn ore_cart(kit: &mut Kit) {
    kit.slab(RUST, &[[-0.75, 0.45], [0.75, 0.45], [0.95, 1.3], [-0.95, 1.3]], [-0.5, 0.5]);
    kit.crag(ROCK, [0.0, 1.3, 0.0], [0.8, 0.35, 0.42]);
    for x in [-0.4, 0.1, 0.45] {
        kit.crag(YELLOW, [x, 1.58, x * 0.3], [0.14; 3]);
    }
    kit.both_sides(|kit, side| {
        kit.block(STEEL, [-2.0, 0.06, side * 0.42], [2.0, 0.14, side * 0.48]);
        kit.drum(CHARCOAL, [side * 0.45, 0.36, -0.55], [side * 0.45, 0.36, 0.55], 0.22);
    });
    for x in [-1.7, -0.85, 0.0, 0.85, 1.7] {
        kit.block(PAINTED_GRAIN, [x - 0.12, -0.2, -0.75], [x + 0.12, 0.06, 0.75]);
    }
}

fn barrels(kit: &mut Kit) {
    for place in [[-0.42, 0.0, 0.0], [0.42, 0.0, 0.1], [0.0, 0.0, 0.78], [0.0, 1.0, 0.25]] {
        kit.at(place, |kit| {
            kit.turned(
                PAINTED_GRAIN,
                &[[0.3, -0.1], [0.4, 0.35], [0.4, 0.65], [0.32, 1.0], [0.0, 1.0]],
            );
            for height in [0.3, 0.65] {
                kit.turned(CHARCOAL, &[[0.41, height], [0.41, height + 0.06]]);
            }
        });
    }
}

fn boiler(kit: &mut Kit) {
    kit.block(TIMBER, [-1.9, -0.4, -0.9], [1.9, 0.35, 0.9]);
    kit.drum(PAINT, [-1.2, 1.2, 0.0], [1.6, 1.2, 0.0], 0.8);
    kit.block(CHARCOAL, [-1.8, 0.35, -0.75], [-1.0, 2.1, 0.75]);
    kit.ball(COPPER, [-0.1, 2.0, 0.0], 0.35);
    kit.at([1.0, 0.0, 0.0], |kit| {
        kit.turned(CHARCOAL, &[[0.2, 1.9], [0.2, 3.3], [0.42, 3.9], [0.0, 3.7]])
    });
    kit.at([-0.6, 1.3, 1.0], |kit| spoked_wheel(kit, YELLOW, 0.9));
}

fn wind_pump(kit: &mut Kit) {
    kit.lattice(PAINTED_GRAIN, [1.3, 0.25], 9.0, 4);
    kit.rod(CHARCOAL, [0.0, 9.3, 0.6], [0.0, 9.3, -1.6], 0.08);
    let vane = [[1.2, 9.1], [2.7, 8.7], [2.7, 9.9], [1.2, 9.5]];
    kit.facing(90.0, [0.0; 3], |kit| kit.slab(RED, &vane, [-0.02, 0.02]));
    kit.placed(Quat::from_rotation_x(90_f32.to_radians()), [0.0, 9.3, 0.6], |kit| {
        kit.around(14, |kit| {
            kit.rod(CHARCOAL, [0.0; 3], [0.8, 0.0, 0.0], 0.02);
            kit.placed(Quat::from_rotation_x(0.4), [0.0; 3], |kit| {
                kit.block(CREAM, [0.7, -0.01, -0.2], [1.9, 0.01, 0.2])
            });
        })
    });
}

fn cactus(kit: &mut Kit) {
    let mut limb = |points: &[[f32; 3]], radius| {
        let points: Vec<Vec3> = points.iter().copied().map(Vec3::from).collect();
        kit.add(PAINTED_GRAIN, crate::shape::Shape::pipe(&points, radius));
    };
    limb(&[[0.0, -0.3, 0.0], [0.0, 3.8, 0.0]], 0.33);
    limb(&[[0.0, 1.5, 0.0], [0.9, 1.7, 0.0], [1.0, 3.0, 0.0]], 0.22);
    limb(&[[0.0, 2.1, 0.0], [-0.8, 2.3, 0.1], [-0.85, 3.3, 0.1]], 0.2);
    kit.ball(SECOND_MATT, [0.0, 4.15, 0.0], 0.1);
}
