//! Where the head and the eyes are.
//!
//! Everything is located in LOCAL space, which every runtime has. The game's stage is that
//! space lowered to the floor.

use anyhow::Result;
use glam::{DVec3, Quat, Vec3};
use openxr as xr;

use super::VIEW_CONFIGURATION;
use crate::math::Pose;
use crate::scene::{Eye, FieldOfView};

/// How far below LOCAL's origin the floor is taken to be, where the runtime does not say.
const USUAL_EYE_HEIGHT_METRES: f64 = 1.6;

/// The session's reference spaces, and how they stand to the game's stage.
pub struct Tracking {
    local_space: xr::Space,
    head_space: xr::Space,
    /// OpenXR's STAGE, which a runtime need not have.
    floor_space: Option<xr::Space>,
    /// Of LOCAL's origin above the floor, in metres.
    origin_height: f64,
    /// When a recentring that has been announced takes effect.
    recentring_at: Option<xr::Time>,
}

impl Tracking {
    pub fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self> {
        use xr::ReferenceSpaceType as SpaceType;

        let create_space = |kind| session.create_reference_space(kind, xr::Posef::IDENTITY);
        let has_floor = session.enumerate_reference_spaces()?.contains(&SpaceType::STAGE);
        Ok(Self {
            local_space: create_space(SpaceType::LOCAL)?,
            head_space: create_space(SpaceType::VIEW)?,
            floor_space: if has_floor { Some(create_space(SpaceType::STAGE)?) } else { None },
            origin_height: USUAL_EYE_HEIGHT_METRES,
            recentring_at: None,
        })
    }

    /// The space that the views are located in.
    pub fn local_space(&self) -> &xr::Space {
        &self.local_space
    }

    /// Notes that the runtime will move LOCAL's origin at `time`.
    pub fn expect_recentring(&mut self, time: xr::Time) {
        self.recentring_at = Some(time);
    }

    /// Whether a recentring has taken effect by `time`. Each is reported once.
    pub fn take_recentring(&mut self, time: xr::Time) -> bool {
        self.recentring_at.take_if(|at| at.as_nanos() <= time.as_nanos()).is_some()
    }

    /// Call it in each frame before anything else is located.
    pub fn locate_floor(&mut self, time: xr::Time) -> Result<()> {
        let Some(floor_space) = &self.floor_space else { return Ok(()) };
        let origin = self.local_space.locate(floor_space, time)?;
        if origin.location_flags.contains(xr::SpaceLocationFlags::POSITION_VALID) {
            self.origin_height = origin.pose.position.y.into();
        }
        Ok(())
    }

    /// The head's pose on the stage, if it is valid.
    pub fn locate_head(&self, time: xr::Time) -> Result<Option<Pose>> {
        self.locate(&self.head_space, time)
    }

    /// A space's pose on the stage, if it is valid.
    pub fn locate(&self, space: &xr::Space, time: xr::Time) -> Result<Option<Pose>> {
        let location = space.locate(&self.local_space, time)?;
        let valid =
            xr::SpaceLocationFlags::POSITION_VALID | xr::SpaceLocationFlags::ORIENTATION_VALID;
        if !location.location_flags.contains(valid) {
            return Ok(None);
        }
        Ok(Some(self.on_stage(location.pose)))
    }

    /// Both eyes as the runtime located them, if they are valid.
    pub fn locate_views(
        &self,
        session: &xr::Session<xr::Vulkan>,
        time: xr::Time,
    ) -> Result<Option<[xr::View; 2]>> {
        let (flags, views) = session.locate_views(VIEW_CONFIGURATION, time, &self.local_space)?;
        let valid = xr::ViewStateFlags::POSITION_VALID | xr::ViewStateFlags::ORIENTATION_VALID;
        if !flags.contains(valid) {
            return Ok(None);
        }
        Ok(views.try_into().ok())
    }

    /// A view as the renderer takes it.
    pub fn eye(&self, view: &xr::View) -> Eye {
        let fov = FieldOfView {
            left: view.fov.angle_left.tan(),
            right: view.fov.angle_right.tan(),
            top: view.fov.angle_up.tan(),
            bottom: view.fov.angle_down.tan(),
        };
        Eye { stage_from_eye: self.on_stage(view.pose).affine().as_affine3a(), fov }
    }

    /// A pose of LOCAL space.
    pub fn on_stage(&self, local: xr::Posef) -> Pose {
        let xr::Vector3f { x, y, z } = local.position;
        let position = Vec3::new(x, y, z).as_dvec3() + DVec3::Y * self.origin_height;
        let xr::Quaternionf { x, y, z, w } = local.orientation;
        Pose::from_rotation(position, Quat::from_xyzw(x, y, z, w).as_dquat())
    }
}
