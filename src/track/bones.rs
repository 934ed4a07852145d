//! Poses the bones of a rigged track module along a piece.
//!
//! A piece is as many modules as fit it. Every bone sits on the curve, so each is rotated from
//! the one before by its share of the bend, and is stretched by the turn-radius correction.

use glam::{DAffine3, DVec3};

use super::{Profile, Span, TrackFrame};
use crate::math::Pose;

/// Past these angles between neighbouring bones, linear blend skinning pinches the rails.
const MAX_BEND_STEP: f64 = 3.0_f64.to_radians();
const MAX_ROLL_STEP: f64 = 8.0_f64.to_radians();
/// Modules are squeezed no more than this, however sharp the track.
const MIN_MODULE_FIT: f64 = 0.1;
/// A piece's sharpness is sampled at least this many times, and at least every so many metres.
const MIN_SHARPNESS_SAMPLES: f64 = 32.0;
const MAX_SHARPNESS_SPACING: f64 = 0.5;
/// Allows for the sharpest place lying between two samples.
const SHARPNESS_MARGIN: f64 = 1.02;

/// One bone of a module at rest, which runs from the origin, between the rails, along -Z.
#[derive(Clone, Copy, Debug)]
pub struct RestBone {
    pub position: DVec3,
    /// A tie's bone, which never stretches along the track.
    pub rigid: bool,
}

impl RestBone {
    fn distance(&self) -> f64 {
        -self.position.z
    }

    /// Spine and ties, with the hardware that they carry, lie on the centre line. Rails do not.
    fn is_central(&self) -> bool {
        self.position.x.abs() < 1e-3
    }
}

/// The skeleton of a module.
#[derive(Clone, Debug)]
pub struct BoneRig {
    bones: Vec<RestBone>,
    length: f64,
    /// The distinct distances along the module at which there are bones, ascending.
    slices: Vec<f64>,
    slice_of_bone: Vec<usize>,
}

/// The track where a slice of a module's bones lies.
struct PosedSlice {
    heartline: TrackFrame,
    rails: Pose,
}

/// How much larger than at rest a module is.
#[derive(Clone, Copy)]
struct ModuleScale {
    along: f64,
    across: f64,
}

impl BoneRig {
    /// The module is as long as its farthest bone is from the origin.
    pub fn new(bones: Vec<RestBone>) -> Self {
        let mut slices: Vec<f64> = bones.iter().map(RestBone::distance).collect();
        slices.sort_by(f64::total_cmp);
        slices.dedup();
        let slice_of = |bone: &RestBone| slices.partition_point(|&slice| slice < bone.distance());
        let slice_of_bone = bones.iter().map(slice_of).collect();
        let length = slices.last().copied().unwrap_or(1.0);
        Self { bones, length, slices, slice_of_bone }
    }

    /// In one module.
    pub fn bone_count(&self) -> usize {
        self.bones.len()
    }

    /// The `world_from_bone` transforms of the modules that make up `span`, one module after
    /// another, each with its bones in the rig's order.
    pub fn pose(&self, span: &Span, profile: Profile) -> Vec<DAffine3> {
        let modules = self.module_count(span, profile);
        let scale = ModuleScale {
            along: span.length() / (modules as f64 * self.length),
            across: profile.width_scale(),
        };
        let mut posed = Vec::with_capacity(modules * self.bones.len());
        let mut slices = Vec::with_capacity(self.slices.len());
        for module in 0..modules {
            slices.clear();
            for distance in &self.slices {
                let heartline = span.frame((module as f64 * self.length + distance) * scale.along);
                let rails = profile.as_modelled(heartline.rails(profile));
                slices.push(PosedSlice { heartline, rails });
            }
            let bones = self.bones.iter().zip(&self.slice_of_bone);
            posed.extend(bones.map(|(bone, &slice)| pose_bone(bone, &slices[slice], scale)));
        }
        posed
    }

    /// As many as fit at their own length, or more where bones would differ too sharply.
    fn module_count(&self, span: &Span, profile: Profile) -> usize {
        let gaps = self.slices.windows(2).map(|pair| pair[1] - pair[0]);
        let widest_gap = gaps.fold(0.0, f64::max);
        let squeeze = (bones_needed_a_metre(span, profile) * widest_gap).min(1.0 / MIN_MODULE_FIT);
        let natural = span.length() / self.length;
        let needed = natural * squeeze;
        natural.round().max(needed.ceil()).max(1.0) as usize
    }
}

/// How closely bones must follow one another where a piece bends or rolls most sharply.
fn bones_needed_a_metre(span: &Span, profile: Profile) -> f64 {
    let spacing = (span.length() / MIN_SHARPNESS_SAMPLES).min(MAX_SHARPNESS_SPACING);
    let rails: Vec<Pose> = span.frames(spacing).map(|frame| frame.rails(profile)).collect();
    let step = span.length() / (rails.len() - 1) as f64;
    let mut most = 0.0;
    for [from, to] in rails.array_windows() {
        let bend = from.forward.distance(to.forward);
        let roll = from.carried(to.position, to.forward).roll_to(to.up);
        let bones = f64::max(bend / MAX_BEND_STEP, roll.abs() / MAX_ROLL_STEP);
        most = f64::max(most, bones / step);
    }
    most * SHARPNESS_MARGIN
}

/// At another gauge the rails move apart and keep their section, and all else widens with them.
fn pose_bone(bone: &RestBone, slice: &PosedSlice, scale: ModuleScale) -> DAffine3 {
    let PosedSlice { heartline, rails } = slice;
    let aside = bone.position.x * scale.across;
    let position = rails.position + rails.right() * aside + rails.up * bone.position.y;
    let mut world_from_bone = if bone.rigid {
        Pose { position, ..*rails }.affine()
    } else {
        let travel = heartline.travel_at(position - heartline.pose.position);
        let mut stretched = Pose::new(position, travel, rails.up).affine();
        stretched.matrix3.z_axis *= travel.length() * scale.along;
        stretched
    };
    if bone.is_central() {
        world_from_bone.matrix3.x_axis *= scale.across;
    }
    world_from_bone
}
