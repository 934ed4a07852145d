//! A guest's bones: a blend of two clips, with the head, the face and a snack worked in.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Mat3, Vec3};

use crate::assets::{Playing, stock};
use crate::math::ease;
use crate::scene::{AffineRows, Appearance, Instance, Scene};
use crate::sim::{Pedestrian, Posture, Reaction};

// The clips and the bones, as `tools/models/people/` has them.
const IDLE: usize = 0;
const STROLL: usize = 2;
const SIT: usize = 3;
const HOLD_ON: usize = 4;
const CHEER: usize = 5;
const WAVE: usize = 6;
const DANGLE: usize = 7;
const CHEST: usize = 1;
const HEAD: usize = 2;
const SHINS: [usize; 2] = [6, 10];
const RIGHT_ARM: usize = 7;
const RIGHT_FOREARM: usize = 8;
const MOUTH: usize = 11;
const EYES: usize = 12;
const SNACK: usize = 13;

const STRIDE_LENGTH: f32 = 1.3;
/// Of the slow clips, and of the quick ones.
const SLOW_SECONDS: f64 = 5.0;
const QUICK_SECONDS: f64 = 0.7;
/// A bone of no size would have no normals.
const SHUT: f32 = 0.02;
const CHILDS_HEAD: f32 = 1.28;
/// Each is every so many seconds, and the blink lasts that share of them.
const BLINK_SECONDS: f64 = 3.7;
const BLINK_SHARE: f64 = 0.035;
const BITE_SECONDS: f64 = 4.0;
const CHUCKLE_SECONDS: f64 = 0.22;
const GLANCE_SECONDS: f64 = 7.0;
/// In radians.
const GLANCE: f32 = 1.0;
/// The body leans by this share of what the head does.
const BODY_SHARE: f32 = 0.22;
/// Radians by which shins drop where there is no floor.
const SHIN_DROP: f32 = -0.6;
/// How many poses of a stride those who are far off share.
const SHARED_STRIDES: usize = 16;

#[derive(Clone, Copy)]
pub enum Attitude {
    Walking {
        strides: f32,
        gait: f32,
        has_snack: bool,
    },
    Waving,
    Sitting {
        has_snack: bool,
    },
    /// `neighbour` is how far to their left the player is sitting: -1 or 1, or else 0.
    Riding {
        reaction: Reaction,
        has_floor: bool,
        neighbour: f32,
    },
    Dangling,
}

impl Attitude {
    pub fn on_foot(pedestrian: &Pedestrian, blend: f32) -> Self {
        let Pedestrian { walked: [from, to], gait, has_snack, .. } = *pedestrian;
        match pedestrian.posture {
            Posture::Sitting => Self::Sitting { has_snack },
            Posture::Waving => Self::Waving,
            Posture::Upright | Posture::Hidden => {
                let strides =
                    (from + (to - from) * blend) / (STRIDE_LENGTH * pedestrian.appearance.stature);
                Self::Walking { strides, gait, has_snack }
            }
        }
    }

    pub fn add_posed(self, instance: Instance, appearance: Appearance, scene: &mut Scene) {
        // So that no two move together.
        let clock = scene.clock + f64::from(appearance.seed >> 16) / 1000.0;
        let first_bone = self.add_bones(clock, appearance.is_child, scene);
        scene.solids.push(Instance { first_bone, ..instance });
    }

    /// Gives the number of the first.
    fn add_bones(self, clock: f64, is_child: bool, scene: &mut Scene) -> u32 {
        let first = scene.bones.len() as u32;
        scene.bones.extend(self.bones(clock, is_child));
        first
    }

    fn bones(self, clock: f64, is_child: bool) -> impl Iterator<Item = AffineRows> {
        let skeleton = stock::VISITOR.skeleton.as_ref().expect("people have a skeleton");
        let (clips, share) = self.clips(clock);
        let adjustment = move |bone| self.adjustment(bone, clock, is_child);
        skeleton.adjusted_pose(clips, share, adjustment).map(AffineRows::from)
    }

    /// With the second one's share.
    fn clips(self, clock: f64) -> ([Playing; 2], f32) {
        let slow = |clip| Playing { clip, cycles: clock / SLOW_SECONDS };
        let quick = |clip| Playing { clip, cycles: clock / QUICK_SECONDS };
        match self {
            Self::Walking { strides, gait, .. } => {
                ([slow(IDLE), Playing { clip: STROLL, cycles: strides.into() }], gait)
            }
            Self::Waving => ([quick(WAVE); 2], 0.0),
            Self::Sitting { .. } => ([slow(SIT); 2], 0.0),
            Self::Riding { reaction, .. } => {
                ([slow(HOLD_ON), quick(CHEER)], ease(reaction.arms_up) as f32)
            }
            Self::Dangling => ([quick(DANGLE); 2], 0.0),
        }
    }

