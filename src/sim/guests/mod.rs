//! The guests. They step ten times a second: parties decide and walk, and stations load and unload.

mod arrivals;
mod benches;
mod carriers;
mod digest;
mod errand;
mod experience;
mod guest;
mod journal;
mod need;
mod neighbours;
mod party;
mod pastime;
mod plan;
mod population;
mod queue;
mod reaction;
mod routine;
mod stars;
mod state;
mod station;
mod taste;
#[cfg(test)]
mod tests;
mod thought;
mod walking;
mod wayfinder;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use self::arrivals::Arrivals;
use self::benches::TakenBenches;
pub(super) use self::carriers::Carriers;
pub use self::digest::{Digest, RideFigures};
use self::guest::Activity;
pub use self::guest::{GuestId, Posture};
pub use self::journal::Farewell;
use self::journal::Journal;
use self::neighbours::Neighbours;
use self::plan::Plan;
use self::population::Population;
pub use self::reaction::Reaction;
pub use self::state::{CrowdBlock, CrowdState, Pedestrian, Portrait, Rider};
use self::station::Station;
pub use self::taste::Taste;
pub use self::thought::Thought;
use self::thought::Topic;
use self::wayfinder::Wayfinder;
use crate::document::{CompiledPark, RideId};
use crate::park::CoasterId;
use crate::train::Sensation;

/// In seconds.
pub const GUEST_STEP: f64 = Sensation::INTERVAL;
const STEPS_A_SECOND: u64 = 10;
const STEPS_A_MINUTE: u64 = 60 * STEPS_A_SECOND;

/// The guests that the player is attending to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attention {
    pub selected: Option<GuestId>,
    /// With the place under them.
    pub held: Option<(GuestId, DVec2)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerSeat {
    pub coaster: CoasterId,
    /// Row by row, from the front.
    pub number: usize,
}

/// What guests notice of the rest of the world.
#[derive(Clone, Copy)]
pub(super) struct Sights<'a> {
    pub fast_trains: &'a [DVec3],
    pub walker: Option<DVec3>,
    pub player_seat: Option<PlayerSeat>,
}

/// What every part of a step works with.
struct StepContext<'a> {
    park: &'a CompiledPark,
    time: f64,
    random: &'a mut fastrand::Rng,
    journal: &'a mut Journal,
    benches: &'a mut TakenBenches,
}

type Stations = BTreeMap<RideId, Station>;

pub(super) struct Crowd {
    park: Arc<CompiledPark>,
    random: fastrand::Rng,
    /// The world's, at the start of the last step.
    time: f64,
    steps: u64,
    population: Population,
    stations: Stations,
    arrivals: Arrivals,
    wayfinder: Wayfinder,
    neighbours: Neighbours,
    journal: Journal,
    benches: TakenBenches,
    attention: Attention,
    /// Each is made when it is first asked for.
    digest: OnceCell<Arc<Digest>>,
    state: OnceCell<Arc<CrowdState>>,
}

impl Crowd {
    /// With `count` guests about the park already, or as many as its rides draw.
    pub fn new(park: Arc<CompiledPark>, count: Option<usize>, seed: u64, time: f64) -> Self {
        let accounts = park.design.attempt.as_ref().map(|attempt| attempt.accounts);
        let mut crowd = Self {
            random: fastrand::Rng::with_seed(seed),
            time,
            steps: 0,
            population: Population::default(),
            stations: park.access.rides.iter().map(|ride| (ride.id, Station::default())).collect(),
            arrivals: Arrivals::default(),
            wayfinder: Wayfinder::default(),
            neighbours: Neighbours::default(),
            journal: Journal::new(accounts.unwrap_or_default()),
            benches: TakenBenches::default(),
            attention: Attention::default(),
            digest: OnceCell::new(),
            state: OnceCell::new(),
            park,
        };
        let Self { park, random, journal, benches, population, stations, .. } = &mut crowd;
        let context = &mut StepContext { park, time, random, journal, benches };
        arrivals::fill_park(count, population, stations, context);
        crowd.close_second();
        crowd
    }

    /// Moves on from `time` by [`GUEST_STEP`].
    pub fn step(&mut self, time: f64, carriers: &mut Carriers, sights: Sights) {
        self.time = time;
        self.steps += 1;
        let Self { park, random, journal, benches, population, stations, .. } = self;
        let context = &mut StepContext { park, time, random, journal, benches };
        population.begin_step();
        self.arrivals.step(population, context);
        self.neighbours.gather(&park.access.network, population, sights.walker);
        self.wayfinder.begin_step();
        for (number, (_, party)) in (self.steps..).zip(&mut population.parties) {
            let guests = &mut population.guests;
            // Each has its turn once a second.
            if number.is_multiple_of(STEPS_A_SECOND) {
                party.think(guests, stations, sights.fast_trains, context);
            }
            walking::walk(party, guests, &mut self.wayfinder, &self.neighbours, context);
            party.carry_on(guests, stations, context);
        }
        population.see_off(context.journal);
        for ride in &park.access.rides {
            if let Some((station, carrier)) = stations.get_mut(&ride.id).zip(carriers.of(ride.id)) {
                station.step(ride, carrier, sights.player_seat, population, context);
            }
        }
        self.keep_books();
        self.state.take();
    }

