//! Gets guests from a ride's queue into its seats, and out by its exit.

use super::PlayerSeat;
use super::StepContext;
use super::experience::Experience;
use super::guest::{Activity, GuestId, Guests};
use super::population::Population;
use super::queue::{Queue, Waiter};
use super::taste::Taste;
use super::thought::Thought;
use crate::document::{RideId, RideOffer, RideWays};
use crate::sim::carrier::Carrier;

/// Guests grumble at a wait of these seconds, and give up after those.
const LONG_WAIT: f64 = 210.0;
const HOPELESS_WAIT: f64 = 480.0;
/// Those who have climbed these metres of the stairs are let on, as is whoever is this near the head.
const STAIRS_ROOM: f64 = 1.0;
/// The gates shut these seconds after the first guest is let on, or stragglers would hold a train for ever.
const GATES_OPEN: f64 = 5.0;
/// In metres: from the middle of the exit, and between the pairs who are put on it.
const EXIT_ASIDE: f64 = 0.22;
const EXIT_SPACING: f64 = 0.5;

pub(super) struct Occupant {
    pub guest: GuestId,
    /// Until they are seated: how far along the queue's walkway they are, while they are on it.
    approach: Option<Approach>,
    boarded_lap: u32,
    waited: f64,
    pub experience: Experience,
}

#[derive(Clone, Copy)]
enum Approach {
    OnWalkway(f64),
    AcrossPlatform,
}

struct Leaver {
    guest: GuestId,
    along: f64,
    aside: f64,
    /// Whether they go back down the queue, and not out by the exit.
    turns_back: bool,
}

#[derive(Default)]
pub(super) struct Station {
    pub queue: Queue,
    /// Vehicle by vehicle.
    pub seats: Vec<Option<Occupant>>,
    leavers: Vec<Leaver>,
    /// The carrier's, when the seats were last looked at.
    restarts: u32,
    player_seat: usize,
    /// When the vehicle that is loading was last empty.
    gates_opened: f64,
    /// Of those who have had a whole ride.
    pub riders: u32,
    pub seconds_waited: f64,
}

impl Occupant {
    fn seated(guest: GuestId, boarded_lap: u32) -> Self {
        Self { guest, approach: None, boarded_lap, waited: 0.0, experience: Experience::default() }
    }

    pub fn is_seated(&self) -> bool {
        self.approach.is_none()
    }
}

impl Station {
    /// Those in its seats, and then those in its queue.
    pub fn guests(&self) -> impl Iterator<Item = GuestId> {
        let seated = self.seats.iter().flatten().map(|occupant| occupant.guest);
        seated.chain(self.queue.waiters.iter().map(|waiter| waiter.guest))
    }

    pub fn withdraw(&mut self, guest: GuestId) {
        self.queue.waiters.retain(|waiter| waiter.guest != guest);
        self.leavers.retain(|leaver| leaver.guest != guest);
        for seat in &mut self.seats {
            seat.take_if(|occupant| occupant.guest == guest);
        }
    }

    /// For a ride that has gone, or can no longer be reached. Everyone finds their own way to a path.
    pub fn abandon(&mut self, guests: &mut Guests) {
        for guest in self.guests().chain(self.leavers.iter().map(|leaver| leaver.guest)) {
            guests[guest].take_up(Activity::OnPaths);
        }
        self.queue.waiters.clear();
        self.seats.clear();
        self.leavers.clear();
    }

    pub fn step(
        &mut self,
        ride: &RideOffer,
        carrier: &mut dyn Carrier,
        player: Option<PlayerSeat>,
        population: &mut Population,
        context: &mut StepContext,
    ) {
        let Some(ways) = &ride.ways else { return self.abandon(&mut population.guests) };
        let is_unchanged = carrier.restarts() == self.restarts
            && self.seats.len() == carrier.vehicle_count() * ride.seats;
        if !is_unchanged || ride.closure.is_some() {
            self.clear_seats(ride, carrier, &mut population.guests);
        }
        if let Some(seat) = player.filter(|seat| RideId::Coaster(seat.coaster) == ride.id) {
            self.make_room_for_player(seat.number);
        }
        self.turn_away(ride, &mut population.guests, context);
        if let Some(vehicle) = carrier.open_vehicle() {
            self.unload(vehicle, ride, carrier, population, context);
            self.load(vehicle, ride, carrier, &mut population.guests, context.time);
        }
        self.carry(ride, ways, carrier, &mut population.guests);
        self.queue.shuffle_forward(&ways.queue, ride.seats, &mut population.guests);
        self.lead_out(ways, &mut population.guests);
        carrier.call(self.guests().next().is_some());
    }

