//! What a party stops for.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::StepContext;
use super::guest::{Guest, Guests, Posture};
use super::need::Need;
use super::party::Party;
use super::plan::{Pastime, Plan};
use super::thought::Thought;
use crate::catalog::Service;
use crate::document::Access;
use crate::math::Pose;
use crate::math::random::within;
use crate::park::{Money, prices};

/// A party stops for a train within these metres, with this chance in each second.
const WATCHING_REACH: f64 = 38.0;
const WATCHING_CHANCE: f64 = 0.05;
/// Children wave at it, and so do adults who are this bold.
const WAVING_NERVE: f64 = 0.8;
/// It sits down on a bench within these metres, and complains once it is this tired.
const BENCH_REACH: f64 = 7.0;
const WORN_OUT: f64 = 2.0;
/// From the middle of a bench, in the order in which they are taken.
const BENCH_SEATS: [f64; 3] = [-0.52, 0.0, 0.52];
const SNACK_SECONDS: f64 = 45.0;
/// What a drink adds to the need for a toilet.
const DRINK_TO_TOILET: f64 = 0.2;

fn nearest_train(place: DVec2, fast_trains: &[DVec3]) -> Option<DVec2> {
    let near = fast_trains
        .iter()
        .map(|train| train.xz())
        .filter(|train| train.distance(place) < WATCHING_REACH);
    near.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)))
}

impl Pastime {
    pub fn begun(self, context: &mut StepContext) -> Plan {
        let seconds = match self {
            Self::Buying(stall) if stall.service == Service::Toilet => 12.0..18.0,
            Self::Buying(_) => 4.0..7.0,
            Self::Resting(_) => 25.0..45.0,
            Self::Watching(_) | Self::LookingAbout => 4.0..9.0,
        };
        let until = context.time + within(seconds, context.random);
        if let Self::Resting(bench) = self {
            context.benches.take(bench, until);
        }
        Plan::Pausing { pastime: self, until }
    }

    /// `None` once an edit has taken its place away.
    pub fn carried_on(self, place: DVec2, fast_trains: &[DVec3], access: &Access) -> Option<Self> {
        match self {
            Self::Buying(stall) => access.stalls.contains(&stall).then_some(self),
            Self::Resting(bench) => access.benches.contains(&bench).then_some(self),
            Self::Watching(_) | Self::LookingAbout => {
                Some(nearest_train(place, fast_trains).map_or(self, Self::Watching))
            }
        }
    }

    /// Has the member with this number take part. Says whether that has placed them too.
    pub fn occupy(self, guest: &mut Guest, number: usize) -> bool {
        match self {
            Self::Resting(bench) if number < BENCH_SEATS.len() => {
                let has_turned = guest.step_toward(bench.point(DVec3::X * BENCH_SEATS[number]))
                    && guest.face(bench.forward.xz()) == 1.0;
                if has_turned {
                    guest.posture = Posture::Sitting;
                }
                return true;
            }
            Self::Resting(bench) => _ = guest.face(bench.position.xz() - guest.place()),
            Self::Buying(stall) if stall.service == Service::Toilet => {
                guest.posture = Posture::Hidden
            }
            Self::Buying(stall) => _ = guest.face(stall.place - guest.place()),
            Self::Watching(train) => {
                guest.face(train - guest.place());
                if guest.appearance.is_child || guest.nerve > WAVING_NERVE {
                    guest.posture = Posture::Waving;
                }
            }
            Self::LookingAbout => {}
        }
        false
    }
}

impl Party {
    /// What it stops for on its way, if anything.
    pub fn distraction(
        &mut self,
        guests: &mut Guests,
        fast_trains: &[DVec3],
        context: &mut StepContext,
    ) -> Option<Plan> {
        let feet = guests[self.members[0]].feet;
        let is_together =
            self.members.iter().all(|&member| guests[member].feet.distance(feet) < BENCH_REACH);
        if self.needs[Need::Rest] > 1.0 || self.snacking_until > context.time {
            let access = &context.park.access;
            let mut benches =
                access.bench_index.near(feet, BENCH_REACH).map(|number| access.benches[number]);
            let is_free = |bench: &Pose| context.benches.is_free(bench);
            if let Some(bench) = benches.find(is_free).filter(|_| is_together) {
                return Some(Pastime::Resting(bench).begun(context));
            }
        }
        if self.needs[Need::Rest] > WORN_OUT {
            self.go_without(Need::Rest, guests, context);
        }
        if context.random.f64() > WATCHING_CHANCE {
            return None;
        }
        Some(Pastime::Watching(nearest_train(feet.xz(), fast_trains)?).begun(context))
    }

    pub fn finish(&mut self, pastime: Pastime, guests: &mut Guests, context: &mut StepContext) {
        match pastime {
            Pastime::Buying(stall) => self.buy(stall.service, guests, context),
            Pastime::Resting(_) => self.needs[Need::Rest] = 0.0,
            Pastime::Watching(_) | Pastime::LookingAbout => {}
        }
    }

    fn buy(&mut self, service: Service, guests: &mut Guests, context: &mut StepContext) {
        let Some((need, level)) = self.needs.iter_mut().find(|(need, _)| need.service() == service)
        else {
            return;
        };
        *level = 0.0;
        if need == Need::Toilet {
            return;
        }
        if need == Need::Drink {
            self.needs[Need::Toilet] += DRINK_TO_TOILET;
        }
        let bill = (prices::of_service(service) * self.members.len() as Money).min(self.wallet);
        self.wallet -= bill;
        self.snacking_until = context.time + SNACK_SECONDS;
        context.journal.totals.accounts.stalls += bill;
        context.journal.totals.accounts.sales += self.members.len() as u32;
        self.all_think(Thought::of_a_snack(need), guests, context);
    }
}