    fn keep_books(&mut self) {
        if self.steps.is_multiple_of(STEPS_A_MINUTE) {
            let open = self.park.access.open_rides();
            self.journal.totals.accounts.upkeep += open.map(|ride| ride.upkeep).sum::<i64>();
        }
        if self.steps.is_multiple_of(STEPS_A_SECOND) {
            self.close_second();
            self.review();
        }
    }

    fn close_second(&mut self) {
        let population = &self.population;
        self.journal.close_second(population.guests.len(), population.happiness(), self.time);
        self.benches.free_by(self.time);
    }

    fn review(&mut self) {
        stars::award(&self.park, &mut self.journal);
        self.digest.take();
        self.state.take();
    }

    /// Keeps up with an edit. What was said of something that has changed is forgotten.
    pub fn follow(&mut self, park: Arc<CompiledPark>) {
        let old = std::mem::replace(&mut self.park, park);
        let access = &self.park.access;
        if !access.network.has_same_nodes(&old.access.network) {
            self.wayfinder = Wayfinder::default();
            self.population.lose_bearings();
        }
        for (_, mut station) in self.stations.extract_if(.., |id, _| access.ride(*id).is_none()) {
            station.abandon(&mut self.population.guests);
        }
        for ride in &access.rides {
            self.stations.entry(ride.id).or_default();
        }
        if access.home.is_none() {
            self.stations
                .values_mut()
                .for_each(|station| station.abandon(&mut self.population.guests));
            self.population.send_all_home(Farewell::NothingToRide, &mut self.journal);
        }
        self.journal.forget(|topic: Topic| topic.has_changed(&old, &self.park));
        self.review();
    }

    pub fn attend(&mut self, attention: Attention) {
        let before = std::mem::replace(&mut self.attention, attention);
        let Self { park, random, journal, benches, population, stations, time, .. } = self;
        // One who was seated beside the player while they were held is held no more.
        let was_held = before.held.map(|(id, _)| id).filter(|&id| {
            population.guests.get(id).is_some_and(|guest| guest.activity == Activity::Held)
        });
        if let Some(id) = was_held {
            population.guests[id].take_up(Activity::OnPaths);
        }
        if let Some((id, place)) =
            attention.held.filter(|(id, _)| population.guests.contains_key(*id))
        {
            if was_held != Some(id) {
                stations.values_mut().for_each(|station| station.withdraw(id));
                let context = &mut StepContext { park, time: *time, random, journal, benches };
                population.guests[id].think(Thought::of_a_flight().into(), context);
            }
            population.guests[id].take_up(Activity::Held);
            population.guests[id].put_at(park.landscape.underfoot(place));
        }
        self.state.take();
    }

    /// Fills the train that the player has just boarded, with the selected guest beside them.
    pub fn join_player(&mut self, coaster: CoasterId, carriers: &mut Carriers) {
        let id = RideId::Coaster(coaster);
        let Some((ride, carrier)) = self.park.access.ride(id).zip(carriers.of(id)) else { return };
        if ride.closure.is_some() {
            return;
        }
        let population = &mut self.population;
        let selected =
            self.attention.selected.and_then(|id| Some((id, population.guests.get(id)?.party)));
        let mut willing = Vec::new();
        if let Some((guest, party)) = selected {
            willing.push(guest);
            willing.extend(&population.parties[party].members);
        }
        willing.extend(self.stations[&id].guests());
        willing.extend(
            population
                .parties
                .values()
                .filter(|party| party.is_bound_for(id))
                .flat_map(|party| &party.members),
        );
        let mut companions = Vec::new();
        for guest in willing {
            if companions.len() + 1 < ride.seats && !companions.contains(&guest) {
                self.stations.values_mut().for_each(|station| station.withdraw(guest));
                population.parties[population.guests[guest].party].plan = Plan::Visiting;
                companions.push(guest);
            }
        }
        self.stations.entry(id).or_default().seat_beside_player(
            &companions,
            ride,
            carrier,
            &mut population.guests,
        );
        self.state.take();
    }

    pub fn digest(&self) -> &Arc<Digest> {
        self.digest.get_or_init(|| Arc::new(Digest::of(self)))
    }

    pub fn state(&self) -> Arc<CrowdState> {
        Arc::clone(self.state.get_or_init(|| Arc::new(CrowdState::of(self))))
    }
}
