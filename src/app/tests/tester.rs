//! A player who finds things by their names in the probe.

use std::path::Path;
use std::rc::Rc;

use glam::{DQuat, DVec3, Vec2};
use serde_json::Value;
use tempfile::TempDir;

use crate::app::Game;
use crate::document::Content;
use crate::formats::{Settings, examples};
use crate::input::{
    Controller, DesktopInput, Devices, FrameInput, HeadsetInput, Key, KeyPress, KeyboardEvent,
    RIGHT,
};
use crate::math::Pose;
use crate::park::{Park, Terrain};
use crate::storage::{ParkSource, SavesFolder, StorageCommand};
use crate::track::Track;

/// Parts of Meadow Run that are in plain view at the start.
pub const PIECE: &str = "piece 13";
pub const JOINT: &str = "joint 13";

/// They have a mouse, or a headset if `headset` is set.
pub struct Tester {
    pub game: Game,
    pub folder: Rc<TempDir>,
    pub mouse: DesktopInput,
    pub headset: Option<HeadsetInput>,
    pub focused: bool,
    /// How many their hand has felt.
    pub ticks: usize,
}

pub fn start_game(folder: &Path, park: Option<&Path>) -> Game {
    Game::start(SavesFolder::open(Some(folder.into())).unwrap(), park).unwrap()
}

/// With controllers that have every input.
pub fn headset() -> HeadsetInput {
    let hand = |position| Some(Controller::at_rest(Pose { position, ..Pose::ORIGIN }));
    // The left is low, so that its palette is in the way of no panel.
    let hands = [hand(DVec3::new(-0.2, 1.08, -0.15)), hand(DVec3::new(0.2, 1.35, -0.3))];
    let head = Some(Pose { position: DVec3::Y * 1.6, ..Pose::ORIGIN });
    HeadsetInput { head, hands, recentred: false }
}

/// With a mouse, and with a pointer and select alone.
pub fn both() -> [Tester; 2] {
    [Tester::at_a_desk(), Tester::with_simple_controllers()]
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 0.01, "{value} is not {expected}");
}

#[track_caller]
pub fn assert_says(value: &Value, words: &str) {
    assert!(
        value.as_str().is_some_and(|text| text.contains(words)),
        "{value} does not say {words:?}"
    );
}

impl Tester {
    pub fn new(folder: impl Into<Rc<TempDir>>, headset: Option<HeadsetInput>) -> Self {
        Self::with_content(folder, headset, Content::builtin())
    }

    pub fn with_content(
        folder: impl Into<Rc<TempDir>>,
        headset: Option<HeadsetInput>,
        content: Content,
    ) -> Self {
        let folder = folder.into();
        let saves = SavesFolder::open(Some(folder.path().into())).unwrap();
        let mut game = Game::with_content(saves, content, None).unwrap();
        game.ui.tutorial.end();
        // Most tests want one coaster, and not the showcase that a first start opens.
        if game.view().view.settings.last_park.is_none() && !game.ui.has_dialog() {
            game.command(StorageCommand::Load(ParkSource::Example(&examples::MEADOW_RUN)));
            game.wait_for_workers();
        }
        let mouse = DesktopInput {
            size: Vec2::new(1600.0, 900.0),
            scale_factor: 1.0,
            ..Default::default()
        };
        let mut tester = Self { game, folder, mouse, headset, focused: true, ticks: 0 };
        tester.settle();
        tester
    }

    pub fn at_a_desk() -> Self {
        Self::new(tempfile::tempdir().unwrap(), None)
    }

    pub fn in_a_headset() -> Self {
        Self::wearing(headset())
    }

    /// They have only a pointer and select.
    pub fn with_simple_controllers() -> Self {
        let mut headset = headset();
        for hand in headset.hands.iter_mut().flatten() {
            *hand = Controller { grab: None, menu: None, shortcut: None, stick: None, ..*hand };
        }
        Self::wearing(headset)
    }

    fn wearing(headset: HeadsetInput) -> Self {
        let mut tester = Self::new(tempfile::tempdir().unwrap(), Some(headset));
        tester.select(&["Intense", "Panels (palette)"]);
        tester
    }

    /// Quits, and starts again at the desk with the same saves folder.
    pub fn restarted(mut self) -> Self {
        self.game.keep_work().unwrap();
        self.after_a_crash()
    }

    /// Another game on the same saves folder, while this one runs.
    pub fn second_game(&self) -> Self {
        Self::new(Rc::clone(&self.folder), None)
    }

    /// Ends without a question, as Ctrl+C does, and starts again with a file's name.
    pub fn restarted_with(mut self, file: &str) -> Self {
        self.game.keep_work().unwrap();
        let Self { game, folder, mouse, .. } = self;
        drop(game);
        let mut game = start_game(folder.path(), Some(&folder.path().join(file)));
        game.ui.tutorial.end();
        let mut tester = Self { game, folder, mouse, headset: None, focused: true, ticks: 0 };
        tester.settle();
        tester
    }

    pub fn after_a_crash(self) -> Self {
        drop(self.game);
        Self::new(self.folder, None)
    }

    /// As in play, where the workers may fall behind.
    pub fn frame_without_waiting(&mut self, seconds: f64) {
        let devices = match &self.headset {
            Some(headset) => Devices::Headset(headset.clone()),
            None => Devices::Desktop(self.mouse.clone()),
        };
        self.game.update(&FrameInput { seconds, focused: self.focused, devices });
        self.ticks += usize::from(self.game.take_tick().is_some());
        self.mouse.events.clear();
        self.mouse.wheel = 0.0;
        if let Some(headset) = &mut self.headset {
            headset.recentred = false;
        }
    }

