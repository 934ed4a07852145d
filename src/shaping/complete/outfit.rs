//! Gives a connector its lifts, launches and brakes, and banks it for the speeds that result.

use glam::DVec3;

use super::arrival::{Arrival, BRAKE_SHARE};
use super::connector::Connector;
use crate::math::ease;
use crate::shaping::pen::Pen;
use crate::shaping::ribbon::{RibbonPoint, frames, length_of, smooth};
use crate::track::{Section, TrackFrame};
use crate::train::{BRAKING, GRAVITY, speed_after};

/// Sections are chosen for this many steps of the ribbon at a time.
const STRETCH_STEPS: usize = 8;
/// A train that would get slower than this is driven.
const MIN_SPEED: f64 = 4.5;
const LIFT_SPEED: f64 = 6.0;
/// A launch goes no faster than this, unless the arrival needs it.
const LAUNCH_SPEED: f64 = 14.0;
/// Where a train may not be launched, tyres take it on at this speed, likewise.
const TYRE_SPEED: f64 = 8.0;
/// Drives and brakes aim this much above the speed at which the train is to arrive.
const ARRIVAL_MARGIN: f64 = 1.0;
/// How much too slow, and how much too fast, a train may be and still be left alone.
const SLOW_TOLERANCE: f64 = 1.0;
const FAST_TOLERANCE: f64 = 0.5;
/// The train is to have its speed this many metres before the end.
const SETTLING_LENGTH: f64 = 4.0;
/// A stretch that rises by more metres than this gets a lift rather than a launch.
const MIN_CLIMB: f64 = 0.8;

/// Bank is worked out for at least this vertical g, so that crests are not overbanked.
const MIN_BANKING_G: f64 = 0.8;
/// The points over which bank is smoothed, and over which it fades in from each end.
const BANK_SMOOTHING: usize = 2;
const BANK_LEAD: f64 = 5.0;

/// What keeps a train going where the track does not climb.
#[derive(Clone, Copy)]
pub enum Booster {
    Launch,
    Tyres,
}

/// The whole of the new track: levelling out, the connector, and the approach to the far end.
pub fn outfit(
    departure: &Pen,
    connector: &Connector,
    approach: &Pen,
    arrival: Arrival,
    booster: Booster,
) -> Vec<RibbonPoint> {
    let plain_point = |&position| RibbonPoint {
        position,
        up: DVec3::Y,
        section: Section::Plain,
        speed: departure.speed,
    };
    let mut middle: Vec<RibbonPoint> = connector.points.iter().map(plain_point).collect();
    match connector.brake_run {
        Some(room) => coast_to_brake_run(&mut middle, connector, room, arrival, booster),
        None => {
            choose_sections(&mut middle, connector, approach.speed, booster);
            let steps = arrival.least_brake_run() / connector.length() * middle.len() as f64;
            let start = middle.len().saturating_sub(steps as usize + 1);
            brake_from(start, &mut middle, connector, arrival);
        }
    }
    bank(&mut middle);

    // Each part's last point is the next one's first.
    let mut ribbon = departure.points.clone();
    ribbon.pop();
    ribbon.extend(middle);
    ribbon.pop();
    // A lift that held the train back going outward is not wanted coming in.
    let is_short = length_of(&approach.points) < SETTLING_LENGTH;
    let section = if is_short { ribbon[ribbon.len() - 1].section } else { Section::Plain };
    ribbon.extend(approach.points.iter().rev().map(|&point| RibbonPoint { section, ..point }));
    ribbon
}

/// The speeds between which a train may leave a stretch, and still arrive as it should.
struct SpeedWindow {
    slowest: f64,
    fastest: f64,
}

impl SpeedWindow {
    /// With `left` metres to go, in which the track rises by `rise`.
    fn before(arrival: f64, left: f64, rise: f64, top_speed: f64) -> Self {
        // Energies of each kilogram. A launch is counted on for half a g.
        let sheddable = (BRAKE_SHARE * BRAKING * left + GRAVITY * rise).max(0.0);
        let gainable = GRAVITY * left / 2.0;
        Self {
            slowest: (arrival.powi(2) - 2.0 * gainable).max(0.0).sqrt().max(MIN_SPEED),
            fastest: ((arrival + ARRIVAL_MARGIN).powi(2) + 2.0 * sheddable).sqrt().min(top_speed),
        }
    }
}

