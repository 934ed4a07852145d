//! What the player looks through: the desktop's camera, or a headset.

use glam::{DQuat, DVec2};

use super::body::Body;
use super::command::{CameraMode, ViewCommand};
use super::orbit::Orbit;
use super::stage::Stage;
use super::tabletop::Tabletop;
use super::viewpoint::Viewpoint;
use crate::document::CompiledPark;
use crate::formats::Comfort;
use crate::input::Actions;
use crate::math::{Pose, Ray};

/// A rider's yaw and pitch: a little down, to see the train and the track ahead; and the most.
const RESTING_GAZE: DVec2 = DVec2::new(0.0, -0.16);
const WIDEST_GAZE: DVec2 = DVec2::new(3.0, 1.3);

/// The wheel zooms toward track that is within these radians of the pointer.
const ZOOM_AIM: f64 = 0.03;

pub enum Rig {
    Desktop {
        orbit: Orbit,
        /// A rider's yaw and pitch.
        gaze: DVec2,
    },
    Headset {
        table: Box<Tabletop>,
        /// In the room: where the head was last tracked, and where the seat's eye point is.
        head: Pose,
        seat: Pose,
        body: Body,
    },
}

impl Rig {
    pub fn desktop() -> Self {
        Self::Desktop { orbit: Orbit::default(), gaze: RESTING_GAZE }
    }

    pub fn headset() -> Self {
        Self::Headset {
            table: Box::default(),
            head: Pose::ORIGIN,
            seat: Pose::ORIGIN,
            body: Body::default(),
        }
    }

    pub fn is_headset(&self) -> bool {
        matches!(self, Self::Headset { .. })
    }

    pub fn viewpoint(&self) -> &dyn Viewpoint {
        match self {
            Self::Desktop { orbit, .. } => orbit,
            Self::Headset { table, .. } => &**table,
        }
    }

    pub fn viewpoint_mut(&mut self) -> &mut dyn Viewpoint {
        match self {
            Self::Desktop { orbit, .. } => orbit,
            Self::Headset { table, .. } => &mut **table,
        }
    }

    /// The player's head, on the stage.
    pub fn head(&self) -> Pose {
        match self {
            Self::Desktop { .. } => Pose::ORIGIN,
            Self::Headset { head, .. } => *head,
        }
    }

    /// The seat's eye point, on the stage.
    pub fn seat_in_room(&self) -> Pose {
        match self {
            Self::Desktop { gaze, .. } => {
                let turned = DQuat::from_rotation_y(gaze.x) * DQuat::from_rotation_x(gaze.y);
                Pose::ORIGIN.rotated(turned.inverse())
            }
            Self::Headset { seat, .. } => *seat,
        }
    }

    /// The stage of a player who looks from `view` on a ride.
    pub fn stage_aboard(&self, view: &Pose, camera: CameraMode) -> Stage {
        let is_fixed = camera != CameraMode::Seat && !self.is_headset();
        Stage::matching(&if is_fixed { Pose::ORIGIN } else { self.seat_in_room() }, view)
    }

    pub(super) fn shows_model(&self) -> bool {
        matches!(self, Self::Headset { table, .. } if table.is_model())
    }

    /// At the head, and facing as the player's body does.
    pub fn body(&self) -> Pose {
        match self {
            Self::Desktop { .. } => Pose::ORIGIN,
            Self::Headset { head, body, .. } => body.pose(head),
        }
    }

    /// Takes the way that the player is looking as the way that their body faces.
    pub(super) fn square_up(&mut self) {
        if let Self::Headset { head, body, .. } = self {
            body.face(head);
        }
    }

    /// Takes the way that their body faces as straight ahead. They are often looking at a button.
    pub(super) fn face_forward(&mut self) {
        match self {
            Self::Desktop { gaze, .. } => *gaze = RESTING_GAZE,
            Self::Headset { head, seat, body, .. } => *seat = body.pose(head),
        }
    }

    pub(super) fn follow_head(&mut self, actions: &Actions, comfort: Comfort, seconds: f64) {
        let Self::Headset { table, head, seat, body } = self else { return };
        table.seated = comfort.seated;
        let Some(tracked) = actions.head else { return };
        *head = tracked;
        body.follow(head, seconds);
        if actions.recentre {
            body.face(head);
            table.recentre(head);
            *seat = head.levelled();
        }
        table.set_head(head);
    }

    /// While building.
    pub(super) fn move_view(&mut self, actions: &Actions, park: &CompiledPark) {
        self.grip_table(actions);
        match self {
            Self::Desktop { orbit, .. } => {
                if actions.pan == DVec2::ZERO {
                    orbit.orbit(actions.orbit);
                } else {
                    orbit.pan(actions.pan);
                }
                if let Some(zoom) = actions.zoom {
                    let stage = orbit.stage();
                    let ray = Ray { origin: stage.origin, direction: stage.rotation * zoom.toward };
                    match park.track_along(&ray, ZOOM_AIM) {
                        Some(point) => orbit.zoom_at(zoom.notches, point),
                        None => orbit.zoom(zoom.notches, ray.direction),
                    }
                }
            }
            Self::Headset { table, .. } => {
                if actions.turn != 0.0 {
                    table.nudge(ViewCommand::Turn(actions.turn));
                }
                if actions.resize != 0.0 {
                    table.nudge(ViewCommand::Zoom(actions.resize));
                }
            }
        }
    }

    pub(super) fn grip_table(&mut self, actions: &Actions) {
        if let Self::Headset { table, .. } = self {
            table.grip(actions.grips);
        }
    }

    /// While aboard.
    pub(super) fn look_around(&mut self, actions: &Actions) {
        if let Self::Desktop { gaze, .. } = self {
            *gaze = (*gaze + actions.look).clamp(-WIDEST_GAZE, WIDEST_GAZE);
        }
    }
}
