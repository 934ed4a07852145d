//! Skeletons whose bones turn in looping clips.

use glam::{Affine3A, Mat3, Quat, Vec3};

/// So that a pose can be worked out on the stack.
pub(super) const MAX_ANIMATED_BONES: usize = 32;

/// A moment of one clip.
#[derive(Clone, Copy)]
pub struct Playing {
    /// Its number in the file.
    pub clip: usize,
    /// How many times it has played.
    pub cycles: f64,
}

pub(super) struct Bone {
    /// It comes earlier in the skeleton.
    pub parent: Option<usize>,
    /// From its parent.
    pub offset: Vec3,
    pub rest_rotation: Quat,
    /// The inverse bind matrix.
    pub bone_from_mesh: Affine3A,
    /// For each clip, its rotation at evenly spaced times, the last of which repeats the first.
    pub keyframes: Vec<Vec<Quat>>,
}

impl Bone {
    /// It is at rest in a clip that does not move it, or that the file lacks.
    fn rotation(&self, Playing { clip, cycles }: Playing) -> Quat {
        let keyframes = match self.keyframes.get(clip).map(Vec::as_slice) {
            None | Some([]) => return self.rest_rotation,
            Some([only]) => return *only,
            Some(keyframes) => keyframes,
        };
        let intervals = keyframes.len() - 1;
        let along = cycles.rem_euclid(1.0) as f32 * intervals as f32;
        let before = (along as usize).min(intervals - 1);
        keyframes[before].lerp(keyframes[before + 1], along - before as f32)
    }
}

/// The bones of an animated mesh, with their clips.
pub struct Skeleton {
    /// At most [`MAX_ANIMATED_BONES`].
    pub(super) bones: Vec<Bone>,
}

impl Skeleton {
    /// Each bone's skinning transform, in a blend of two clips; `share` is the second one's.
    pub fn pose(&self, clips: [Playing; 2], share: f32) -> impl Iterator<Item = Affine3A> {
        self.adjusted_pose(clips, share, |_| None)
    }

    /// The same, with the bones of some numbers then turned or scaled about their joints.
    pub fn adjusted_pose(
        &self,
        [first, second]: [Playing; 2],
        share: f32,
        adjustment: impl Fn(usize) -> Option<Mat3>,
    ) -> impl Iterator<Item = Affine3A> {
        let mut mesh_from_bones = [Affine3A::IDENTITY; MAX_ANIMATED_BONES];
        self.bones.iter().enumerate().map(move |(index, bone)| {
            let rotation = Mat3::from_quat(bone.rotation(first).lerp(bone.rotation(second), share));
            let adjusted = adjustment(index).map_or(rotation, |adjustment| rotation * adjustment);
            let parent_from_bone = Affine3A::from_mat3_translation(adjusted, bone.offset);
            let mesh_from_parent =
                bone.parent.map_or(Affine3A::IDENTITY, |parent| mesh_from_bones[parent]);
            mesh_from_bones[index] = mesh_from_parent * parent_from_bone;
            mesh_from_bones[index] * bone.bone_from_mesh
        })
    }
}