/// Brakes only on the straights at the two ends, the last of which has `room` metres. In between,
/// the train is left alone unless it needs a drive.
fn coast_to_brake_run(
    points: &mut [RibbonPoint],
    connector: &Connector,
    room: f64,
    arrival: Arrival,
    booster: Booster,
) {
    let last = points.len() - 1;
    let spacing = connector.length() / last as f64;
    let run_start = last.saturating_sub((room / spacing) as usize);

    let fall = (points[0].position.y - points[last].position.y).max(0.0);
    let leaving = (connector.top_speed.powi(2) - 2.0 * GRAVITY * fall).max(0.0).sqrt();
    let mut start = 0;
    while points[start].speed > leaving + SLOW_TOLERANCE && start + 2 < run_start {
        set_section(&mut points[start..=start + 2], Section::brake(leaving.round().max(MIN_SPEED)));
        start += 2;
    }

    let wanted = if arrival.blocks > 0 { MIN_SPEED } else { arrival.least };
    while start < last {
        let end = (start + STRETCH_STEPS).min(if start < run_start { run_start } else { last });
        let left = (last - end) as f64 * spacing;
        if start >= run_start
            && left < arrival.brake_run(points[start].speed)
            && arrival.brake_run(points[start].speed) > 0.0
        {
            break;
        }
        let window =
            SpeedWindow::before(wanted, (left - SETTLING_LENGTH).max(0.0), 0.0, f64::INFINITY);
        drive_if_slow(
            &mut points[start..=end],
            window.slowest,
            (wanted + ARRIVAL_MARGIN).max(LAUNCH_SPEED.min(connector.top_speed)),
            booster,
        );
        start = end;
    }
    brake_from(start, points, connector, arrival);
}

/// Makes a brake run of the rest of a connector, from the point `start`.
fn brake_from(start: usize, points: &mut [RibbonPoint], connector: &Connector, arrival: Arrival) {
    let last = points.len() - 1;
    for index in start..last {
        let left = ((last - index) as f64 - 0.5) * connector.length() / last as f64;
        set_section(&mut points[index..=index + 1], arrival.section_before(left));
    }
}

/// Gives a stretch a lift or a launch if the train would stall on it, or leave it below `slowest`.
/// Says whether it has.
fn drive_if_slow(
    points: &mut [RibbonPoint],
    slowest: f64,
    launch_speed: f64,
    booster: Booster,
) -> bool {
    set_section(points, Section::Plain);
    let end = points[points.len() - 1];
    let stalls = points[1..].iter().any(|point| point.speed < MIN_SPEED);
    let climbs = end.position.y - points[0].position.y > MIN_CLIMB;
    let section = if stalls && climbs && slowest <= LIFT_SPEED {
        Section::lift(LIFT_SPEED)
    } else if stalls || end.speed < slowest - SLOW_TOLERANCE {
        match booster {
            Booster::Launch => Section::launch(launch_speed.round()),
            Booster::Tyres => Section::Tyres { speed: TYRE_SPEED.max(slowest.ceil()) },
        }
    } else {
        return false;
    };
    set_section(points, section);
    true
}

/// Lets the train run freely wherever that keeps it between too slow and too fast.
fn choose_sections(
    points: &mut [RibbonPoint],
    connector: &Connector,
    arrival: f64,
    booster: Booster,
) {
    let last = points.len() - 1;
    let aim = arrival + ARRIVAL_MARGIN;
    for start in (0..last).step_by(STRETCH_STEPS) {
        let end = (start + STRETCH_STEPS).min(last);
        let to_the_end = connector.length() * (last - end) as f64 / last as f64;
        let left = (to_the_end - SETTLING_LENGTH).max(0.0);
        let rise_left = points[last].position.y - points[end].position.y;
        let window = SpeedWindow::before(arrival, left, rise_left, connector.top_speed);

        let stretch = &mut points[start..=end];
        let is_driven = drive_if_slow(
            stretch,
            window.slowest,
            aim.max(window.fastest.min(LAUNCH_SPEED)),
            booster,
        );
        if !is_driven && stretch[end - start].speed > window.fastest + FAST_TOLERANCE {
            let is_final_brake = window.fastest < connector.top_speed;
            let speed = if is_final_brake { aim } else { connector.top_speed };
            set_section(stretch, Section::brake(speed.round()));
        }
    }
}

/// Sets the section between some points, and the speeds that follow from the first's.
fn set_section(points: &mut [RibbonPoint], section: Section) {
    for index in 1..points.len() {
        let before = points[index - 1];
        let (direction, distance) =
            (points[index].position - before.position).normalize_and_length();
        points[index - 1].section = section;
        points[index].speed = speed_after(section, direction.y, before.speed, distance);
    }
}

fn bank(points: &mut [RibbonPoint]) {
    let frames = frames(points);
    let mut banks: Vec<f64> =
        frames.iter().zip(&*points).map(|(frame, point)| ideal_bank(frame, point.speed)).collect();
    smooth(&mut banks, BANK_SMOOTHING);
    let last = points.len() - 1;
    for (index, point) in points.iter_mut().enumerate() {
        let from_an_end = index.min(last - index) as f64;
        point.up = frames[index].pose.rolled(banks[index] * ease(from_an_end / BANK_LEAD)).up;
    }
}

/// The roll from an upright frame that leaves no lateral force.
fn ideal_bank(frame: &TrackFrame, speed: f64) -> f64 {
    let turning_g = frame.curvature * speed.powi(2) / GRAVITY;
    let vertical_g = (1.0 + turning_g.dot(frame.pose.up)).max(MIN_BANKING_G);
    turning_g.dot(frame.pose.right()).atan2(vertical_g)
}