    /// The first companion sits next to the player.
    pub fn seat_beside_player(
        &mut self,
        companions: &[GuestId],
        ride: &RideOffer,
        carrier: &dyn Carrier,
        guests: &mut Guests,
    ) {
        self.clear_seats(ride, carrier, guests);
        let own = self.player_seat.min(ride.seats - 1);
        let mut free = Vec::from_iter((0..ride.seats).filter(|&seat| seat != own));
        let beside = if own.is_multiple_of(2) { own + 1 } else { own - 1 };
        free.sort_by_key(|&seat| seat != beside);
        self.player_seat = own;
        for (seat, &guest) in free.into_iter().zip(companions) {
            self.seats[seat] = Some(Occupant::seated(guest, carrier.laps(0)));
            guests[guest].take_up(Activity::Riding(ride.id));
        }
    }

    fn make_room_for_player(&mut self, seat: usize) {
        if seat.max(self.player_seat) < self.seats.len() {
            self.seats.swap(seat, self.player_seat);
        }
        self.player_seat = seat;
    }

    /// Their ride has been cut short, so they pay nothing and have nothing to say.
    fn clear_seats(&mut self, ride: &RideOffer, carrier: &dyn Carrier, guests: &mut Guests) {
        for (number, occupant) in std::mem::take(&mut self.seats).into_iter().flatten().enumerate()
        {
            let Some(ways) = &ride.ways else { continue };
            let pair = number / 2;
            let along = pair as f64 * EXIT_SPACING;
            guests[occupant.guest].put_at(ways.exit.point(along, 0.0));
            self.show_out(occupant.guest, along, false, ride, guests);
        }
        self.seats.resize_with(carrier.vehicle_count() * ride.seats, || None);
        self.restarts = carrier.restarts();
    }

    fn show_out(
        &mut self,
        guest: GuestId,
        along: f64,
        turns_back: bool,
        ride: &RideOffer,
        guests: &mut Guests,
    ) {
        let aside = if self.leavers.len().is_multiple_of(2) { EXIT_ASIDE } else { -EXIT_ASIDE };
        self.leavers.push(Leaver { guest, along, aside, turns_back });
        guests[guest].take_up(Activity::Leaving(ride.id));
    }

    fn turn_away(&mut self, ride: &RideOffer, guests: &mut Guests, context: &mut StepContext) {
        let time = context.time;
        let gives_up =
            |waiter: &mut Waiter| ride.closure.is_some() || time - waiter.since > HOPELESS_WAIT;
        while let Some(Waiter { guest, along, .. }) = self.queue.waiters.pop_front_if(gives_up) {
            let thought = match ride.closure {
                Some(closure) => Thought::of_a_closure(ride, closure),
                None => Thought::of_a_long_queue(ride),
            };
            guests[guest].think(thought.into(), context);
            self.show_out(guest, along, true, ride, guests);
        }
    }

    fn unload(
        &mut self,
        vehicle: usize,
        ride: &RideOffer,
        carrier: &dyn Carrier,
        population: &mut Population,
        context: &mut StepContext,
    ) {
        let Some(ways) = &ride.ways else { return };
        for seat in 0..ride.seats {
            // A craft that has been moved counts its laps afresh.
            let is_back = |occupant: &mut Occupant| occupant.boarded_lap != carrier.laps(vehicle);
            let Some(occupant) = self.seats[vehicle * ride.seats + seat].take_if(is_back) else {
                continue;
            };
            self.settle_up(&occupant, ride, population, context);
            let chest = carrier.chest(vehicle, seat).position;
            let along = ways.exit.nearest_to(chest);
            population.guests[occupant.guest].put_at(chest.with_y(ways.exit.point(along, 0.0).y));
            self.show_out(occupant.guest, along, false, ride, &mut population.guests);
        }
    }

