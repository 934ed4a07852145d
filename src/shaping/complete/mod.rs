//! Auto-complete: closes a circuit from far away.
//!
//! Both ends are first brought level. Routes between them are then tried, shortest first: each
//! is checked cheaply for clearance, given lifts, launches and brakes, banked for its speeds,
//! and accepted only if a real test run of the whole coaster finds nothing wrong with it.

mod drive;
mod dubins;
mod route;
#[cfg(test)]
mod tests;

use self::route::{Plan, Routes};
use super::pen::Pen;
use super::ribbon::{Point, fit};
use super::{Proposal, Refusal};
use crate::math::Area;
use crate::park::{CoasterGeometry, Land, OWN_TRACK, Obstacles, Site};
use crate::track::{Layout, OpenEnd, Section};
use crate::train::{Report, WarningKind};

/// Heartlines keep this far apart, which leaves riders clear whichever way up they are.
const SEPARATION: f64 = 3.4;
const STATION_SEPARATION: f64 = 1.5;
const LOWEST: f64 = 1.3;
/// Up to this many metres, the simplest curve between the ends is tried first.
const SMALL_GAP: f64 = 40.0;
/// The ways of levelling out, gentlest first: the force, the haste, and whether to brake.
const RECOVERIES: [(f64, f64, bool); 5] =
    [(2.8, 1.0, false), (2.8, 1.0, true), (3.9, 0.6, true), (5.0, 0.35, true), (5.8, 0.15, true)];
/// The slopes to hold for a while first, to get over or under something in the way.
const DODGES: [Option<f64>; 7] =
    [None, Some(0.35), Some(-0.35), Some(0.7), Some(-0.7), Some(1.1), Some(-1.1)];
/// The speeds to try arriving at, if the far side of the gap is not a station.
const ARRIVALS: [f64; 8] = [6.0, 10.0, 14.0, 18.0, 22.0, 26.0, 31.0, 38.0];
/// For each way of levelling out, this many routes are tried, and this many of them test-run.
const MOST_ROUTES: usize = 600;
const MOST_TEST_RUNS: usize = 10;

/// Closes the one gap in `coaster`. It goes round scenery and over paths if it can, and
/// otherwise leaves the player to clear them.
pub fn complete(coaster: &CoasterGeometry, site: &Site) -> Result<Proposal, Refusal> {
    search(coaster, site).or_else(|refusal| {
        let bare = Land { terrain: site.land.terrain.clone(), ..Land::default() };
        if bare == *site.land {
            Err(refusal)
        } else {
            search(coaster, &Site { others: site.others.clone(), land: &bare })
        }
    })
}

fn search(coaster: &CoasterGeometry, site: &Site) -> Result<Proposal, Refusal> {
    let track = coaster.layout.track();
    let end = track.open_ends().next().ok_or(Refusal::Closed)?;
    if track.open_ends().count() > 2 {
        return Err(Refusal::SeveralGaps);
    }
    let report = coaster.report(site);
    let gap_at = coaster.layout.extent().end;
    let speed = report.passing(gap_at).ok_or(Refusal::NotReached)?.speed;
    let job = Job {
        coaster,
        site,
        obstacles: Obstacles::within(Area::EVERYWHERE, &coaster.layout, site),
        end,
        gap_at,
        length: coaster.layout.length(),
        arrival: arrival_speed(&coaster.layout, end)?,
        report,
    };

    // A small gap leaves no room to level out in, and needs none.
    let direct = super::close(&coaster.layout, end)
        .ok()
        .filter(|direct| direct.layout.length() < job.length + SMALL_GAP);
    if let Some(direct) = direct.and_then(|direct| job.approve(direct)) {
        return Ok(direct);
    }
    let far_side = track.outward(end.opposite());
    let approach = (recoveries(Pen::new(far_side, job.arrival), false))
        .find(|pen| job.is_clear(&pen.points, [None, Some(0.0)]))
        .ok_or(Refusal::NoPullOut)?;
    let departures = recoveries(Pen::new(track.outward(end), speed), true);
    let mut departures =
        departures.filter(|pen| job.is_clear(&pen.points, [Some(0.0), None])).peekable();
    departures.peek().ok_or(Refusal::NoPullOut)?;
    departures.find_map(|departure| job.connect(&departure, &approach)).ok_or(Refusal::NoRoute)
}

/// Each way of bringing the track level from where a pen is.
fn recoveries(start: Pen, may_brake: bool) -> impl Iterator<Item = Pen> {
    DODGES.into_iter().flat_map(|dodge| RECOVERIES.map(|recovery| (dodge, recovery))).map(
        move |(dodge, (g, haste, braking))| {
            let draw = |section| {
                let mut pen = start.clone();
                pen.section = section;
                pen.run(0.5, 0.0);
                if let Some(slope) = dodge {
                    pen.settle(slope, g, haste);
                    pen.run(6.0, 0.0);
                }
                pen.level_out(g, haste);
                pen
            };
            let pen = draw(if braking && may_brake {
                Section::Brake { speed: 11.0 }
            } else {
                Section::Plain
            });
            let too_slow = pen.stalled
                || pen.points.iter().any(|point| point.speed < 4.0_f64.min(start.speed - 0.5));
            if too_slow { draw(Section::Lift { speed: 6.0 }) } else { pen }
        },
    )
}

