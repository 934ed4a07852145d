//! The radial menu, which opens on the hand.
//!
//! Hold the menu button, tilt the hand and let go; or tap it, and choose with the stick or the
//! pointer.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2};

use super::hands::HandState;
use crate::game::command::Command;
use crate::game::interface::{Panel, RADIAL_ITEMS, RADIAL_RADIUS, Room};
use crate::math::Pose;

/// How far ahead of the hand it opens.
const AHEAD: f64 = 0.25;

pub struct Radial {
    hand: usize,
    /// From the hand to the menu's middle. It follows the hand but does not turn with it.
    offset: DVec3,
    pub choice: Option<usize>,
    by_stick: bool,
}

pub enum Step {
    Open,
    Closed(Option<Command>),
}

impl Radial {
    pub fn open(hand: usize, aim: &Pose) -> Self {
        Self { hand, offset: aim.forward * AHEAD, choice: None, by_stick: false }
    }

    pub fn place(&self, hands: &[HandState; 2], head: &Pose, room: &mut Room) {
        if let Some(controller) = hands[self.hand].controller {
            room.float(Panel::Radial, controller.aim.position + self.offset, head);
        }
    }

    pub fn update(&mut self, hands: &mut [HandState; 2], room: &Room) -> Step {
        let pressing = hands.iter().position(|hand| hand.select.pressed);
        let chooser = &mut hands[pressing.unwrap_or(self.hand)];
        let Some(ray) = chooser.ray() else { return Step::Closed(None) };
        let aim = room
            .aim_at_middle(Panel::Radial, &ray)
            .filter(|(at, _)| at.length() < 2.5 * RADIAL_RADIUS);
        chooser.reach = aim.map(|(_, distance)| distance);

        let owner = &hands[self.hand];
        let tilted = owner.stick().length() > 0.6;
        if tilted {
            self.choice = Some(item_toward(owner.stick() * Vec2::new(1.0, -1.0)));
        } else if !self.by_stick {
            self.choice = aim
                .map(|(at, _)| at)
                .filter(|at| at.length() > RADIAL_RADIUS / 2.0)
                .map(item_toward);
        }
        let stick_let_go = std::mem::replace(&mut self.by_stick, tilted) && !tilted;
        if owner.menu.pressed {
            Step::Closed(None)
        } else if pressing.is_some() || stick_let_go || owner.menu.released && self.choice.is_some()
        {
            Step::Closed(self.choice.map(|index| RADIAL_ITEMS[index].2.clone()))
        } else {
            Step::Open
        }
    }
}

/// `direction` has Y down.
fn item_toward(direction: Vec2) -> usize {
    let count = RADIAL_ITEMS.len() as f32;
    (direction.x.atan2(-direction.y) / TAU * count).round().rem_euclid(count) as usize
}
