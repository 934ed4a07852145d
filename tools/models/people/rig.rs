//! People's skeleton. `src/present/guests/posing.rs` numbers its bones likewise.

use glam::{Vec3, vec3};

use crate::model::Bone;
use crate::shape::{LEFT, RIGHT};

pub const HIPS: u8 = 0;
pub const CHEST: u8 = 1;
pub const HEAD: u8 = 2;
pub const MOUTH: u8 = 11;
pub const EYES: u8 = 12;
pub const SNACK: u8 = 13;

/// From the middle of the body.
pub const ARM_OFFSET: f32 = 0.205;
pub const LEG_OFFSET: f32 = 0.088;
pub const SHOULDER_HEIGHT: f32 = 1.33;
pub const ELBOW_HEIGHT: f32 = 1.07;
pub const HIP_HEIGHT: f32 = 0.86;
pub const KNEE_HEIGHT: f32 = 0.48;
pub const EYE_HEIGHT: f32 = 1.61;
pub const MOUTH_PLACE: Vec3 = vec3(0.0, 1.522, -0.103);
pub const SNACK_PLACE: Vec3 = vec3(ARM_OFFSET - 0.02, 0.79, -0.01);

/// The bones of one side.
pub struct LimbBones {
    pub arm: u8,
    pub forearm: u8,
    pub thigh: u8,
    pub shin: u8,
}

impl LimbBones {
    pub fn on(side: f32) -> Self {
        let first = if side == LEFT { 3 } else { 7 };
        Self { arm: first, forearm: first + 1, thigh: first + 2, shin: first + 3 }
    }
}

pub fn bones() -> Vec<Bone> {
    let mut bones = vec![
        Bone::root("hips", Vec3::Y * 0.88),
        Bone::child_of(HIPS, "chest", Vec3::Y * 1.0),
        Bone::child_of(CHEST, "head", Vec3::Y * 1.43),
    ];
    bones.extend(limbs(LEFT, "left"));
    bones.extend(limbs(RIGHT, "right"));
    bones.extend([
        Bone::child_of(HEAD, "mouth", MOUTH_PLACE),
        Bone::child_of(HEAD, "eyes", vec3(0.0, EYE_HEIGHT, -0.1)),
        Bone::child_of(LimbBones::on(RIGHT).forearm, "snack", SNACK_PLACE),
    ]);
    bones
}

fn limbs(side: f32, side_name: &str) -> [Bone; 4] {
    let LimbBones { arm, thigh, .. } = LimbBones::on(side);
    let bone = |parent, name: &str, offset: f32, height| {
        Bone::child_of(parent, format!("{name}.{side_name}"), vec3(side * offset, height, 0.0))
    };
    [
        bone(CHEST, "arm", ARM_OFFSET, SHOULDER_HEIGHT),
        bone(arm, "forearm", ARM_OFFSET, ELBOW_HEIGHT),
        bone(HIPS, "thigh", LEG_OFFSET, HIP_HEIGHT),
        bone(thigh, "shin", LEG_OFFSET, KNEE_HEIGHT),
    ]
}
