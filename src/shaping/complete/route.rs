//! An endless supply of routes between two level ends: direct ones first, then detours.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::dubins::{self, Heading, Leg};
use crate::math::PointIndex;
use crate::park::OWN_TRACK;
use crate::shaping::pen::Pen;
use crate::shaping::ribbon::smooth;
use crate::train::{BRAKING, GRAVITY};

const SPACING: f64 = 1.0;
/// Turns are sized to pull this many g sideways at the route's top speed.
const TURN_G: f64 = 2.1;
const LEAST_RADIUS: f64 = 8.0;
/// Curves ease in over this many seconds.
const EASING: f64 = 1.3;
/// The speed that a route is held to when there is no room for more.
const CRAWL: f64 = 10.0;
const LOWEST_CRUISE: f64 = 2.6;
const BATCH: usize = 24;

/// A smooth line from one level end to the other.
pub struct Plan {
    pub line: Vec<DVec3>,
    /// The speed that its curves are sized for.
    pub top_speed: f64,
    spacing: f64,
}

impl Plan {
    pub fn length(&self) -> f64 {
        self.spacing * (self.line.len() - 1) as f64
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, DVec3)> {
        self.line.iter().enumerate().map(|(index, point)| (index as f64 * self.spacing, *point))
    }

    pub fn crosses_itself(&self, departure: &Pen, approach: &Pen, separation: f64) -> bool {
        let behind = |pen: &Pen, start: f64, sign: f64| -> Vec<(DVec3, f64)> {
            pen.points
                .iter()
                .step_by(3)
                .map(|p| (p.position, start + sign * p.position.distance(pen.pose.position)))
                .collect()
        };
        let own = self.points().map(|(along, point)| (point, along));
        let cloud: PointIndex = own
            .chain(behind(departure, 0.0, -1.0))
            .chain(behind(approach, self.length(), 1.0))
            .collect();
        self.points().any(|(along, point)| {
            cloud.near(point, separation).any(|other| (other - along).abs() > OWN_TRACK)
        })
    }
}

/// A route before it is drawn: its legs from above, and its heights along the way.
struct Sketch {
    legs: Vec<Leg>,
    top_speed: f64,
    /// The level, straight metres at the start and at the end.
    stubs: [f64; 2],
    /// A height to pass through, at this share of the way.
    via: Option<(f64, f64)>,
}

impl Sketch {
    fn length(&self) -> f64 {
        self.legs.iter().map(|leg| leg.length).sum()
    }
}

pub struct Routes {
    ends: [Heading; 2],
    heights: [f64; 2],
    speeds: [f64; 2],
    waiting: Vec<Sketch>,
    batches: usize,
    /// Fixed, so that one press always gives the same track.
    random: u64,
}

impl Routes {
    /// `approach` was drawn backward from the far end.
    pub fn between(departure: &Pen, approach: &Pen) -> Self {
        let heading = |pen: &Pen, sign: f64| Heading {
            place: pen.pose.position.xz(),
            direction: pen.pose.forward.xz().normalize() * sign,
        };
        let (ends, pens) =
            ([heading(departure, 1.0), heading(approach, -1.0)], [departure, approach]);
        Self {
            ends,
            heights: pens.map(|pen| pen.pose.position.y),
            speeds: pens.map(|pen| pen.speed),
            waiting: Vec::new(),
            batches: 0,
            random: 1,
        }
    }

