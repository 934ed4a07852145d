//! Skeletons whose bones turn in looping glTF animations.

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::animation::util::ReadOutputs;

const MOST_BONES: usize = 32;

#[derive(Clone)]
struct Bone {
    /// It comes earlier in the list.
    parent: Option<usize>,
    offset: Vec3,
    bone_from_mesh: Affine3A,
    /// For each clip, its rotation at evenly spaced times, the last of which repeats the first.
    keys: Vec<Vec<Quat>>,
}

#[derive(Clone)]
pub struct Skeleton(Vec<Bone>);

/// A clip, by its number in the file, and how many times it has played.
#[derive(Clone, Copy)]
pub struct Playing(pub usize, pub f64);

impl Skeleton {
    /// `None` for a file with no animations.
    pub(super) fn read(file: &gltf::Gltf) -> Option<Self> {
        file.animations().next()?;
        let (skin, blob) = (file.skins().next()?, |_| file.blob.as_deref());
        let bone = |(node, inverse): (gltf::Node, [[f32; 4]; 4])| {
            let keys = file.animations().map(|clip| {
                let channel = clip
                    .channels()
                    .find(|channel| channel.target().node().index() == node.index())?;
                let ReadOutputs::Rotations(turns) = channel.reader(blob).read_outputs()? else {
                    return None;
                };
                Some(turns.into_f32().map(|turn| Quat::from_array(turn).normalize()).collect())
            });
            Some(Bone {
                parent: skin
                    .joints()
                    .position(|other| other.children().any(|child| child.index() == node.index())),
                offset: node.transform().decomposed().0.into(),
                bone_from_mesh: Affine3A::from_mat4(Mat4::from_cols_array_2d(&inverse)),
                keys: keys.collect::<Option<_>>()?,
            })
        };
        skin.joints()
            .zip(skin.reader(blob).read_inverse_bind_matrices()?)
            .map(bone)
            .collect::<Option<_>>()
            .map(Self)
    }

    /// Each bone's skinning transform, in a blend of two clips; `share` is the second one's.
    pub fn pose(
        &self,
        world_from_mesh: Affine3A,
        clips: [Playing; 2],
        share: f32,
    ) -> impl Iterator<Item = Affine3A> {
        let mut posed = [world_from_mesh; MOST_BONES];
        self.0.iter().enumerate().map(move |(index, bone)| {
            let [first, second] = clips.map(|Playing(clip, cycles)| {
                let keys = &bone.keys[clip];
                let along = cycles.rem_euclid(1.0) as f32 * (keys.len() - 1) as f32;
                let key = (along as usize).min(keys.len() - 2);
                keys[key].lerp(keys[key + 1], along - key as f32)
            });
            let parent = bone.parent.map_or(world_from_mesh, |parent| posed[parent]);
            posed[index] = parent
                * Affine3A::from_rotation_translation(first.lerp(second, share), bone.offset);
            posed[index] * bone.bone_from_mesh
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::stock;

    #[test]
    fn the_visitors_feet_stay_put_when_idle_and_take_turns_in_front_when_walking() {
        let skeleton = stock::VISITOR.skeleton.as_ref().unwrap();
        let feet = |cycles, share| {
            let bones: Vec<_> = skeleton
                .pose(Affine3A::IDENTITY, [Playing(0, cycles), Playing(1, cycles)], share)
                .collect();
            [6, 10].map(|shin| bones[shin].transform_point3(Vec3::ZERO).z)
        };
        assert!(feet(0.25, 0.0).iter().all(|z| z.abs() < 1e-5));
        let ([left, right], [later_left, later_right]) = (feet(0.25, 1.0), feet(0.75, 1.0));
        assert!(left < -0.3 && right > 0.3 && later_left > 0.3 && later_right < -0.3);
    }
}
