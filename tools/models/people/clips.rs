//! People's animations. A positive turn about X swings a limb forward.

use std::f32::consts::PI;

use glam::Quat;

use crate::model::Clip;
use crate::shape::{LEFT, RIGHT};

/// The game knows them by their order.
pub fn all() -> Vec<Clip> {
    vec![
        Clip { name: "idle", seconds: 4.0, pose: idle },
        Clip { name: "walk", seconds: 1.0, pose: |bone, phase| steps(bone, phase, 1.0) },
        Clip { name: "stroll", seconds: 1.0, pose: |bone, phase| steps(bone, phase, 0.6) },
        Clip { name: "sit", seconds: 4.0, pose: sit },
        Clip { name: "hold on", seconds: 4.0, pose: hold_on },
        Clip { name: "cheer", seconds: 1.0, pose: cheer },
        Clip { name: "wave", seconds: 1.0, pose: wave },
        Clip { name: "dangle", seconds: 1.0, pose: dangle },
    ]
}

/// A bone's name without its side, and that side.
fn sided(bone: &str) -> (&str, f32) {
    match bone.split_once('.') {
        Some((name, "left")) => (name, LEFT),
        Some((name, _)) => (name, RIGHT),
        None => (bone, LEFT),
    }
}

fn forward(angle: f32) -> Quat {
    Quat::from_rotation_x(angle)
}

fn outward(side: f32, angle: f32) -> Quat {
    Quat::from_rotation_z(side * angle)
}

/// Looks about, and breathes twice.
fn idle(bone: &str, phase: f32) -> Quat {
    let breath = (2.0 * phase).sin();
    match sided(bone) {
        ("head", _) => Quat::from_rotation_y(0.4 * phase.sin()),
        ("chest", _) => forward(0.02 * breath),
        ("arm", side) => outward(side, 0.07),
        ("forearm", _) => forward(0.15 + 0.04 * breath),
        _ => Quat::IDENTITY,
    }
}

/// Two of them. The right side is half a loop behind the rest.
fn steps(bone: &str, phase: f32, vigour: f32) -> Quat {
    let (name, side) = sided(bone);
    let phase = if side == RIGHT { phase + PI } else { phase };
    let swing = vigour * phase.sin();
    let coming_forward = phase.cos().max(0.0);
    match name {
        "thigh" => forward(0.15 * vigour + 0.6 * swing),
        "shin" => forward(-vigour * (0.15 + 0.95 * coming_forward)),
        "arm" => outward(side, 0.07) * forward(-0.55 * swing),
        "forearm" => forward(0.7 * vigour * vigour - 0.25 * swing),
        "chest" => Quat::from_rotation_y(0.12 * swing) * forward(-0.08 * vigour),
        "head" => Quat::from_rotation_y(-0.1 * swing),
        _ => Quat::IDENTITY,
    }
}

fn sit(bone: &str, phase: f32) -> Quat {
    match sided(bone) {
        ("thigh", side) => forward(1.5) * outward(side, 0.07),
        ("shin", _) => forward(-1.4),
        ("arm", _) => forward(0.2),
        ("forearm", side) => forward(0.75) * outward(side, -0.3),
        _ => idle(bone, phase),
    }
}

/// To a restraint's handles.
fn hold_on(bone: &str, phase: f32) -> Quat {
    match sided(bone) {
        ("shin", _) => forward(-0.85),
        ("arm", side) => outward(side, 0.08) * forward(0.36),
        ("forearm", side) => forward(1.2) * outward(side, -0.25),
        ("head", _) => Quat::from_rotation_y(0.12 * phase.sin()),
        _ => sit(bone, phase),
    }
}

fn cheer(bone: &str, phase: f32) -> Quat {
    match sided(bone) {
        ("arm", side) => forward(2.7) * outward(side, 0.22 + 0.05 * phase.sin()),
        ("forearm", side) => forward(0.25 + 0.12 * (phase + side).sin()),
        _ => hold_on(bone, 0.0),
    }
}

fn wave(bone: &str, phase: f32) -> Quat {
    match bone {
        "arm.left" => outward(LEFT, 2.3),
        "forearm.left" => outward(LEFT, 0.6 + 0.45 * phase.sin()),
        _ => idle(bone, 0.0),
    }
}

/// Held up by the collar, and kicking.
fn dangle(bone: &str, phase: f32) -> Quat {
    match sided(bone) {
        ("arm", side) => outward(side, 1.1 + 0.4 * phase.sin()),
        _ => steps(bone, phase, 0.9),
    }
}