    fn between_values(&mut self, low: f64, high: f64) -> f64 {
        self.random =
            self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * (self.random >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The first batch keeps the train's speed and goes direct. Later ones wander farther, and
    /// every other one is slow and tight.
    fn sketch(&mut self, index: usize) -> Option<Sketch> {
        let fall = (self.heights[0] - self.heights[1]).max(0.0);
        let natural =
            (self.speeds[0].powi(2) + GRAVITY * fall).sqrt().clamp(13.0, 24.0).max(self.speeds[0]);
        let top_speed =
            if self.batches % 2 == 1 { natural } else { CRAWL }.max(self.speeds[1] + 1.0);
        let radius = (top_speed.powi(2) / (TURN_G * GRAVITY)).max(LEAST_RADIUS);
        let braking = (self.speeds[0].powi(2) - top_speed.powi(2)).max(0.0) / (2.0 * BRAKING);
        let stub = EASING * top_speed / 2.0 + 2.0;
        let wander = ((self.batches - 1) / 2) as f64;
        let stubs = [stub + braking, stub];

        let straight = |length| Leg { length, curvature: 0.0 };
        let [lead, tail] =
            stubs.map(|stub| stub + self.between_values(-20.0, 20.0).max(0.0) * wander.min(1.0));
        let (from, to) = (self.ends[0].after(straight(lead)), self.ends[1].after(straight(-tail)));
        let mut radii = |bits: usize| {
            [bits & 1, bits & 2].map(|bit| {
                radius
                    * self.between_values(1.0, 1.0 + 0.5 * (index / 4).min(2) as f64)
                    * if bit == 0 { 1.0 } else { -1.0 }
            })
        };
        let (first, second) = (radii(index), radii(index / 4));
        let middle = if wander == 0.0 && index < BATCH / 2 || index.is_multiple_of(5) {
            dubins::path(&from, &to, first)?.to_vec()
        } else {
            let reach = 2.0 * radius + 15.0 * (wander + 1.0);
            let offset =
                DVec2::new(self.between_values(-reach, reach), self.between_values(-reach, reach));
            let place = from.place.lerp(to.place, self.between_values(0.0, 1.0)) + offset;
            let via =
                Heading { place, direction: DVec2::from_angle(self.between_values(-3.2, 3.2)) };
            [shortest(&from, &via, first[0].abs())?, shortest(&via, &to, second[0].abs())?].concat()
        };
        let highest = self.heights[0].max(self.heights[1]) + 4.0 + 4.0 * wander;
        let via = (wander > 0.0 || index % 8 >= 4)
            .then(|| (self.between_values(0.2, 0.8), self.between_values(LOWEST_CRUISE, highest)));
        Some(Sketch {
            legs: [&[straight(lead)], &middle[..], &[straight(tail)]].concat(),
            top_speed,
            stubs,
            via,
        })
    }

    /// `None` if the route is too short for the height that it must gain or lose.
    fn draw(&self, sketch: &Sketch) -> Option<Plan> {
        let length = sketch.length();
        let (first, last) = (sketch.stubs[0], length - sketch.stubs[1]);
        let via = sketch.via.map(|(share, height)| (first + (last - first) * share, height));
        let knots: Vec<(f64, f64)> = [(first, self.heights[0])]
            .into_iter()
            .chain(via)
            .chain([(last, self.heights[1])])
            .collect();
        let steepest = (6.0 / sketch.top_speed).min(0.55);
        if knots
            .windows(2)
            .any(|pair| (pair[1].1 - pair[0].1).abs() > steepest * (pair[1].0 - pair[0].0))
        {
            return None;
        }
        let height = |along: f64| {
            let rise = |pair: &[(f64, f64)]| {
                (pair[1].1 - pair[0].1)
                    * ((along - pair[0].0) / (pair[1].0 - pair[0].0).max(1e-9)).clamp(0.0, 1.0)
            };
            self.heights[0] + knots.windows(2).map(rise).sum::<f64>()
        };

        let count = (length / SPACING).ceil();
        let (spacing, mut line) = (length / count, Vec::new());
        let (mut start, mut passed) = (self.ends[0], 0.0);
        for leg in &sketch.legs {
            while line.len() as f64 * spacing <= passed + leg.length + 1e-6 {
                let along = line.len() as f64 * spacing;
                let place = start.after(Leg { length: along - passed, ..*leg }).place;
                line.push(DVec3::new(place.x, height(along), place.y));
            }
            (start, passed) = (start.after(*leg), passed + leg.length);
        }
        smooth(&mut line, (EASING * sketch.top_speed / 4.0 / spacing) as usize);
        Some(Plan { line, top_speed: sketch.top_speed, spacing })
    }
}

fn shortest(from: &Heading, to: &Heading, radius: f64) -> Option<[Leg; 3]> {
    let length = |legs: &[Leg; 3]| legs.iter().map(|leg| leg.length).sum::<f64>();
    let paths = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .into_iter()
        .filter_map(|signs| dubins::path(from, to, signs.map(|sign| sign * radius)));
    paths.min_by(|a, b| length(a).total_cmp(&length(b)))
}

impl Iterator for Routes {
    type Item = Plan;

    fn next(&mut self) -> Option<Plan> {
        // Each batch may wander farther, so this bound is never met by ends that can be joined.
        while self.batches < 200 {
            match self.waiting.pop().map(|sketch| self.draw(&sketch)) {
                Some(Some(plan)) => return Some(plan),
                Some(None) => {}
                None => {
                    self.batches += 1;
                    self.waiting = (0..BATCH).filter_map(|index| self.sketch(index)).collect();
                    self.waiting.sort_by(|a, b| b.length().total_cmp(&a.length()));
                }
            }
        }
        None
    }
}
