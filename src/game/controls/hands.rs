//! One controller: its buttons, what they mean just now, and how it is drawn.

use glam::{DVec3, Vec2};

use super::Situation;
use crate::assets::stock;
use crate::game::command::{Command, DriveCommand, EditCommand, RideCommand, ViewCommand};
use crate::game::input::{Button, Controller};
use crate::game::interface::{HandLabel, Panel, PanelHit};
use crate::game::view::Stage;
use crate::game::walk::Person;
use crate::math::{Colour, Ray};
use crate::scene::{Instance, Scene};

pub const RIGHT: usize = 1;
const STICK_DEAD_ZONE: f32 = 0.25;

/// A panel in a hand's grasp, held on the end of the pointer.
#[derive(Clone, Copy)]
pub struct Hold {
    pub panel: Panel,
    pub distance: f64,
    pub point: DVec3,
}

#[derive(Default)]
pub struct HandState {
    pub controller: Option<Controller>,
    pub select: Button,
    pub grab: Button,
    pub menu: Button,
    pub shortcut: Button,
    /// The stick being pushed well to one side.
    pub flick: Button,
    pub hit: Option<PanelHit>,
    pub hold: Option<Hold>,
    /// How long the pointer is, where it stops on the radial menu.
    pub reach: Option<f64>,
}

impl HandState {
    pub fn update(&mut self, controller: Option<Controller>) {
        let returning = std::mem::replace(&mut self.controller, controller).is_none();
        self.select.update(controller.is_some_and(|c| c.select));
        self.grab.update(controller.and_then(|c| c.grab).unwrap_or(false));
        self.menu.update(controller.and_then(|c| c.menu).unwrap_or(false));
        self.shortcut.update(controller.and_then(|c| c.shortcut).unwrap_or(false));
        self.flick.update(self.stick().x.abs() > if self.flick.down { 0.3 } else { 0.75 });
        self.reach = None;
        // A button that was held all through a gap in tracking or focus is not pressed anew.
        for button in
            [&mut self.select, &mut self.grab, &mut self.menu, &mut self.shortcut, &mut self.flick]
        {
            button.pressed &= !returning;
        }
    }

    pub fn ray(&self) -> Option<Ray> {
        self.controller.map(|controller| Ray::along(&controller.aim))
    }

    pub fn stick(&self) -> Vec2 {
        self.controller
            .and_then(|c| c.stick)
            .filter(|stick| stick.length() > STICK_DEAD_ZONE)
            .unwrap_or_default()
    }

    /// The stick's push away from the player, unless it is mostly sideways.
    pub fn push(&self) -> f64 {
        let stick = self.stick();
        if stick.y.abs() > stick.x.abs() { stick.y.into() } else { 0.0 }
    }

    /// How many steps of 45 degrees to the right the stick asks for in this frame.
    pub fn turn(&self, seconds: f64, situation: Situation) -> f64 {
        let sideways = f64::from(self.stick().x);
        match situation.comfort.smooth_turning {
            true if self.push() == 0.0 => sideways * seconds * 2.0,
            false if self.flick.pressed => sideways.signum(),
            _ => 0.0,
        }
    }

