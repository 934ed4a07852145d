//! Reads the devices. Whichever they are, the result is one pointer and some commands.

mod desktop;
mod hands;
mod headset;
mod helm;
mod keys;
mod radial;

use glam::DVec2;

pub use self::desktop::Desktop;
pub use self::headset::Headset;
use super::command::Command;
use super::document::Document;
use super::editor::Editor;
use super::files::Files;
use super::input::{Devices, FrameInput};
use super::interface::{CanvasInput, Interface};
use super::pointer::Pointer;
use super::ride::{Camera, Outing, Ride};
use super::view::{Stage, Viewpoint};
use super::walk::{Offer, Person, Walk};
use crate::attractions::Drive;
use crate::formats::Comfort;
use crate::math::{Pose, Ray};

/// What is going on, which decides what the buttons do.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub editor: &'a Editor,
    /// The ride that the player is on.
    pub ride: Option<&'a Ride>,
    /// How the player is walking, unless they are on a ride.
    pub walk: Option<Person>,
    /// The ride that they have walked up to.
    pub offer: Option<Offer>,
    pub outing: Option<&'a Outing>,
    pub dialog: bool,
    pub comfort: Comfort,
}

impl<'a> Situation<'a> {
    pub fn of(
        editor: &'a Editor,
        (ride, outing, walk): (&'a Option<Ride>, &'a Option<Outing>, &Option<Walk>),
        files: &Files,
        document: &Document,
    ) -> Self {
        let walk = walk.as_ref().filter(|_| ride.is_none() && outing.is_none());
        Self {
            editor,
            ride: ride.as_ref(),
            outing: outing.as_ref(),
            walk: walk.map(|walk| walk.person),
            offer: walk.and_then(|walk| walk.offer(document)),
            dialog: files.dialog.is_some(),
            comfort: files.settings.comfort,
        }
    }

    pub fn is_building(&self) -> bool {
        self.ride.is_none() && self.walk.is_none() && self.outing.is_none() && !self.dialog
    }

    fn is_walking(&self) -> bool {
        self.walk.is_some() && !self.dialog
    }
}

/// What a player on foot asks for.
#[derive(Default)]
pub struct Stride {
    /// To the right and ahead.
    pub stick: DVec2,
    /// Radians to the left and up.
    pub look: DVec2,
    /// The pointer, in the room, and whether to go where it points.
    pub ray: Option<Ray>,
    pub go: bool,
}

#[derive(Default)]
pub struct Reading {
    /// `None` while the park is not to be edited.
    pub pointer: Option<Pointer>,
    pub canvas: CanvasInput,
    pub stride: Stride,
    /// Its aim is in the room.
    pub drive: Drive,
    pub commands: Vec<Command>,
}

pub enum Controls {
    Desktop(Desktop),
    Headset(Box<Headset>),
}

impl Controls {
    pub fn for_devices(devices: &Devices) -> Self {
        match devices {
            Devices::Desktop(_) => Self::Desktop(Desktop::default()),
            Devices::Headset(_) => Self::Headset(Box::default()),
        }
    }

    pub fn headset(&self) -> Option<&Headset> {
        match self {
            Self::Desktop(_) => None,
            Self::Headset(headset) => Some(headset),
        }
    }

    pub fn read(
        &mut self,
        input: &FrameInput,
        situation: Situation,
        interface: &mut Interface,
    ) -> Reading {
        match (self, &input.devices) {
            (Self::Desktop(desktop), Devices::Desktop(devices)) => {
                desktop.read(devices, input, situation, interface)
            }
            (Self::Headset(headset), Devices::Headset(devices)) => {
                headset.read(devices, input, situation, &mut interface.room)
            }
            _ => Reading::default(),
        }
    }

    pub fn viewpoint(&self) -> &dyn Viewpoint {
        match self {
            Self::Desktop(desktop) => &desktop.orbit,
            Self::Headset(headset) => &headset.table,
        }
    }

    pub fn viewpoint_mut(&mut self) -> &mut dyn Viewpoint {
        match self {
            Self::Desktop(desktop) => &mut desktop.orbit,
            Self::Headset(headset) => &mut headset.table,
        }
    }

    /// Seats the player facing forward.
    pub fn board(&mut self, interface: &mut Interface) {
        match self {
            Self::Desktop(desktop) => desktop.face_forward(),
            Self::Headset(headset) => headset.sit(&mut interface.room),
        }
    }

    /// The stage, at the table or at the view from a ride.
    pub fn stage(&self, seat: Option<(Pose, Camera)>) -> Stage {
        let Some((view, camera)) = seat else { return self.viewpoint().stage() };
        let in_room = match self {
            Self::Desktop(_) if camera != Camera::Seat => Pose::ORIGIN,
            Self::Desktop(desktop) => desktop.seat(),
            Self::Headset(headset) => headset.seat,
        };
        Stage::matching(&in_room, &view)
    }

    /// The player's head, on the stage.
    pub fn head(&self) -> Pose {
        self.headset().and_then(|headset| headset.head).unwrap_or(Pose::ORIGIN)
    }
}
