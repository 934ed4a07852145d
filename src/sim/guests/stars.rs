//! How far a challenge has got, and the stars that it has won.

use super::journal::{Journal, MEMORY};
use crate::document::{CompiledCoaster, CompiledPark, RideId};
use crate::park::{Challenge, Measure};

/// Toward each goal. `None` in the sandbox.
pub(super) fn progress(park: &CompiledPark, journal: &Journal) -> Option<[f64; 3]> {
    let challenge = park.design.challenge()?;
    Some(challenge.goals.map(|goal| value_of(goal.measure, challenge, park, journal)))
}

/// A star that has been won is kept.
pub(super) fn award(park: &CompiledPark, journal: &mut Journal) {
    let Some((challenge, progress)) = park.design.challenge().zip(progress(park, journal)) else {
        return;
    };
    for (number, goal) in challenge.goals.iter().enumerate() {
        journal.totals.accounts.stars[number] |= progress[number] >= goal.target;
    }
}

fn value_of(
    measure: Measure,
    challenge: &Challenge,
    park: &CompiledPark,
    journal: &Journal,
) -> f64 {
    let counts = |coaster: &&CompiledCoaster| {
        let is_open = park
            .access
            .ride(RideId::Coaster(coaster.id))
            .is_some_and(|ride| ride.closure.is_none());
        is_open && challenge.allows_height(coaster.report.statistics.height)
    };
    let coasters = || park.coasters.iter().map(AsRef::as_ref).filter(counts);
    let best =
        |figure: &dyn Fn(&CompiledCoaster) -> f64| coasters().map(figure).fold(0.0, f64::max);
    let accounts = &journal.totals.accounts;
    match measure {
        Measure::OpenCoasters => coasters().count() as f64,
        Measure::Excitement => {
            best(&|coaster| coaster.report.statistics.rated.excitement().score())
        }
        Measure::Airtime => best(&|coaster| coaster.report.statistics.airtime),
        Measure::Inversions => best(&|coaster| coaster.report.statistics.inversions.into()),
        Measure::TopSpeed => best(&|coaster| coaster.report.statistics.top_speed),
        Measure::Drop => best(&|coaster| coaster.report.statistics.drop),
        Measure::Hoops => best(&|coaster| {
            challenge.hoops.iter().filter(|&&hoop| coaster.threads(hoop)).count() as f64
        }),
        Measure::Riders => accounts.riders.into(),
        Measure::Sales => accounts.sales.into(),
        Measure::PleasedFamilies => accounts.pleased_families.into(),
        Measure::PleasedThrillSeekers => accounts.pleased_thrill_seekers.into(),
        Measure::Profit => accounts.profit() as f64,
        Measure::ProfitAMinute => {
            (accounts.profit() - journal.earlier().accounts.profit()) as f64 * 60.0 / MEMORY as f64
        }
    }
}
