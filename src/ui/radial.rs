//! The radial menu, which opens on the hand.
//!
//! Hold the menu button, tilt the hand and let go; or tap it, and choose with the stick or the
//! pointer.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2};

use super::command::{Command, UiCommand};
use super::icons::Icon;
use super::panel::Panel;
use super::room::Room;
use crate::editor::{EditCommand, ToolKind};
use crate::input::{Action, Hands};
use crate::math::Pose;

/// From the menu's middle to its items', in points.
pub const RADIUS: f32 = 156.0;
/// The pointer chooses between these distances from the middle.
const NEAREST_CHOICE: f32 = 0.5 * RADIUS;
const FARTHEST_CHOICE: f32 = 2.5 * RADIUS;
/// How far the stick is pushed to choose.
const CHOOSING_TILT: f32 = 0.6;
/// How far ahead of the hand it opens, in metres.
const AHEAD: f64 = 0.25;

pub struct MenuItem {
    pub name: &'static str,
    pub icon: Icon,
    pub command: Command,
}

const fn tool(name: &'static str, icon: Icon, tool: ToolKind) -> MenuItem {
    MenuItem { name, icon, command: Command::Edit(EditCommand::Tool(tool)) }
}

/// Clockwise from the top.
pub const ITEMS: &[MenuItem] = &[
    tool("Shape", Icon::Shape, ToolKind::Shape),
    MenuItem { name: "Elements", icon: Icon::Loop, command: Command::Ui(UiCommand::TakeElements) },
    tool("Joints", Icon::Joints, ToolKind::Joints),
    tool("Stretch", Icon::Stretch, ToolKind::Stretch),
    tool("Erase", Icon::Erase, ToolKind::Erase),
    MenuItem { name: "Redo", icon: Icon::Redo, command: Command::Action(Action::Redo) },
    MenuItem { name: "Ride", icon: Icon::Ride, command: Command::Action(Action::Ride) },
    MenuItem { name: "Undo", icon: Icon::Undo, command: Command::Action(Action::Undo) },
    MenuItem { name: "Panels", icon: Icon::Panels, command: Command::Ui(UiCommand::BringPanels) },
    tool("Draw", Icon::Draw, ToolKind::Draw),
    tool("Hills", Icon::Hill, ToolKind::Hills),
    tool("Move", Icon::Move, ToolKind::Move),
];

pub struct RadialMenu {
    /// The hand that opened it.
    side: usize,
    /// From the hand to the menu's middle. It follows the hand but does not turn with it.
    offset: DVec3,
    /// The item that is pointed at.
    pub choice: Option<usize>,
    is_stick_tilted: bool,
}

pub enum MenuOutcome {
    StillOpen,
    Closed(Option<Command>),
}

impl RadialMenu {
    /// On the hand whose menu button has just gone down.
    pub fn open(hands: &Hands) -> Option<Self> {
        let side = hands.hands.iter().position(|hand| hand.menu.pressed)?;
        let offset = hands.hands[side].controller?.aim.forward * AHEAD;
        Some(Self { side, offset, choice: None, is_stick_tilted: false })
    }

    pub fn place(&self, hands: &Hands, head: &Pose, room: &mut Room) {
        if let Some(hand) = hands.hands[self.side].position() {
            room.float(Panel::Radial, hand + self.offset, head);
        }
    }

    /// How far a hand's pointer goes before it meets the menu.
    pub fn reach(&self, hands: &Hands, side: usize, room: &Room) -> Option<f64> {
        let hit = room.meet(Panel::Radial, &hands.hands[side].ray()?)?;
        (side == self.side && hit.from_middle.length() < FARTHEST_CHOICE).then_some(hit.distance)
    }

    pub fn follow(&mut self, hands: &Hands, room: &Room) -> MenuOutcome {
        let owner = &hands.hands[self.side];
        let pressing = hands.hands.iter().find(|hand| hand.trigger.pressed);
        let Some(ray) = pressing.unwrap_or(owner).ray() else { return MenuOutcome::Closed(None) };

        let was_tilted = self.is_stick_tilted;
        self.is_stick_tilted = owner.stick().length() > CHOOSING_TILT;
        if self.is_stick_tilted {
            self.choice = Some(item_toward(owner.stick() * Vec2::new(1.0, -1.0)));
        } else if !was_tilted {
            let aim = room.meet(Panel::Radial, &ray).map(|hit| hit.from_middle);
            let on_ring =
                aim.filter(|aim| (NEAREST_CHOICE..FARTHEST_CHOICE).contains(&aim.length()));
            self.choice = on_ring.map(item_toward);
        }

        let is_stick_let_go = was_tilted && !self.is_stick_tilted;
        let is_let_go_on_item = owner.menu.released && self.choice.is_some();
        if owner.menu.pressed {
            MenuOutcome::Closed(None)
        } else if pressing.is_some() || is_stick_let_go || is_let_go_on_item {
            MenuOutcome::Closed(self.choice.map(|index| ITEMS[index].command.clone()))
        } else {
            MenuOutcome::StillOpen
        }
    }
}

/// `direction` has Y down.
fn item_toward(direction: Vec2) -> usize {
    let count = ITEMS.len() as f32;
    let turns = direction.x.atan2(-direction.y) / TAU;
    (turns * count).round().rem_euclid(count) as usize
}
