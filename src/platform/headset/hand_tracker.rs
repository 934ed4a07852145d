//! The joints of bare hands, where the runtime tracks them.

use anyhow::Result;
use openxr as xr;

use super::runtime::XrRuntime;
use super::tracking::Tracking;
use crate::input::Skeleton;

/// The root of each digit that is drawn, from the thumb. Its other joints follow it.
const DIGIT_ROOTS: [xr::HandJoint; 5] = [
    xr::HandJoint::THUMB_METACARPAL,
    xr::HandJoint::INDEX_PROXIMAL,
    xr::HandJoint::MIDDLE_PROXIMAL,
    xr::HandJoint::RING_PROXIMAL,
    xr::HandJoint::LITTLE_PROXIMAL,
];

pub struct HandTracker(xr::HandTracker);

impl HandTracker {
    /// `None` if the runtime or the headset tracks no hands.
    pub fn new(
        runtime: &XrRuntime,
        session: &xr::Session<xr::Vulkan>,
        hand: xr::Hand,
    ) -> Option<Self> {
        runtime
            .instance
            .supports_hand_tracking(runtime.system)
            .ok()
            .filter(|&supports| supports)?;
        let tracker = session.create_hand_tracker(hand);
        tracker
            .inspect_err(|error| tracing::warn!("bare hands cannot be tracked: {error}"))
            .ok()
            .map(Self)
    }

    /// On the stage, if the hand is in sight.
    pub fn locate(&self, tracking: &Tracking, time: xr::Time) -> Result<Option<Skeleton>> {
        let Some(joints) = tracking.local_space().locate_hand_joints(&self.0, time)? else {
            return Ok(None);
        };
        // A pose that is valid but not tracked is the runtime's guess, and would draw a spike.
        let seen =
            xr::SpaceLocationFlags::POSITION_TRACKED | xr::SpaceLocationFlags::ORIENTATION_VALID;
        if !joints[xr::HandJoint::PALM].location_flags.contains(seen) {
            return Ok(None);
        }
        let pose = |joint: xr::HandJoint, onward: usize| {
            tracking.on_stage(joints[joint.into_raw() as usize + onward].pose)
        };
        Ok(Some(Skeleton {
            palm: pose(xr::HandJoint::PALM, 0),
            wrist: pose(xr::HandJoint::WRIST, 0).position,
            digits: DIGIT_ROOTS
                .map(|root| std::array::from_fn(|onward| pose(root, onward).position)),
        }))
    }
}
