//! The one skeleton that every style of track, and its hardware, is skinned to.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};

use super::import::{self, BindPose};
use crate::catalog::EMBEDDED;
use crate::track::bones::{BoneRig, RestBone};

/// The embedded model whose skeleton the others must match.
const REFERENCE_MODEL: &str = "tubular.glb";
/// Bones with names that begin so carry ties, which never stretch.
const RIGID_PREFIX: &str = "tie";
/// Metres. It allows for an exporter's rounding.
const TOLERANCE: f32 = 1e-3;

pub struct TrackSkeleton {
    pub rig: BoneRig,
    pub rest_bones: Vec<RestBone>,
    bind_poses: Vec<BindPose>,
}

impl TrackSkeleton {
    pub fn get() -> &'static Self {
        static SKELETON: LazyLock<TrackSkeleton> =
            LazyLock::new(|| TrackSkeleton::read().expect("the tests read the embedded track"));
        &SKELETON
    }

    fn read() -> Result<Self> {
        let file = EMBEDDED.get_file(REFERENCE_MODEL).context("there is no track")?;
        let skin = import::read_model(file.contents())?.skin.context("the track has no skin")?;
        let rest_bone = |pose: &BindPose| RestBone {
            position: pose.position().as_dvec3(),
            rigid: pose.name.starts_with(RIGID_PREFIX),
        };
        let rest_bones: Vec<RestBone> = skin.bind_poses.iter().map(rest_bone).collect();
        Ok(Self { rig: BoneRig::new(rest_bones.clone()), rest_bones, bind_poses: skin.bind_poses })
    }

    /// Refuses a skin whose bones are not these, in this order.
    pub fn check(&self, bind_poses: &[BindPose]) -> Result<()> {
        ensure!(
            bind_poses.len() == self.bind_poses.len(),
            "it has {} bones, not {}",
            bind_poses.len(),
            self.bind_poses.len()
        );
        for (index, (found, expected)) in bind_poses.iter().zip(&self.bind_poses).enumerate() {
            ensure!(
                found.position().distance(expected.position()) <= TOLERANCE,
                "bone {index} (\"{}\") is at {:.3}, but should be \"{}\" at {:.3}",
                found.name,
                found.position(),
                expected.name,
                expected.position()
            );
        }
        Ok(())
    }
}
