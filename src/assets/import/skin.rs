//! Reads a skin, and the animations that turn its bones.

use anyhow::{Context, Result, bail, ensure};
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::accessor::Dimensions;
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use gltf::{Animation, Node, Skin};

use super::file::{FLOATS, GlbFile};
use crate::assets::animation::{Bone, MAX_ANIMATED_BONES, Skeleton};

pub struct ImportedSkin {
    pub bind_poses: Vec<BindPose>,
    /// `None` in a file without animations.
    pub skeleton: Option<Skeleton>,
}

/// Where a bone was when the mesh was bound to it.
pub struct BindPose {
    pub name: String,
    bone_from_mesh: Mat4,
}

impl BindPose {
    /// In the mesh's space.
    pub fn position(&self) -> Vec3 {
        self.bone_from_mesh.inverse().w_axis.truncate()
    }
}

pub fn read_skin(file: &GlbFile) -> Result<Option<ImportedSkin>> {
    let mut skins = file.document.skins();
    ensure!(skins.len() <= 1, "there are {}, and a model may have only one", skins.len());
    let Some(skin) = skins.next() else { return Ok(None) };
    let bind_poses = read_bind_poses(file, &skin)?;
    let skeleton = match file.document.animations().len() {
        0 => None,
        _ => Some(read_skeleton(file, &skin, &bind_poses)?),
    };
    Ok(Some(ImportedSkin { bind_poses, skeleton }))
}

fn read_bind_poses(file: &GlbFile, skin: &Skin) -> Result<Vec<BindPose>> {
    let accessor = skin.inverse_bind_matrices().context("it has no inverse bind matrices")?;
    file.check_accessor(&accessor, Dimensions::Mat4, FLOATS)?;
    ensure!(accessor.count() >= skin.joints().len(), "some bones have no inverse bind matrix");
    let reader = skin.reader(|buffer| file.buffer(&buffer));
    let matrices = reader.read_inverse_bind_matrices().context("its matrices cannot be read")?;

    let mut bind_poses = Vec::new();
    for (index, (node, matrix)) in skin.joints().zip(matrices).enumerate() {
        let bone_from_mesh = Mat4::from_cols_array_2d(&matrix);
        ensure!(bone_from_mesh.determinant().is_normal(), "bone {index}'s matrix has no inverse");
        bind_poses.push(BindPose { name: node.name().unwrap_or_default().into(), bone_from_mesh });
    }
    Ok(bind_poses)
}

fn read_skeleton(file: &GlbFile, skin: &Skin, bind_poses: &[BindPose]) -> Result<Skeleton> {
    ensure!(
        bind_poses.len() <= MAX_ANIMATED_BONES,
        "it has {} bones, and at most {MAX_ANIMATED_BONES} can be animated",
        bind_poses.len()
    );
    let mut bones = Vec::new();
    for (index, (node, bind_pose)) in skin.joints().zip(bind_poses).enumerate() {
        let parent = skin.joints().position(|other| is_parent_of(&other, &node));
        ensure!(parent.is_none_or(|parent| parent < index), "bone {index} comes before its parent");
        let mut keyframes = Vec::new();
        for clip in file.document.animations() {
            let place = || format!("animation {}, bone {index}", clip.index());
            keyframes.push(read_rotations(file, &clip, &node).with_context(place)?);
        }
        let (offset, rest_rotation, _scale) = node.transform().decomposed();
        bones.push(Bone {
            parent,
            offset: offset.into(),
            rest_rotation: Quat::from_array(rest_rotation),
            bone_from_mesh: Affine3A::from_mat4(bind_pose.bone_from_mesh),
            keyframes,
        });
    }
    Ok(Skeleton { bones })
}

fn is_parent_of(parent: &Node, node: &Node) -> bool {
    parent.children().any(|child| child.index() == node.index())
}

/// Empty where the clip does not turn the node.
fn read_rotations(file: &GlbFile, clip: &Animation, node: &Node) -> Result<Vec<Quat>> {
    let channel = clip.channels().find(|channel| {
        let target = channel.target();
        target.node().index() == node.index() && target.property() == Property::Rotation
    });
    let Some(channel) = channel else { return Ok(Vec::new()) };
    let sampler = channel.sampler();
    ensure!(sampler.interpolation() != Interpolation::CubicSpline, "splines are not supported");
    file.check_accessor(&sampler.output(), Dimensions::Vec4, FLOATS)?;

    let reader = channel.reader(|buffer| file.buffer(&buffer));
    let Some(ReadOutputs::Rotations(outputs)) = reader.read_outputs() else {
        bail!("its rotations cannot be read");
    };
    let mut rotations = Vec::new();
    for rotation in outputs.into_f32().map(Quat::from_array) {
        ensure!(rotation.length().is_normal(), "{rotation} is not a rotation");
        rotations.push(rotation.normalize());
    }
    Ok(rotations)
}
