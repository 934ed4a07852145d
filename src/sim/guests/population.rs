//! Everyone who is in the park.

use slotmap::SlotMap;

use super::guest::{Guest, Guests, PartyId};
use super::journal::{Farewell, Journal};
use super::party::Party;
use super::plan::Plan;

#[derive(Default)]
pub(super) struct Population {
    pub guests: Guests,
    pub parties: SlotMap<PartyId, Party>,
}

impl Population {
    pub fn begin_step(&mut self) {
        self.guests.values_mut().for_each(Guest::begin_step);
    }

    /// From 0 to 1. `None` with nobody there.
    pub fn happiness(&self) -> Option<f64> {
        let total: f64 = self.guests.values().map(|guest| guest.happiness).sum();
        (!self.guests.is_empty()).then(|| total / self.guests.len() as f64)
    }

    /// For when the paths have changed. The time without progress goes on counting.
    pub fn lose_bearings(&mut self) {
        for party in self.parties.values_mut() {
            party.field = None;
        }
        for guest in self.guests.values_mut() {
            guest.headway.best = None;
            guest.refuge = None;
        }
    }

    /// Takes out the parties that have gone through the gate.
    pub fn see_off(&mut self, journal: &mut Journal) {
        self.parties.retain(|_, party| {
            let Plan::Gone(farewell) = party.plan else { return true };
            journal.totals.left[farewell] += party.members.len();
            journal.totals.money_taken_home += party.wallet;
            for &member in &party.members {
                self.guests.remove(member);
            }
            false
        });
    }

    pub fn send_all_home(&mut self, farewell: Farewell, journal: &mut Journal) {
        for party in self.parties.values_mut() {
            party.plan = Plan::Gone(farewell);
        }
        self.see_off(journal);
    }
}
