//! The game in a real window, played with a mouse and keys.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use glam::DVec3;
use serde_json::Value;

use crate::recording::Recording;
use crate::running::{
    Running, check, has_turned_right, screenshot, share_of_grass, shell, take_turn,
    validate_the_high_preset,
};

struct Xvfb {
    server: Child,
    display: String,
}

impl Xvfb {
    fn start() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, display: format!(":{number}") }
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        shell(&format!("kill {}", self.server.id()));
        let _ = self.server.wait();
    }
}

struct Player<'a> {
    game: Running,
    display: &'a str,
}

impl<'a> Player<'a> {
    fn start(folder: &Path, xvfb: &'a Xvfb, arguments: &[&str]) -> Self {
        let sound = format!("unix:{}/pulse", folder.display());
        let drivers = std::fs::read_dir("/usr/share/vulkan/icd.d")
            .unwrap()
            .map(|entry| entry.unwrap().path().display().to_string());
        let software =
            drivers.filter(|path| path.contains("lvp_icd")).collect::<Vec<_>>().join(":");
        let environment = [
            ("DISPLAY", &*xvfb.display),
            ("VK_ICD_FILENAMES", &software),
            ("XR_RUNTIME_JSON", "/nonexistent"),
            ("PULSE_SERVER", &sound),
        ];
        let mut player =
            Self { game: Running::start(folder, arguments, &environment), display: &xvfb.display };
        player.on_window("windowfocus %1");
        // Software rendering is slow, so play in a small window unless pictures are wanted.
        if std::env::var_os("AIRTIME_PICTURES").is_none() {
            player.on_window("windowsize %1 800 450");
        }
        if player.game.state()["tutorial"] == "Invitation" {
            player.picture("0-invitation");
            player.click("Skip");
        }
        player
    }

    fn send(&self, command: &str) {
        shell(&format!("DISPLAY={} xdotool {command}", self.display));
    }

    fn xdotool(&mut self, command: &str) -> Value {
        self.send(command);
        self.game.settle()
    }

    fn on_window(&mut self, command: &str) -> Value {
        self.xdotool(&format!("search --name '^Airtime$' {command}"))
    }

    fn move_to(&mut self, pixel: DVec3, then: &str) -> Value {
        self.xdotool(&format!("mousemove {:.0} {:.0} {then}", pixel.x, pixel.y))
    }

    fn at(&mut self, name: &str, then: &str) -> Value {
        let pixel = self.game.place(name);
        self.move_to(pixel, then)
    }

    fn click(&mut self, name: &str) -> Value {
        self.at(name, "click 1")
    }

    fn key(&mut self, keys: &str) -> Value {
        self.xdotool(&format!("key {keys}"))
    }

    fn picture(&mut self, name: &str) -> Vec<u8> {
        self.game.settle();
        screenshot(self.display, "Airtime", &format!("window-{name}"))
    }

    fn snap_pieces_on(&mut self) {
        assert_eq!(self.click("New")["pieces"], 1);
        self.click("Turn left");
        self.at("end", "");
        self.picture("2-carrying");
        for pieces in 2..=4 {
            assert_eq!(self.click("end")["pieces"], pieces);
        }
        assert_eq!(self.key("Escape")["holding"], false);
    }

    fn bend_one_by_its_ring(&mut self) {
        let before = self.click("piece 3")["shape"].take();
        // Of the ring's eight places, use one that no other ring crosses.
        let eighth = (0..8)
            .find(|eighth| {
                self.at(&format!("Turn ring {eighth}"), "")["hint"]
                    .as_str()
                    .unwrap()
                    .contains("left or right")
            })
            .unwrap();
        let to_the_left = self.game.place(&format!("Turn ring {}", (eighth + 7) % 8));
        self.picture("3-selected");
        self.xdotool("mousedown 1");
        self.move_to(to_the_left, "");
        self.picture("4-bending");
        let after = self.xdotool("mouseup 1")["shape"].take();
        assert!((after["turn"].as_f64().unwrap() + 90.0).abs() < 1e-6, "{after}");
        assert_eq!(self.key("ctrl+z")["shape"], before);
        assert_eq!(self.key("ctrl+y")["shape"], after);
    }

    fn close_the_circuit(&mut self) {
        self.click("Straight");
        assert_eq!(self.key("Return Return Return Escape")["pieces"], 7);
        self.click("piece 6");
        assert_eq!(self.key("Delete")["pieces"], 6);
        self.at("end", "mousedown 1");
        self.at("start", "");
        self.picture("5-closing");
        assert_eq!(self.xdotool("mouseup 1")["closed"], true);
        for piece in ["piece 2", "piece 4", "piece 6"] {
            self.click(piece);
            self.click("Lift");
            self.key("Escape");
        }
    }

    fn shape_a_looping_coaster(&mut self) {
        for button in ["Elements", "Lift and drop", "Build", "Loop"] {
            self.click(button);
        }
        self.picture("10-loop");
        assert_eq!(self.key("Return")["inversions"], 1);
        assert_eq!(self.key("c")["closed"], false);
        self.picture("11-completing");
        let closed = self.click("Build");
        assert_eq!(closed["completes"], true);
        self.click("Colour by Vertical");
        self.key("2 f");
        let joint = self.game.place("joint 4");
        self.move_to(joint, "mousedown 1");
        self.move_to(joint + DVec3::X * 8.0, "");
        self.picture("12-joint");
        let dragged = self.xdotool("mouseup 1");
        assert!(dragged["closed"] == true && dragged["length"] != closed["length"], "{dragged}");
        assert_eq!(self.key("ctrl+z")["length"], closed["length"]);
    }

