//! Every train in the park, run on a fixed step and shown at the display's own time.

use std::rc::Rc;

use super::document::{CompiledCoaster, Document};
use crate::attractions::solid_ground;
use crate::math::Pose;
use crate::park::Terrain;
use crate::scene::{self, Scene};
use crate::train::{Flight, Operation, STEP, TrainState};

/// How long a train that has left the track is left to tumble.
const FLIGHT_SECONDS: f64 = 8.0;
/// The least and the most seconds that a train waits in the station.
const DWELL: [f64; 2] = [4.0, 9.0];

struct Airborne {
    flight: Flight,
    /// Where each car was a step ago, and is now.
    cars: Vec<[Pose; 2]>,
    seconds: f64,
}

/// One coaster's trains. A rider is always in the first.
pub struct Circuit {
    pub built: Rc<CompiledCoaster>,
    operation: Operation,
    airborne: Option<Airborne>,
    /// Whether the first train waits for its rider's word, rather than for a time.
    ridden: bool,
    /// Whether it stands at speed in the middle of the ride, waiting for that word.
    poised: bool,
    /// How far the display time is through the last step.
    blend: f64,
}

impl Circuit {
    /// Trains that would not come back stay in the station.
    fn new(built: &Rc<CompiledCoaster>, ridden: bool) -> Self {
        let dwell = if built.report.completes && !ridden { 1.0 } else { f64::INFINITY };
        let operation = Operation::new(&built.report, built.geometry.config.trains, dwell);
        Self {
            built: Rc::clone(built),
            operation,
            airborne: None,
            ridden,
            poised: false,
            blend: 1.0,
        }
    }

    pub fn trains(&self) -> &[TrainState] {
        &self.operation.trains
    }

    pub fn is_airborne(&self) -> bool {
        self.airborne.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.poised || self.trains()[0].dwell == Some(f64::INFINITY)
    }

    pub fn go(&mut self) {
        self.poised = false;
        self.operation.trains[0].dwell.iter_mut().for_each(|dwell| *dwell = dwell.min(0.0));
    }

    fn step(&mut self, terrain: &Terrain, random: &mut fastrand::Rng) {
        if let Some(airborne) = &mut self.airborne {
            airborne.flight.step();
            airborne
                .cars
                .iter_mut()
                .zip(airborne.flight.poses())
                .for_each(|(car, now)| *car = [car[1], now]);
            airborne.seconds += STEP;
            if airborne.seconds > FLIGHT_SECONDS {
                *self = Self::new(&self.built, self.ridden);
            }
            return;
        }
        let dwell = |index| {
            if self.ridden && index == 0 {
                f64::INFINITY
            } else {
                DWELL[0] + (DWELL[1] - DWELL[0]) * random.f64()
            }
        };
        if !self.poised && self.operation.step(dwell) {
            let (TrainState { train, before, .. }, layout) =
                (self.trains()[0], self.built.layout());
            let offsets = || self.built.geometry.config.offsets();
            let frames: Vec<_> =
                offsets().map(|offset| layout.frame(train.distance + offset)).collect();
            let cars = offsets()
                .map(|offset| [before, train.distance].map(|middle| layout.rails(middle + offset)))
                .collect();
            self.airborne = Some(Airborne {
                flight: Flight::launch(
                    &frames,
                    layout.profile(),
                    train.speed,
                    solid_ground(terrain),
                ),
                cars,
                seconds: 0.0,
            });
        }
    }

    /// Where a train's middle is on the route.
    pub fn distance(&self, index: usize) -> f64 {
        let TrainState { train, before, .. } = self.trains()[index];
        before + (train.distance - before) * self.blend
    }

    /// The pose between the rails, `ahead` metres in front of the middle of a car.
    pub fn rails(&self, index: usize, row: usize, ahead: f64) -> Pose {
        let Some(airborne) = &self.airborne else {
            return self
                .built
                .layout()
                .rails(self.distance(index) + self.built.geometry.config.offset(row) + ahead);
        };
        let [before, now] = airborne.cars[row];
        before.toward(&now, self.blend).advanced(ahead)
    }

