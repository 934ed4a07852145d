//! The castle.

use glam::{Quat, Vec3, vec3};

use super::{Body, Paints, Piece};
use crate::kit::{Kit, Opening};
use crate::materials::*;
use crate::shape::Shape;

const STONE_AND_SLATE: Paints = [0xcfc8ba, 0x4a66a8];
const HERALDIC: Paints = [0xb5302a, 0xf5cf4f];
const MOSSY: Paints = [0x9aa08e; 2];
const SCALY: Paints = [0x3f8a55, 0xd9a23c];

const LANCET: Opening = Opening { half_width: 0.4, sill: 1.2, head: 2.8 };
const GATEWAY: Opening = Opening { half_width: 1.2, sill: 0.0, head: 3.4 };
const HALF_THICKNESS: f32 = 0.45;
const TOWER_RADIUS: f32 = 2.2;

pub fn pieces() -> Vec<Piece> {
    let stone = |name, build: fn(&mut Kit)| Piece::new(name, STONE_AND_SLATE, build);
    let passage = |half_width, height| Body::Arch { half_width, height };
    vec![
        stone("Keep", keep).building(),
        stone("Gatehouse", gatehouse).body(passage(3.0, 6.0)).storey(10.0),
        stone("Turret", turret).storey(12.0),
        stone("Rampart", rampart).storey(4.0),
        Piece::new("Dragon", SCALY, dragon).effect(
            "Flame",
            vec3(0.0, 6.3, 3.9),
            vec3(0.0, 0.35, 0.94),
        ),
        Piece::new("Ruin", MOSSY, ruin).body(passage(2.8, 5.4)),
        Piece::new("Menhirs", MOSSY, menhirs).rock(),
        Piece::new("Tor", MOSSY, tor).body(Body::Stem { half_width: 2.6 }).rock(),
        stone("Torch", torch).body(Body::Stem { half_width: 0.12 }).in_rows(10.0),
        stone("Low wall", low_wall).in_rows(3.0),
        stone("Brazier", brazier).effect("Flame", Vec3::Y * 1.7, Vec3::Y),
        Piece::new("Herald", HERALDIC, herald).sign(vec3(0.0, 2.8, 0.0), vec3(1.55, 0.45, 0.04)),
        stone("Stone wall", |kit| kit.wall(MASONRY, HALF_THICKNESS, None)).storey(4.0),
        stone("Lancet wall", lancet_wall).storey(4.0),
        stone("Gate wall", gate_wall).body(passage(1.2, 2.8)).storey(4.0),
        stone("Battlement", battlement).storey(1.6),
        stone("Tower", tower).storey(4.0),
        stone("Spire", spire).roof(),
        stone("Slate roof", |kit| roof(kit, 2.0, 2.0)).roof(),
        stone("Flagstones", |kit| kit.block(MASONRY, [-2.0, -0.5, -2.0], [2.0, 0.15, 2.0]))
            .storey(0.15),
        Piece::new("Banner", HERALDIC, banner).body(Body::Stem { half_width: 0.1 }).in_rows(8.0),
        Piece::new("Pavilion", HERALDIC, pavilion).building(),
        stone("Well", well).building(),
        stone("Catapult", catapult),
    ]
}

fn lancet_wall(kit: &mut Kit) {
    kit.wall(MASONRY, HALF_THICKNESS, Some(LANCET));
    kit.surround(CONCRETE, LANCET, HALF_THICKNESS + 0.04);
    kit.pane(WINDOW, LANCET);
}

fn gate_wall(kit: &mut Kit) {
    kit.wall(MASONRY, HALF_THICKNESS, Some(GATEWAY));
    kit.at([0.0, 2.2, 0.0], |kit| kit.arch(STONE, [1.15, 1.72], [-0.52, 0.52]));
    kit.both_sides(|kit, side| {
        kit.block(STONE, [side * 1.15, 0.0, -0.52], [side * 1.72, 2.2, 0.52])
    });
}

fn battlement(kit: &mut Kit) {
    kit.block(MASONRY, [-2.0, 0.0, -0.6], [2.0, 0.7, 0.6]);
    kit.both_sides(|kit, side| {
        kit.block(MASONRY, [side * 0.45, 0.7, -0.6], [side * 1.55, 1.6, 0.6])
    });
}

