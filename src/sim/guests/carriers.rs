//! The trains or the craft of each ride.

use crate::document::RideId;
use crate::sim::carrier::Carrier;
use crate::sim::circuit::Circuit;
use crate::sim::course::Course;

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
