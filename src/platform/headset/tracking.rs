//! Where the head and the eyes are.
//!
//! Everything is located in LOCAL space, which every runtime has. The game's stage is that
//! space lowered to the floor.

use anyhow::Result;
use glam::{DQuat, DVec3, Quat};
use openxr as xr;

use super::VIEWS;
use crate::math::Pose;
use crate::scene::Eye;

/// How far below LOCAL's origin the floor is taken to be, where the runtime does not say.
const USUAL_EYE_HEIGHT: f64 = 1.6;

pub struct Tracking {
    pub local: xr::Space,
    head: xr::Space,
    floor: Option<xr::Space>,
    origin_height: f64,
    /// When a recentring that has been announced takes effect.
    recentring_at: Option<xr::Time>,
}

impl Tracking {
    pub fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self> {
        let space = |kind| session.create_reference_space(kind, xr::Posef::IDENTITY);
        let has_floor =
            session.enumerate_reference_spaces()?.contains(&xr::ReferenceSpaceType::STAGE);
        Ok(Self {
            local: space(xr::ReferenceSpaceType::LOCAL)?,
            head: space(xr::ReferenceSpaceType::VIEW)?,
            floor: has_floor.then(|| space(xr::ReferenceSpaceType::STAGE)).transpose()?,
            origin_height: USUAL_EYE_HEIGHT,
            recentring_at: None,
        })
    }

    pub fn expect_recentring(&mut self, time: xr::Time) {
        self.recentring_at = Some(time);
    }

    /// Finds the floor for a new frame, and says whether a recentring has just taken effect.
    pub fn begin_frame(&mut self, time: xr::Time) -> Result<bool> {
        if let Some(floor) = &self.floor {
            let located = self.local.locate(floor, time)?;
            if located.location_flags.contains(xr::SpaceLocationFlags::POSITION_VALID) {
                self.origin_height = located.pose.position.y.into();
            }
        }
        Ok(self.recentring_at.take_if(|at| at.as_nanos() <= time.as_nanos()).is_some())
    }

    pub fn head(&self, time: xr::Time) -> Result<Option<Pose>> {
        self.locate(&self.head, time)
    }

    /// A pose on the stage, if it is valid.
    pub fn locate(&self, space: &xr::Space, time: xr::Time) -> Result<Option<Pose>> {
        let located = space.locate(&self.local, time)?;
        let valid =
            xr::SpaceLocationFlags::POSITION_VALID | xr::SpaceLocationFlags::ORIENTATION_VALID;
        Ok(located.location_flags.contains(valid).then(|| self.on_stage(located.pose)))
    }

    /// Both eyes as the runtime located them, if they are valid.
    pub fn views(
        &self,
        session: &xr::Session<xr::Vulkan>,
        time: xr::Time,
    ) -> Result<Option<[xr::View; 2]>> {
        let (flags, views) = session.locate_views(VIEWS, time, &self.local)?;
        let valid = flags
            .contains(xr::ViewStateFlags::POSITION_VALID | xr::ViewStateFlags::ORIENTATION_VALID);
        Ok(views.try_into().ok().filter(|_| valid))
    }

    pub fn eye(&self, view: &xr::View) -> Eye {
        let xr::Fovf { angle_left, angle_right, angle_up, angle_down } = view.fov;
        let tangents = [angle_left, angle_right, angle_up, angle_down].map(f32::tan);
        Eye { stage_from_eye: self.on_stage(view.pose).affine().as_affine3a(), tangents }
    }

    fn on_stage(&self, xr::Posef { position: p, orientation: q }: xr::Posef) -> Pose {
        let rotation: DQuat = Quat::from_xyzw(q.x, q.y, q.z, q.w).as_dquat();
        Pose::from_rotation(
            glam::vec3(p.x, p.y, p.z).as_dvec3() + DVec3::Y * self.origin_height,
            rotation,
        )
    }
}
