//! The sign and the effects that suit any park.

use glam::{Vec3, vec3};

use super::{Body, Paints, Piece};
use crate::kit::Kit;
use crate::materials::*;

const TEAL_AND_CREAM: Paints = [0x14747c, 0xf2eee4];
const STEEL_AND_PINK: Paints = [0x8b95a1, 0xf06fa8];

pub fn pieces() -> Vec<Piece> {
    let effect =
        |name, build: fn(&mut Kit)| Piece::new(name, STEEL_AND_PINK, build).body(Body::Nothing);
    vec![
        Piece::new("Sign", TEAL_AND_CREAM, sign).sign(vec3(0.0, 2.0, 0.0), vec3(1.55, 0.42, 0.07)),
        effect("Splash", splash_jets).effect("Splash", Vec3::Y * 0.3, Vec3::Y).with("floats: true"),
        effect("Mist", nozzle).effect("Mist", Vec3::Y * 0.6, vec3(0.0, 0.4, 0.9)),
        effect("Flame", burner).effect("Flame", Vec3::Y * 1.1, Vec3::Y),
        effect("Lights", beacon).effect("Lights", Vec3::Y * 1.6, Vec3::Y),
    ]
}

fn sign(kit: &mut Kit) {
    kit.block(MATT_PAINT, [-1.7, 1.5, -0.07], [1.7, 2.5, 0.07]);
    kit.block(SECOND_MATT, [-1.8, 1.4, -0.04], [1.8, 2.6, 0.04]);
    kit.both_sides(|kit, side| {
        kit.drum(SECOND_MATT, [side * 1.85, -0.4, 0.0], [side * 1.85, 2.75, 0.0], 0.08);
        kit.ball(YELLOW, [side * 1.85, 2.85, 0.0], 0.13);
    });
}

fn splash_jets(kit: &mut Kit) {
    kit.turned(PAINT, &[[0.7, -0.4], [0.8, 0.1], [0.0, 0.2]]);
    kit.around(6, |kit| kit.drum(CHARCOAL, [0.4, 0.0, 0.0], [0.52, 0.42, 0.0], 0.06));
}

fn nozzle(kit: &mut Kit) {
    kit.block(PAINT, [-0.35, -0.3, -0.45], [0.35, 0.4, 0.3]);
    kit.drum(CHARCOAL, [0.0, 0.35, -0.2], [0.0, 0.65, 0.45], 0.18);
}

fn burner(kit: &mut Kit) {
    kit.turned(PAINT, &[[0.45, -0.3], [0.4, 0.3], [0.15, 0.45], [0.15, 0.8]]);
    kit.turned(CHARCOAL, &[[0.15, 0.8], [0.35, 1.1], [0.0, 1.0]]);
}

fn beacon(kit: &mut Kit) {
    kit.turned(PAINT, &[[0.35, -0.3], [0.3, 0.15], [0.08, 0.25], [0.08, 1.3], [0.25, 1.4]]);
    kit.ball(NEON, [0.0, 1.6, 0.0], 0.28);
}