    pub fn frame(&mut self, seconds: f64) {
        self.frame_without_waiting(seconds);
        self.game.wait_for_workers();
    }

    pub fn frames(&mut self, count: u32, seconds: f64) {
        for _ in 0..count {
            self.frame(seconds);
        }
    }

    /// Plays until the last input has taken effect, and gives the probe.
    pub fn settle(&mut self) -> Value {
        self.frames(3, 0.02);
        while self.game.view().player.is_fading() {
            self.frame(0.05);
        }
        self.game.scene();
        self.game.probe()
    }

    pub fn wait(&mut self, seconds: u32) -> Value {
        self.frames(seconds * 4, 0.25);
        self.settle()
    }

    #[track_caller]
    pub fn place(&self, name: &str) -> DVec3 {
        let Some(&place) = self.game.places().get(name) else { panic!("there is no {name}") };
        place
    }

    pub fn has_place(&self, name: &str) -> bool {
        self.game.places().contains_key(name)
    }

    pub fn park(&self) -> &Park {
        self.game.systems.document.design()
    }

    /// Of the coaster in hand.
    pub fn track(&self) -> Track {
        self.game.view().view.design().track.clone()
    }

    pub fn settings(&self) -> &Settings {
        self.game.systems.storage.settings()
    }

    pub fn eye(&self) -> DVec3 {
        self.game.view().view.eye
    }

    pub fn head(&mut self) -> &mut Option<Pose> {
        &mut self.headset.as_mut().unwrap().head
    }

    pub fn with_hand(&mut self, hand: usize, change: impl FnOnce(&mut Controller)) -> Value {
        change(self.headset.as_mut().unwrap().hands[hand].as_mut().unwrap());
        self.settle()
    }

    pub fn turn_wrist(&mut self, axis: DVec3, degrees: f64) -> Value {
        self.with_hand(RIGHT, |hand| {
            hand.aim = hand.aim.rotated(DQuat::from_axis_angle(axis, degrees.to_radians()))
        })
    }

    pub fn aim(&mut self, hand: usize, place: DVec3) -> Value {
        if self.headset.is_none() {
            self.mouse.cursor = Some(place.truncate().as_vec2());
            return self.settle();
        }
        self.with_hand(hand, |hand| {
            hand.aim = Pose::new(hand.aim.position, place - hand.aim.position, DVec3::Y)
        })
    }

    #[track_caller]
    pub fn point(&mut self, name: &str) -> Value {
        self.aim(RIGHT, self.place(name))
    }

    pub fn press(&mut self) -> Value {
        self.set_select(true)
    }

    pub fn release(&mut self) -> Value {
        self.set_select(false)
    }

    fn set_select(&mut self, is_down: bool) -> Value {
        self.mouse.left = is_down;
        if self.headset.is_some() {
            self.with_hand(RIGHT, |hand| hand.select = is_down)
        } else {
            self.settle()
        }
    }

    /// Selects each of some places in turn.
    #[track_caller]
    pub fn select(&mut self, names: &[&str]) -> Value {
        for name in names {
            self.point(name);
            self.press();
            self.release();
        }
        self.game.probe()
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, to: DVec3) -> Value {
        self.point(from);
        self.press();
        self.aim(RIGHT, to);
        self.release()
    }

    pub fn key(&mut self, key: Key) -> Value {
        self.press_key(key, false);
        self.settle()
    }

    pub fn ctrl(&mut self, key: Key) -> Value {
        self.press_key(key, true);
        self.settle()
    }

    /// It is read in the next frame.
    pub fn press_key(&mut self, key: Key, ctrl: bool) {
        self.mouse.events.push(KeyboardEvent::Press(KeyPress { ctrl, ..KeyPress::of(key) }));
    }

    pub fn type_text(&mut self, text: &str) -> Value {
        self.mouse.events.push(KeyboardEvent::Text(text.into()));
        self.settle()
    }

    /// Starts a new park, and snaps these palette pieces onto its station.
    pub fn build(&mut self, pieces: &[&str]) -> Value {
        self.select(&["New"]);
        for piece in pieces {
            self.select(&[piece, "end", "Shape", "Open end"]);
        }
        self.select(&["Whole park"])
    }

    /// Starts a new park, and builds these elements from the palette's first page.
    pub fn build_elements(&mut self, elements: &[&str]) -> Value {
        self.select(&["New", "Elements"]);
        for element in elements {
            self.select(&[element, "Build"]);
        }
        self.select(&["Whole park"])
    }

    /// Presses a figure, and types a number for it with the keys or on the keypad.
    pub fn enter(&mut self, figure: &str, number: &str) -> Value {
        self.select(&[&format!("{figure} value")]);
        if self.headset.is_none() {
            self.type_text(number);
            return self.key(Key::Enter);
        }
        for digit in number.chars() {
            self.select(&[&digit.to_string()]);
        }
        self.select(&["OK"])
    }

    /// Sets the station of one more coaster down in the middle of the park.
    pub fn add_a_coaster(&mut self) -> Value {
        self.select(&["Coaster", "Position", "Add one", "park centre"])
    }

    /// Sinks all the land under water.
    pub fn flood(&mut self) {
        let sink = |park: &mut Park| park.land.terrain = Terrain::from_fn(|_| -4.0);
        self.game.systems.document.edit(sink).unwrap();
        self.settle();
    }

    pub fn open_the_showcase(&mut self) {
        self.select(&["Load", "Lakeside Park (example)"]);
    }
}