    pub fn add_to(&self, scene: &mut Scene) {
        let (cars, paint) = (self.built.geometry.config.cars, self.built.model.look.livery.train);
        for (index, service) in self.trains().iter().enumerate() {
            scene::TrainLook { model: &self.built.kind.car, cars, paint, restraints: service.bars }
                .add_parts(
                    &scene.assets,
                    |row, ahead| self.rails(index, row, ahead),
                    &mut scene.solids,
                );
        }
    }
}

pub struct Traffic {
    /// In the park's order.
    pub circuits: Vec<Circuit>,
    /// How far the simulation has run past the display time: less than one step.
    ahead: f64,
    terrain: Terrain,
    random: fastrand::Rng,
}

impl Traffic {
    pub fn new(document: &Document) -> Self {
        let circuits = document.coasters().iter().map(|built| Circuit::new(built, false)).collect();
        Self {
            circuits,
            ahead: 0.0,
            terrain: document.land().terrain.clone(),
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Keeps up with edits. Trains whose track has changed start afresh from the station.
    pub fn follow(&mut self, document: &Document) {
        self.terrain = document.land().terrain.clone();
        self.circuits.truncate(document.coasters().len());
        for (index, built) in document.coasters().iter().enumerate() {
            let runs_alike = |old: &CompiledCoaster| {
                old.layout().track() == built.layout().track()
                    && old.geometry.config == built.geometry.config
            };
            match self.circuits.get_mut(index) {
                Some(circuit) if Rc::ptr_eq(&circuit.built, built) => {}
                Some(circuit) if runs_alike(&circuit.built) => circuit.built = Rc::clone(built),
                Some(circuit) => *circuit = Circuit::new(built, circuit.ridden),
                None => self.circuits.push(Circuit::new(built, false)),
            }
        }
    }

    /// Readies a train for a rider: in the station, or alone at a distance on the route, with the
    /// speed that it would have there.
    pub fn board(&mut self, coaster: usize, at: Option<f64>) {
        let circuit = &mut self.circuits[coaster];
        *circuit = Circuit::new(&circuit.built, true);
        let Some(time) = at
            .and_then(|distance| circuit.built.report.passing(distance))
            .map(|sample| sample.time)
        else {
            return;
        };
        circuit.operation.trains.truncate(1);
        (circuit.operation.trains[0].dwell, circuit.operation.trains[0].bars) = (None, 1.0);
        (0..(time / STEP).round() as usize)
            .for_each(|_| circuit.step(&self.terrain, &mut self.random));
        (circuit.poised, circuit.operation.trains[0].before) =
            (true, circuit.trains()[0].train.distance);
    }

    /// Hands a rider's train back to the timetable.
    pub fn alight(&mut self, coaster: usize) {
        let circuit = &mut self.circuits[coaster];
        circuit.ridden = false;
        if !circuit.is_airborne() {
            *circuit = Circuit::new(&circuit.built, false);
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.ahead -= seconds;
        while self.ahead < 0.0 {
            self.circuits
                .iter_mut()
                .for_each(|circuit| circuit.step(&self.terrain, &mut self.random));
            self.ahead += STEP;
        }
        self.circuits.iter_mut().for_each(|circuit| circuit.blend = 1.0 - self.ahead / STEP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Shelved;

    fn traffic() -> Traffic {
        Traffic::new(&Document::new(Shelved::example("High Ridge")))
    }

    #[test]
    fn trains_are_in_the_same_place_at_any_frame_rate() {
        let after_a_while = |rate: u32| {
            let mut traffic = traffic();
            (0..100 * rate).for_each(|_| traffic.advance(1.0 / f64::from(rate)));
            [0, 1].map(|train| traffic.circuits[0].distance(train))
        };
        for rate in [7, 72, 90, 144] {
            assert!(
                after_a_while(rate)
                    .iter()
                    .zip(after_a_while(100))
                    .all(|(a, b)| (a - b).abs() < 1e-6)
            );
        }
    }

    #[test]
    fn a_train_moves_evenly_at_a_rate_that_beats_against_the_step() {
        let mut traffic = traffic();
        let distances: Vec<f64> = (0..9000)
            .map(|_| {
                traffic.advance(1.0 / 90.0);
                traffic.circuits[0].distance(0)
            })
            .collect();
        for three in distances.windows(3) {
            let acceleration = (three[2] - 2.0 * three[1] + three[0]) * 90.0 * 90.0;
            assert!(acceleration.abs() < 18.0, "a judder of {acceleration} m/s^2");
        }
    }
}
