//! The space port.

use glam::{Quat, Vec3, vec3};

use super::{Body, Paints, Piece};
use crate::kit::{Kit, Opening};
use crate::materials::*;

const WHITE_AND_CYAN: Paints = [0xe9edf2, 0x22b8dc];
const WHITE_AND_ORANGE: Paints = [0xe9edf2, 0xf0701e];
const GANTRY_RED: Paints = [0xd8492f, 0xe9edf2];
const REGOLITH: Paints = [0x8d8b99, 0xb05cf0];
const SCREEN: Paints = [0x18203a, 0x5ce1ff];

const VIEWPORT: Opening = Opening { half_width: 1.4, sill: 1.4, head: 2.7 };
const HATCH: Opening = Opening { half_width: 1.0, sill: 0.0, head: 2.8 };
const HALF_THICKNESS: f32 = 0.2;

pub fn pieces() -> Vec<Piece> {
    let hull = |name, build: fn(&mut Kit)| Piece::new(name, WHITE_AND_CYAN, build);
    let passage = |half_width, height| Body::Arch { half_width, height };
    vec![
        Piece::new("Rocket", WHITE_AND_ORANGE, rocket).building().effect(
            "Mist",
            Vec3::Y * 2.0,
            vec3(0.0, -0.2, 0.98),
        ),
        hull("Habitat", habitat).building(),
        hull("Control tower", control_tower).building(),
        hull("Radar dish", dish).body(Body::Stem { half_width: 1.5 }),
        hull("Light ring", light_ring).body(passage(2.8, 6.0)).effect(
            "Lights",
            Vec3::Y * 7.3,
            Vec3::Y,
        ),
        Piece::new("Lander", WHITE_AND_ORANGE, lander).building(),
        Piece::new("Moon rock", REGOLITH, moon_rock).body(Body::Stem { half_width: 2.2 }).rock(),
        Piece::new("Crystals", REGOLITH, crystals).body(Body::Stem { half_width: 1.2 }).rock(),
        hull("Light mast", light_mast).body(Body::Stem { half_width: 0.15 }).in_rows(10.0),
        hull("Barrier", barrier).in_rows(3.0),
        Piece::new("Thruster", WHITE_AND_ORANGE, thruster).effect("Flame", Vec3::Y * 2.8, Vec3::Y),
        Piece::new("Display", SCREEN, display).sign(vec3(0.0, 3.0, 0.0), vec3(1.8, 0.55, 0.12)),
        hull("Hull wall", |kit| wall(kit, None)).storey(4.0),
        hull("Port wall", port_wall).storey(4.0),
        hull("Hatch wall", hatch_wall).body(passage(1.0, 2.8)).storey(4.0),
        Piece::new("Gantry", GANTRY_RED, |kit| kit.lattice(PAINT, [1.9, 1.9], 4.0, 1)).storey(4.0),
        hull("Flat roof", flat_roof).roof(),
        hull("Dome", |kit| dome(kit, 2.3)).roof(),
        hull("Deck", deck).storey(0.15),
        Piece::new("Crater", REGOLITH, crater).body(Body::Nothing).with("natural: true"),
        Piece::new("Fuel tanks", WHITE_AND_ORANGE, tanks).building(),
        hull("Solar panel", solar_panel).in_rows(5.0),
        Piece::new("Rover", WHITE_AND_ORANGE, rover),
        Piece::new("Planet", WHITE_AND_ORANGE, planet).body(Body::Stem { half_width: 2.0 }),
    ]
}

fn wall(kit: &mut Kit, opening: Option<Opening>) {
    kit.wall(PANELS, HALF_THICKNESS, opening);
    kit.block(SECOND_PAINT, [-1.85, 3.3, -0.23], [1.85, 3.55, 0.23]);
    kit.both_sides(|kit, side| {
        kit.block(CHARCOAL, [side * 1.85, 0.0, -0.28], [side * 2.01, 3.99, 0.28])
    });
}

fn port_wall(kit: &mut Kit) {
    wall(kit, Some(VIEWPORT));
    kit.surround(CHARCOAL, VIEWPORT, 0.25);
    kit.pane(GLASS, VIEWPORT);
}

