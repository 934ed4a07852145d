//! Auto-complete: closes a circuit from far away.
//!
//! Both ends are first brought level. Connectors between them are then tried, shortest first:
//! each is checked cheaply for clearance, given lifts, launches and brakes, banked for its
//! speeds, and accepted only if a real test run of the whole coaster finds nothing wrong with it.

mod arrival;
mod candidates;
mod connector;
mod driving;
mod free_space;
mod outfit;
mod recovery;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::Vec3Swizzles;

use self::arrival::Arrival;
use self::candidates::{Braking, Candidates};
use self::connector::Connector;
use self::free_space::FreeSpace;
use self::outfit::{Booster, outfit};
use self::recovery::recoveries;
use super::pen::Pen;
use super::ribbon::fit;
use super::{Proposal, Refusal, close};
use crate::park::{CoasterGeometry, Land, Site, Terrain};
use crate::track::{ElementKind, Joint, LaidElement, Layout, OpenEnd, PieceId, Section};
use crate::train::{Report, Warning, WarningKind};

/// Up to this many metres, the simplest curve between the ends is tried first.
const SMALL_GAP: f64 = 40.0;
/// For each way of levelling out, this many connectors are tried, and this many of them test-run.
const MAX_CONNECTORS: usize = 600;
const MAX_TEST_RUNS: usize = 10;
/// The ways of levelling out that are tried for a straight brake run.
const FEW_DEPARTURES: usize = 2;
const THOROUGH: Patience = Patience { departures: usize::MAX, metres: 500_000.0 };
const HURRIED: Patience = Patience { departures: 1, metres: 60_000.0 };
/// New track is taken to end this many metres early, so that the end of a lap is not its start.
const END_TOLERANCE: f64 = 0.01;

/// How many ways of levelling out a search tries, and how many metres of connector for each.
#[derive(Clone, Copy)]
struct Patience {
    departures: usize,
    metres: f64,
}

/// Closes the one gap in `coaster`, and drives its train to that gap if it needs it. It goes round
/// scenery and over paths and hills if it can. Otherwise it leaves the player to clear the first two,
/// and tunnels.
pub fn complete(coaster: &CoasterGeometry, site: &Site) -> Result<Proposal, Refusal> {
    let track = coaster.layout.track();
    let end = track.open_ends().next().ok_or(Refusal::Closed)?;
    if track.open_ends().count() > 2 {
        return Err(Refusal::SeveralGaps);
    }
    let driven = driving::driven_to_its_end(coaster).ok_or(Refusal::NotReached)?;
    let coaster = &CoasterGeometry::new(driven, coaster.config);
    let search = |site: &Site| Gap::new(coaster, site, end)?.search(THOROUGH);
    let proposal = giving_way(site, coaster, search)?;
    Ok(Proposal { layout: as_closing_stretch(&proposal, None)?, ..proposal })
}

/// Closes the gap that a closing stretch has left, quickly enough for a drag. If there is no good
/// way it takes a bad one, whose warnings then show. `speed` stands in for that of a train that
/// does not get there.
pub fn close_again(
    coaster: &CoasterGeometry,
    site: &Site,
    speed: f64,
    first_piece: PieceId,
) -> Result<Layout, Refusal> {
    let end = coaster.layout.track().open_ends().next().ok_or(Refusal::Closed)?;
    let found = giving_way(site, coaster, |site| Gap::new(coaster, site, end)?.search(HURRIED));
    let proposal = found.or_else(|_| Gap::regardless(coaster, site, end, speed).any_way())?;
    as_closing_stretch(&proposal, Some(first_piece))
}

