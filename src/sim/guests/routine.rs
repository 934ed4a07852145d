//! Takes a party from one plan to the next.

use glam::DVec3;

use super::guest::Guests;
use super::party::Party;
use super::plan::Plan;
use super::{Stations, StepContext};
use crate::math::random::within;

/// How much its drift across a path may change in a second.
const WANDERING: f64 = 0.25;

impl Party {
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
