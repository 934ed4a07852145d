//! Skeletons whose bones turn in looping clips.

use glam::{Affine3A, Quat, Vec3};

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
    pub fn pose(
        &self,
        world_from_mesh: Affine3A,
        [first, second]: [Playing; 2],
        share: f32,
    ) -> impl Iterator<Item = Affine3A> {
        let mut world_from_bones = [world_from_mesh; MAX_ANIMATED_BONES];
        self.bones.iter().enumerate().map(move |(index, bone)| {
            let rotation = bone.rotation(first).lerp(bone.rotation(second), share);
            let parent_from_bone = Affine3A::from_rotation_translation(rotation, bone.offset);
            let world_from_parent =
                bone.parent.map_or(world_from_mesh, |parent| world_from_bones[parent]);
            world_from_bones[index] = world_from_parent * parent_from_bone;
            world_from_bones[index] * bone.bone_from_mesh
        })
    }
}
