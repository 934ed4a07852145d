//! What a rider's body makes of the forces in their own seat.

use super::GUEST_STEP;
use crate::math::approach;
use crate::train::{Forces, Sensation, Thrill};

/// Radians for each g: a head is pressed down, thrown forward by brakes, and thrown sideways.
const NOD_IN_A_VALLEY: f64 = 0.15;
const NOD_IN_BRAKES: f64 = 0.3;
const TILT: f64 = 0.22;
/// And for each g that the side force has changed by in a step.
const WHIP: f64 = 0.5;
const MOST_HEAD_TURN: f64 = 0.6;
/// The timid put their arms up under this many g, and the bold under that.
const TIMID_ARMS: f64 = -0.5;
const BOLD_ARMS: f64 = 0.55;
const SCREAMING_G: f64 = 0.35;
const SCREAMING_DELIGHT: f64 = 0.45;
/// Riders who have screamed laugh under this much braking, in g.
const LAUGHING_BRAKES: f64 = -0.12;
/// In seconds.
const RISE: f64 = 0.25;
const ARMS_FALL: f64 = 1.3;
const SCREAM_FALL: f64 = 0.7;
const LAUGHTER_FALL: f64 = 5.0;

/// Each is from 0 to 1, but for the head's two, which are radians forward and to the left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reaction {
    pub arms_up: f64,
    pub scream: f64,
    pub laughter: f64,
    pub nod: f64,
    pub tilt: f64,
}

/// Up quickly while `is_on`, and down over `fall` seconds.
fn envelope(level: f64, is_on: bool, fall: f64) -> f64 {
    if is_on {
        approach(level, 1.0, GUEST_STEP / RISE)
    } else {
        approach(level, 0.0, GUEST_STEP / fall)
    }
}

impl Reaction {
    /// A step on. `forces` are those of the last step, and of this.
    pub(super) fn next(
        self,
        [before, now]: [Forces; 2],
        sensation: &Sensation,
        nerve: f64,
        has_screamed: bool,
    ) -> Self {
        let Sensation { thrill, delight, discomfort, .. } = *sensation;
        let is_hurt = discomfort > 1.0;
        let lets_go =
            !is_hurt && now.vertical < TIMID_ARMS + (BOLD_ARMS - TIMID_ARMS) * nerve.sqrt();
        let is_sudden = !matches!(thrill, Thrill::Speed | Thrill::Weight);
        let is_thrilled = now.vertical < SCREAMING_G || is_sudden && delight > SCREAMING_DELIGHT;
        let is_relieved = has_screamed && self.scream == 0.0 && now.longitudinal < LAUGHING_BRAKES;
        let nod = (now.vertical - 1.0) * NOD_IN_A_VALLEY - now.longitudinal * NOD_IN_BRAKES;
        let tilt = now.lateral * TILT + (now.lateral - before.lateral) * WHIP;
        Self {
            arms_up: envelope(self.arms_up, lets_go, ARMS_FALL),
            scream: envelope(self.scream, is_thrilled || is_hurt, SCREAM_FALL),
            laughter: envelope(
                self.laughter,
                is_relieved,
                if is_thrilled { RISE } else { LAUGHTER_FALL },
            ),
            nod: nod.clamp(-MOST_HEAD_TURN, MOST_HEAD_TURN),
            tilt: tilt.clamp(-MOST_HEAD_TURN, MOST_HEAD_TURN),
        }
    }

    /// A step on, with nothing to feel.
    pub(super) fn calmer(self) -> Self {
        Self { laughter: envelope(self.laughter, false, LAUGHTER_FALL), ..Self::default() }
    }

    pub fn toward(self, next: Self, share: f64) -> Self {
        let mix = |of: fn(&Self) -> f64| of(&self) + (of(&next) - of(&self)) * share;
        Self {
            arms_up: mix(|each| each.arms_up),
            scream: mix(|each| each.scream),
            laughter: mix(|each| each.laughter),
            nod: mix(|each| each.nod),
            tilt: mix(|each| each.tilt),
        }
    }
}