    fn ride_a_lap(&mut self) {
        assert_eq!(self.click("Ride")["ride"]["moving"], false);
        self.picture("6-seated");
        self.key("space");
        self.game.until("the train to move", |state| state["ride"]["speed"].as_f64() > Some(4.5));
        self.picture("7-riding");
        self.game
            .until("a lap", |state| state["ride"]["laps"] == 1 && state["ride"]["moving"] == false);
        assert!(self.key("Escape")["ride"].is_null());
    }
}

#[test]
fn a_coaster_is_built_ridden_saved_and_found_again() {
    let (_turn, folder, xvfb) = (take_turn(), tempfile::tempdir().unwrap(), Xvfb::start());
    let mut player = Player::start(folder.path(), &xvfb, &["--desktop"]);
    assert_eq!(player.game.state()["park"], "Lakeside Park");
    assert!(share_of_grass(&player.picture("1-start")) > 0.3);

    player.snap_pieces_on();
    player.bend_one_by_its_ring();
    player.close_the_circuit();
    player.ride_a_lap();

    let saved = player.key("ctrl+s");
    assert_eq!(check(&folder.path().join("saves/My park.ron"))["completes"], true);
    assert_eq!(player.key("ctrl+n")["pieces"], 1);
    player.shape_a_looping_coaster();
    player.click("Load");
    player.picture("8-load");
    player.click("My park");
    assert_eq!(player.click("Don't save")["length"], saved["length"]);
    player.send("key ctrl+q");
    assert!(player.game.finish().0.success());

    let player = Player::start(folder.path(), &xvfb, &["--desktop"]);
    assert_eq!(player.game.state()["length"], saved["length"]);
}

#[test]
fn without_a_headset_a_window_opens_survives_rough_handling_and_keeps_work_when_interrupted() {
    let (_turn, folder, xvfb) = (take_turn(), tempfile::tempdir().unwrap(), Xvfb::start());
    let mut player = Player::start(folder.path(), &xvfb, &[]);
    assert_eq!(player.game.log().matches("Playing in a window: no OpenXR").count(), 1);
    assert_eq!(player.game.log().matches("Playing without sound").count(), 1);
    for change in [
        "windowsize %1 1 1",
        "windowsize %1 200 700",
        "windowunmap %1",
        "windowmap %1",
        "windowsize %1 640 360",
    ] {
        player.on_window(change);
    }
    assert!(share_of_grass(&player.picture("9-resized")) > 0.3);
    for button in ["Settings", "Picture", "Medium", "Render scale less", "Shown", "Auto", "Done"] {
        player.click(button);
    }
    assert_eq!(player.click("Add one")["unsaved"], true);

    player.game.signal("INT");
    assert!(player.game.finish().0.success());
    let state = Player::start(folder.path(), &xvfb, &["--desktop"]).game.state();
    assert!(state["park"] == "Lakeside Park (unsaved)" && state["coasters"] == 4, "{state}");
}

#[test]
fn a_lap_is_heard_on_a_real_sound_server_louder_as_it_gets_faster() {
    let (_turn, folder, xvfb) = (take_turn(), tempfile::tempdir().unwrap(), Xvfb::start());
    let recording = Recording::start(folder.path());
    let park = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/meadow-run.ron");
    let mut player = Player::start(folder.path(), &xvfb, &[park, "--desktop"]);
    player.on_window("windowsize %1 320 200");
    player.key("r");
    std::thread::sleep(std::time::Duration::from_secs(2));
    let mut marks = vec![recording.loudness()];
    player.key("space");
    for speed in [4.9, 17.0] {
        player.game.until("more speed", |state| state["ride"]["speed"].as_f64() > Some(speed));
        std::thread::sleep(std::time::Duration::from_millis(600));
        marks.push(recording.loudness());
    }
    player.game.until("a lap", |state| state["ride"]["laps"] == 1);
    assert!(marks[0] < 0.001 && marks[1] > 0.005 && marks[2] > 1.2 * marks[1], "{marks:?}");
    assert!(recording.peak() < 0.9);

    drop(recording);
    player.key("Escape");
    player.send("key ctrl+q");
    assert!(player.game.finish().0.success(), "the game outlives the sound server");
}

#[test]
fn the_boat_the_tank_and_the_gull_are_boarded_steered_and_left() {
    let (_turn, folder, xvfb) = (take_turn(), tempfile::tempdir().unwrap(), Xvfb::start());
    let mut player = Player::start(folder.path(), &xvfb, &["--desktop"]);
    player.click("Rides");
    for craft in ["Boat", "Tank", "Seagull"] {
        player.click(craft);
        let start = player.click("Board");
        player.send("keydown w keydown d");
        player.game.until("a turn to the right", |state| has_turned_right(&start, state));
        player.picture(&format!("13-{craft}"));
        player.send("keyup w keyup d");
        assert!(player.key("Escape")["outing"].is_null());
    }
    player.send("key ctrl+q");
    assert!(player.game.finish().0.success());
}

#[test]
fn the_high_preset_is_valid_on_this_machines_mesa() {
    let _turn = take_turn();
    validate_the_high_preset();
}
