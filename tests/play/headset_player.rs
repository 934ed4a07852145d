//! Someone in Monado's headset, with nothing but a head and two controllers.

use std::path::Path;

use glam::{DQuat, DVec3};
use serde_json::Value;

use crate::common::picture::Window;
use crate::common::running::RunningGame;
use crate::remote::{Hand, Remote};

/// What the headset shows. The rig gives Monado a display of its own.
pub const HEADSET_VIEW: Window = Window { display: ":1", title: "Monado" };
/// The game's own window, which mirrors the headset.
pub const GAME_WINDOW: Window = Window { display: ":0", title: "Airtime" };

const OPENXR_VALIDATION: [(&str, &str); 2] = [
    ("XR_ENABLE_API_LAYERS", "XR_APILAYER_LUNARG_core_validation"),
    ("XR_CORE_VALIDATION_EXPORT_TYPE", "text"),
];
/// The right hand's place among the probe's pointers.
const RIGHT: usize = 1;
const OPEN_HAND: [f32; 5] = [0.0; 5];
const PINCH: [f32; 5] = [0.0, 0.0, 0.0, 0.7, 0.7];
pub const FIST: [f32; 5] = [1.0; 5];
/// In radians. The player looks down at the table.
const HEAD_PITCH: f64 = -0.3;

/// Plays with the right hand. Each action waits for the game to settle, and gives its state.
pub struct HeadsetPlayer {
    pub game: RunningGame,
    remote: Remote,
}

impl HeadsetPlayer {
    /// Starts the game in `folder`, and waits for it to find the controllers.
    pub fn start(folder: &Path, arguments: &[&str]) -> Self {
        let mut remote = Remote::connect();
        remote.head_rotation = DQuat::from_rotation_x(HEAD_PITCH);
        remote.send();
        let mut game = RunningGame::start(folder, arguments, &OPENXR_VALIDATION);
        game.assert_has_loaded("libXrApiLayer_core_validation");
        game.wait_for("the controllers", |state| state["pointers"][RIGHT].is_object());
        // Software rendering is slow, so show little unless pictures are wanted.
        if std::env::var_os("AIRTIME_PICTURES").is_none() {
            HEADSET_VIEW.resize(256, 144);
            GAME_WINDOW.resize(800, 450);
        }
        Self { game, remote }
    }

    /// From now on they select by pinching. The left hand lies palm down.
    pub fn put_the_controllers_down(&mut self) {
        self.remote.left_hand.curls = Some(OPEN_HAND);
        self.send(|hand| hand.curls = Some(OPEN_HAND));
        self.game.wait_for("bare hands", |state| state["pointers"][RIGHT]["bare"] == true);
    }

    pub fn pick_the_controllers_up(&mut self) {
        self.remote.left_hand.curls = None;
        self.send(|hand| hand.curls = None);
        self.game.wait_for("controllers", |state| state["pointers"][RIGHT]["bare"] == false);
        self.game.settle();
    }

    pub fn act_with_left(&mut self, change: impl FnOnce(&mut Hand)) -> Value {
        change(&mut self.remote.left_hand);
        self.act(|_| {})
    }

    /// Moves the hand so that its pointer starts at a point of the room.
    pub fn reach(&mut self, point: DVec3) -> Value {
        let origin = vector(&self.game.state()["pointers"][RIGHT]["origin"]);
        self.act(|hand| hand.position += point - origin)
    }

    /// Changes the hand, and does not wait for the effect.
    pub fn send(&mut self, change: impl FnOnce(&mut Hand)) {
        change(&mut self.remote.right_hand);
        self.remote.send();
    }

    pub fn act(&mut self, change: impl FnOnce(&mut Hand)) -> Value {
        self.send(change);
        self.game.settle()
    }

    /// Turns the hand so that its pointer passes through a button or a thing in the park.
    pub fn point_at(&mut self, place: &str) {
        let target = self.game.place(place);
        let pointer = self.game.state()["pointers"][RIGHT].take();
        let origin = vector(&pointer["origin"]);
        let direction = vector(&pointer["direction"]);
        let turn = DQuat::from_rotation_arc(direction, (target - origin).normalize());
        self.act(|hand| {
            // The pointer starts a little way from the hand, and is kept where it is.
            hand.position = origin + turn * (hand.position - origin);
            hand.rotation = turn * hand.rotation;
        });
    }

    pub fn pull_trigger(&mut self) -> Value {
        self.act(|hand| match &mut hand.curls {
            Some(curls) => *curls = PINCH,
            None => hand.trigger = true,
        })
    }

    pub fn let_go(&mut self) -> Value {
        self.act(|hand| match &mut hand.curls {
            Some(curls) => *curls = OPEN_HAND,
            None => hand.trigger = false,
        })
    }

    /// Pulls the trigger on something, and holds it.
    pub fn grab(&mut self, place: &str) -> Value {
        self.point_at(place);
        self.pull_trigger()
    }

    pub fn select(&mut self, place: &str) -> Value {
        self.grab(place);
        self.let_go()
    }

    /// It opens the radial menu, cancels or leaves.
    pub fn tap_menu_button(&mut self) -> Value {
        self.act(|hand| hand.b = true);
        self.act(|hand| hand.b = false)
    }

    pub fn keep_picture(&mut self, name: &str) {
        self.game.settle();
        HEADSET_VIEW.keep_picture(&format!("headset-{name}"));
    }
}

fn vector(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap()
}
