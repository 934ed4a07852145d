//! The fewest lifts and launches that get a train along a course from its station.
//!
//! Each drive is made as strong as it may be, and the next is put where the train would still
//! stall. Then each is eased to the least that brings the train to the next.

use std::ops::{Range, RangeInclusive};

use super::course::{Cell, Course, Straightness};
use super::station::STATION_CELLS;
use crate::track::Section;
use crate::train::GRAVITY;

/// A train that is slower than this counts as stalled. It may creep home, though.
const LEAST_SPEED: f64 = 2.5;
const LEAST_HOMING_SPEED: f64 = 1.5;
const HOMING_CELLS: usize = 12;
/// A launch leaves a train this much over every crest, if it can.
const CREST_SPEED: f64 = 7.0;
const SPEED_STEP: f64 = 0.5;
const LIFT_SPEEDS: RangeInclusive<f64> = 5.0..=8.0;
const TYRE_SPEEDS: RangeInclusive<f64> = 5.0..=10.0;
const LAUNCH_SPEEDS: RangeInclusive<f64> = 8.0..=90.0;
const HARDEST_LAUNCH_G: f64 = 2.0;
/// The share of a launch's force that is counted on, which allows for easing in and out.
const LAUNCH_EFFICIENCY: f64 = 0.8;
const LAUNCH_TRACK: Straightness = Straightness { least_upright: 0.97, most_curvature: 0.006 };
/// Track that would strain riders this much was not made to be launched along.
const RECKLESS_STRAIN: f64 = 1.4;
const SHORTEST_LAUNCH: usize = 12;
/// A lift reaches back over level track for at most these metres, and on over its crest for these.
const LONGEST_APPROACH: usize = 45;
const CREST_CELLS: usize = 6;
/// The metres of the lowest hill that gets a lift.
const LOWEST_HILL: f64 = 2.5;
/// The sine of a slope that is more often launched up than climbed.
const STEEP_RISE: f64 = 0.85;
/// The sine of a bank that no chain is laid in.
const CHAIN_BANK: f64 = 0.4;
/// A climb that is straight for these metres was made for a chain.
const RAMP_CELLS: usize = 8;
const RAMP_CURVATURE: f64 = 0.003;
const BOOSTER_CELLS: usize = 14;

/// The metres in which a launch of `g` brings a train from rest to `speed`.
pub fn launch_length(speed: f64, g: f64) -> f64 {
    speed * speed / (2.0 * LAUNCH_EFFICIENCY * g * GRAVITY)
}

#[derive(Clone)]
pub struct DrivenStretch {
    pub cells: Range<usize>,
    pub section: Section,
    least_speed: f64,
}

/// How a train fares from some cell on.
struct Passage {
    /// The first cell in which it is too slow, or else its goal.
    reach: usize,
    /// The most on the way there, as a share of what is bearable.
    strain: f64,
}

impl DrivenStretch {
    fn at(&self, speed: f64) -> Self {
        let mut section = self.section.with_speed(speed);
        if section.is_launch() {
            let needed = launch_length(speed, 1.0) / self.cells.len() as f64;
            section =
                section.with_acceleration((needed.max(Section::LAUNCH_G) * 10.0).ceil() / 10.0);
        }
        Self { section, ..self.clone() }
    }

    pub fn is_a_twisted_lift(&self, course: &Course) -> bool {
        let is_banked = |cell: &Cell| cell.frame.pose.right().y.abs() > CHAIN_BANK;
        self.section.is_lift() && course.cells[self.cells.clone()].iter().any(is_banked)
    }

    fn speed(&self) -> f64 {
        self.section.speed().unwrap_or_default()
    }

    /// Itself at each speed up to its own.
    fn gentler(&self) -> impl Iterator<Item = Self> {
        let speeds = (0..).map(|step| self.least_speed + f64::from(step) * SPEED_STEP);
        speeds.take_while(|speed| *speed <= self.speed()).map(|speed| self.at(speed))
    }

    /// For a train that only just comes to it, and is not to be slower than `least` after it.
    fn progress(&self, course: &Course, least: f64, goal: usize) -> Passage {
        let mut speed = if self.section.is_station() { self.speed() } else { LEAST_SPEED };
        let mut strain = 0.0;
        let mut reach = self.cells.start;
        for cell in &course.cells[self.cells.start..goal] {
            let is_driven = self.cells.contains(&reach);
            speed = cell.speed_after(if is_driven { self.section } else { Section::Plain }, speed);
            let is_homing = reach + HOMING_CELLS >= course.len();
            if !is_driven && speed < if is_homing { LEAST_HOMING_SPEED } else { least } {
                break;
            }
            strain = cell.strain(speed).max(strain);
            reach += 1;
        }
        Passage { reach, strain }
    }

    fn reach(&self, course: &Course) -> usize {
        self.progress(course, LEAST_SPEED, course.len()).reach
    }

    /// As gentle as brings a train to `goal`.
    fn eased(&self, course: &Course, goal: usize) -> Self {
        let gets_there = |least: f64| {
            self.gentler().find(|drive| drive.progress(course, least, goal).reach == goal)
        };
        let briskly = self.section.is_launch().then(|| gets_there(CREST_SPEED)).flatten();
        briskly.or_else(|| gets_there(LEAST_SPEED)).unwrap_or_else(|| self.clone())
    }
}