/// Searches the site as it is; then without its scenery and paths; and then as if its hills were
/// not there, since track can be bored through them.
fn giving_way(
    site: &Site,
    coaster: &CoasterGeometry,
    search: impl Fn(&Site) -> Result<Proposal, Refusal>,
) -> Result<Proposal, Refusal> {
    let terrain = &site.land.terrain;
    let station_ground = terrain.height(coaster.layout.track().anchor().position.xz());
    let mut outcome = search(site);
    let mut tried = site.land.clone();
    for ceiling in [f64::INFINITY, station_ground.max(0.0)] {
        if outcome.is_ok() {
            break;
        }
        let lowered = Terrain::from_fn(|place| terrain.height(place).min(ceiling));
        let land = Land { terrain: lowered, ..Land::default() };
        if land != tried {
            outcome = search(&site.on(&land));
            tried = land;
        }
    }
    outcome
}

/// A circuit has one closing stretch at most, so where it has one the new track is hand-shaped.
fn as_closing_stretch(
    proposal: &Proposal,
    first_piece: Option<PieceId>,
) -> Result<Layout, Refusal> {
    let mut track = proposal.layout.track().clone();
    if first_piece.is_some() {
        let mut joints = track.joints().to_vec();
        joints[proposal.pieces.start] =
            Joint { piece_id: first_piece, ..joints[proposal.pieces.start] };
        track = track.with_joints(joints)?;
    }
    let mut elements = track.elements().to_vec();
    if elements.iter().all(|laid| laid.kind() != ElementKind::ClosingStretch) {
        elements.push(LaidElement::plain(ElementKind::ClosingStretch, proposal.pieces.clone()));
    }
    Ok(proposal.layout.edited(track.with_elements(elements)))
}

/// The gap that is to be closed.
struct Gap<'a> {
    coaster: &'a CoasterGeometry,
    site: &'a Site<'a>,
    /// Its near side, and the train's speed there.
    end: OpenEnd,
    speed: f64,
    arrival: Arrival,
    /// The test run of the coaster as it is.
    report: Report,
}

impl<'a> Gap<'a> {
    fn new(
        coaster: &'a CoasterGeometry,
        site: &'a Site<'a>,
        end: OpenEnd,
    ) -> Result<Self, Refusal> {
        let layout = &coaster.layout;
        let report = coaster.report(site);
        let speed = report.passing(layout.extent().end).ok_or(Refusal::NotReached)?.speed;
        let arrival = Arrival::at(end.opposite(), layout, &report).ok_or(Refusal::FarSideFails)?;
        Ok(Self { coaster, site, end, speed, arrival, report })
    }

    /// Whether or not the train gets to it, or home from it.
    fn regardless(
        coaster: &'a CoasterGeometry,
        site: &'a Site<'a>,
        end: OpenEnd,
        speed: f64,
    ) -> Self {
        let report = Report::of_forces(&coaster.layout, coaster.config);
        let arrival =
            Arrival::at(end.opposite(), &coaster.layout, &report).unwrap_or(Arrival::anyhow());
        Self { coaster, site, end, speed, arrival, report }
    }

    fn near_side(&self) -> Pen {
        Pen::new(self.coaster.layout.track().outward(self.end), self.speed)
    }

    fn far_side(&self) -> Pen {
        Pen::new(self.coaster.layout.track().outward(self.end.opposite()), self.arrival.least)
    }

    fn search(&self, patience: Patience) -> Result<Proposal, Refusal> {
        let layout = &self.coaster.layout;
        // A small gap leaves no room to level out in, and needs none.
        if let Ok(direct) = close(layout, self.end)
            && direct.layout.length() < layout.length() + SMALL_GAP
            && let Some(direct) = self.approve(direct)
        {
            return Ok(direct);
        }

        let space = FreeSpace::new(layout, self.site);
        let far_side = self.far_side();
        let approach = recoveries(&far_side, false)
            .find(|pen| space.admits_approach(pen))
            .ok_or(Refusal::NoPullOut)?;
        let near_side = self.near_side();
        let mut refusal = Refusal::NoPullOut;
        for (braking, most) in
            [(Braking::OnStraights, FEW_DEPARTURES), (Braking::Anywhere, usize::MAX)]
        {
            let departures = recoveries(&near_side, braking == Braking::Anywhere);
            for departure in departures
                .filter(|pen| space.admits_departure(pen))
                .take(most.min(patience.departures))
            {
                let connectors = self.candidates(&departure, &approach, braking, patience);
                if let Some(proposal) = self.connect(&departure, connectors, &approach, &space) {
                    return Ok(proposal);
                }
                refusal = Refusal::NoRoute;
            }
        }
        Err(refusal)
    }