fn rampart(kit: &mut Kit) {
    kit.wall(MASONRY, HALF_THICKNESS, None);
    kit.at([0.0, 4.0, 0.0], battlement);
}

fn tower(kit: &mut Kit) {
    let footing = TOWER_RADIUS - 0.03;
    kit.turned(
        MASONRY,
        &[[footing, -1.5], [footing, 0.0], [TOWER_RADIUS, 0.0], [TOWER_RADIUS, 4.0], [0.0, 4.0]],
    );
    kit.around(4, |kit| kit.block(WINDOW, [-0.14, 1.3, 2.0], [0.14, 2.4, TOWER_RADIUS + 0.02]));
}

fn spire(kit: &mut Kit) {
    kit.turned(MASONRY, &[[TOWER_RADIUS, 0.0], [2.6, 0.5], [2.6, 1.3]]);
    kit.turned(SHINGLES, &[[0.0, 1.3], [3.0, 1.2], [1.5, 3.6], [0.0, 7.2]]);
    kit.rod(YELLOW, [0.0, 7.0, 0.0], [0.0, 8.8, 0.0], 0.04);
    kit.slab(RED, &[[0.0, 8.0], [1.6, 8.35], [0.0, 8.7]], [-0.02, 0.02]);
}

fn turret(kit: &mut Kit) {
    for height in [0.0, 4.0, 8.0] {
        kit.at([0.0, height, 0.0], tower);
    }
    kit.at([0.0, 12.0, 0.0], spire);
}

fn roof(kit: &mut Kit, half_span: f32, half_length: f32) {
    let rise = 1.3 * half_span;
    kit.pitched_roof(SHINGLES, half_span + 0.3, rise, half_length + 0.3);
    kit.slab(
        MASONRY,
        &[[-half_span, 0.0], [half_span, 0.0], [0.0, rise - 0.1]],
        [-half_length, half_length],
    );
}

fn keep(kit: &mut Kit) {
    kit.block(MASONRY, [-6.0, -2.0, -6.0], [6.0, 12.0, 6.0]);
    kit.around(4, |kit| {
        kit.at([6.0, 4.0, 6.0], turret);
        kit.at([6.0, 0.0, 6.0], tower);
        for x in [-2.0, 2.0] {
            kit.at([x, 12.0, 5.8], battlement);
            for height in [3.5, 7.5] {
                kit.at([x, height, 6.0], |kit| {
                    kit.surround(CONCRETE, LANCET, 0.12);
                    kit.pane(WINDOW, LANCET);
                });
            }
        }
    });
    kit.block(MASONRY, [-3.0, 12.0, -3.5], [3.0, 16.0, 3.5]);
    kit.at([0.0, 16.0, 0.0], |kit| roof(kit, 3.0, 3.5));
    kit.block(TIMBER, [-1.2, -0.5, 6.0], [1.2, 3.3, 6.1]);
    kit.at([0.0, 2.2, 6.0], |kit| kit.arch(STONE, [1.15, 1.72], [0.0, 0.3]));
}

fn gatehouse(kit: &mut Kit) {
    kit.at([0.0, 3.6, 0.0], |kit| kit.arch(STONE, [3.1, 4.5], [-1.6, 1.6]));
    kit.block(MASONRY, [-4.0, 6.8, -1.5], [4.0, 10.0, 1.5]);
    kit.both_sides(|kit, side| {
        kit.block(MASONRY, [side * 3.12, -1.5, -1.5], [side * 5.0, 6.8, 1.5]);
        kit.at([side * 6.0, 0.0, 0.0], turret);
        kit.at([side * 2.0, 10.0, 1.1], battlement);
        kit.at([side * 2.0, 10.0, -1.1], battlement);
        kit.ball(BULB, [side * 3.6, 3.4, 1.8], 0.18);
        kit.slab(
            RED,
            &[[-0.7, 9.7], [-0.7, 8.8], [0.0, 8.2], [0.7, 8.8], [0.7, 9.7]],
            [side * 1.6 - 0.05, side * 1.6 + 0.05],
        );
    });
}

