//! Gives a route its lifts, launches and brakes, and banks it for the speeds that result.

use glam::DVec3;

use super::route::Plan;
use crate::math::ease;
use crate::shaping::pen::Pen;
use crate::shaping::ribbon::{Point, frames, smooth};
use crate::track::Section;
use crate::train::{BRAKING, GRAVITY, speed_after};

/// Sections are chosen for this many points at a time.
const BLOCK: usize = 8;
const SLOWEST: f64 = 4.5;
/// Brakes are planned at this share of their strength, which allows for how they ease off.
const BRAKE_MARGIN: f64 = 0.6;

/// The whole of the new track: levelling out, the route, and the approach to the far end.
pub fn equip(departure: &Pen, plan: &Plan, approach: &Pen) -> Vec<Point> {
    let point = |&position| Point {
        position,
        up: DVec3::Y,
        section: Section::Plain,
        speed: departure.speed,
    };
    let mut points: Vec<Point> = plan.line.iter().map(point).collect();
    choose_sections(&mut points, plan, approach.speed);
    bank(&mut points);

    let backward =
        approach.points.windows(2).rev().map(|pair| Point { section: pair[0].section, ..pair[1] });
    let before = &departure.points[..departure.points.len() - 1];
    let mut all: Vec<Point> = [before, &points[..points.len() - 1]].concat();
    // A lift that held the train back going outward is not wanted coming in.
    all.extend(
        backward
            .chain([approach.points[0]])
            .map(|point| Point { section: Section::Plain, ..point }),
    );
    all
}

/// Lets the train run freely wherever that keeps it between too slow and too fast.
fn choose_sections(points: &mut [Point], plan: &Plan, arrival: f64) {
    let (last, length) = (points.len() - 1, plan.length());
    for start in (0..last).step_by(BLOCK) {
        let end = (start + BLOCK).min(last);
        let left = (length * (last - end) as f64 / last as f64 - 4.0).max(0.0);
        let (rise, brakes) =
            (points[last].position.y - points[end].position.y, BRAKE_MARGIN * BRAKING * left);
        let fastest = ((arrival + 1.0).powi(2) + 2.0 * (brakes + GRAVITY * rise).max(0.0))
            .sqrt()
            .min(plan.top_speed);
        let needed = (arrival.powi(2) - GRAVITY * left).max(0.0).sqrt().max(SLOWEST);

        let block = &mut points[start..=end];
        let climbs = block[block.len() - 1].position.y - block[0].position.y > 0.8;
        let (slowest, leaving) = run_through(block, Section::Plain);
        let section = match (slowest < SLOWEST, leaving) {
            (true, _) if climbs && needed <= 6.0 => Section::Lift { speed: 6.0 },
            (stalls, leaving) if stalls || leaving < needed - 1.0 => {
                Section::Launch { speed: (arrival + 1.0).max(fastest.min(14.0)).round() }
            }
            (_, leaving) if leaving > fastest + 0.5 => Section::Brake {
                speed: if fastest < plan.top_speed { arrival + 1.0 } else { fastest }.round(),
            },
            _ => continue,
        };
        run_through(block, section);
    }
}

/// Sets a block's section and speeds, and gives its least speed and its last.
fn run_through(block: &mut [Point], section: Section) -> (f64, f64) {
    let mut slowest = f64::INFINITY;
    for index in 1..block.len() {
        let (direction, distance) =
            (block[index].position - block[index - 1].position).normalize_and_length();
        block[index - 1].section = section;
        block[index].speed = speed_after(section, direction.y, block[index - 1].speed, distance);
        slowest = slowest.min(block[index].speed);
    }
    (slowest, block[block.len() - 1].speed)
}

fn bank(points: &mut [Point]) {
    let frames = frames(points);
    let ideal = |(frame, point): (&crate::track::Frame, &Point)| {
        let pull = frame.curvature * point.speed.powi(2) / GRAVITY;
        pull.dot(frame.pose.right()).atan2((1.0 + pull.dot(frame.pose.up)).max(0.8))
    };
    let mut banks: Vec<f64> = frames.iter().zip(&*points).map(ideal).collect();
    smooth(&mut banks, 2);
    let last = points.len() - 1;
    for (index, point) in points.iter_mut().enumerate() {
        point.up =
            frames[index].pose.rolled(banks[index] * ease(index.min(last - index) as f64 / 5.0)).up;
    }
}
