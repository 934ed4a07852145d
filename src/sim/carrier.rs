//! What a station needs of the trains or the craft that it loads.

use crate::math::Pose;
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
