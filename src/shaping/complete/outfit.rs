//! Gives a connector its lifts, launches and brakes, and banks it for the speeds that result.

use glam::DVec3;

use super::connector::Connector;
use crate::math::ease;
use crate::shaping::pen::Pen;
use crate::shaping::ribbon::{RibbonPoint, frames, smooth};
use crate::track::{Section, TrackFrame};
use crate::train::{BRAKING, GRAVITY, speed_after};

/// Sections are chosen for this many steps of the ribbon at a time.
const STRETCH_STEPS: usize = 8;
/// A train that would get slower than this is driven.
const MIN_SPEED: f64 = 4.5;
const LIFT_SPEED: f64 = 6.0;
/// A launch goes no faster than this, unless the arrival needs it.
const LAUNCH_SPEED: f64 = 14.0;
/// Drives and brakes aim this much above the speed at which the train is to arrive.
const ARRIVAL_MARGIN: f64 = 1.0;
/// How much too slow, and how much too fast, a train may be and still be left alone.
const SLOW_TOLERANCE: f64 = 1.0;
const FAST_TOLERANCE: f64 = 0.5;
/// The train is to have its speed this many metres before the end.
const SETTLING_LENGTH: f64 = 4.0;
/// A stretch that rises by more metres than this gets a lift rather than a launch.
const MIN_CLIMB: f64 = 0.8;
/// Brakes are planned at this share of their strength, which allows for how they ease off.
const BRAKE_SHARE: f64 = 0.6;
/// Bank is worked out for at least this vertical g, so that crests are not overbanked.
const MIN_BANKING_G: f64 = 0.8;
/// The points over which bank is smoothed, and over which it fades in from each end.
const BANK_SMOOTHING: usize = 2;
const BANK_LEAD: f64 = 5.0;

/// The whole of the new track: levelling out, the connector, and the approach to the far end.
pub fn outfit(departure: &Pen, connector: &Connector, approach: &Pen) -> Vec<RibbonPoint> {
    let plain_point = |&position| RibbonPoint {
        position,
        up: DVec3::Y,
        section: Section::Plain,
        speed: departure.speed,
    };
    let mut middle: Vec<RibbonPoint> = connector.points.iter().map(plain_point).collect();
    choose_sections(&mut middle, connector, approach.speed);
    bank(&mut middle);

    // Each part's last point is the next one's first.
    let mut ribbon = departure.points.clone();
    ribbon.pop();
    ribbon.extend(middle);
    ribbon.pop();
    // A lift that held the train back going outward is not wanted coming in.
    let inward = approach.points.iter().rev();
    ribbon.extend(inward.map(|&point| RibbonPoint { section: Section::Plain, ..point }));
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

/// Lets the train run freely wherever that keeps it between too slow and too fast.
fn choose_sections(points: &mut [RibbonPoint], connector: &Connector, arrival: f64) {
    let last = points.len() - 1;
    let aim = arrival + ARRIVAL_MARGIN;
    for start in (0..last).step_by(STRETCH_STEPS) {
        let end = (start + STRETCH_STEPS).min(last);
        let to_the_end = connector.length() * (last - end) as f64 / last as f64;
        let left = (to_the_end - SETTLING_LENGTH).max(0.0);
        let rise_left = points[last].position.y - points[end].position.y;
        let window = SpeedWindow::before(arrival, left, rise_left, connector.top_speed);

        set_section(&mut points[start..=end], Section::Plain);
        let stalls = points[start + 1..=end].iter().any(|point| point.speed < MIN_SPEED);
        let climbs = points[end].position.y - points[start].position.y > MIN_CLIMB;
        let leaving = points[end].speed;
        let section = if stalls && climbs && window.slowest <= LIFT_SPEED {
            Section::Lift { speed: LIFT_SPEED }
        } else if stalls || leaving < window.slowest - SLOW_TOLERANCE {
            Section::Launch { speed: aim.max(window.fastest.min(LAUNCH_SPEED)).round() }
        } else if leaving > window.fastest + FAST_TOLERANCE {
            let is_final_brake = window.fastest < connector.top_speed;
            let speed = if is_final_brake { aim } else { connector.top_speed };
            Section::Brake { speed: speed.round() }
        } else {
            continue;
        };
        set_section(&mut points[start..=end], section);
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
