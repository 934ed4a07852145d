//! A player who presses, drags and types at random, with a mouse or in a headset.

use glam::{DVec3, Vec2};

use super::Game;
use crate::catalog::Catalog;
use crate::editor::{self, ToolKind};
use crate::formats::examples::{self, Example};
use crate::input::{
    Controller, DesktopInput, Devices, FrameInput, HeadsetInput, Key, KeyPress, KeyboardEvent,
};
use crate::math::Pose;
use crate::park::land::{Brush, Cover};
use crate::player::Destination;
use crate::storage::{ParkSource, StorageCommand};
use crate::track::ElementKind;

const KEYS: [Key; 20] = {
    use Key::*;
    [Escape, Escape, Enter, Enter, Space, Delete, R, V, C, B, E, F, J, G, T, Z, Y, A, Num2, Num4]
};
const TEXTS: [&str; 5] = ["7", "-", "e9", "é/", "."];

/// By their names on a controller. On the desktop they are the mouse's three and the space bar.
#[derive(Clone, Copy, Default)]
struct Buttons {
    select: bool,
    grab: bool,
    menu: bool,
    shortcut: bool,
}

pub struct RandomPlayer {
    random: fastrand::Rng,
    /// Pixels, or a point of the room.
    target: DVec3,
    held: Buttons,
    stick: Vec2,
}

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            target: DVec3::NEG_Z,
            held: Buttons::default(),
            stick: Vec2::ZERO,
        }
    }

    /// Opens the showcase afresh, whatever is going on, and so lets go of all that was done.
    pub fn start_again(game: &mut Game) {
        Self::open(game, &examples::SHOWCASE);
    }

    fn open(game: &mut Game, example: &'static Example) {
        game.command(StorageCommand::Load(ParkSource::Example(example)));
        game.command(StorageCommand::DiscardAndLeave);
        game.wait_for_workers();
        game.ui.dialogs.remove(|_| true);
        game.systems.simulation.request(Default::default());
        game.wait_for_workers();
    }

    /// Chance alone seldom finds a tool that is two pages deep.
    pub fn take_any_tool(&mut self, game: &mut Game) {
        use ToolKind::*;
        let catalog = Catalog::builtin();
        let scenery = self.random.choice(Vec::from_iter(catalog.scenery.iter())).unwrap();
        let craft = self.random.choice(Vec::from_iter(catalog.craft.iter())).unwrap();
        let element = self.random.choice(Vec::from_iter(ElementKind::all())).unwrap();
        let tools = [
            Shape,
            Joints,
            Stretch,
            Draw,
            Move,
            Erase,
            Hills,
            Rider,
            Elements,
            Coaster,
            Supports,
            Path,
            Trees,
            Clear,
            Arrange,
            Gather,
            Guests,
            Offer(editor::Offer::Element(element)),
            Offer(editor::Offer::Repair(None)),
            Sculpt(Brush::Raise),
            Sculpt(Brush::Lower),
            Paint(Cover::Sand),
            Place(scenery.clone()),
            Row(scenery.clone()),
            Course(craft.clone()),
            Site { craft: craft.clone(), adds: self.random.bool() },
        ];
        game.command(self.random.choice(tools).unwrap());
    }

    pub fn open_any_challenge(&mut self, game: &mut Game) {
        Self::open(game, self.random.choice(examples::CHALLENGES).unwrap());
    }

    /// Waiting for the other threads makes a seed play alike every time.
    pub fn play(&mut self, game: &mut Game, in_a_headset: bool, seconds: f64) {
        self.play_without_waiting(game, in_a_headset, seconds);
        game.wait_for_workers();
    }

    pub fn play_without_waiting(&mut self, game: &mut Game, in_a_headset: bool, seconds: f64) {
        if self.one_in(3) {
            self.aim(game, in_a_headset);
        }
        // Chance alone seldom finds the way to a craft.
        if self.one_in(600)
            && !game.systems.player.mode().is_aboard()
            && let Some(attraction) =
                self.random.choice(&game.systems.document.design().attractions)
        {
            game.command(Destination::Craft(attraction.id));
        }
        // Select goes down after aiming, and the others seldom do.
        self.held = Buttons {
            select: self.next_state(self.held.select, 2),
            grab: self.next_state(self.held.grab, 40),
            menu: self.next_state(self.held.menu, 60),
            shortcut: self.next_state(self.held.shortcut, 60),
        };
        if self.one_in(15) {
            let tilt = (self.jitter() * 1.5).truncate().as_vec2().clamp_length_max(1.0);
            self.stick = if self.random.bool() { tilt } else { Vec2::ZERO };
        }
        let devices = if in_a_headset {
            Devices::Headset(self.headset())
        } else {
            Devices::Desktop(self.mouse())
        };
        game.update(&FrameInput { seconds, focused: !self.one_in(200), devices });
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    /// A button that is down comes up soon.
    fn next_state(&mut self, is_down: bool, odds_of_a_press: u32) -> bool {
        if is_down { !self.one_in(2) } else { self.one_in(odds_of_a_press) }
    }

    fn jitter(&mut self) -> DVec3 {
        DVec3::new(self.random.f64(), self.random.f64(), self.random.f64()) * 2.0 - 1.0
    }

    /// At a button, or at or near something in the park.
    fn aim(&mut self, game: &Game, in_a_headset: bool) {
        let wants_button = !self.one_in(3);
        let buttons: Vec<&str> = game.ui.button_places().map(|(name, _)| name).collect();
        let mut places = game.places();
        places.retain(|name, place| {
            place.is_finite() && buttons.contains(&name.as_str()) == wants_button
        });
        self.target = self.random.choice(places.into_values()).unwrap_or(self.target);
        if !wants_button && self.random.bool() {
            let spread = if in_a_headset { 0.1 } else { 80.0 };
            let miss = self.jitter() * spread;
            self.target += miss;
        }
    }

    fn mouse(&mut self) -> DesktopInput {
        let mut events = Vec::new();
        if self.one_in(12) {
            let key = KEYS[self.random.usize(..KEYS.len())];
            events
                .push(KeyboardEvent::Press(KeyPress { ctrl: self.one_in(4), ..KeyPress::of(key) }));
        }
        if self.one_in(12) {
            events.push(KeyboardEvent::Text(TEXTS[self.random.usize(..TEXTS.len())].into()));
        }
        let Vec2 { x, y } = self.stick;
        let keys = [
            (Key::A, x < -0.3),
            (Key::D, x > 0.3),
            (Key::S, y < -0.3),
            (Key::W, y > 0.3),
            (Key::Space, self.held.shortcut),
        ];
        DesktopInput {
            size: Vec2::new(1600.0, 900.0),
            scale_factor: 1.0,
            cursor: (!self.one_in(100)).then_some(self.target.truncate().as_vec2()),
            wheel: if self.one_in(20) { self.jitter().x as f32 * 4.0 } else { 0.0 },
            shift: self.one_in(10),
            held: keys.into_iter().filter_map(|(key, is_down)| is_down.then_some(key)).collect(),
            events,
            left: self.held.select,
            right: self.held.grab,
            middle: self.held.menu,
        }
    }

    fn headset(&mut self) -> HeadsetInput {
        let head = Pose::new(
            DVec3::Y * 1.6 + self.jitter() * 0.02,
            DVec3::NEG_Z + self.jitter() * 0.1,
            DVec3::Y,
        );
        let Buttons { select, grab, menu, shortcut } = self.held;
        let left = Controller { grab: Some(grab), ..self.hand_at(-0.2) };
        let right = Controller {
            select,
            grab: Some(grab),
            menu: Some(menu),
            shortcut: Some(shortcut),
            stick: Some(self.stick),
            ..self.hand_at(0.2)
        };
        HeadsetInput {
            head: (!self.one_in(200)).then_some(head),
            hands: [left, right].map(|hand| (!self.one_in(150)).then_some(hand)),
            recentred: self.one_in(500),
        }
    }

    fn hand_at(&mut self, side: f64) -> Controller {
        let position = DVec3::new(side, 1.35, -0.3) + self.jitter() * 0.03;
        Controller::at_rest(Pose::new(
            position,
            self.target - position,
            DVec3::Y + self.jitter() * 0.3,
        ))
    }
}
