//! A line as the planning of its machinery sees it: cells of a metre, whatever its pieces are.

use std::ops::Range;

use crate::shaping::ribbon::seat_force;
use crate::track::{Section, TrackFrame};
use crate::train::{TrainConfig, speed_after};

/// The sine of the least slope that counts as a climb.
const CLIMBING_RISE: f64 = 0.1;
/// The forces that riders can bear, in g.
const BEARABLE_VERTICAL: Range<f64> = -1.8..6.0;
const BEARABLE_LATERAL: f64 = 2.5;

/// How nearly level and straight some track must be.
#[derive(Clone, Copy)]
pub struct Straightness {
    pub least_upright: f64,
    pub most_curvature: f64,
}

#[derive(Clone, Copy)]
pub struct Cell {
    /// At its middle.
    pub frame: TrackFrame,
    /// The mean rise a metre under a train whose middle is here.
    train_rise: f64,
}

impl Cell {
    pub fn climbs(&self) -> bool {
        self.frame.pose.forward.y > CLIMBING_RISE
    }

    pub fn is(&self, straightness: Straightness) -> bool {
        self.frame.pose.up.y > straightness.least_upright
            && self.frame.curvature.length() < straightness.most_curvature
    }

    /// A train's speed on leaving it; zero if it stalls.
    pub fn speed_after(&self, section: Section, speed: f64) -> f64 {
        speed_after(section, self.train_rise, speed, 1.0)
    }

    /// The force at a speed, as a share of what is bearable.
    pub fn strain(&self, speed: f64) -> f64 {
        let force = seat_force(&self.frame, speed);
        let vertical = (force.y / BEARABLE_VERTICAL.start).max(force.y / BEARABLE_VERTICAL.end);
        vertical.max(force.x.abs() / BEARABLE_LATERAL)
    }
}

#[derive(Clone)]
pub struct Course {
    pub cells: Vec<Cell>,
    pub is_closed: bool,
    pub config: TrainConfig,
}

impl Course {
    /// `frames` are a metre apart.
    pub fn new(frames: &[TrackFrame], is_closed: bool, config: TrainConfig) -> Self {
        let count = frames.len() as isize;
        let rise_at = |index: isize| {
            let index = if is_closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
            frames[index as usize].pose.forward.y
        };
        let cell = |(index, &frame): (isize, &TrackFrame)| {
            let rises = config.offsets().map(|offset| rise_at(index + offset.round() as isize));
            Cell { frame, train_rise: rises.sum::<f64>() / config.cars as f64 }
        };
        Self { cells: (0..).zip(frames).map(cell).collect(), is_closed, config }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The same circuit, counted from another cell.
    pub fn starting_at(&self, first: usize) -> Self {
        let mut turned = self.clone();
        turned.cells.rotate_left(first);
        turned
    }

    /// The unbroken runs of cells, within some, that pass a test.
    pub fn runs(&self, within: Range<usize>, test: impl Fn(&Cell) -> bool) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for index in within.filter(|&index| test(&self.cells[index])) {
            match runs.last_mut() {
                Some(run) if run.end == index => run.end += 1,
                _ => runs.push(index..index + 1),
            }
        }
        runs
    }

    /// A train's speed as it leaves each cell, given each cell's section.
    pub fn speeds(&self, sections: &[Section]) -> Vec<f64> {
        let mut speed = Section::DISPATCH_SPEED;
        let leave = |(cell, &section): (&Cell, &Section)| {
            speed = cell.speed_after(section, speed);
            speed
        };
        self.cells.iter().zip(sections).map(leave).collect()
    }
}