fn hatch_wall(kit: &mut Kit) {
    wall(kit, Some(HATCH));
    kit.surround(YELLOW, HATCH, 0.26);
}

fn flat_roof(kit: &mut Kit) {
    kit.block(PANELS, [-2.0, 0.0, -2.0], [2.0, 0.35, 2.0]);
    kit.drum(STEEL, [0.8, 0.3, -0.7], [0.8, 0.9, -0.7], 0.5);
    kit.block(SECOND_PAINT, [-1.3, 0.35, 0.2], [-0.2, 0.7, 1.2]);
}

fn dome(kit: &mut Kit, radius: f32) {
    let point = |degrees: f32| {
        let (rise, reach) = degrees.to_radians().sin_cos();
        [radius * reach, radius * rise + 0.4]
    };
    kit.turned(SECOND_PAINT, &[[0.0, 0.0], [radius + 0.1, 0.0], [radius + 0.1, 0.4], point(0.0)]);
    kit.turned(PANELS, &[0.0, 15.0].map(point));
    kit.turned(GLASS, &[15.0, 32.0].map(point));
    kit.turned(PANELS, &[32.0, 47.0, 62.0, 77.0, 90.0].map(point));
}

fn deck(kit: &mut Kit) {
    kit.block(PANELS, [-2.0, -0.5, -2.0], [2.0, 0.14, 2.0]);
    kit.around(4, |kit| kit.block(SECOND_PAINT, [-1.2, 0.1, 1.7], [1.2, 0.15, 1.85]));
}

fn rocket(kit: &mut Kit) {
    kit.turned(CONCRETE, &[[5.0, -1.0], [4.7, 0.5], [0.0, 0.5]]);
    kit.turned(CHARCOAL, &[[0.0, 2.0], [1.5, 1.6], [0.8, 3.2]]);
    kit.turned(PANELS, &[[0.0, 3.2], [1.5, 3.2], [2.0, 6.0], [2.1, 11.0]]);
    kit.turned(SECOND_PAINT, &[[2.1, 11.0], [2.1, 12.5]]);
    kit.turned(PANELS, &[[2.1, 12.5], [2.0, 17.0], [1.6, 20.5]]);
    kit.turned(SECOND_PAINT, &[[1.6, 20.5], [0.9, 23.5], [0.1, 25.5], [0.0, 27.0]]);
    kit.around(4, |kit| {
        kit.slab(SECOND_PAINT, &[[1.5, 3.6], [4.2, 0.5], [4.2, 4.2], [1.9, 8.5]], [-0.14, 0.14]);
        kit.drum(GLASS, [0.0, 17.0, 1.7], [0.0, 17.0, 2.1], 0.55);
        kit.ball(BULB, [3.0, 0.6, 3.0], 0.25);
    });
}

fn habitat(kit: &mut Kit) {
    kit.turned(PANELS, &[[5.5, -1.5], [5.5, 1.2]]);
    kit.at([0.0, 1.2, 0.0], |kit| dome(kit, 5.5));
    kit.drum(PANELS, [0.0, 1.4, 4.0], [0.0, 1.4, 7.6], 1.7);
    kit.drum(CHARCOAL, [0.0, 1.4, 7.5], [0.0, 1.4, 7.68], 1.1);
    kit.hoop(NEON, [0.0, 1.4, 7.62], 1.25, 0.08);
    kit.rod(STEEL, [0.0, 7.0, 0.0], [0.0, 9.5, 0.0], 0.05);
}

fn control_tower(kit: &mut Kit) {
    kit.turned(PANELS, &[[2.6, -1.0], [2.4, 1.0], [1.3, 3.0], [1.1, 12.0], [3.2, 14.0]]);
    kit.turned(NEON, &[[3.2, 14.0], [3.3, 14.3]]);
    kit.turned(GLASS, &[[3.3, 14.3], [3.8, 16.2]]);
    kit.turned(PANELS, &[[3.8, 16.2], [4.1, 16.4], [2.0, 17.4], [0.0, 17.6]]);
    kit.rod(STEEL, [0.0, 17.5, 0.0], [0.0, 21.0, 0.0], 0.07);
    kit.ball(RED, [0.0, 21.0, 0.0], 0.2);
}

