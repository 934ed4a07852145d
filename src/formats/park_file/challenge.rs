//! A challenge and its accounts in a park file.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::checked::{Recorded, place_in_park, within};
use crate::park::{Accounts, Attempt, Challenge, Goal, Measure, Money};

const MOST_MONEY: Money = 1_000_000_000_000;
const MOST_HOOPS: usize = 32;
const HEIGHTS: std::ops::RangeInclusive<f64> = -200.0..=1000.0;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Challenge", deny_unknown_fields)]
pub struct ChallengeRecord {
    title: String,
    brief: String,
    funds: Money,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    height_limit: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hoops: Vec<[f64; 3]>,
    stars: [GoalRecord; 3],
    #[serde(default, with = "AccountsRecord", skip_serializing_if = "is_unopened")]
    accounts: Accounts,
}

fn is_unopened(accounts: &Accounts) -> bool {
    *accounts == Accounts::default()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct GoalRecord(#[serde(with = "MeasureRecord")] Measure, f64);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Measure")]
enum MeasureRecord {
    OpenCoasters,
    Excitement,
    Airtime,
    Inversions,
    TopSpeed,
    Drop,
    Hoops,
    Riders,
    Sales,
    PleasedFamilies,
    PleasedThrillSeekers,
    Profit,
    ProfitAMinute,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Accounts", deny_unknown_fields)]
struct AccountsRecord {
    tickets: Money,
    stalls: Money,
    upkeep: Money,
    riders: u32,
    sales: u32,
    pleased_families: u32,
    pleased_thrill_seekers: u32,
    most_guests: u32,
    stars: [bool; 3],
}

impl Recorded for Attempt {
    type Record = ChallengeRecord;

    fn record(&self) -> ChallengeRecord {
        let Challenge { title, brief, funds, height_limit, hoops, goals } =
            Challenge::clone(&self.challenge);
        ChallengeRecord {
            title,
            brief,
            funds,
            height_limit,
            hoops: hoops.iter().map(DVec3::to_array).collect(),
            stars: goals.map(|goal| GoalRecord(goal.measure, goal.target)),
            accounts: self.accounts,
        }
    }

    fn check(record: ChallengeRecord) -> Result<Self, String> {
        let ChallengeRecord { title, brief, funds, height_limit, hoops, stars, accounts } = record;
        for money in [funds, accounts.tickets, accounts.stalls, accounts.upkeep] {
            within("an amount of money", money, 0..=MOST_MONEY)?;
        }
        for count in [
            accounts.riders,
            accounts.sales,
            accounts.pleased_families,
            accounts.pleased_thrill_seekers,
        ] {
            within("a count in `accounts`", count, 0..=u32::MAX / 2)?;
        }
        for GoalRecord(_, target) in stars {
            within("a star's target", target, 0.0..=MOST_MONEY as f64)?;
        }
        within("`height_limit`", height_limit.unwrap_or_default(), HEIGHTS)?;
        within("the number of hoops", hoops.len(), 0..=MOST_HOOPS)?;
        for &[x, y, z] in &hoops {
            place_in_park(x, z)?;
            within("a hoop's height", y, HEIGHTS)?;
        }
        let hoops = hoops.into_iter().map(DVec3::from).collect();
        let goals = stars.map(|GoalRecord(measure, target)| Goal { measure, target });
        Ok(Self {
            challenge: Arc::new(Challenge { title, brief, funds, height_limit, hoops, goals }),
            accounts,
        })
    }
}
