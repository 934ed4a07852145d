//! What a station needs of the trains or the craft that it loads.

use crate::document::RideId;
use crate::math::Pose;
use crate::sim::circuit::Circuit;
use crate::sim::course::Course;
use crate::train::Felt;

/// One seat at one instant.
#[derive(Clone, Copy)]
pub struct Moment {
    pub felt: Felt,
    /// On the route.
    pub distance: f64,
}

/// Its vehicles are numbered, and so are the seats of each.
pub trait Carrier {
    /// How often its vehicles have been put back at the start.
    fn restarts(&self) -> u32;

    fn vehicle_count(&self) -> usize;

    /// How often one has come back in.
    fn laps(&self, vehicle: usize) -> u32;

    /// The one that can be got on and off.
    fn open_vehicle(&self) -> Option<usize>;

    /// Keeps that one waiting a moment longer.
    fn hold(&mut self, vehicle: usize);

    fn chest(&self, vehicle: usize, seat: usize) -> Pose;

    /// `None` where there is nothing much to feel.
    fn moment(&self, _vehicle: usize, _seat: usize) -> Option<Moment> {
        None
    }

    /// Whether the player is in the first vehicle.
    fn has_player(&self) -> bool {
        false
    }

    /// Says whether anybody wants to get on or off.
    fn call(&mut self, _is_wanted: bool) {}
}

pub struct Carriers<'a> {
    pub circuits: &'a mut [Circuit],
    pub courses: &'a mut [Course],
}

impl Carriers<'_> {
    pub fn of(&mut self, ride: RideId) -> Option<&mut dyn Carrier> {
        Some(match ride {
            RideId::Coaster(id) => self.circuits.iter_mut().find(|each| each.coaster.id == id)?,
            RideId::Craft(id) => self.courses.iter_mut().find(|each| each.attraction.id == id)?,
        })
    }
}
