//! The parts of a path's bridges and stairs. Each is one metre wide, and runs along Z.

use crate::kit::Kit;
use crate::materials::*;
use crate::model::{Mesh, Model};

pub fn model() -> Model {
    let mesh = |name, build: fn(&mut Kit)| Mesh::new(name, Kit::of(build).parts);
    Model::rigid([mesh("path_deck", deck), mesh("path_step", step), mesh("path_railing", railing)])
}

/// Two metres long, with its top at the origin.
fn deck(kit: &mut Kit) {
    kit.block(BOARDS, [-0.5, -0.12, -1.0], [0.5, 0.0, 1.0]);
    kit.block(TIMBER, [-0.46, -0.4, -1.0], [0.46, -0.12, 1.0]);
}

/// One metre long, likewise.
fn step(kit: &mut Kit) {
    kit.block(DECK, [-0.5, -0.06, -0.55], [0.5, 0.0, 0.55]);
    kit.block(TIMBER, [-0.49, -0.45, -0.5], [0.49, -0.06, 0.5]);
}

/// Two metres long, and true to size across.
fn railing(kit: &mut Kit) {
    kit.block(TIMBER, [-0.07, -0.45, -0.07], [0.07, 1.05, 0.07]);
    kit.block(DECK, [-0.09, 1.02, -1.0], [0.09, 1.1, 1.0]);
    for height in [0.3, 0.65] {
        kit.block(DECK, [-0.025, height, -1.0], [0.025, height + 0.1, 1.0]);
    }
}
