//! A park that is played for stars, with money that can run out.

use std::sync::Arc;

use glam::DVec3;

use super::prices::Money;

/// What a star is won for. Those of a ride are of the best open coaster that keeps to the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    OpenCoasters,
    Excitement,
    Airtime,
    Inversions,
    TopSpeed,
    Drop,
    /// How many of the challenge's hoops one coaster goes through.
    Hoops,
    Riders,
    /// Of food and drink.
    Sales,
    /// Riders who came off happy.
    PleasedFamilies,
    PleasedThrillSeekers,
    Profit,
    /// Over the last few minutes.
    ProfitAMinute,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub measure: Measure,
    pub target: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// What its stars are remembered under, whatever the park comes to be called.
    pub title: String,
    pub brief: String,
    /// All that may be built, what stands there at the start included.
    pub funds: Money,
    /// Of the heartline.
    pub height_limit: Option<f64>,
    pub hoops: Vec<DVec3>,
    pub goals: [Goal; 3],
}

impl Challenge {
    pub const HOOP_RADIUS: f64 = 7.0;

    pub fn allows_height(&self, height: f64) -> bool {
        self.height_limit.is_none_or(|limit| height <= limit)
    }
}

/// What has happened since the gates opened. Undo does not take it back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Accounts {
    pub tickets: Money,
    pub stalls: Money,
    pub upkeep: Money,
    pub riders: u32,
    pub sales: u32,
    pub pleased_families: u32,
    pub pleased_thrill_seekers: u32,
    pub most_guests: u32,
    pub stars: [bool; 3],
}

impl Accounts {
    pub fn takings(&self) -> Money {
        self.tickets + self.stalls
    }

    pub fn profit(&self) -> Money {
        self.takings() - self.upkeep
    }

    pub fn star_count(&self) -> u8 {
        self.stars.into_iter().map(u8::from).sum()
    }
}

/// A challenge, and how far the player has got with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub challenge: Arc<Challenge>,
    pub accounts: Accounts,
}

impl Attempt {
    /// With a park that cost this much to build. So whatever is undone or erased is refunded.
    pub fn cash(&self, cost: Money) -> Money {
        self.challenge.funds + self.accounts.profit() - cost
    }
}
