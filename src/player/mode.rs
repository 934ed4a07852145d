//! The one thing that the player is doing.

use super::command::{CameraMode, Destination, Person};
use super::drive::Drive;
use super::ride::Ride;
use super::walk::Walk;
use crate::input::Activity;
use crate::math::{Pose, Sphere};
use crate::sim::{PlayerInput, WalkerState};

/// A rider attends to a ball of this radius, this far ahead: the train and the track before it.
const RIDE_FOCUS_RADIUS: f32 = 30.0;
const RIDE_FOCUS_AHEAD: f64 = 14.0;
const WALK_FOCUS_RADIUS: f32 = 32.0;
/// How unsettling it is to glide at the walker's top speed, and the most that it can be.
const GLIDING_UNEASE: f64 = 0.9;
const MOST_GLIDING_UNEASE: f64 = 0.7;

#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Mode {
    #[default]
    Build,
    Walk(Walk),
    Ride(Ride),
    Drive(Drive),
}

impl Mode {
    pub fn is_building(&self) -> bool {
        matches!(self, Self::Build)
    }

    pub fn is_aboard(&self) -> bool {
        matches!(self, Self::Ride(_) | Self::Drive(_))
    }

    /// Back to the start of the ride that the player is on.
    pub fn restart(&self) -> Option<Destination> {
        match self {
            Self::Ride(ride) => Some(Destination::Train { coaster: ride.coaster.id, at: None }),
            Self::Drive(drive) => Some(Destination::Craft(drive.attraction.id)),
            Self::Build | Self::Walk(_) => None,
        }
    }

    /// How unsettling the motion is just now, from 0 to 1.
    pub fn unease(&self) -> f64 {
        match self {
            Self::Ride(ride) if ride.camera == CameraMode::Seat => ride.horizons.unease,
            Self::Drive(drive) if drive.camera == CameraMode::Seat => drive.horizons.unease,
            Self::Walk(walk) if walk.person == Person::First => {
                (walk.walker.speed / WalkerState::TOP_SPEED * GLIDING_UNEASE)
                    .min(MOST_GLIDING_UNEASE)
            }
            _ => 0.0,
        }
    }

    /// The part of the park that the player attends to, unless they are building.
    pub fn focus(&self) -> Option<Sphere> {
        let ahead_of = |view: &Pose| Sphere {
            centre: view.advanced(RIDE_FOCUS_AHEAD).position.as_vec3(),
            radius: RIDE_FOCUS_RADIUS,
        };
        match self {
            Self::Build => None,
            Self::Walk(walk) => {
                Some(Sphere { centre: walk.pose.position.as_vec3(), radius: WALK_FOCUS_RADIUS })
            }
            Self::Ride(ride) => Some(ahead_of(&ride.view)),
            Self::Drive(drive) => Some(ahead_of(&drive.view)),
        }
    }

    pub(super) fn activity(&self) -> Activity {
        match self {
            Self::Build => Activity::Building,
            Self::Walk(walk) => Activity::Walking {
                is_followed: walk.person == Person::Third,
                is_near_ride: walk.nearby_ride.is_some(),
            },
            Self::Ride(ride) => Activity::Riding { is_waiting: ride.is_waiting },
            Self::Drive(drive) => Activity::Driving(drive.attraction.craft.physics),
        }
    }

    pub(super) fn input(&self) -> PlayerInput {
        match self {
            Self::Build => PlayerInput::default(),
            Self::Walk(walk) => PlayerInput { on_foot: Some(walk.input), ..PlayerInput::default() },
            Self::Ride(ride) => {
                PlayerInput { seat: Some(ride.taken_seat()), ..PlayerInput::default() }
            }
            Self::Drive(drive) => {
                PlayerInput { aboard: Some(drive.aboard()), ..PlayerInput::default() }
            }
        }
    }
}
