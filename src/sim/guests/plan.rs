//! What a party is about just now.

use glam::DVec2;

use super::journal::Farewell;
use crate::document::{Access, RideId, RideOffer, Stall};
use crate::math::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plan {
    Undecided,
    Going(Errand),
    /// Until all of them are back from a ride.
    Visiting,
    Pausing {
        pastime: Pastime,
        until: f64,
    },
    Gone(Farewell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pastime {
    Buying(Stall),
    Resting(Pose),
    /// A train, which was last seen there.
    Watching(DVec2),
    LookingAbout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Ride(RideId),
    Stall(Stall),
    Stroll,
    Home(Farewell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Errand {
    pub purpose: Purpose,
    pub place: DVec2,
}

impl Errand {
    /// Whether its place is still there, after whatever edits.
    pub fn still_stands(&self, access: &Access) -> bool {
        match self.purpose {
            Purpose::Ride(id) => access
                .ride(id)
                .and_then(RideOffer::open_ways)
                .is_some_and(|ways| ways.entrance == self.place),
            Purpose::Stall(stall) => access.stalls.contains(&stall),
            Purpose::Stroll => access.network.node_at(self.place).is_some(),
            Purpose::Home(_) => access.home == Some(self.place),
        }
    }

    pub fn can_wait(&self) -> bool {
        matches!(self.purpose, Purpose::Ride(_) | Purpose::Stroll)
    }

    /// Within these metres, a guest is there.
    pub fn reach(&self) -> f64 {
        match self.purpose {
            Purpose::Stroll => 9.0,
            Purpose::Ride(_) | Purpose::Stall(_) | Purpose::Home(_) => 2.5,
        }
    }
}