fn dragon(kit: &mut Kit) {
    kit.crag(ROCK, [0.0, 0.2, 0.0], [2.6, 1.3, 2.9]);
    kit.add(PAINT, Shape::ellipsoid(vec3(0.0, 2.8, -0.1), vec3(1.15, 1.3, 1.9), 12));
    let spine = [
        [1.9, 1.0, -3.6],
        [0.7, 1.4, -3.0],
        [0.0, 2.3, -1.7],
        [0.0, 3.4, 1.0],
        [0.0, 5.0, 1.5],
        [0.0, 6.0, 2.2],
    ];
    for (ends, radius) in spine.windows(2).zip([0.2, 0.42, 0.8, 0.6, 0.46]) {
        kit.add(PAINT, Shape::pipe(&[ends[0].into(), ends[1].into()], radius));
        let [x, y, z] = ends[1];
        kit.at([x, y + radius * 0.7, z - radius * 0.7], |kit| {
            kit.turned(SECOND_PAINT, &[[0.25, 0.0], [0.0, 0.7]])
        });
    }
    kit.add(PAINT, Shape::ellipsoid(vec3(0.0, 6.35, 2.9), vec3(0.52, 0.42, 1.1), 10));
    kit.beam(PAINT, [0.0, 5.95, 2.3], [0.0, 5.7, 3.7], 0.17);
    kit.both_sides(|kit, side| {
        kit.ball(BULB, [side * 0.4, 6.58, 2.9], 0.11);
        kit.rod(CREAM, [side * 0.3, 6.6, 2.3], [side * 0.55, 7.3, 1.6], 0.08);
        kit.drum(PAINT, [side * 0.8, 2.6, 0.9], [side * 1.0, 0.9, 1.4], 0.3);
        kit.drum(PAINT, [side * 0.9, 2.5, -1.0], [side * 1.3, 0.9, -0.8], 0.42);
        let wing = [[side * 0.6, 3.2], [side * 5.2, 4.2], [side * 4.8, 6.2], [side * 2.9, 7.0]];
        kit.slab(SECOND_MATT, &wing, [-0.45, -0.38]);
        for [x, y] in [wing[0], wing[1], wing[2]] {
            kit.rod(PAINT, [side * 2.9, 7.0, -0.4], [x, y, -0.4], 0.11);
        }
    });
}

fn ruin(kit: &mut Kit) {
    kit.at([0.0, 3.2, 0.0], |kit| kit.arch(MASONRY, [2.9, 3.7], [-0.5, 0.5]));
    kit.slab(
        MASONRY,
        &[[2.9, -1.0], [7.0, -1.0], [6.6, 1.6], [4.4, 6.0], [2.9, 4.4]],
        [-0.45, 0.45],
    );
    kit.slab(MASONRY, &[[-2.9, -1.0], [-5.6, -1.0], [-5.0, 2.4], [-2.9, 4.0]], [-0.45, 0.45]);
    kit.crag(CRAG, [-5.8, 0.1, 0.3], [0.9, 0.6, 0.7]);
    kit.crag(LEAF, [4.6, 4.9, 0.0], [0.9, 1.1, 0.7]);
}

fn menhirs(kit: &mut Kit) {
    kit.both_sides(|kit, side| kit.crag(CRAG, [side * 1.3, 1.3, 0.0], [0.7, 2.3, 0.55]));
    kit.crag(CRAG, [0.0, 3.6, 0.0], [2.4, 0.5, 0.7]);
}

fn tor(kit: &mut Kit) {
    kit.crag(CRAG, [0.0, 0.5, 0.0], [3.6, 1.8, 3.1]);
    kit.crag(CRAG, [0.4, 2.5, 0.2], [2.8, 1.1, 2.4]);
    kit.crag(CRAG, [-0.1, 4.0, 0.0], [2.1, 0.9, 1.9]);
}

fn torch(kit: &mut Kit) {
    kit.turned(MASONRY, &[[0.28, -0.3], [0.24, 0.6], [0.0, 0.7]]);
    kit.turned(CHARCOAL, &[[0.05, 0.6], [0.05, 2.5], [0.24, 2.85], [0.0, 2.8]]);
    kit.turned(BULB, &[[0.12, 2.8], [0.19, 3.0], [0.0, 3.5]]);
}

fn low_wall(kit: &mut Kit) {
    kit.block(MASONRY, [-1.5, -0.5, -0.22], [1.5, 0.85, 0.22]);
    kit.block(CONCRETE, [-1.5, 0.85, -0.28], [1.5, 0.97, 0.28]);
}

