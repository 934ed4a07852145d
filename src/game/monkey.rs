//! A player who presses, drags and types at random, with a mouse or in a headset.

use egui::{Event, Key, Modifiers};
use glam::{DVec3, Vec2};

use super::Game;
use super::command::{DriveCommand, FileCommand};
use super::input::{ButtonNames, Controller, DesktopInput, Devices, FrameInput, HeadsetInput};
use crate::formats::Shelved;
use crate::math::Pose;
use crate::park::Craft;

const KEYS: [Key; 20] = {
    use Key::*;
    [Escape, Escape, Enter, Enter, Space, Delete, R, V, C, B, E, F, J, G, T, Z, Y, A, Num2, Num4]
};

pub struct Monkey {
    random: fastrand::Rng,
    /// Pixels, or a point of the room.
    target: DVec3,
    held: [bool; 4],
    stick: Vec2,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            target: DVec3::NEG_Z,
            held: [false; 4],
            stick: Vec2::ZERO,
        }
    }

    /// Opens the showcase afresh, whatever is going on, and so lets go of all that was done.
    pub fn start_again(game: &mut Game) {
        for command in [FileCommand::Load(Shelved::Example(0)), FileCommand::Discard] {
            game.obey(command.into());
            game.attend_to_files(true);
        }
    }

    pub fn play(&mut self, game: &mut Game, in_a_headset: bool, seconds: f64) {
        if self.one_in(3) {
            self.aim(game, in_a_headset);
        }
        // Chance alone seldom finds the way to a craft.
        if self.one_in(600) && game.seat().is_none() {
            game.obey(
                DriveCommand::Board(
                    [Craft::Boat, Craft::Tank, Craft::Seagull][self.random.usize(..3)],
                )
                .into(),
            );
        }
        // Select goes down after aiming and comes up soon, and the others seldom go down.
        for (button, odds) in [2, 40, 60, 60].into_iter().enumerate() {
            self.held[button] ^= self.one_in(if self.held[button] { 2 } else { odds });
        }
        if self.one_in(15) {
            self.stick = (self.jitter() * 1.5).truncate().as_vec2().clamp_length_max(1.0)
                * f32::from(self.random.bool());
        }
        let devices = if in_a_headset {
            Devices::Headset(self.headset())
        } else {
            Devices::Desktop(self.mouse())
        };
        game.update(&FrameInput { seconds, focused: !self.one_in(200), devices });
        // Waiting for the other threads makes a seed play alike every time.
        game.attend_to_files(true);
        while game.editor.is_solving() {
            std::thread::yield_now();
            game.editor.collect_solution(&game.document);
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    fn jitter(&mut self) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.random.f64() * 2.0 - 1.0))
    }

    /// At a button, or at or near something in the park.
    fn aim(&mut self, game: &Game, in_a_headset: bool) {
        let (wants_button, places) = (!self.one_in(3), game.places());
        let buttons: Vec<&str> = game.interface.buttons().map(|(name, ..)| name).collect();
        let wanted = places.iter().filter(|(name, place)| {
            place.is_finite() && buttons.contains(&name.as_str()) == wants_button
        });
        let place =
            self.random.choice(wanted.collect::<Vec<_>>()).map_or(self.target, |(_, place)| *place);
        let spread = if wants_button || self.random.bool() {
            0.0
        } else if in_a_headset {
            0.1
        } else {
            80.0
        };
        self.target = place + self.jitter() * spread;
    }

    fn mouse(&mut self) -> DesktopInput {
        let (key, modifiers) = (
            KEYS[self.random.usize(..KEYS.len())],
            Modifiers { command: self.one_in(4), ..Default::default() },
        );
        let pressed = self.one_in(12).then_some(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        let typed = self
            .one_in(12)
            .then(|| Event::Text(self.random.choice(["7", "-", "e9", "é/", "."]).unwrap().into()));
        let [left, right, middle, space] = self.held;
        DesktopInput {
            size: Vec2::new(1600.0, 900.0),
            scale_factor: 1.0,
            cursor: (!self.one_in(100)).then_some(self.target.truncate().as_vec2()),
            wheel: if self.one_in(20) { self.jitter().x as f32 * 4.0 } else { 0.0 },
            shift: self.one_in(10),
            walking: [-self.stick.x, self.stick.x, -self.stick.y, self.stick.y]
                .map(|push| push > 0.3),
            keys: pressed.into_iter().chain(typed).collect(),
            left,
            right,
            middle,
            space,
        }
    }

    fn headset(&mut self) -> HeadsetInput {
        let [select, grab, menu, shortcut] = self.held;
        let head = Pose::new(
            DVec3::Y * 1.6 + self.jitter() * 0.02,
            DVec3::NEG_Z + self.jitter() * 0.1,
            DVec3::Y,
        );
        let hands = [-0.2, 0.2].map(|side| {
            let (position, is_right) =
                (DVec3::new(side, 1.35, -0.3) + self.jitter() * 0.03, side > 0.0);
            (!self.one_in(150)).then(|| Controller {
                aim: Pose::new(position, self.target - position, DVec3::Y + self.jitter() * 0.3),
                select: select && is_right,
                grab: Some(grab),
                menu: Some(menu && is_right),
                shortcut: Some(shortcut && is_right),
                stick: Some(self.stick * f32::from(is_right)),
                names: ButtonNames::default(),
            })
        });
        HeadsetInput {
            head: (!self.one_in(200)).then_some(head),
            hands,
            recentred: self.one_in(500),
        }
    }
}