/// The least speed at the far side of the gap that takes the train on to the station.
fn arrival_speed(layout: &Layout, end: OpenEnd) -> Result<f64, Refusal> {
    let track = layout.track();
    let at_station = |piece| track.is_station(piece);
    let gets_home = |&arrival: &f64| {
        let ahead = layout
            .route()
            .iter()
            .take_while(|leg| !at_station(leg.piece) && leg.distances.start < 0.0);
        let metres = ahead
            .flat_map(|leg| leg.distances.start.ceil() as i64..leg.distances.end.ceil() as i64);
        let mut speeds = metres.scan(arrival, |speed, metre| {
            let (section, forward) = layout.section_and_forward(metre as f64 + 0.5);
            *speed = crate::train::speed_after(section, forward.y, *speed, 1.0);
            Some(*speed)
        });
        speeds.all(|speed| speed > 2.5)
    };
    let least = if at_station(track.end_piece(end.opposite())) {
        Some(ARRIVALS[0])
    } else {
        ARRIVALS.into_iter().find(gets_home)
    };
    least.ok_or(Refusal::FarSideFails)
}

struct Job<'a> {
    coaster: &'a CoasterGeometry,
    site: &'a Site<'a>,
    obstacles: Obstacles<'a>,
    report: Report,
    end: OpenEnd,
    /// The gap's distance from the first joint.
    gap_at: f64,
    length: f64,
    arrival: f64,
}

impl Job<'_> {
    /// Whether some new points miss everything. `from_ends` says how far along new track the
    /// first of them is from the near end and from the far end, where it is joined to that end.
    fn is_clear(&self, points: &[Point], from_ends: [Option<f64>; 2]) -> bool {
        let mut along = 0.0;
        points.windows(2).all(|pair| {
            along += pair[0].position.distance(pair[1].position);
            self.is_clear_at(
                pair[1].position,
                from_ends.map(|start| start.map_or(f64::INFINITY, |start| start + along)),
            ) && self.site.land.terrain.headroom(pair[1].position - pair[1].up * 1.1) > 0.7
        })
    }

    fn is_clear_at(&self, position: glam::DVec3, [from_near, from_far]: [f64; 2]) -> bool {
        let around = |metres: f64| (metres + 1e-6).rem_euclid(self.length);
        let is_own = |along: f64| {
            (around(self.gap_at - along) + from_near).min(around(along - self.gap_at) + from_far)
                < OWN_TRACK + 1.0
        };
        let obstacles = &self.obstacles;
        self.site.land.terrain.headroom(position) > LOWEST
            && obstacles
                .heartlines
                .near(position, SEPARATION)
                .all(|whose| whose.is_some_and(is_own))
            && obstacles.stations.near(position, STATION_SEPARATION).next().is_none()
            && !obstacles.meets_scenery(position, 1.2)
    }

    fn connect(&self, departure: &Pen, approach: &Pen) -> Option<Proposal> {
        let reach = |pen: &Pen| {
            pen.points
                .windows(2)
                .map(|pair| pair[0].position.distance(pair[1].position))
                .sum::<f64>()
        };
        let (before, after) = (reach(departure), reach(approach));
        let is_clear = |plan: &Plan| {
            let length = plan.length();
            let misses = plan.points().all(|(along, position)| {
                self.is_clear_at(position, [before + along, after + length - along])
            });
            misses && !plan.crosses_itself(departure, approach, SEPARATION)
        };
        let routes = Routes::between(departure, approach).take(MOST_ROUTES).filter(is_clear);
        routes
            .take(MOST_TEST_RUNS)
            .find_map(|plan| self.test(&drive::equip(departure, &plan, approach)))
    }

    fn test(&self, points: &[Point]) -> Option<Proposal> {
        let run = fit(points);
        let edit =
            self.coaster.layout.track().attached(self.end, &run[..run.len() - 1], true).ok()?;
        self.approve(Proposal::judge(&self.coaster.layout, edit))
    }

    /// Passes track whose test run completes with no warning that is the new track's doing.
    fn approve(&self, proposal: Proposal) -> Option<Proposal> {
        let proposal = proposal.above(&self.site.land.terrain, &self.coaster.layout);
        let report =
            CoasterGeometry::new(proposal.layout.clone(), self.coaster.config).report(self.site);
        let [first, last] = [proposal.pieces.start, proposal.pieces.end - 1]
            .map(|piece| proposal.layout.leg(piece));
        let new = report.run_distance(first?.start)..report.run_distance(last?.end - 0.01);
        let track = self.coaster.layout.track();
        // What the train did not reach before is judged as it stands, but for getting round it.
        let is_new = |warning: &crate::train::Warning| {
            let known = self.report.warnings.iter().any(|old| {
                old.kind == warning.kind && old.position.distance(warning.position) < 5.0
            });
            // Only new track can slow a train for a station that it runs straight into.
            let overshoots = warning.kind == WarningKind::Overshoot
                && track.is_station(track.end_piece(self.end.opposite()));
            let of_track =
                !matches!(warning.kind, WarningKind::TooManyTrains | WarningKind::BadBlock);
            overshoots
                || of_track && new.contains(&warning.distance)
                || !known && matches!(warning.kind, WarningKind::Stall | WarningKind::HitsTrack)
        };
        (proposal.refusal.is_none() && report.completes && !report.warnings.iter().any(is_new))
            .then_some(proposal)
    }
}
