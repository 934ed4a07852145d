//! Gives hills to a plan that was drawn on the ground.

use std::f64::consts::PI;

use glam::{DVec3, DVec4, Vec3Swizzles};

use super::{closing, tidying};
use crate::park::Terrain;
use crate::shaping::Stroke;
use crate::shaping::fairing::{Knot, SPACING, frames};
use crate::train::Losses;

/// Metres above the ground of the station and of the valleys.
const VALLEY_HEIGHT: f64 = 3.0;
/// The lift is this share of the lap's length high, within some bounds in metres.
const LIFT_SHARE: f64 = 0.075;
const MIN_LIFT_HEIGHT: f64 = 8.0;
const MAX_LIFT_HEIGHT: f64 = 42.0;
/// Metres along the ground for each metre of height: of the lift, the drop and a side of a hill.
const LIFT_RUN: f64 = 2.6;
const DROP_RUN: f64 = 1.7;
const HILL_RUN: f64 = 2.0;
/// The shortest side of a hill, in metres.
const MIN_HILL_RUN: f64 = 25.0;
/// Level metres from the station's middle to the lift, and from the last hill to it.
const LEVEL_AFTER_STATION: f64 = 14.0;
const LEVEL_BEFORE_STATION: f64 = 34.0;
/// A hill is this share of the height that the train could reach, and is left out if that is
/// fewer metres than these.
const HILL_SHARE: f64 = 0.68;
const MIN_HILL_HEIGHT: f64 = 2.0;
/// The station goes where these metres of the plan are straightest.
const STRAIGHT_LENGTH: f64 = 50.0;

/// The stroke closed, with a lift, a drop, and then hills as high as the train can take. Its own
/// heights are ignored.
pub fn with_hills(stroke: &Stroke, terrain: &Terrain) -> Stroke {
    let plan = Stroke::through(stroke.positions().map(|position| position.with_y(0.0)));
    if plan.is_a_click() {
        return stroke.clone();
    }
    let mut ring = closing::closed(&tidying::knots_of(&plan, false));
    let station = straightest(&ring);
    ring.rotate_left(station);

    let on_the_ground = |knot: &Knot| {
        let ground = terrain.height(knot.position.xz()).max(0.0);
        knot.position.with_y(ground + VALLEY_HEIGHT)
    };
    hills_along(&Stroke::through(ring.iter().map(on_the_ground)))
}

/// A stroke that starts at a station and ends about there, with the same laid over its heights.
pub fn hills_along(stroke: &Stroke) -> Stroke {
    let points = stroke.evenly_spaced(SPACING);
    let heights = heights(stroke.length());
    let raised = |(index, point): (usize, &DVec4)| {
        point.truncate() + DVec3::Y * height_at(&heights, index as f64 * SPACING)
    };
    Stroke::through(points.iter().enumerate().map(raised))
}

/// The knot in the middle of a circuit's straightest stretch.
fn straightest(ring: &[Knot]) -> usize {
    let curvatures: Vec<f64> = frames(ring).iter().map(|frame| frame.curvature.length()).collect();
    let count = ((STRAIGHT_LENGTH / SPACING) as usize).min(ring.len());
    let bending = |first: &usize| curvatures.iter().cycle().skip(*first).take(count).sum::<f64>();
    let first = (0..ring.len()).min_by(|a, b| bending(a).total_cmp(&bending(b))).unwrap_or(0);
    (first + count / 2) % ring.len()
}

/// A crest or a valley: metres from the station's middle, and above the valleys.
struct Extreme {
    along: f64,
    height: f64,
}

fn heights(lap: f64) -> Vec<Extreme> {
    let lift = (lap * LIFT_SHARE).clamp(MIN_LIFT_HEIGHT, MAX_LIFT_HEIGHT);
    let top = LEVEL_AFTER_STATION + lift * LIFT_RUN;
    let mut along = top + (lift * DROP_RUN).max(MIN_HILL_RUN);
    let mut extremes = vec![
        Extreme { along: LEVEL_AFTER_STATION, height: 0.0 },
        Extreme { along: top, height: lift },
        Extreme { along, height: 0.0 },
    ];
    loop {
        // Drag is taken at the speed of half the lift's height.
        let loss = Losses::DEFAULT.friction + Losses::DEFAULT.drag * lift;
        let height = HILL_SHARE * (lift - loss * (along + lift * HILL_RUN - top));
        let run = (height * HILL_RUN).max(MIN_HILL_RUN);
        if height < MIN_HILL_HEIGHT || along + 2.0 * run > lap - LEVEL_BEFORE_STATION {
            return extremes;
        }
        extremes.push(Extreme { along: along + run, height });
        along += 2.0 * run;
        extremes.push(Extreme { along, height: 0.0 });
    }
}

/// Half a cosine wave joins each extreme to the next.
fn height_at(extremes: &[Extreme], along: f64) -> f64 {
    let mut pairs = extremes.array_windows();
    let Some([from, to]) = pairs.find(|[from, to]| (from.along..to.along).contains(&along)) else {
        return 0.0;
    };
    let share = (along - from.along) / (to.along - from.along);
    from.height + (to.height - from.height) * (1.0 - (PI * share).cos()) / 2.0
}
