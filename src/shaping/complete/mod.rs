//! Auto-complete: closes a circuit from far away.
//!
//! Both ends are first brought level. Connectors between them are then tried, shortest first:
//! each is checked cheaply for clearance, given lifts, launches and brakes, banked for its
//! speeds, and accepted only if a real test run of the whole coaster finds nothing wrong with it.

mod candidates;
mod connector;
mod free_space;
mod outfit;
mod recovery;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::candidates::Candidates;
use self::free_space::FreeSpace;
use self::outfit::outfit;
use self::recovery::{arrival_speed, recoveries};
use super::pen::Pen;
use super::ribbon::{RibbonPoint, fit};
use super::{Proposal, Refusal, close};
use crate::park::{CoasterGeometry, Land, Site};
use crate::track::OpenEnd;
use crate::train::{Report, Warning, WarningKind};

/// Up to this many metres, the simplest curve between the ends is tried first.
const SMALL_GAP: f64 = 40.0;
/// For each way of levelling out, this many connectors are tried, and this many of them test-run.
const MAX_CONNECTORS: usize = 600;
const MAX_TEST_RUNS: usize = 10;
/// New track is taken to end this many metres early, so that the end of a lap is not its start.
const END_TOLERANCE: f64 = 0.01;

/// Closes the one gap in `coaster`. It goes round scenery and over paths if it can, and
/// otherwise leaves the player to clear them.
pub fn complete(coaster: &CoasterGeometry, site: &Site) -> Result<Proposal, Refusal> {
    let outcome = complete_on(coaster, site);
    let cleared = Land { terrain: site.land.terrain.clone(), ..Land::default() };
    if outcome.is_ok() || cleared == *site.land {
        return outcome;
    }
    complete_on(coaster, &site.on(&cleared))
}

fn complete_on(coaster: &CoasterGeometry, site: &Site) -> Result<Proposal, Refusal> {
    let layout = &coaster.layout;
    let track = layout.track();
    let end = track.open_ends().next().ok_or(Refusal::Closed)?;
    if track.open_ends().count() > 2 {
        return Err(Refusal::SeveralGaps);
    }
    let report = coaster.report(site);
    let speed = report.passing(layout.extent().end).ok_or(Refusal::NotReached)?.speed;
    let arrival = arrival_speed(layout, end.opposite()).ok_or(Refusal::FarSideFails)?;
    let gap = Gap { coaster, site, end, report };

    // A small gap leaves no room to level out in, and needs none.
    if let Ok(direct) = close(layout, end)
        && direct.layout.length() < layout.length() + SMALL_GAP
        && let Some(direct) = gap.approve(direct)
    {
        return Ok(direct);
    }

    let space = FreeSpace::new(layout, site);
    let far_side = Pen::new(track.outward(end.opposite()), arrival);
    let mut approaches = recoveries(&far_side, false);
    let approach = approaches.find(|pen| space.admits_approach(pen)).ok_or(Refusal::NoPullOut)?;
    let near_side = Pen::new(track.outward(end), speed);
    let mut refusal = Refusal::NoPullOut;
    for departure in recoveries(&near_side, true).filter(|pen| space.admits_departure(pen)) {
        if let Some(proposal) = gap.connect(&departure, &approach, &space) {
            return Ok(proposal);
        }
        refusal = Refusal::NoRoute;
    }
    Err(refusal)
}

/// The gap that is to be closed.
struct Gap<'a> {
    coaster: &'a CoasterGeometry,
    site: &'a Site<'a>,
    /// Its near side.
    end: OpenEnd,
    /// The test run of the coaster as it is.
    report: Report,
}

impl Gap<'_> {
    /// The first connector between two levelled ends that passes its test run.
    fn connect(&self, departure: &Pen, approach: &Pen, space: &FreeSpace) -> Option<Proposal> {
        Candidates::between(departure, approach, self.coaster.layout.profile())
            .take(MAX_CONNECTORS)
            .filter(|connector| space.admits_connector(departure, connector, approach))
            .take(MAX_TEST_RUNS)
            .find_map(|connector| self.close_with(&outfit(departure, &connector, approach)))
    }

    fn close_with(&self, ribbon: &[RibbonPoint]) -> Option<Proposal> {
        let layout = &self.coaster.layout;
        let mut chain = fit(ribbon);
        // The far side has its joint already.
        chain.pop();
        let edit = layout.track().attached(self.end, &chain, true).ok()?;
        self.approve(Proposal::judge(layout, edit))
    }

    /// Passes track whose test run completes with no warning that is the new track's doing.
    fn approve(&self, proposal: Proposal) -> Option<Proposal> {
        let proposal = proposal.above(&self.site.land.terrain, &self.coaster.layout);
        if proposal.refusal.is_some() {
            return None;
        }
        let closed = CoasterGeometry::new(proposal.layout.clone(), self.coaster.config);
        let report = closed.report(self.site);
        let start = proposal.layout.leg(proposal.pieces.start)?.start;
        let end = proposal.layout.leg(proposal.pieces.end - 1)?.end;
        let new_track = report.run_distance(start)..report.run_distance(end - END_TOLERANCE);
        let is_at_fault = report.warnings.iter().any(|warning| self.is_due_to(&new_track, warning));
        (report.completes && !is_at_fault).then_some(proposal)
    }

    /// Whether a warning is the doing of the new track at some distances. What the train did not
    /// reach before is judged as it stands, but for getting round it.
    fn is_due_to(&self, new_track: &Range<f64>, warning: &Warning) -> bool {
        let is_on_it = new_track.contains(&warning.distance);
        match warning.kind {
            WarningKind::TooManyTrains | WarningKind::BadBlock => false,
            // Only new track can slow a train for a station that it runs straight into.
            WarningKind::Overshoot => is_on_it || self.leads_into_station(),
            WarningKind::Stall | WarningKind::HitsTrack => {
                is_on_it || !self.report.has_one_like(warning)
            }
            _ => is_on_it,
        }
    }

    fn leads_into_station(&self) -> bool {
        let track = self.coaster.layout.track();
        track.is_station(track.end_piece(self.end.opposite()))
    }
}
