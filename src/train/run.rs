//! A test run: one cart sent along a track, sampled at every step.

use glam::DVec3;

use super::{Cart, Event, Forces, Losses, STEP};
use crate::track::Layout;

/// A run gives up after this many seconds, or this many at rest.
const LONGEST_RUN: f64 = 600.0;
const LONGEST_REST: f64 = 2.0;
const REST_SPEED: f64 = 0.01;

/// The cart at one instant of a run.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub time: f64,
    /// Along the heartline, from where the run began.
    pub distance: f64,
    pub speed: f64,
    pub position: DVec3,
    /// How far the riders' up points up, from -1 to 1.
    pub upright: f64,
    pub forces: Forces,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Lap,
    OffTheEnd,
    Stalled,
    TimedOut,
}

/// Yields a sample every [`STEP`] until the run ends.
pub struct Run<'a> {
    layout: &'a Layout,
    cart: Cart,
    origin: f64,
    steps: u32,
    last_moved: f64,
    ends_at_stall: bool,
    ending: Option<Ending>,
    finished: bool,
}

impl<'a> Run<'a> {
    /// The ride as a player gets it.
    pub fn from_station(layout: &'a Layout, losses: Losses) -> Self {
        Self::new(layout, Cart::at_station(layout, losses), false)
    }

    /// Free motion from the first joint, as far as the first stall.
    pub fn coasting(layout: &'a Layout, speed: f64, losses: Losses) -> Self {
        Self::new(layout, Cart::coasting(speed, losses), true)
    }

    fn new(layout: &'a Layout, cart: Cart, ends_at_stall: bool) -> Self {
        let origin = cart.distance;
        Self {
            layout,
            cart,
            origin,
            steps: 0,
            last_moved: 0.0,
            ends_at_stall,
            ending: None,
            finished: false,
        }
    }

    /// Why the run ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn time(&self) -> f64 {
        f64::from(self.steps) * STEP
    }

    fn advance(&mut self) {
        let event = self.cart.step(self.layout);
        self.steps += 1;
        if self.cart.speed.abs() > REST_SPEED {
            self.last_moved = self.time();
        }
        let stalled = self.ends_at_stall && self.cart.speed <= 0.0;
        self.ending = match event {
            Some(Event::Parked | Event::Lapped) => Some(Ending::Lap),
            _ if stalled || self.time() - self.last_moved >= LONGEST_REST => Some(Ending::Stalled),
            Some(Event::OffTheEnd) => Some(Ending::OffTheEnd),
            None => (self.time() >= LONGEST_RUN).then_some(Ending::TimedOut),
        };
        // There is no track under that last step to take a sample on.
        self.finished = event == Some(Event::OffTheEnd);
    }
}

impl Iterator for Run<'_> {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.finished {
            return None;
        }
        let frame = self.layout.frame(self.cart.distance);
        let sample = Sample {
            time: self.time(),
            distance: self.cart.distance - self.origin,
            speed: self.cart.speed,
            position: frame.pose.position,
            upright: frame.pose.up.y,
            forces: self.cart.forces(self.layout, &frame),
        };
        match self.ending {
            Some(_) => self.finished = true,
            None => self.advance(),
        }
        Some(sample)
    }
}
