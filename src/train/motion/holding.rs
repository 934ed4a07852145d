//! A dive train creeps over the brink, hangs there, and is let go.

use super::{HOLDING_SPEED, JERK, STEP, Train};
use crate::track::Section;
use crate::train::RouteTable;
use crate::train::drives::{BRAKING, stopping};

/// The brake's chain moves a train as a station's tyres do.
const CHAIN: Section = Section::Station { speed: 2.5 };
/// A train may stop these metres short of its hold.
const SHORTFALL: f64 = 0.05;
/// Metres that it may run past its hold.
const OVERRUN: f64 = 4.0;

impl Train {
    /// Whether it hangs over a drop.
    pub fn is_held(&self) -> bool {
        self.held_seconds > 0.0
    }

    /// Where it is to be held, if it is in a holding brake or within `ahead` metres of one.
    #[inline]
    pub(super) fn holding_brake(&self, line: &RouteTable, ahead: f64) -> Option<f64> {
        if line.holding_brakes.is_empty() || !self.driven || self.rolled_back {
            return None;
        }
        let brake = line.holding_brake_after(self.released_at.max(self.distance - OVERRUN))?;
        (brake.start <= self.distance + ahead).then_some(brake.end)
    }

    pub(super) fn work_holding_brake(&mut self, line: &RouteTable, hold: f64) {
        self.section = Section::BRAKE;
        let left = hold - self.distance;
        if left < SHORTFALL && self.speed < HOLDING_SPEED {
            self.hold_at(line, self.distance);
            self.held_seconds += STEP;
            if self.held_seconds >= line.config.hold_seconds {
                self.held_seconds = 0.0;
                self.released_at = hold + SHORTFALL;
            }
            return;
        }
        let free = self.free_acceleration(line, 1.0);
        let wanted = if left > 0.0 { stopping(CHAIN, free, self.speed, left) } else { -BRAKING };
        self.drive = (wanted - free).clamp(self.drive - JERK * STEP, self.drive + JERK * STEP);
    }
}