    /// For a whole ride, a guest pays, and says what they made of it.
    fn settle_up(
        &mut self,
        occupant: &Occupant,
        ride: &RideOffer,
        population: &mut Population,
        context: &mut StepContext,
    ) {
        let guest = &mut population.guests[occupant.guest];
        let party = &mut population.parties[guest.party];
        let fare = ride.ticket.min(party.wallet);
        party.wallet -= fare;
        self.riders += 1;
        self.seconds_waited += occupant.waited;
        let verdict = occupant.experience.verdict(guest, ride, context.park);
        let accounts = &mut context.journal.totals.accounts;
        accounts.tickets += fare;
        accounts.riders += 1;
        match guest.taste {
            Taste::Family if verdict.is_good() => accounts.pleased_families += 1,
            Taste::ThrillSeeker if verdict.is_good() => accounts.pleased_thrill_seekers += 1,
            _ => {}
        }
        if occupant.waited > LONG_WAIT {
            guest.think(Thought::of_a_long_queue(ride).into(), context);
        }
        guest.think(verdict.into(), context);
    }

    fn load(
        &mut self,
        vehicle: usize,
        ride: &RideOffer,
        carrier: &dyn Carrier,
        guests: &mut Guests,
        time: f64,
    ) {
        let Some(ways) = &ride.ways else { return };
        let is_empty = self.seats[vehicle * ride.seats..][..ride.seats].iter().all(Option::is_none);
        if is_empty || carrier.has_player() {
            self.gates_opened = time;
        }
        if time > self.gates_opened + GATES_OPEN {
            return;
        }
        let platform_end = (ways.queue.ground_from - STAIRS_ROOM).max(STAIRS_ROOM);
        let is_free =
            |seat: &usize| !(carrier.has_player() && vehicle == 0 && *seat == self.player_seat);
        for seat in (0..ride.seats).filter(is_free) {
            let place = &mut self.seats[vehicle * ride.seats + seat];
            let is_ready = |waiter: &mut Waiter| place.is_none() && waiter.along < platform_end;
            if let Some(Waiter { guest, along, since, .. }) =
                self.queue.waiters.pop_front_if(is_ready)
            {
                let approach = Some(Approach::OnWalkway(along));
                *place = Some(Occupant {
                    approach,
                    waited: time - since,
                    ..Occupant::seated(guest, carrier.laps(vehicle))
                });
                guests[guest].take_up(Activity::Boarding(ride.id));
            }
        }
    }

    /// Walks those who are boarding to their seats, and lets the rest feel the ride.
    fn carry(
        &mut self,
        ride: &RideOffer,
        ways: &RideWays,
        carrier: &mut dyn Carrier,
        guests: &mut Guests,
    ) {
        let open = carrier.open_vehicle();
        for (number, occupant) in self.seats.iter_mut().enumerate() {
            let Some(occupant) = occupant else { continue };
            let (vehicle, seat) = (number / ride.seats, number % ride.seats);
            let guest = &mut guests[occupant.guest];
            let Some(approach) = occupant.approach else {
                occupant.experience.follow(carrier.moment(vehicle, seat), guest);
                continue;
            };
            let chest = carrier.chest(vehicle, seat).position;
            let gate = ways.queue.nearest_to(chest);
            occupant.approach = match approach {
                // The player has sent the train off.
                _ if open != Some(vehicle) => None,
                Approach::OnWalkway(mut along) => {
                    guest.step_along(&ways.queue, &mut along, gate, 0.0);
                    Some(if along == gate {
                        Approach::AcrossPlatform
                    } else {
                        Approach::OnWalkway(along)
                    })
                }
                Approach::AcrossPlatform => {
                    let floor = ways.queue.point(gate, 0.0).y;
                    let has_arrived = guest.step_toward(chest.with_y(floor));
                    if has_arrived { None } else { Some(approach) }
                }
            };
            match occupant.approach {
                Some(_) => carrier.hold(vehicle),
                None => guest.take_up(Activity::Riding(ride.id)),
            }
        }
    }

    fn lead_out(&mut self, ways: &RideWays, guests: &mut Guests) {
        self.leavers.retain_mut(|leaver| {
            let way = if leaver.turns_back { &ways.queue } else { &ways.exit };
            let guest = &mut guests[leaver.guest];
            guest.step_along(way, &mut leaver.along, way.length(), leaver.aside);
            let is_out = leaver.along >= way.length();
            if is_out {
                guest.take_up(Activity::OnPaths);
            }
            !is_out
        });
    }
}
