//! Turns the pointer into a stroke: a hand's in the air, or the mouse's on the ground.

use glam::DVec3;

use crate::editor::picking::{ground_point, reach};
use crate::input::Pointer;
use crate::math::Pose;
use crate::park::Terrain;
use crate::shaping::Stroke;

/// Metres of height for each notch of the wheel.
const RISE_A_NOTCH: f64 = 1.5;
/// The mouse draws these metres above the ground.
const PLAN_HEIGHT: f64 = 3.0;
/// A stroke grows no longer than these metres, so that its ride is never long in coming.
const MAX_LENGTH: f64 = 5000.0;
/// A hand's sample is a glitch of tracking if it is these metres of room from the one before, and
/// the next is nearer to that than this share of the way.
const MIN_GLITCH: f64 = 0.05;
const RETURNING_SHARE: f64 = 0.4;

pub struct Nib {
    pub stroke: Stroke,
    /// Where it is now.
    pub tip: Option<DVec3>,
    /// The height that the mouse draws at, unless it draws on the ground.
    level: Option<f64>,
    /// How far the wheel or the stick has raised it, and whether it ever has.
    rise: f64,
    pub was_raised: bool,
    /// The hand as it last was, and all its twist so far.
    wrist: Option<Pose>,
    twist: f64,
    /// A sample that leapt, and waits for the next to show whether the hand really went there.
    leap: Option<Pose>,
}

impl Nib {
    pub fn new(level: Option<f64>) -> Self {
        let stroke = Stroke::default();
        Self {
            stroke,
            tip: None,
            level,
            rise: 0.0,
            was_raised: false,
            wrist: None,
            twist: 0.0,
            leap: None,
        }
    }

    /// Says whether the stroke grew.
    pub fn follow(&mut self, pointer: &Pointer, ground: &Terrain) -> bool {
        self.rise += pointer.push * RISE_A_NOTCH;
        self.was_raised |= pointer.push != 0.0;
        let Some(hand) = pointer.hand else {
            let point = match self.level {
                Some(height) => {
                    let point = pointer.ray.on_plane(DVec3::Y * height, DVec3::Y);
                    point.filter(|point| point.distance(pointer.ray.origin) < reach(pointer))
                }
                None => ground_point(pointer, ground).map(|point| point + DVec3::Y * PLAN_HEIGHT),
            };
            return point.is_some_and(|point| self.add(point));
        };

        let mut has_grown = false;
        let from_wrist = |nib: &Self, pose: &Pose| {
            nib.wrist.map_or(0.0, |wrist| wrist.position.distance(pose.position))
        };
        if let Some(leap) = self.leap.take()
            && from_wrist(self, &hand.pose) > RETURNING_SHARE * from_wrist(self, &leap)
        {
            has_grown = self.add_hand(leap);
        }
        if from_wrist(self, &hand.pose) > MIN_GLITCH * hand.scale {
            self.leap = Some(hand.pose);
            return has_grown;
        }
        self.add_hand(hand.pose) || has_grown
    }

    fn add_hand(&mut self, pose: Pose) -> bool {
        if let Some(before) = self.wrist.replace(pose) {
            self.twist += before.twist_to(&pose);
        }
        self.add(pose.position)
    }

    fn add(&mut self, point: DVec3) -> bool {
        let tip = *self.tip.insert(point + DVec3::Y * self.rise);
        self.stroke.length() < MAX_LENGTH && self.stroke.add(tip, self.twist)
    }
}
