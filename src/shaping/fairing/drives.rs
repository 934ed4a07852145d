//! Gives a line the lifts, launches and brakes that take a train round it, and no more.

use std::ops::Range;

use super::knot::Knot;
use super::line::{KnotFrame, SPACING};
use crate::track::Section;
use crate::train::{BRAKING, GRAVITY, Losses, TrainConfig, speed_after};

const STATION_SPEED: f64 = 4.0;
/// A train slower than this is driven: on new track, and on old, which may be meant to crawl.
const MIN_SPEED: f64 = 3.5;
const MIN_KEPT_SPEED: f64 = 0.5;
/// What a drive aims to leave the train with at a crest, and in a roll.
const CREST_SPEED: f64 = 6.5;
const ROLL_SPEED: f64 = 13.0;
/// Riders over the top of a loop are held in their seats, as if its radius were at most this.
const MAX_LOOP_RADIUS: f64 = 14.0;
/// A train is driven for a loop or a roll once it has less than this share of the speed for it.
const SHORTFALL: f64 = 0.85;
/// A crest is over once the train has gained these metres of head beyond it.
const CREST_DROP: f64 = 1.5;

const LIFT_SPEED: f64 = 6.0;
/// A lift climbs at least these metres, and this much a metre. Less is launched.
const MIN_LIFT_RISE: f64 = 5.0;
const MIN_LIFT_GRADIENT: f64 = 0.15;
/// A chain holds a train only where its riders' up points up by this much.
const MIN_LIFT_UPRIGHTNESS: f64 = 0.35;
/// A launch goes in the lowest valley within these metres before where the train would fail,
/// and starts those before its bottom.
const LAUNCH_SEARCH: f64 = 120.0;
const LAUNCH_RUN_UP: f64 = 15.0;
/// A launch gives no more than would carry a train these metres over the highest point, or those
/// over the lowest, unless the next crest needs it.
const SPARE_HEAD: f64 = 3.0;
const MIN_HEAD: f64 = 13.0;
/// A launch goes on for these seconds more, since it closes on its speed gradually.
const LAUNCH_SETTLING: f64 = 0.3;
/// Metres of the shortest launch or brake.
const MIN_DRIVE_LENGTH: f64 = 7.0;

const BRAKE_SPEED: f64 = 7.0;
/// Old track gets brakes only if the train comes in faster than a station can stop it from.
const MAX_ARRIVAL_SPEED: f64 = 12.0;
/// Brakes are planned at this share of their strength, and never at less than that on a drop.
const BRAKE_SHARE: f64 = 0.85;
const MIN_BRAKE_SHARE: f64 = 0.15;

/// Where a train may not be launched, a climb of these metres gets a lift, and anything less
/// gets tyres of this speed.
const MIN_CHAIN_RISE: f64 = 1.0;
const TYRE_SPEED: f64 = 8.0;
/// A dive train is held where the drop after its lift falls by about this much a metre.
const HELD_FALL: f64 = 0.6;
const RELEASE_SPEED: f64 = 1.0;

/// What takes a train up a hill that it cannot coast over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Traction {
    LiftsWherePossible,
    LaunchesOnly,
}

/// Sets `section` and `speed` on every knot.
pub fn plan_drives(
    knots: &mut [Knot],
    frames: &[KnotFrame],
    config: TrainConfig,
    traction: Traction,
) {
    for knot in knots.iter_mut() {
        knot.section = knot.given;
    }
    let half_train = (config.half_length() / SPACING).round() as usize;
    let mut planner = Planner { knots, frames, half_train, holds: config.hold_seconds > 0.0 };
    planner.run_from(0);
    // A shuttle is meant to run out of speed.
    if config.shuttle {
        return;
    }
    let mut driven_to = 0;
    while let Some(failure) = planner.first_failure(driven_to) {
        let crest = planner.crest_after(failure);
        let climb = planner.climb(driven_to, failure, crest);
        let drive = if traction == Traction::LiftsWherePossible && planner.suits_a_lift(&climb) {
            planner.set(climb.clone(), Section::lift(LIFT_SPEED));
            climb
        } else if !config.may_launch {
            planner.haul(climb)
        } else {
            planner.launch(driven_to, failure, crest)
        };
        planner.run_from(drive.start.saturating_sub(half_train));
        driven_to = drive.end.max(driven_to + 1);
    }
    planner.brake_for_station();
}

struct Planner<'a> {
    knots: &'a mut [Knot],
    frames: &'a [KnotFrame],
    /// In knots.
    half_train: usize,
    /// Whether the train is held over the drop that follows a lift.
    holds: bool,
}

