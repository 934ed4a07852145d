//! Who comes to the park, and how many.

use std::ops::{Range, RangeInclusive};

use glam::DVec2;

use super::guest::{FIRST_HAPPINESS, Guest, PartyId};
use super::party::Party;
use super::plan::Plan;
use super::population::Population;
use super::taste::Taste;
use super::{GUEST_STEP, Stations, StepContext};
use crate::document::{Access, RideId, RideOffer};
use crate::math::random::choose;
use crate::park::Money;

/// An open ride draws this many for each point of excitement, and for each seat that leaves in a minute.
const DRAW_OF_EXCITEMENT: f64 = 9.0;
const DRAW_OF_CAPACITY: f64 = 2.5;
/// Word gets round: miserable guests leave this share of the draw, and happy ones that.
const WORD_OF_MOUTH: Range<f64> = 0.55..1.15;

/// No more come than one for each so many square metres of path, and these more.
const ROOM_EACH: usize = 4;
const ALWAYS_ROOM_FOR: usize = 120;
/// Those who are wanting come over about these seconds, and at most so many in one.
const FILLING_SECONDS: f64 = 50.0;
const MOST_A_SECOND: f64 = 2.0;
/// Each taste counts as having this share of the park's appeal, so that a few come to be let down.
const LEAST_APPEAL: f64 = 0.15;
const SPENDING_MONEY: Range<Money> = 45..90;
/// When a park opens busy, this share of its parties try to be in a queue already.
const QUEUEING_SHARE: f64 = 0.45;
/// They have had up to this share of their day, and their needs are so many times a newcomer's.
const MOST_OF_A_DAY: f64 = 0.9;
const NEEDS_BY_MIDDAY: f64 = 1.25;
/// A party starts within these metres of one place.
const SCATTER: f64 = 1.2;

#[derive(Default)]
pub(super) struct Arrivals {
    /// How many guests are due, which is negative just after a party.
    due: f64,
}

/// How many guests the park draws, while they are this happy.
pub(super) fn draw(access: &Access, happiness: Option<f64>) -> usize {
    let of_ride = |ride: &RideOffer| {
        let seats_a_minute = ride.seats as f64 * 60.0 / ride.interval;
        DRAW_OF_EXCITEMENT * ride.excitement + DRAW_OF_CAPACITY * seats_a_minute
    };
    let rides: f64 = access.open_rides().map(of_ride).sum();
    let word = WORD_OF_MOUTH.start
        + (WORD_OF_MOUTH.end - WORD_OF_MOUTH.start) * happiness.unwrap_or(FIRST_HAPPINESS);
    ((rides * word) as usize).min(ALWAYS_ROOM_FOR + access.network.size() / ROOM_EACH)
}

impl Arrivals {
    pub fn step(&mut self, population: &mut Population, context: &mut StepContext) {
        let access = &context.park.access;
        let Some(home) = access.home else { return };
        let wanting =
            draw(access, context.journal.totals.happiness).saturating_sub(population.guests.len());
        self.due += (wanting as f64 / FILLING_SECONDS).min(MOST_A_SECOND) * GUEST_STEP;
        if self.due > 0.0 {
            let party = admit(home, usize::MAX, population, context);
            self.due -= population.parties[party].members.len() as f64;
        }
    }
}

/// Puts guests on the paths and in the queues, partway through their day.
pub(super) fn fill_park(
    count: Option<usize>,
    population: &mut Population,
    stations: &mut Stations,
    context: &mut StepContext,
) {
    let access = &context.park.access;
    let count = count.unwrap_or_else(|| draw(access, None));
    while access.home.is_some() && population.guests.len() < count {
        let place = access.network.middle(context.random.usize(..access.network.size()));
        let id = admit(place, count - population.guests.len(), population, context);
        let party = &mut population.parties[id];
        for level in party.needs.values_mut() {
            *level *= NEEDS_BY_MIDDAY;
        }
        party.leaves_at -= (party.leaves_at - context.time) * context.random.f64() * MOST_OF_A_DAY;
        if context.random.f64() > QUEUEING_SHARE {
            continue;
        }
        let ride: Option<RideId> = party.choose_ride(place, stations, context);
        if let Some((ride, station)) =
            ride.and_then(|id| access.ride(id).zip(stations.get_mut(&id)))
        {
            station.queue.add_at_once(&party.members, ride, &mut population.guests, context.time);
            party.plan = Plan::Visiting;
        }
    }
}

fn choose_taste(context: &mut StepContext) -> Taste {
    let rides = &context.park.access.rides;
    let appeals = Taste::ALL.map(|taste| rides.iter().map(|ride| taste.appeal(ride)).sum::<f64>());
    let least = LEAST_APPEAL * appeals.iter().sum::<f64>() + f64::EPSILON;
    let weights = Taste::ALL.into_iter().zip(appeals.map(|appeal| appeal.max(least)));
    choose(weights, context.random).unwrap_or(Taste::Casual)
}

/// How many adults and how many children.
fn make_up(taste: Taste) -> [RangeInclusive<usize>; 2] {
    match taste {
        Taste::Family => [1..=2, 1..=2],
        Taste::Casual => [1..=3, 0..=0],
        Taste::ThrillSeeker => [1..=4, 0..=0],
    }
}

/// A party of at most `room`, about a place.
fn admit(
    place: DVec2,
    room: usize,
    population: &mut Population,
    context: &mut StepContext,
) -> PartyId {
    let taste = choose_taste(context);
    let [adults, children] = make_up(taste).map(|counts| context.random.usize(counts));
    let size = (adults + children).min(room);
    let wallet = size as Money * context.random.i64(SPENDING_MONEY);
    let party = population.parties.insert(Party::new(taste, wallet, context));
    for number in 0..size {
        let offset = DVec2::new(context.random.f64(), context.random.f64()) * 2.0 - 1.0;
        let feet = context.park.landscape.underfoot(place + offset * SCATTER);
        let guest = Guest::new(party, taste, number >= adults, feet, context.random);
        population.parties[party].members.push(population.guests.insert(guest));
    }
    context.journal.totals.came += size;
    context.journal.totals.money_brought += wallet;
    party
}
