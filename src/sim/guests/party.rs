//! A family or a group of friends, who decide together and share a wallet.

use std::ops::Range;
use std::sync::Arc;

use enum_map::{Enum, EnumMap};
use glam::{DVec2, DVec3};

use super::errand::{Errand, Purpose};
use super::guest::{GuestId, Guests, Headway};
use super::journal::Farewell;
use super::pastime::Pastime;
use super::taste::Taste;
use super::thought::Thought;
use super::{Stations, StepContext};
use crate::catalog::Service;
use crate::document::{FlowField, RideId};
use crate::park::Money;

const STAY_SECONDS: Range<f64> = 900.0..1800.0;
/// Metres a second.
const PACES: Range<f64> = 1.15..1.5;
/// A need presses at 1. A party arrives with up to this much of each.
const FIRST_NEED: f64 = 0.9;
/// How much its drift across a path may change in a second.
const WANDERING: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub(super) enum Need {
    Food,
    Drink,
    Toilet,
    Rest,
}

impl Need {
    /// From being met until it presses.
    fn seconds(self) -> f64 {
        match self {
            Self::Food => 560.0,
            Self::Drink => 440.0,
            Self::Toilet => 800.0,
            Self::Rest => 620.0,
        }
    }

    pub fn service(self) -> Service {
        match self {
            Self::Food => Service::Food,
            Self::Drink => Service::Drink,
            Self::Toilet => Service::Toilet,
            Self::Rest => Service::Bench,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plan {
    Undecided,
    Going(Errand),
    /// Until all of them are back from a ride.
    Visiting,
    Pausing {
        pastime: Pastime,
        until: f64,
    },
    Gone(Farewell),
}

pub(super) struct Party {
    pub members: Vec<GuestId>,
    pub taste: Taste,
    pub wallet: Money,
    pub needs: EnumMap<Need, f64>,
    pub plan: Plan,
    /// To its errand's place, once that is worked out.
    pub field: Option<Arc<FlowField>>,
    pub last_ride: Option<RideId>,
    pub pace: f64,
    /// From -1 to 1: which side of a path it is making for.
    pub drift: f64,
    pub leaves_at: f64,
    pub snacking_until: f64,
}

pub(super) fn within(range: Range<f64>, random: &mut fastrand::Rng) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}

impl Party {
    pub fn new(taste: Taste, wallet: Money, context: &mut StepContext) -> Self {
        Self {
            members: Vec::new(),
            taste,
            wallet,
            needs: EnumMap::from_fn(|_| FIRST_NEED * context.random.f64()),
            plan: Plan::Undecided,
            field: None,
            last_ride: None,
            pace: within(PACES, context.random),
            drift: within(-1.0..1.0, context.random),
            leaves_at: context.time + within(STAY_SECONDS, context.random),
            snacking_until: 0.0,
        }
    }

    /// Of its first member.
    pub fn place(&self, guests: &Guests) -> DVec2 {
        guests[self.members[0]].place()
    }

    pub fn is_bound_for(&self, ride: RideId) -> bool {
        matches!(self.plan, Plan::Going(errand) if errand.purpose == Purpose::Ride(ride))
    }

    pub fn can_afford(&self, each: Money) -> bool {
        self.wallet >= each * self.members.len() as Money
    }

    pub fn all_think(&self, thought: Thought, guests: &mut Guests, context: &mut StepContext) {
        let thought = Arc::new(thought);
        for &member in &self.members {
            guests[member].think(Arc::clone(&thought), context);
        }
    }

    pub fn adopt(&mut self, plan: Plan, guests: &mut Guests) {
        self.plan = plan;
        self.field = None;
        for &member in &self.members {
            guests[member].headway = Headway::default();
        }
    }

    /// Once a second.
    pub fn think(
        &mut self,
        guests: &mut Guests,
        stations: &Stations,
        fast_trains: &[DVec3],
        context: &mut StepContext,
    ) {
        for (need, level) in &mut self.needs {
            *level += need.seconds().recip();
        }
        self.drift = (self.drift + within(-WANDERING..WANDERING, context.random)).clamp(-1.0, 1.0);
        let plan = match self.plan {
            Plan::Undecided => Some(self.decide(guests, stations, context)),
            Plan::Going(errand) if !errand.still_stands(&context.park.access) => {
                Some(Plan::Undecided)
            }
            Plan::Going(errand) if errand.can_wait() => {
                self.distraction(guests, fast_trains, context)
            }
            Plan::Pausing { pastime, until } => {
                let pastime =
                    pastime.carried_on(self.place(guests), fast_trains, &context.park.access);
                self.plan =
                    pastime.map_or(Plan::Undecided, |pastime| Plan::Pausing { pastime, until });
                None
            }
            Plan::Going(_) | Plan::Visiting | Plan::Gone(_) => None,
        };
        if let Some(plan) = plan {
            self.adopt(plan, guests);
        }
    }

    /// Goes on to whatever follows a plan that is done.
    pub fn carry_on(
        &mut self,
        guests: &mut Guests,
        stations: &mut Stations,
        context: &mut StepContext,
    ) {
        let mut members = self.members.iter().map(|&member| &guests[member]);
        let plan = match self.plan {
            Plan::Going(errand)
                if members.all(|guest| guest.is_on_paths() && guest.headway.has_arrived) =>
            {
                self.arrive(errand, guests, stations, context)
            }
            Plan::Visiting if members.all(|guest| guest.is_on_paths()) => Plan::Undecided,
            Plan::Pausing { pastime, until } if context.time > until => {
                self.finish(pastime, guests, context);
                Plan::Undecided
            }
            _ => return,
        };
        self.adopt(plan, guests);
    }
}