fn dish(kit: &mut Kit) {
    kit.turned(PANELS, &[[1.6, -0.6], [1.4, 0.8], [0.6, 1.4], [0.5, 4.6]]);
    kit.ball(SECOND_PAINT, [0.0, 4.7, 0.0], 0.8);
    kit.placed(Quat::from_rotation_x(0.8), [0.0, 4.9, 0.2], |kit| {
        let bowl = [[0.0, 0.2], [2.0, 0.55], [3.8, 1.5], [3.7, 1.6], [2.0, 0.75], [0.0, 0.4]];
        kit.turned(PAINT, &bowl);
        kit.around(3, |kit| kit.rod(STEEL, [3.0, 1.2, 0.0], [0.0, 3.6, 0.0], 0.05));
        kit.ball(SECOND_PAINT, [0.0, 3.6, 0.0], 0.28);
    });
}

fn light_ring(kit: &mut Kit) {
    kit.hoop(PAINT, [0.0, 3.0, 0.0], 3.9, 0.42);
    kit.hoop(NEON, [0.0, 3.0, 0.0], 3.48, 0.16);
    kit.both_sides(|kit, side| {
        let foot = [[side * 2.9, -0.8], [side * 4.8, -0.8], [side * 4.0, 1.9], [side * 3.2, 0.6]];
        kit.slab(CHARCOAL, &foot, [-0.5, 0.5]);
    });
}

fn lander(kit: &mut Kit) {
    kit.turned(YELLOW, &[[0.0, 1.5], [1.9, 1.5], [1.9, 2.9], [0.0, 2.9]]);
    kit.turned(PANELS, &[[1.5, 2.9], [1.6, 3.8], [0.7, 5.3], [0.0, 5.4]]);
    kit.turned(CHARCOAL, &[[0.8, 0.7], [0.3, 1.5]]);
    kit.ball(GLASS, [0.0, 4.1, 1.05], 0.5);
    kit.around(4, |kit| {
        kit.rod(STEEL, [1.3, 2.7, 1.3], [2.6, 0.1, 2.6], 0.09);
        kit.rod(STEEL, [1.2, 1.6, 1.2], [2.3, 0.7, 2.3], 0.05);
        kit.drum(SECOND_PAINT, [2.6, -0.3, 2.6], [2.6, 0.15, 2.6], 0.5);
    });
}

fn moon_rock(kit: &mut Kit) {
    kit.crag(CRAG, [0.0, 1.0, 0.0], [2.6, 2.6, 2.2]);
    kit.crag(CRAG, [2.0, 0.2, 1.2], [1.2, 0.9, 1.1]);
}

fn crystals(kit: &mut Kit) {
    kit.crag(CRAG, [0.0, 0.0, 0.0], [1.6, 0.7, 1.5]);
    let shards = [
        (0.0, 0.05, 4.2),
        (40.0, 0.5, 2.8),
        (150.0, 0.45, 3.2),
        (230.0, 0.7, 2.0),
        (310.0, 0.55, 2.4),
    ];
    for (degrees, lean, length) in shards {
        let rotation =
            Quat::from_rotation_y(f32::to_radians(degrees)) * Quat::from_rotation_x(lean);
        let outline = [[0.25, 0.0], [0.13 * length, 0.8 * length], [0.0, length]].map(Into::into);
        kit.placed(rotation, [0.0; 3], |kit| {
            kit.add(NEON, crate::shape::Shape::creased_lathe(&outline, 5).faceted())
        });
    }
}

fn crater(kit: &mut Kit) {
    kit.turned(CRAG, &[[5.0, -0.3], [3.8, 0.9], [3.3, 0.85], [2.2, 0.15], [0.0, 0.08]]);
}

fn light_mast(kit: &mut Kit) {
    kit.turned(PAINT, &[[0.28, -0.3], [0.2, 0.5], [0.09, 0.9], [0.09, 3.0]]);
    kit.turned(NEON, &[[0.09, 3.0], [0.16, 3.1], [0.16, 4.2]]);
    kit.turned(PAINT, &[[0.0, 4.2], [0.45, 4.2], [0.0, 4.4]]);
}