    /// What each of this controller's buttons does now. `select` is the editor's word for it.
    pub fn label(&self, hand: usize, situation: Situation, select: &str) -> Option<HandLabel> {
        let controller = self.controller?;
        let names = controller.names;
        let on_panel = self.hit.is_some() && !situation.editor.is_dragging();
        let building = situation.is_building();
        let is_free = building && !situation.editor.is_holding();
        let driving = situation.outing.filter(|_| !situation.dialog).map(|outing| outing.craft);
        let select = match self.hit {
            Some(hit) if on_panel => Some(if hit.on_bar { "Move panel" } else { "Press" }),
            _ if building => Some(select),
            _ if situation.is_walking() || driving.is_some() => Some("Go there"),
            _ => situation.ride.filter(|ride| ride.waiting).map(|_| "Go"),
        };
        let grab = if on_panel {
            Some("Move panel")
        } else {
            is_free
                .then_some("Move the park")
                .or(driving.map(|craft| ["Boost", "Hold the lever", "Flap"][craft as usize]))
        };
        let stick = situation.editor.push_action().or(is_free.then_some("Spin, resize"));
        let stick = stick.or(situation.is_walking().then_some(if walks(hand, situation) {
            "Walk"
        } else {
            "Turn"
        }));
        let stick = stick.or(driving.map(|_| "Steer"));
        let menu = menu_action(situation).map_or("Tools", |(name, _)| name);
        let lines = [
            ("Trigger", select),
            ("Grip", controller.grab.and(grab)),
            (names.stick, controller.stick.and(stick)),
            (
                names.shortcut,
                controller.shortcut.and(shortcut_action(hand, situation)).map(|(name, _)| name),
            ),
            (names.menu, controller.menu.map(|_| menu)),
        ];
        Some(
            lines
                .into_iter()
                .filter_map(|(button, action)| Some((button, action?.to_owned())))
                .collect(),
        )
    }

    /// `park_reach` is how far off, in the room, the editor says that this hand points.
    pub fn add_to(&self, scene: &mut Scene, stage: Stage, active: bool, park_reach: Option<f64>) {
        let Some(controller) = self.controller else { return };
        let colour = if active { Colour::PREVIEW } else { Colour::WHITE };
        let transform = stage.world_from_stage() * controller.aim.affine().as_affine3a();
        scene.handles.push(Instance::new(&stock::CONTROLLER, transform, colour));

        let reach = self
            .reach
            .or(self.hold.map(|hold| hold.distance))
            .or(park_reach)
            .or(self.hit.map(|hit| hit.distance));
        let length = reach.unwrap_or(if active { 0.5 } else { 0.12 });
        let [from, to] = [0.0, length]
            .map(|distance| stage.to_park(controller.aim.advanced(distance).position).as_vec3());
        let metre = stage.scale as f32;
        scene.handles.push(Instance::rod(from, to, 0.0011 * metre, colour).glowing());
        if reach.is_some() {
            let radius = metre * (0.002 + 0.003 * length as f32);
            scene.handles.push(
                Instance::upright(&stock::BALL, to, glam::Vec3::splat(radius), colour).glowing(),
            );
        }
    }
}

/// Whether this hand's stick walks, rather than turns.
pub fn walks(hand: usize, situation: Situation) -> bool {
    situation.walk == Some(Person::Third)
        || situation.comfort.smooth_movement && (hand == RIGHT) == situation.comfort.left_handed
}

/// What the menu button does, when it does not open the radial menu.
pub fn menu_action(situation: Situation) -> Option<(&'static str, Command)> {
    let name = match situation.ride {
        _ if situation.dialog || situation.editor.is_dragging() => "Cancel",
        Some(_) => "Leave the ride",
        None if situation.outing.is_some() => "Leave the ride",
        None if situation.walk.is_some() => "Back to building",
        None => situation.editor.is_busy().then_some("Put it away")?,
    };
    Some((name, Command::Cancel))
}

pub fn shortcut_action(hand: usize, situation: Situation) -> Option<(&'static str, Command)> {
    Some(match situation.ride {
        _ if situation.dialog || situation.editor.is_dragging() => return None,
        Some(ride) if !ride.waiting => ("To the station", RideCommand::BackToStation.into()),
        Some(_) => ("Go", RideCommand::Go.into()),
        None if situation.walk.is_some() => ("Ride", situation.offer?.into()),
        None if situation.outing.is_some() => ("Reset", DriveCommand::Reset.into()),
        None if (hand == RIGHT) != situation.comfort.left_handed => {
            ("To the open end", ViewCommand::OpenEnd.into())
        }
        None => ("Undo", EditCommand::Undo.into()),
    })
}
