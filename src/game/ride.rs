//! A ride in progress: the cart on a fixed step, shown at the display's own time.

use std::rc::Rc;

use super::document::Built;
use crate::scene::{Scene, cart};
use crate::track::{HEART_HEIGHT, Pose};
use crate::train::{Cart, Event, Flight, Forces, Losses, STEP};

/// How far the rider's eyes are above the heartline.
const EYE_HEIGHT: f64 = 0.45;
/// How long a cart that has left the track is left to tumble.
const FLIGHT_SECONDS: f64 = 8.0;

struct Airborne {
    flight: Flight,
    /// Where it was a step ago.
    before: Pose,
    seconds: f64,
}

pub struct Ride {
    pub coaster: usize,
    built: Rc<Built>,
    cart: Cart,
    /// The cart's distance a step ago.
    before: f64,
    /// How far the simulation has run past the display time: less than one step.
    ahead: f64,
    moving: bool,
    airborne: Option<Airborne>,
    pub laps: u32,
}

impl Ride {
    /// Waiting in the station.
    pub fn new(coaster: usize, built: &Rc<Built>) -> Self {
        let cart = Cart::at_station(built.layout(), Losses::DEFAULT);
        Self {
            coaster,
            built: Rc::clone(built),
            cart,
            before: cart.distance,
            ahead: 0.0,
            moving: false,
            airborne: None,
            laps: 0,
        }
    }

    /// Waiting at a distance on the route, with the speed that a ride from the station has there.
    pub fn from_distance(coaster: usize, built: &Rc<Built>, distance: f64) -> Option<Self> {
        let steps = (built.report.passing(distance)?.time / STEP).round() as usize;
        let mut ride = Self::new(coaster, built);
        (0..steps).for_each(|_| ride.step());
        Some(ride)
    }

    pub fn go(&mut self) {
        self.moving = true;
    }

    /// Whether it waits somewhere other than the station, or is under way.
    pub fn has_left_station(&self) -> bool {
        self.moving || self.cart.speed != 0.0
    }

    pub fn is_moving(&self) -> bool {
        self.moving
    }

    pub fn is_airborne(&self) -> bool {
        self.airborne.is_some()
    }

    /// Whether the cart has tumbled for long enough to be put back.
    pub fn is_over(&self) -> bool {
        self.airborne.as_ref().is_some_and(|airborne| airborne.seconds > FLIGHT_SECONDS)
    }

    pub fn is_rolling_back(&self) -> bool {
        self.cart.has_rolled_back()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.ahead -= seconds;
        while self.moving && self.ahead < 0.0 {
            self.step();
            self.ahead += STEP;
        }
        self.ahead = self.ahead.max(0.0);
    }

    fn step(&mut self) {
        if let Some(airborne) = &mut self.airborne {
            airborne.before = airborne.flight.pose();
            airborne.flight.step();
            airborne.seconds += STEP;
            return;
        }
        self.before = self.cart.distance;
        match self.cart.step(self.built.layout()) {
            Some(Event::OffTheEnd) => {
                let flight =
                    Flight::launch(&self.built.layout().frame(self.cart.distance), self.cart.speed);
                self.airborne = Some(Airborne {
                    flight,
                    before: self.built.layout().frame(self.before).rails(),
                    seconds: 0.0,
                });
            }
            Some(event) => {
                self.laps += 1;
                self.moving = event != Event::Parked;
            }
            None => {}
        }
    }

    /// How far the display time is through the last step.
    fn blend(&self) -> f64 {
        1.0 - self.ahead / STEP
    }

    fn distance(&self) -> f64 {
        self.before + (self.cart.distance - self.before) * self.blend()
    }

    /// The pose between the rails, `ahead` metres in front of the cart's middle.
    fn rails(&self, ahead: f64) -> Pose {
        let Some(Airborne { flight, before, .. }) = &self.airborne else {
            return self.built.layout().frame(self.distance() + ahead).rails();
        };
        let (now, blend) = (flight.pose(), self.blend());
        let position = before.position.lerp(now.position, blend);
        Pose::from_rotation(position, before.rotation().slerp(now.rotation(), blend))
            .advanced(ahead)
    }

    /// Where the rider's eyes are. Off the track they keep their last attitude, and do not
    /// tumble with the cart.
    pub fn seat(&self) -> Pose {
        let rails = self.built.layout().frame(self.distance()).rails();
        Pose {
            position: self.rails(0.0).position + rails.up * (HEART_HEIGHT + EYE_HEIGHT),
            ..rails
        }
    }

    pub fn speed(&self) -> f64 {
        self.cart.speed
    }

    pub fn forces(&self) -> Forces {
        self.cart.forces(self.built.layout(), &self.built.layout().frame(self.cart.distance))
    }

    pub fn add_to(&self, scene: &mut Scene) {
        scene.solids.extend(cart(|ahead| self.rails(ahead)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Shelved;
    use crate::game::document::Document;

    fn started() -> Ride {
        let mut ride =
            Ride::new(0, &Document::new(Shelved::Example(0).read().unwrap()).coasters()[0]);
        ride.go();
        ride
    }

    #[test]
    fn the_seat_is_in_the_same_place_at_any_frame_rate() {
        let after_half_a_minute = |rate: u32| {
            let mut ride = started();
            (0..30 * rate).for_each(|_| ride.advance(1.0 / f64::from(rate)));
            ride.seat().position
        };
        for rate in [7, 72, 90, 144] {
            assert!(after_half_a_minute(rate).distance(after_half_a_minute(100)) < 1e-6);
        }
    }

    #[test]
    fn the_seat_moves_evenly_at_a_rate_that_beats_against_the_step() {
        let mut ride = started();
        let distances: Vec<f64> = (0..3000)
            .map(|_| {
                ride.advance(1.0 / 90.0);
                ride.distance()
            })
            .collect();
        for three in distances.windows(3) {
            let acceleration = (three[2] - 2.0 * three[1] + three[0]) * 90.0 * 90.0;
            assert!(acceleration.abs() < 15.0, "a judder of {acceleration} m/s^2");
        }
    }
}
