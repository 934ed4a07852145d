//! Two controllers as the helm of a boat, a tank or a gull.

use glam::{DVec2, DVec3};

use super::hands::HandState;
use crate::attractions::Drive;
use crate::math::Pose;
use crate::park::Craft;

/// A lever's full throw, in metres.
const THROW: f64 = 0.15;
/// Arms that come down faster than this, in metres a second, make a wingbeat of this many seconds.
const FLAP_SPEED: f64 = 0.9;
const BEAT_SECONDS: f64 = 0.7;

#[derive(Default)]
pub struct Helm {
    /// Where each hand last was, and where it took hold of its lever.
    hands: [Option<DVec3>; 2],
    levers: [Option<DVec3>; 2],
    beat: f64,
}

impl Helm {
    /// Says whether both arms are flapping. Call it once a frame.
    pub fn is_flapping(&mut self, hands: &[HandState; 2], seconds: f64) -> bool {
        let now = hands.each_ref().map(|hand| Some(hand.controller?.aim.position));
        let falls = std::mem::replace(&mut self.hands, now)
            .into_iter()
            .zip(now)
            .map(|(before, now)| Some(before?.y - now?.y));
        let is_beating = falls.into_iter().all(|fall| fall > Some(FLAP_SPEED * seconds.max(1e-3)));
        self.beat = if is_beating { BEAT_SECONDS } else { self.beat - seconds };
        self.beat > 0.0
    }

    /// A stick drives, and so does holding the trigger while pointing. The grips are the tank's
    /// two levers, and the boat's boost.
    pub fn drive(
        &mut self,
        craft: Craft,
        hands: &[HandState; 2],
        seat: &Pose,
        flapping: bool,
    ) -> Drive {
        let is_free = |hand: &&HandState| hand.hit.is_none() && hand.hold.is_none();
        let gripping = hands
            .each_ref()
            .map(|hand| hand.controller.filter(|_| hand.grab.down && hand.hold.is_none()));
        let [left, right] = [0, 1].map(|side| {
            let place = gripping[side].map(|controller| controller.aim.position);
            self.levers[side] = place.map(|place| self.levers[side].unwrap_or(place));
            place.zip(self.levers[side]).map_or(0.0, |(place, taken)| {
                ((place - taken).dot(seat.forward) / THROW).clamp(-1.0, 1.0)
            })
        });
        let levers = DVec2::new(left - right, left + right) / 2.0 * f64::from(craft == Craft::Tank);
        let stick = (hands.iter().map(|hand| hand.stick().as_dvec2()).sum::<DVec2>() + levers)
            .clamp(DVec2::NEG_ONE, DVec2::ONE);
        let aim = hands
            .iter()
            .filter(is_free)
            .find(|hand| hand.select.down)
            .and_then(|hand| Some(hand.ray()?.direction));
        let boost = craft != Craft::Tank && gripping.iter().any(Option::is_some)
            || craft == Craft::Seagull && flapping;
        Drive { throttle: stick.y, steer: stick.x, boost, aim }
    }
}