fn barrier(kit: &mut Kit) {
    kit.block(PANELS, [-1.35, 0.3, -0.04], [1.35, 0.8, 0.04]);
    kit.rod(SECOND_PAINT, [-1.5, 1.02, 0.0], [1.5, 1.02, 0.0], 0.05);
    kit.both_sides(|kit, side| {
        kit.block(CHARCOAL, [side * 1.35, -0.4, -0.08], [side * 1.49, 1.12, 0.08])
    });
}

fn thruster(kit: &mut Kit) {
    kit.block(PANELS, [-1.1, -0.4, -1.1], [1.1, 0.5, 1.1]);
    kit.turned(CHARCOAL, &[[0.5, 0.5], [0.3, 1.2], [0.8, 2.0], [1.0, 2.8], [0.9, 2.8], [0.0, 1.6]]);
    kit.around(4, |kit| kit.rod(SECOND_PAINT, [0.9, 0.5, 0.9], [0.5, 1.9, 0.5], 0.08));
}

fn display(kit: &mut Kit) {
    kit.block(PAINT, [-2.0, 2.3, -0.12], [2.0, 3.7, 0.12]);
    kit.block(NEON, [-2.08, 2.22, -0.07], [2.08, 3.78, 0.07]);
    kit.slab(HULL, &[[-0.6, -0.4], [0.6, -0.4], [0.25, 2.25], [-0.25, 2.25]], [-0.15, 0.15]);
}

fn tanks(kit: &mut Kit) {
    kit.both_sides(|kit, side| {
        kit.at([side * 2.3, 0.0, 0.0], |kit| {
            kit.ball(PAINT, [0.0, 3.2, 0.0], 2.1);
            kit.turned(SECOND_PAINT, &[[2.13, 2.9], [2.13, 3.5]]);
            kit.around(5, |kit| kit.rod(STEEL, [2.1, -0.6, 0.0], [2.1, 3.0, 0.0], 0.11));
        })
    });
    kit.drum(COPPER, [-2.3, 1.0, 0.0], [2.3, 1.0, 0.0], 0.2);
}

fn solar_panel(kit: &mut Kit) {
    kit.drum(STEEL, [0.0, -0.4, 0.0], [0.0, 1.9, 0.0], 0.12);
    kit.placed(Quat::from_rotation_x(0.6), [0.0, 2.0, 0.0], |kit| {
        kit.block(PAINT, [-2.1, -0.08, -1.2], [2.1, 0.0, 1.2]);
        for x in [-1.53, -0.51, 0.51, 1.53] {
            kit.both_sides(|kit, side| {
                kit.block(SEAT, [x - 0.47, 0.0, side * 0.04], [x + 0.47, 0.02, side * 1.12])
            });
        }
    });
}

fn rover(kit: &mut Kit) {
    kit.slab(PANELS, &[[-1.9, 0.7], [1.9, 0.7], [2.1, 1.3], [1.2, 2.2], [-1.9, 2.2]], [-0.9, 0.9]);
    kit.slab(GLASS, &[[0.6, 1.4], [2.05, 1.4], [1.28, 2.16], [0.6, 2.1]], [-0.92, 0.92]);
    kit.block(SECOND_PAINT, [-1.92, 1.0, -0.93], [1.0, 1.25, 0.93]);
    kit.rod(STEEL, [-1.4, 2.2, 0.4], [-1.4, 3.4, 0.4], 0.03);
    for x in [-1.3, 0.0, 1.3] {
        kit.both_sides(|kit, side| {
            kit.drum(CHARCOAL, [x, 0.45, side * 0.85], [x, 0.45, side * 1.3], 0.52)
        });
    }
}

fn planet(kit: &mut Kit) {
    kit.turned(PANELS, &[[1.3, -0.5], [1.1, 0.4], [0.25, 1.2], [0.15, 5.0]]);
    kit.ball(SECOND_MATT, [0.0, 6.8, 0.0], 2.0);
    kit.placed(Quat::from_rotation_z(0.4), [0.0, 6.8, 0.0], |kit| {
        kit.turned(BULB, &[[2.6, 0.0], [3.6, 0.0], [3.6, 0.05], [2.6, 0.05], [2.6, 0.0]])
    });
}