/// In order, after the station that fills the course's first cells.
pub fn drives(course: &Course) -> Vec<DrivenStretch> {
    let station = DrivenStretch {
        cells: 0..STATION_CELLS.min(course.len()),
        section: Section::STATION,
        least_speed: Section::DISPATCH_SPEED,
    };
    let mut drives: Vec<DrivenStretch> = Vec::new();
    loop {
        let last = drives.last().unwrap_or(&station);
        let stall = last.reach(course);
        if stall == course.len() {
            break;
        }
        drives.push(remedy(course, last.cells.end, stall));
    }
    let goals = drives.iter().skip(1).map(|next| next.cells.start).chain([course.len()]);
    drives.iter().zip(goals).map(|(drive, goal)| drive.eased(course, goal)).collect()
}

/// A drive, from cell `free` on, that takes a train past a stall.
fn remedy(course: &Course, free: usize, stall: usize) -> DrivenStretch {
    let climb = climb_at(course, free, stall);
    let goal = climb.as_ref().map_or(stall + 1, |climb| climb.end);
    let launch = launch_past(course, free, stall, goal);
    let Some(climb) = climb else {
        return launch.unwrap_or_else(|| booster(course, free, stall));
    };
    let lift = lift_up(&climb, free, stall);
    let is_steep =
        course.cells[climb.clone()].iter().any(|cell| cell.frame.pose.forward.y > STEEP_RISE);
    let ramps = course.runs(climb, |cell| cell.frame.curvature.length() < RAMP_CURVATURE);
    let is_for_a_chain = ramps.iter().any(|ramp| ramp.len() >= RAMP_CELLS);
    let is_unsuited = is_steep || lift.is_a_twisted_lift(course);
    let is_better = |launch: &DrivenStretch| {
        is_unsuited || !is_for_a_chain && launch.reach(course) > lift.reach(course)
    };
    launch.filter(is_better).unwrap_or(lift)
}

/// The climb that a train stalls on, or just before or after, up to its crest.
fn climb_at(course: &Course, free: usize, stall: usize) -> Option<Range<usize>> {
    let crest_of = |climb: &Range<usize>| {
        let rising = course.cells[climb.end..].iter().take(CREST_CELLS);
        climb.end + rising.take_while(|cell| cell.frame.pose.forward.y > 0.0).count()
    };
    let climbs = course.runs(free..course.len(), Cell::climbs).into_iter();
    let height = |cell: usize| course.cells[cell].frame.pose.position.y;
    let mut hills =
        climbs.filter(|climb| height(climb.end - 1) - height(climb.start) >= LOWEST_HILL);
    let climb = hills.find(|climb| crest_of(climb) + CREST_CELLS > stall)?;
    (climb.start <= stall + LONGEST_APPROACH).then(|| climb.start..crest_of(&climb).max(stall + 1))
}

fn lift_up(climb: &Range<usize>, free: usize, stall: usize) -> DrivenStretch {
    let foot = climb.start.min(stall).saturating_sub(CREST_CELLS / 2);
    // A short gap after the station would only slow the train.
    let start = if foot < free + STATION_CELLS { free } else { foot };
    DrivenStretch {
        cells: start..climb.end,
        section: Section::lift(*LIFT_SPEEDS.end()),
        least_speed: *LIFT_SPEEDS.start(),
    }
}

/// The launch, on a straight before the stall, that takes a train farthest, and at least to `goal`.
fn launch_past(course: &Course, free: usize, stall: usize, goal: usize) -> Option<DrivenStretch> {
    let mut straights = course.runs(free..course.len(), |cell| cell.is(LAUNCH_TRACK));
    straights.retain(|straight| straight.start <= stall && straight.len() >= SHORTEST_LAUNCH);
    let launches = straights.into_iter().filter_map(|cells| strongest_launch(course, cells, goal));
    launches.max_by_key(|launch| launch.reach(course))
}

/// It is no faster than riders can bear, unless it has to be to get to `goal`.
fn strongest_launch(course: &Course, cells: Range<usize>, goal: usize) -> Option<DrivenStretch> {
    if !course.config.may_launch {
        return None;
    }
    let fastest = (cells.len() as f64 / launch_length(1.0, HARDEST_LAUNCH_G)).sqrt();
    let section = Section::launch(fastest.min(*LAUNCH_SPEEDS.end()));
    let limit = DrivenStretch { cells, section, least_speed: *LAUNCH_SPEEDS.start() };
    let least = limit.eased(course, goal);
    let Passage { reach, strain } = least.progress(course, LEAST_SPEED, goal);
    if reach < goal || strain > RECKLESS_STRAIN {
        return None;
    }
    let is_bearable =
        |launch: &DrivenStretch| launch.progress(course, LEAST_SPEED, course.len()).strain <= 1.0;
    let stronger = Vec::from_iter(limit.gentler().filter(|launch| launch.speed() > least.speed()));
    // From the strongest, since each try runs a train as far as it goes.
    Some(stronger.into_iter().rfind(is_bearable).unwrap_or(least))
}

/// For a stall with no climb and no straight near it.
fn booster(course: &Course, free: usize, stall: usize) -> DrivenStretch {
    let start = stall.saturating_sub(BOOSTER_CELLS - 1).max(free);
    let cells = start..(start + BOOSTER_CELLS).min(course.len());
    strongest_launch(course, cells.clone(), stall + 1).unwrap_or(DrivenStretch {
        cells,
        section: Section::Tyres { speed: *TYRE_SPEEDS.end() },
        least_speed: *TYRE_SPEEDS.start(),
    })
}
