//! Where a party decides to go, and what it does on getting there.

use glam::DVec2;

use super::guest::Guests;
use super::journal::Farewell;
use super::need::Need;
use super::party::Party;
use super::plan::{Errand, Pastime, Plan, Purpose};
use super::thought::Thought;
use super::{Stations, StepContext};
use crate::document::{RideId, RideOffer, Stall};
use crate::math::random::choose;
use crate::park::prices;

/// A party this unhappy goes home.
const FED_UP: f64 = 0.25;
/// A need that cannot be met is put off by this much.
const PUT_OFF: f64 = 0.45;
/// A place that is these metres away has half its pull.
const HALF_PULL: f64 = 140.0;
/// The ride that was ridden last keeps this share of its pull.
const PULL_AGAIN: f64 = 0.3;
const STROLL_CHANCE: f64 = 0.15;
/// How often a party that finds no ride says why.
const GRUMBLING_CHANCE: f64 = 0.4;

fn nearness(from: DVec2, to: DVec2) -> f64 {
    1.0 / (1.0 + from.distance(to) / HALF_PULL)
}

impl Party {
    pub fn decide(
        &mut self,
        guests: &mut Guests,
        stations: &Stations,
        context: &mut StepContext,
    ) -> Plan {
        let access = &context.park.access;
        let place = self.place(guests);
        let going = |purpose, place| Plan::Going(Errand { purpose, place });
        if let Some((farewell, home)) = self.farewell(guests, context).zip(access.home) {
            return going(Purpose::Home(farewell), home);
        }
        if let Some(stall) = self.stall_for_a_need(guests, context) {
            return going(Purpose::Stall(stall), stall.counter);
        }
        if context.random.f64() > STROLL_CHANCE {
            let ride = self.choose_ride(place, stations, context).and_then(|id| access.ride(id));
            if let Some((ride, ways)) = ride.and_then(|ride| Some((ride, ride.open_ways()?))) {
                return going(Purpose::Ride(ride.id), ways.entrance);
            }
            if context.random.f64() < GRUMBLING_CHANCE {
                self.all_think(Thought::of_no_ride(self.taste, access), guests, context);
            }
        }
        let sights = access.sights.iter().map(|&sight| (sight, nearness(place, sight)));
        choose(sights, context.random)
            .map_or(Plan::Undecided, |sight| going(Purpose::Stroll, sight))
    }

    fn farewell(&self, guests: &Guests, context: &StepContext) -> Option<Farewell> {
        let cheapest = context.park.access.open_rides().map(|ride| ride.ticket).min();
        let total: f64 = self.members.iter().map(|&member| guests[member].happiness).sum();
        let is_fed_up = total < FED_UP * self.members.len() as f64;
        match cheapest {
            None if is_fed_up => Some(Farewell::NothingToRide),
            _ if is_fed_up => Some(Farewell::Unhappy),
            Some(ticket) if !self.can_afford(ticket) => Some(Farewell::OutOfMoney),
            _ => (context.time > self.leaves_at).then_some(Farewell::DayOver),
        }
    }

    /// Failing a stall, they say what they lack.
    fn stall_for_a_need(
        &mut self,
        guests: &mut Guests,
        context: &mut StepContext,
    ) -> Option<Stall> {
        let place = self.place(guests);
        for need in [Need::Toilet, Need::Drink, Need::Food] {
            if self.needs[need] < 1.0 || !self.can_afford(prices::of_service(need.service())) {
                continue;
            }
            let stalls =
                context.park.access.stalls.iter().filter(|stall| stall.service == need.service());
            let stall = choose(
                stalls.map(|stall| (*stall, nearness(place, stall.place).powi(4))),
                context.random,
            );
            if stall.is_some() {
                return stall;
            }
            self.go_without(need, guests, context);
        }
        None
    }

    pub fn go_without(&mut self, need: Need, guests: &mut Guests, context: &mut StepContext) {
        self.needs[need] = 1.0 - PUT_OFF;
        self.all_think(Thought::of_a_lack(need), guests, context);
    }

    pub fn choose_ride(
        &self,
        place: DVec2,
        stations: &Stations,
        context: &mut StepContext,
    ) -> Option<RideId> {
        let pull = |ride: &RideOffer| {
            let entrance = ride.open_ways().filter(|_| self.can_afford(ride.ticket))?.entrance;
            let room = stations.get(&ride.id)?.queue.room_after(self.members.len(), ride);
            let novelty = if self.last_ride == Some(ride.id) { PULL_AGAIN } else { 1.0 };
            Some((
                ride.id,
                self.taste.appeal(ride).powi(2) * room * novelty * nearness(place, entrance),
            ))
        };
        choose(context.park.access.rides.iter().filter_map(pull), context.random)
    }

    pub fn arrive(
        &mut self,
        errand: Errand,
        guests: &mut Guests,
        stations: &mut Stations,
        context: &mut StepContext,
    ) -> Plan {
        if !errand.still_stands(&context.park.access) {
            return Plan::Undecided;
        }
        match errand.purpose {
            Purpose::Home(farewell) => Plan::Gone(farewell),
            Purpose::Stroll => Pastime::LookingAbout.begun(context),
            Purpose::Stall(stall) => Pastime::Buying(stall).begun(context),
            Purpose::Ride(id) => {
                let Some((ride, station)) = context.park.access.ride(id).zip(stations.get_mut(&id))
                else {
                    return Plan::Undecided;
                };
                self.last_ride = Some(id);
                if station.queue.room_after(self.members.len(), ride) == 0.0 {
                    self.all_think(Thought::of_a_long_queue(ride), guests, context);
                    return Plan::Undecided;
                }
                station.queue.add(&self.members, ride, guests, context.time);
                Plan::Visiting
            }
        }
    }
}