    /// Radians to the left. They look at a player beside them now and then, and to share a laugh.
    fn glance(self, wave: f32) -> f32 {
        let Self::Riding { reaction, neighbour, .. } = self else { return 0.0 };
        let wish = f64::from(0.5 + 2.0 * wave).max(reaction.laughter);
        neighbour * GLANCE * (ease(wish) * (1.0 - 0.5 * reaction.scream)) as f32
    }

    fn adjustment(self, bone: usize, clock: f64, is_child: bool) -> Option<Mat3> {
        let wave = |seconds: f64| ((clock / seconds).fract() as f32 * TAU).sin();
        let scaled = |scale: f32| Mat3::from_diagonal(Vec3::splat(scale.max(SHUT)));
        let has_snack = matches!(
            self,
            Self::Walking { has_snack: true, .. } | Self::Sitting { has_snack: true }
        );
        let bite = || wave(BITE_SECONDS).max(0.0).powi(2);
        let reaction = match self {
            Self::Riding { reaction, .. } => reaction,
            Self::Dangling => Reaction { scream: 1.0, ..Reaction::default() },
            _ => Reaction::default(),
        };
        let chuckle = || reaction.laughter as f32 * (0.6 + 0.25 * wave(CHUCKLE_SECONDS));
        let lean = |share: f32| {
            Mat3::from_rotation_z(share * reaction.tilt as f32)
                * Mat3::from_rotation_x(share * (0.3 * chuckle() - reaction.nod as f32))
        };
        Some(match bone {
            CHEST => lean(BODY_SHARE),
            HEAD => {
                lean(1.0)
                    * Mat3::from_rotation_y(self.glance(wave(GLANCE_SECONDS)))
                    * if is_child { CHILDS_HEAD } else { 1.0 }
            }
            MOUTH => scaled(chuckle().max(reaction.scream as f32)),
            EYES if (clock / BLINK_SECONDS).fract() < BLINK_SHARE || reaction.laughter > 0.7 => {
                Mat3::from_diagonal(Vec3::new(1.0, 0.25, 1.0))
            }
            SNACK if !has_snack => scaled(0.0),
            RIGHT_ARM if has_snack => Mat3::from_rotation_x(0.55 * bite()),
            RIGHT_FOREARM if has_snack => {
                let rest = if matches!(self, Self::Sitting { .. }) { 0.55 } else { 1.25 };
                Mat3::from_rotation_x(rest + 0.55 * bite()) * Mat3::from_rotation_z(-0.5 * bite())
            }
            _ if SHINS.contains(&bone) && matches!(self, Self::Riding { has_floor: false, .. }) => {
                Mat3::from_rotation_x(SHIN_DROP)
            }
            _ => return None,
        })
    }
}

/// The bones of each shared pose of a stride in turn, which no clock changes.
static STRIDES: LazyLock<Vec<AffineRows>> = LazyLock::new(|| {
    let walking = |step| Attitude::Walking {
        strides: step as f32 / SHARED_STRIDES as f32,
        gait: 1.0,
        has_snack: false,
    };
    let between_blinks = BLINK_SECONDS / 2.0;
    (0..SHARED_STRIDES).flat_map(|step| walking(step).bones(between_blinks, false)).collect()
});

/// The first bones of the poses that those who are far off share.
pub struct SharedPoses {
    first_stride: u32,
    standing: u32,
    waving: u32,
    sitting: u32,
    holding_on: u32,
    cheering: u32,
}

impl SharedPoses {
    pub fn add_to(scene: &mut Scene) -> Self {
        let clock = scene.clock;
        let first_stride = scene.bones.len() as u32;
        scene.bones.extend(STRIDES.iter());
        let mut add = |attitude: Attitude| attitude.add_bones(clock, false, scene);
        let riding = |arms_up| Attitude::Riding {
            reaction: Reaction { arms_up, ..Reaction::default() },
            has_floor: true,
            neighbour: 0.0,
        };
        Self {
            first_stride,
            standing: add(Attitude::Walking { strides: 0.0, gait: 0.0, has_snack: false }),
            waving: add(Attitude::Waving),
            sitting: add(Attitude::Sitting { has_snack: false }),
            holding_on: add(riding(0.0)),
            cheering: add(riding(1.0)),
        }
    }

    pub fn nearest_to(&self, attitude: Attitude) -> u32 {
        match attitude {
            Attitude::Walking { gait: ..0.5, .. } | Attitude::Dangling => self.standing,
            Attitude::Walking { strides, .. } => {
                let step = (strides * SHARED_STRIDES as f32) as usize % SHARED_STRIDES;
                self.first_stride + (step * STRIDES.len() / SHARED_STRIDES) as u32
            }
            Attitude::Waving => self.waving,
            Attitude::Sitting { .. } => self.sitting,
            Attitude::Riding { reaction, .. } if reaction.arms_up > 0.5 => self.cheering,
            Attitude::Riding { .. } => self.holding_on,
        }
    }
}