fn brazier(kit: &mut Kit) {
    kit.turned(MASONRY, &[[0.7, -0.4], [0.65, 0.3], [0.4, 0.4], [0.35, 1.1]]);
    kit.turned(CHARCOAL, &[[0.3, 1.1], [0.8, 1.5], [0.85, 1.7], [0.0, 1.6]]);
    kit.crag(BULB, [0.0, 1.65, 0.0], [0.5, 0.2, 0.5]);
}

fn herald(kit: &mut Kit) {
    kit.slab(
        MATT_PAINT,
        &[[-1.75, 3.4], [-1.75, 2.2], [0.0, 1.8], [1.75, 2.2], [1.75, 3.4]],
        [-0.04, 0.04],
    );
    kit.rod(SECOND_PAINT, [-2.0, 3.45, 0.0], [2.0, 3.45, 0.0], 0.06);
    kit.both_sides(|kit, side| kit.at([side * 1.95, 0.0, 0.0], |kit| lance(kit, 3.8)));
}

fn lance(kit: &mut Kit, height: f32) {
    kit.rod(TIMBER, [0.0, -0.4, 0.0], [0.0, height, 0.0], 0.07);
    kit.turned(YELLOW, &[[0.05, height], [0.13, height + 0.15], [0.0, height + 0.55]]);
}

fn banner(kit: &mut Kit) {
    lance(kit, 6.0);
    kit.rod(YELLOW, [-0.75, 5.7, 0.1], [0.75, 5.7, 0.1], 0.04);
    kit.slab(
        MATT_PAINT,
        &[[-0.65, 5.7], [-0.65, 3.2], [0.0, 2.6], [0.65, 3.2], [0.65, 5.7]],
        [0.09, 0.12],
    );
    kit.slab(SECOND_MATT, &[[0.0, 5.1], [-0.4, 4.4], [0.0, 3.7], [0.4, 4.4]], [0.075, 0.135]);
}

fn pavilion(kit: &mut Kit) {
    kit.turned(CREAM, &[[2.6, -0.5], [2.3, 2.4]]);
    kit.turned(SECOND_MATT, &[[2.5, 2.0], [2.5, 2.4]]);
    kit.turned(MATT_PAINT, &[[2.5, 2.4], [1.0, 3.5], [0.0, 4.8]]);
    kit.slab(CHARCOAL, &[[-0.7, 0.0], [0.7, 0.0], [0.0, 2.0]], [2.0, 2.58]);
    lance(kit, 5.2);
}

fn well(kit: &mut Kit) {
    kit.turned(MASONRY, &[[1.1, -0.4], [1.1, 0.9], [0.8, 0.9], [0.8, 0.3]]);
    kit.turned(WATER, &[[0.8, 0.4], [0.0, 0.4]]);
    kit.both_sides(|kit, side| {
        kit.beam(TIMBER, [0.0, 0.9, side * 0.95], [0.0, 3.1, side * 0.95], 0.07)
    });
    kit.drum(DECK, [0.0, 1.8, -1.0], [0.0, 1.8, 1.0], 0.11);
    kit.at([0.0, 2.5, 0.0], |kit| kit.pitched_roof(SHINGLES, 0.8, 0.7, 1.25));
}

fn catapult(kit: &mut Kit) {
    kit.both_sides(|kit, side| {
        let x = side * 0.8;
        kit.beam(TIMBER, [x, 0.6, -2.0], [x, 0.6, 2.0], 0.13);
        kit.beam(TIMBER, [x, 0.6, 0.5], [x, 2.5, 0.5], 0.12);
        kit.beam(TIMBER, [x, 0.6, 1.9], [x, 2.3, 0.5], 0.09);
        kit.rod(CHARCOAL, [-1.1, 0.5, side * 1.4], [1.1, 0.5, side * 1.4], 0.07);
        for z in [-1.4, 1.4] {
            kit.drum(DECK, [side * 0.98, 0.5, z], [side * 1.16, 0.5, z], 0.55);
        }
    });
    kit.beam(TIMBER, [-0.95, 2.4, 0.5], [0.95, 2.4, 0.5], 0.13);
    kit.placed(Quat::from_rotation_x(-1.0), [0.0, 0.6, 0.3], |kit| {
        kit.beam(DECK, [0.0; 3], [0.0, 3.2, 0.0], 0.1);
        kit.crag(CRAG, [0.0, 3.0, 0.35], [0.35; 3]);
    });
}
