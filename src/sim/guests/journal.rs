//! The running totals, and what has happened in the last few minutes.

use std::collections::VecDeque;
use std::sync::Arc;

use enum_map::{Enum, EnumMap};

use super::thought::{Thought, Topic};
use crate::park::{Accounts, Money};

/// What counts as lately, in seconds.
pub(super) const MEMORY: usize = 180;

/// Why a guest has gone home.
#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum Farewell {
    DayOver,
    OutOfMoney,
    Unhappy,
    NothingToRide,
}

/// Since the gates opened.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub accounts: Accounts,
    pub came: usize,
    pub left: EnumMap<Farewell, usize>,
    pub money_brought: Money,
    pub money_taken_home: Money,
    /// The mean, from 0 to 1, as it was last taken.
    pub happiness: Option<f64>,
}

#[derive(Default)]
pub(super) struct Journal {
    pub totals: Totals,
    /// One for each second, the oldest first.
    past: VecDeque<Totals>,
    /// Each with its time, likewise.
    pub thoughts: VecDeque<(Arc<Thought>, f64)>,
}

impl Journal {
    pub fn new(accounts: Accounts) -> Self {
        Self { totals: Totals { accounts, ..Totals::default() }, ..Self::default() }
    }

    /// As they stood [`MEMORY`] seconds ago, or when the gates opened.
    pub fn earlier(&self) -> &Totals {
        self.past.front().unwrap_or(&self.totals)
    }

    pub fn hear(&mut self, thought: Arc<Thought>, time: f64) {
        self.thoughts.push_back((thought, time));
    }

    pub fn forget(&mut self, is_outdated: impl Fn(Topic) -> bool) {
        let mut topics = Vec::new();
        for (thought, _) in &self.thoughts {
            if !topics.contains(&thought.topic) {
                topics.push(thought.topic);
            }
        }
        topics.retain(|&topic| is_outdated(topic));
        self.thoughts.retain(|(thought, _)| !topics.contains(&thought.topic));
    }

    pub fn close_second(&mut self, guests: usize, happiness: Option<f64>, time: f64) {
        let most_guests = &mut self.totals.accounts.most_guests;
        *most_guests = (*most_guests).max(guests as u32);
        self.totals.happiness = happiness;
        self.past.push_back(self.totals);
        if self.past.len() > MEMORY {
            self.past.pop_front();
        }
        while self.thoughts.pop_front_if(|(_, heard)| time - *heard > MEMORY as f64).is_some() {}
    }
}
