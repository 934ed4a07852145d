//! The ways of bringing an open end level.

use crate::shaping::pen::Pen;
use crate::track::Section;

/// One way of levelling out.
#[derive(Clone, Copy)]
struct Recovery {
    pull_out_g: f64,
    time_scale: f64,
    brakes: bool,
}

/// Gentlest first.
const RECOVERIES: [Recovery; 5] = [
    Recovery { pull_out_g: 2.8, time_scale: 1.0, brakes: false },
    Recovery { pull_out_g: 2.8, time_scale: 1.0, brakes: true },
    Recovery { pull_out_g: 3.9, time_scale: 0.6, brakes: true },
    Recovery { pull_out_g: 5.0, time_scale: 0.35, brakes: true },
    Recovery { pull_out_g: 5.8, time_scale: 0.15, brakes: true },
];
/// The slopes to hold for some metres first, to get over or under something in the way.
const DODGES: [Option<f64>; 7] =
    [None, Some(0.35), Some(-0.35), Some(0.7), Some(-0.7), Some(1.1), Some(-1.1)];
const DODGE_LENGTH: f64 = 6.0;
/// Metres of straight before anything else.
const RUN_IN: f64 = 0.5;
const BRAKE: Section = Section::brake(11.0);
const LIFT: Section = Section::lift(6.0);
/// A recovery gets a lift if the train would be slower than this, and had lost this much speed.
const MIN_RECOVERY_SPEED: f64 = 4.0;
const MIN_SPEED_LOSS: f64 = 0.5;

/// Each way of bringing the track level from where a pen is.
pub fn recoveries(start: &Pen, may_brake: bool) -> impl Iterator<Item = Pen> {
    DODGES.into_iter().flat_map(move |dodge| {
        RECOVERIES.into_iter().map(move |recovery| recovery.draw(start, dodge, may_brake))
    })
}

impl Recovery {
    fn draw(self, start: &Pen, dodge: Option<f64>, may_brake: bool) -> Pen {
        let section = if self.brakes && may_brake { BRAKE } else { Section::Plain };
        let pen = self.draw_with(section, start, dodge);
        let too_slow = MIN_RECOVERY_SPEED.min(start.speed - MIN_SPEED_LOSS);
        if pen.stalled || pen.points.iter().any(|point| point.speed < too_slow) {
            return self.draw_with(LIFT, start, dodge);
        }
        pen
    }

    fn draw_with(self, section: Section, start: &Pen, dodge: Option<f64>) -> Pen {
        let mut pen = start.clone();
        pen.section = section;
        pen.straight(RUN_IN);
        if let Some(slope) = dodge {
            pen.settle(slope, self.pull_out_g, self.time_scale);
            pen.straight(DODGE_LENGTH);
        }
        pen.level_out(self.pull_out_g, self.time_scale);
        pen
    }
}