    /// The first connector between two levelled ends that passes its test run.
    fn connect(
        &self,
        departure: &Pen,
        connectors: impl Iterator<Item = Connector>,
        approach: &Pen,
        space: &FreeSpace,
    ) -> Option<Proposal> {
        connectors
            .filter(|connector| space.admits_connector(departure, connector, approach))
            .take(MAX_TEST_RUNS)
            .find_map(|connector| self.approve(self.close_with(departure, &connector, approach)?))
    }

    fn candidates(
        &self,
        departure: &Pen,
        approach: &Pen,
        braking: Braking,
        patience: Patience,
    ) -> impl Iterator<Item = Connector> + use<> {
        let mut metres_left = patience.metres;
        let connectors =
            Candidates::between(departure, approach, self.arrival, braking, self.coaster);
        connectors.take(MAX_CONNECTORS).take_while(move |connector| {
            metres_left -= connector.length();
            metres_left > 0.0
        })
    }

    /// A connector that is clear if there is one, with no test run.
    fn any_way(&self) -> Result<Proposal, Refusal> {
        let space = FreeSpace::new(&self.coaster.layout, self.site);
        let departure = recoveries(&self.near_side(), false).next().ok_or(Refusal::NoPullOut)?;
        let approach = recoveries(&self.far_side(), false).next().ok_or(Refusal::NoPullOut)?;
        let candidates = || self.candidates(&departure, &approach, Braking::OnStraights, HURRIED);
        let clear = candidates()
            .filter(|connector| space.admits_connector(&departure, connector, &approach));
        let mut closed = clear
            .chain(candidates())
            .filter_map(|connector| self.close_with(&departure, &connector, &approach));
        closed.next().ok_or(Refusal::NoRoute)
    }

    fn close_with(
        &self,
        departure: &Pen,
        connector: &Connector,
        approach: &Pen,
    ) -> Option<Proposal> {
        let layout = &self.coaster.layout;
        let booster = if self.coaster.config.may_launch { Booster::Launch } else { Booster::Tyres };
        let mut chain = fit(&outfit(departure, connector, approach, self.arrival, booster));
        // The far side has its joint already.
        chain.pop();
        let edit = layout.track().attached(self.end, &chain, true).ok()?;
        Some(Proposal::judge(layout, edit))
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
        let cannot_hold = |warning: &Warning| {
            warning.kind == WarningKind::BadBlock && new_track.contains(&warning.distance)
        };
        if !report.completes || is_at_fault {
            None
        } else if report.warnings.iter().any(cannot_hold) {
            self.approve(with_trims_for_blocks(proposal)?)
        } else {
            Some(proposal)
        }
    }

    /// Whether a warning is the doing of the new track at some distances. What the train did not
    /// reach before is judged as it stands, but for getting round it.
    fn is_due_to(&self, new_track: &Range<f64>, warning: &Warning) -> bool {
        let is_on_it = new_track.contains(&warning.distance);
        match warning.kind {
            WarningKind::TooManyTrains | WarningKind::BadBlock | WarningKind::ShortStation => false,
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

/// For a train that is too long to wait before the station. `None` if it has no block brakes.
fn with_trims_for_blocks(proposal: Proposal) -> Option<Proposal> {
    let track = proposal.layout.track();
    let mut joints = track.joints().to_vec();
    for joint in &mut joints[proposal.pieces.clone()] {
        if let Some(Section::Block { speed, acceleration }) = joint.piece {
            joint.piece = Some(Section::Brake { speed, acceleration });
        }
    }
    let trimmed = track.with_joints(joints).ok().filter(|trimmed| trimmed != track)?;
    Some(Proposal { layout: proposal.layout.edited(trimmed), ..proposal })
}
