//! Whole games, played by feeding in frames, with no GPU.

mod driving;
mod in_a_headset;
mod landscaping;
mod riding;
mod saving;
mod shaping;
mod tutorial;
mod walking;
mod with_a_mouse;

use glam::{DQuat, DVec3, Vec2};
use serde_json::Value;
use tempfile::TempDir;

use super::Game;
use super::command::FileCommand;
use super::input::{ButtonNames, Controller, DesktopInput, Devices, FrameInput, HeadsetInput};
use crate::formats::{Library, Shelved};
use crate::math::Pose;
use crate::track::Track;

const LEFT: usize = 0;
const RIGHT: usize = 1;
/// Parts of Meadow Run that are in plain view at the start.
const PIECE: &str = "piece 13";
const JOINT: &str = "joint 13";

/// A player with a mouse, or with a headset if `headset` is set.
struct Player {
    game: Game,
    folder: TempDir,
    mouse: DesktopInput,
    headset: Option<HeadsetInput>,
    focused: bool,
    ticks: usize,
}

impl Player {
    fn new(folder: TempDir, headset: Option<HeadsetInput>) -> Self {
        let mut game =
            Game::start(Library::open(Some(folder.path().into())).unwrap(), None).unwrap();
        game.tutorial = None;
        // Most tests want one coaster, and not the showcase that a first start opens.
        if game.files.settings.last_park.is_none() && game.files.dialog.is_none() {
            game.obey(FileCommand::Load(Shelved::Example(1)).into());
            game.attend_to_files(true);
        }
        let mouse = DesktopInput {
            size: Vec2::new(1600.0, 900.0),
            scale_factor: 1.0,
            ..Default::default()
        };
        let mut player = Self { game, folder, mouse, headset, focused: true, ticks: 0 };
        player.settle();
        player
    }

    fn at_a_desk() -> Self {
        Self::new(tempfile::tempdir().unwrap(), None)
    }

    /// With controllers that have every input, or with only a pointer and select.
    fn in_a_headset(full: bool) -> Self {
        let hand = |x| {
            let (button, aim) = (
                full.then_some(false),
                Pose { position: DVec3::new(x, 1.35, -0.3), ..Pose::ORIGIN },
            );
            let (stick, names) = (full.then_some(Vec2::ZERO), ButtonNames::default());
            Some(Controller {
                aim,
                select: false,
                grab: button,
                menu: button,
                shortcut: button,
                stick,
                names,
            })
        };
        let head = Some(Pose { position: DVec3::Y * 1.6, ..Pose::ORIGIN });
        let headset = HeadsetInput { head, hands: [-0.2, 0.2].map(hand), recentred: false };
        let mut player = Self::new(tempfile::tempdir().unwrap(), Some(headset));
        player.select(&["Intense"]);
        player
    }

    /// Quits, and starts again at the desk with the same saves folder.
    fn restarted(mut self) -> Self {
        self.game.keep_work().unwrap();
        Self::new(self.folder, None)
    }

    fn frame(&mut self, seconds: f64) {
        let devices = match &self.headset {
            Some(headset) => Devices::Headset(headset.clone()),
            None => Devices::Desktop(self.mouse.clone()),
        };
        self.game.update(&FrameInput { seconds, focused: self.focused, devices });
        self.game.attend_to_files(true);
        self.ticks += usize::from(self.game.take_tick().is_some());
        (self.mouse.keys, self.mouse.wheel) = (Vec::new(), 0.0);
        self.headset.iter_mut().for_each(|headset| headset.recentred = false);
    }

    fn settle(&mut self) -> Value {
        (0..3).for_each(|_| self.frame(0.02));
        while self.game.fade.is_active() || self.game.editor.is_solving() {
            self.frame(0.1);
        }
        self.game.scene();
        self.game.probe()
    }

    fn wait(&mut self, seconds: u32) -> Value {
        (0..seconds * 4).for_each(|_| self.frame(0.25));
        self.settle()
    }

    #[track_caller]
    fn place(&self, name: &str) -> DVec3 {
        serde_json::from_value(self.game.probe()["places"][name].clone())
            .unwrap_or_else(|_| panic!("there is no {name}"))
    }

    fn track(&self) -> Track {
        self.game.document.park().coasters[self.game.editor.coaster()].track.clone()
    }

    fn with_hand(&mut self, hand: usize, change: impl FnOnce(&mut Controller)) -> Value {
        change(self.headset.as_mut().unwrap().hands[hand].as_mut().unwrap());
        self.settle()
    }

    fn turn_wrist(&mut self, axis: DVec3, degrees: f64) -> Value {
        self.with_hand(RIGHT, |hand| {
            hand.aim = hand.aim.rotated(DQuat::from_axis_angle(axis, degrees.to_radians()))
        })
    }

    fn aim(&mut self, hand: usize, place: DVec3) -> Value {
        if self.headset.is_none() {
            self.mouse.cursor = Some(place.truncate().as_vec2());
            return self.settle();
        }
        self.with_hand(hand, |hand| {
            hand.aim = Pose::new(hand.aim.position, place - hand.aim.position, DVec3::Y)
        })
    }

    #[track_caller]
    fn point(&mut self, name: &str) -> Value {
        self.aim(RIGHT, self.place(name))
    }

    fn hold(&mut self, down: bool) -> Value {
        self.mouse.left = down;
        if self.headset.is_some() {
            self.with_hand(RIGHT, |hand| hand.select = down)
        } else {
            self.settle()
        }
    }

    /// Selects each of some places in turn.
    #[track_caller]
    fn select(&mut self, names: &[&str]) -> Value {
        for name in names {
            self.point(name);
            self.hold(true);
            self.hold(false);
        }
        self.game.probe()
    }

    #[track_caller]
    fn drag(&mut self, from: &str, to: DVec3) -> Value {
        self.point(from);
        self.hold(true);
        self.aim(RIGHT, to);
        self.hold(false)
    }

    fn key(&mut self, key: egui::Key, command: bool) -> Value {
        let modifiers = egui::Modifiers { command, ..Default::default() };
        self.mouse.keys.push(egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        self.settle()
    }

    /// Starts a new park, and snaps these palette pieces onto its station.
    fn build(&mut self, pieces: &[&str]) -> Value {
        self.select(&["New"]);
        pieces.iter().for_each(|piece| drop(self.select(&[piece, "end", "Shape", "Open end"])));
        self.select(&["Whole park"])
    }
}

/// With a mouse, and with a pointer and select alone.
fn both() -> [Player; 2] {
    [Player::at_a_desk(), Player::in_a_headset(false)]
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 0.01, "{value} is not {expected}");
}