impl Planner<'_> {
    fn last(&self) -> usize {
        self.knots.len() - 1
    }

    fn height(&self, index: usize) -> f64 {
        self.knots[index].position.y
    }

    /// Metres from a knot to the next.
    fn step(&self, index: usize) -> f64 {
        self.length(&(index..index + 1))
    }

    fn length(&self, range: &Range<usize>) -> f64 {
        self.frames[range.end].distance - self.frames[range.start].distance
    }

    /// What acts on a train whose middle is at a knot: whatever any of its cars is on.
    fn acting(&self, index: usize) -> Section {
        let nose = self.last().min(index + self.half_train);
        let tail = index.saturating_sub(self.half_train);
        let mut sections = [index, nose, tail].into_iter().map(|at| self.knots[at].section);
        sections.find(|&section| section != Section::Plain).unwrap_or(Section::Plain)
    }

    /// Works out the speeds after a knot. A train that stalls crawls on, so that all have one.
    fn run_from(&mut self, start: usize) {
        self.knots[0].speed = STATION_SPEED;
        let mut is_to_be_held = false;
        for index in start..self.last() {
            let step = self.step(index).max(1e-9);
            let rise = (self.height(index + 1) - self.height(index)) / step;
            let mut entry_speed = self.knots[index].speed;
            is_to_be_held |= self.holds && self.knots[index].section.is_lift();
            if is_to_be_held && rise < -HELD_FALL {
                is_to_be_held = false;
                entry_speed = RELEASE_SPEED;
            }
            let speed = speed_after(self.acting(index), rise, entry_speed, step);
            self.knots[index + 1].speed = speed.max(MIN_KEPT_SPEED / 2.0);
        }
    }

    /// The speed that a drive aims for at a knot.
    fn wanted_speed(&self, index: usize) -> f64 {
        CREST_SPEED.max(self.inversion_speed(index))
    }

    fn inversion_speed(&self, index: usize) -> f64 {
        let knot = &self.knots[index];
        if !knot.is_free() || knot.holds_roll {
            return 0.0;
        }
        if knot.twist.abs() > 1e-3 {
            return ROLL_SPEED;
        }
        let radius = self.frames[index].curvature.length().recip().min(MAX_LOOP_RADIUS);
        (GRAVITY * radius * (-knot.unbanked.y).max(0.0)).sqrt()
    }

    fn first_failure(&self, start: usize) -> Option<usize> {
        (start..self.last()).find(|&index| {
            let knot = &self.knots[index];
            let crawl = if knot.is_free() { MIN_SPEED } else { MIN_KEPT_SPEED };
            let least = crawl.max(SHORTFALL * self.inversion_speed(index));
            knot.speed < least && self.acting(index) == Section::Plain
        })
    }

    /// The metres of head that a train would need at the start to coast through a knot.
    fn demand(&self, index: usize) -> f64 {
        let rolling_loss = Losses::DEFAULT.friction * self.frames[index].distance;
        self.height(index) + rolling_loss + self.wanted_speed(index).powi(2) / (2.0 * GRAVITY)
    }

    /// The hardest place to reach, before the train picks up speed or meets other machinery.
    fn crest_after(&self, failure: usize) -> usize {
        let mut crest = failure + 1;
        for index in failure + 1..=self.last() {
            if self.demand(index) > self.demand(crest) {
                crest = index;
            }
            let is_over = self.demand(index) < self.demand(crest) - CREST_DROP;
            if is_over || self.knots[index].given != Section::Plain {
                break;
            }
        }
        crest
    }

    /// From where the train slows to a lift's speed, up to a crest.
    fn climb(&self, earliest: usize, failure: usize, crest: usize) -> Range<usize> {
        let is_slow = |index: &usize| self.knots[*index].speed <= LIFT_SPEED + 1.0;
        let start = (earliest..=failure).rev().take_while(is_slow).last().unwrap_or(failure);
        start..crest
    }

    fn suits_a_lift(&self, climb: &Range<usize>) -> bool {
        let rise = self.height(climb.end) - self.height(climb.start);
        let is_upright =
            |knot: &Knot| knot.unbanked.y > MIN_LIFT_UPRIGHTNESS && knot.twist.abs() < 1e-3;
        let follows_a_lift =
            matches!(self.acting(climb.start.saturating_sub(1)), Section::Lift { .. });
        let is_a_hill = rise >= MIN_LIFT_RISE && rise >= MIN_LIFT_GRADIENT * self.length(climb);
        (is_a_hill || follows_a_lift && rise > 0.0)
            && self.knots[climb.clone()].iter().all(is_upright)
    }

    /// Sets a section on whatever in a range is plain track.
    fn set(&mut self, range: Range<usize>, section: Section) {
        for knot in self.knots[range].iter_mut().filter(|knot| knot.section == Section::Plain) {
            knot.section = section;
        }
    }

    /// Takes a train that may not be launched over a crest, whatever the shape of the climb.
    fn haul(&mut self, climb: Range<usize>) -> Range<usize> {
        if self.height(climb.end) - self.height(climb.start) >= MIN_CHAIN_RISE {
            self.set(climb.clone(), Section::lift(LIFT_SPEED));
            return climb;
        }
        let tyres = climb.start..self.last().min(climb.start + in_knots(MIN_DRIVE_LENGTH));
        self.set(tyres.clone(), Section::Tyres { speed: TYRE_SPEED });
        tyres
    }

    /// Adds a launch that takes the train over a crest, and as much farther as is reasonable.
    fn launch(&mut self, earliest: usize, failure: usize, crest: usize) -> Range<usize> {
        let start = self.launch_start(earliest, failure);
        let for_crest = self.needed_speeds(start, crest);
        let next_machinery =
            (crest..self.last()).find(|&index| self.knots[index].given != Section::Plain);
        let for_the_rest = self.needed_speeds(start, next_machinery.unwrap_or(self.last()));
        let ceiling = self.ceiling();

        let mut end = start;
        let mut speed = self.knots[start].speed;
        loop {
            let at_ceiling = (2.0 * GRAVITY * (ceiling - self.height(end))).max(0.0).sqrt();
            let wanted = for_crest[end - start].max(for_the_rest[end - start].min(at_ceiling));
            if speed >= wanted || end + 1 >= crest {
                break;
            }
            speed = (speed * speed + 2.0 * GRAVITY * self.step(end)).sqrt();
            end += 1;
        }
        let settled = end + (LAUNCH_SETTLING * speed / SPACING) as usize;
        let end = settled.max(start + in_knots(MIN_DRIVE_LENGTH)).min(self.last());
        self.set(start..end, Section::launch(speed.max(CREST_SPEED).ceil()));
        start..end
    }

    fn launch_start(&self, earliest: usize, failure: usize) -> usize {
        let is_plain = |index: &usize| self.knots[*index].section == Section::Plain;
        let nearest = earliest.max(failure.saturating_sub(in_knots(LAUNCH_SEARCH)));
        let first = (nearest..=failure).rev().take_while(is_plain).last().unwrap_or(failure);
        let valley = (first..=failure).min_by(|&a, &b| self.demand(a).total_cmp(&self.demand(b)));
        first.max(valley.unwrap_or(failure).saturating_sub(in_knots(LAUNCH_RUN_UP)))
    }

    /// The speed at each knot from `start` with which a train coasts well as far as `end`.
    fn needed_speeds(&self, start: usize, end: usize) -> Vec<f64> {
        let Losses { friction, drag } = Losses::DEFAULT;
        let mut speeds = vec![self.wanted_speed(end); end + 1 - start];
        for index in (start..end).rev() {
            let step = self.step(index);
            let climb = self.height(index + 1) - self.height(index) + friction * step;
            let after = speeds[index + 1 - start].powi(2);
            let squared = after * (1.0 + 2.0 * drag * step) + 2.0 * GRAVITY * climb;
            speeds[index - start] = squared.max(0.0).sqrt().max(self.wanted_speed(index));
        }
        speeds
    }

    /// The height that a launched train could just reach.
    fn ceiling(&self) -> f64 {
        let heights = || self.knots.iter().map(|knot| knot.position.y);
        let lowest = heights().fold(f64::INFINITY, f64::min);
        let highest = heights().fold(f64::NEG_INFINITY, f64::max);
        f64::max(highest + SPARE_HEAD, lowest + MIN_HEAD)
    }

    /// Does nothing on a line that does not end in a station.
    fn brake_for_station(&mut self) {
        let is_station = |index: &usize| self.knots[*index].given.is_station();
        let Some(entry) = (1..self.last()).rev().take_while(is_station).last() else { return };
        let nose_in = entry.saturating_sub(self.half_train + 1);
        if !self.knots[entry - 1].is_free() && self.knots[nose_in].speed <= MAX_ARRIVAL_SPEED {
            return;
        }
        let mut start = entry;
        let mut stoppable = BRAKE_SPEED;
        while start > 0 && (start > nose_in || self.knots[start].speed > stoppable) {
            start -= 1;
            let step = self.step(start);
            let climb = self.height(start + 1) - self.height(start);
            let braking = BRAKING * step;
            let work = f64::max(BRAKE_SHARE * braking + GRAVITY * climb, MIN_BRAKE_SHARE * braking);
            stoppable = (stoppable * stoppable + 2.0 * work).sqrt();
        }
        let start = start.min(entry.saturating_sub(in_knots(MIN_DRIVE_LENGTH)));
        self.set(start..entry, Section::brake(BRAKE_SPEED));
        self.run_from(start.saturating_sub(self.half_train));
    }
}

fn in_knots(metres: f64) -> usize {
    (metres / SPACING).round() as usize
}
