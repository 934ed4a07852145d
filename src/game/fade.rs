//! Fades out and in again round a jump from one place to another, which would jar if seen.

use super::ride::Seat;
use super::walk::Person;
use crate::park::Craft;

const FADE_SECONDS: f64 = 0.22;

/// Where the player is taken while it is dark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// Into the train, in the station.
    Board,
    BoardAtMark,
    Seat(Seat),
    Recentre,
    Embark(Craft),
    Walk(Person),
    /// Ends the walk.
    StepUp,
    Leave,
    OpenEnd,
    Warning(usize),
    WholePark,
    LifeSize,
}

#[derive(Default)]
pub struct Fade {
    darkness: f64,
    pending: Option<Move>,
}

impl Fade {
    pub fn start(&mut self, destination: Move) {
        self.pending = Some(destination);
    }

    /// For a small jump that has been made already: goes dark at once, and fades in.
    pub fn blink(&mut self) {
        self.darkness = 1.0;
    }

    /// Gives the move to make, in the frame in which it has become dark.
    pub fn advance(&mut self, seconds: f64) -> Option<Move> {
        let change = if self.pending.is_some() { seconds } else { -seconds } / FADE_SECONDS;
        self.darkness = (self.darkness + change).clamp(0.0, 1.0);
        self.pending.take_if(|_| self.darkness == 1.0)
    }

    pub fn is_active(&self) -> bool {
        self.darkness > 0.0 || self.pending.is_some()
    }

    /// How much of the light is gone; light seems to fall evenly when its square root does.
    pub fn level(&self) -> f32 {
        1.0 - (1.0 - self.darkness as f32).powi(2)
    }
}
