//! The game on Monado, played with nothing but a head and two controllers.

use std::path::Path;
use std::process::Command;

use glam::{DQuat, DVec3};
use serde_json::Value;

use crate::remote::{Hand, Remote};
use crate::running::{
    Running, check, has_turned_right, screenshot, share_of_grass, shell, take_turn,
    validate_the_high_preset, validated,
};

const RIGHT: usize = 1;

/// Runs `play` under the rig, by starting the test called `name` again inside it.
fn in_the_rig(name: &str, play: fn(&Path)) {
    if std::env::var_os("MONADO_PID").is_some() {
        return play(tempfile::tempdir().unwrap().path());
    }
    let _turn = take_turn();
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-rig"))
        .arg("run")
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", &format!("headset::{name}")])
        .output()
        .unwrap();
    let [out, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains("1 passed"), "{out}\n{errors}");
}

struct Player {
    game: Running,
    remote: Remote,
}

impl Player {
    fn start(folder: &Path, mut remote: Remote, arguments: &[&str]) -> Self {
        remote.gaze = DQuat::from_rotation_x(-0.3);
        remote.send();
        let layer = [
            ("XR_ENABLE_API_LAYERS", "XR_APILAYER_LUNARG_core_validation"),
            ("XR_CORE_VALIDATION_EXPORT_TYPE", "text"),
        ];
        let mut game = Running::start(folder, arguments, &layer);
        game.assert_has_loaded("libXrApiLayer_core_validation");
        game.until("the controllers", |state| state["pointers"][RIGHT].is_object());
        let mut player = Self { game, remote };
        player.picture("0-welcome");
        player.select("Normal");
        player.picture("0-invitation");
        player.select("Skip");
        player
    }

    fn act(&mut self, change: impl FnOnce(&mut [Hand; 2])) -> Value {
        change(&mut self.remote.hands);
        self.remote.send();
        self.game.settle()
    }

    /// Turns the right hand so that its pointer passes through `target`.
    fn point_at(&mut self, target: DVec3) {
        let state = self.game.state();
        let [origin, direction] = ["origin", "direction"].map(|part| {
            serde_json::from_value::<DVec3>(state["pointers"][RIGHT][part].clone()).unwrap()
        });
        let turn = DQuat::from_rotation_arc(direction, (target - origin).normalize());
        self.act(|hands| {
            // The pointer starts a little way from the hand, and is kept where it is.
            hands[RIGHT].position = origin + turn * (hands[RIGHT].position - origin);
            hands[RIGHT].rotation = turn * hands[RIGHT].rotation;
        });
    }

    fn point(&mut self, name: &str) {
        let target = self.game.place(name);
        self.point_at(target);
    }

    fn trigger(&mut self, down: bool) -> Value {
        self.act(|hands| hands[RIGHT].trigger = down)
    }

    fn select(&mut self, name: &str) -> Value {
        self.point(name);
        self.trigger(true);
        self.trigger(false)
    }

    fn tap_b(&mut self) -> Value {
        self.act(|hands| hands[RIGHT].b = true);
        self.act(|hands| hands[RIGHT].b = false)
    }

    fn picture(&mut self, name: &str) -> Vec<u8> {
        self.game.settle();
        screenshot(":1", "Monado", &format!("headset-{name}"))
    }

    fn snap_pieces_on(&mut self) {
        self.select("New");
        self.select("Turn left");
        self.picture("2-carrying");
        for pieces in 2..=4 {
            assert_eq!(self.select("end")["pieces"], pieces);
        }
        assert_eq!(self.tap_b()["holding"], false);
        assert!(self.game.log().contains("haptic tick in /user/hand/right"));
    }

    fn bend_one_by_the_wrist(&mut self) {
        let before = self.select("piece 3")["shape"].take();
        self.point("bone 7");
        self.picture("3-selected");
        self.trigger(true);
        self.act(|hands| {
            hands[RIGHT].rotation =
                DQuat::from_rotation_y(45_f64.to_radians()) * hands[RIGHT].rotation
        });
        self.picture("4-bending");
        let after = self.trigger(false)["shape"].take();
        let [turn, length] = ["turn", "length"]
            .map(|key| after[key].as_f64().unwrap() / before[key].as_f64().unwrap());
        assert!(
            (turn - 2.0).abs() < 1e-6 && (length - 1.571 / 1.111).abs() < 0.01,
            "{before} {after}"
        );
    }

    fn close_the_circuit(&mut self) {
        self.select("Straight");
        self.select("end");
        self.select("end");
        self.tap_b();
        self.point("end");
        self.trigger(true);
        self.point("start");
        self.picture("5-closing");
        assert_eq!(self.trigger(false)["closed"], true);
        for piece in ["piece 2", "piece 4", "piece 6"] {
            self.select("park centre");
            self.select(piece);
            self.select("Lift");
        }
    }

    fn shape_a_looping_coaster(&mut self) {
        for button in ["Elements", "Lift and drop", "Build", "Loop"] {
            self.select(button);
        }
        assert_eq!(self.select("Build")["inversions"], 1);
        assert_eq!(self.select("Auto-complete")["closed"], false);
        let closed = self.select("Build");
        assert_eq!(closed["completes"], true);
        for button in ["Whole park", "Colour by Speed", "Joints"] {
            self.select(button);
        }
        self.point("joint 1");
        self.trigger(true);
        self.act(|hands| hands[RIGHT].position.y += 0.005);
        self.picture("10-joint");
        let dragged = self.trigger(false);
        assert!(dragged["closed"] == true && dragged["length"] != closed["length"], "{dragged}");
    }

    fn drive_each_craft(&mut self) {
        self.select("Rides");
        for craft in ["Boat", "Tank", "Seagull"] {
            self.select(craft);
            let start = self.select("Board");
            self.act(|hands| hands[RIGHT].stick = glam::Vec2::new(0.8, 0.5));
            self.game.until("a turn to the right", |state| has_turned_right(&start, state));
            self.picture(&format!("11-{craft}"));
            self.act(|hands| hands[RIGHT].stick = glam::Vec2::ZERO);
            assert!(self.tap_b()["outing"].is_null());
        }
    }

    fn switch_off_in_mid_pull(&mut self) {
        self.point("end");
        self.trigger(true);
        assert_eq!(self.act(|hands| hands[RIGHT].position.x += 0.15)["holding"], true);
        assert_eq!(self.act(|hands| hands[RIGHT].switched_off = true)["holding"], false);
        let state =
            self.act(|hands| (hands[RIGHT].switched_off, hands[RIGHT].trigger) = (false, false));
        assert_eq!(state["pieces"], 1);
    }

    fn ride_a_lap(&mut self) {
        self.point("park centre");
        self.tap_b();
        self.point("Ride (menu)");
        self.picture("6-menu");
        self.trigger(true);
        assert_eq!(self.trigger(false)["ride"]["moving"], false);
        self.picture("7-seated");
        self.select("Go");
        self.game.until("the train to move", |state| state["ride"]["speed"].as_f64() > Some(4.5));
        self.picture("8-riding");
        self.game
            .until("a lap", |state| state["ride"]["laps"] == 1 && state["ride"]["moving"] == false);
        assert!(self.tap_b()["ride"].is_null());
    }
}

#[test]
fn a_coaster_is_built_ridden_saved_and_loaded() {
    in_the_rig("a_coaster_is_built_ridden_saved_and_loaded", |folder| {
        let mut player = Player::start(folder, Remote::connect(), &["--vr"]);
        assert_eq!(player.game.state()["park"], "Lakeside Park");
        // Under load a screenshot can tear.
        assert!((0..5).any(|_| share_of_grass(&player.picture("1-start")) > 0.05));
        assert!(share_of_grass(&screenshot(":0", "Airtime", "headset-mirror")) > 0.05);

        player.snap_pieces_on();
        player.bend_one_by_the_wrist();
        player.close_the_circuit();
        player.ride_a_lap();

        for button in ["Save as", "V", "r"] {
            player.select(button);
        }
        player.picture("9-save-as");
        let saved = player.select("Save");
        assert_eq!(check(&folder.join("saves/Vr.ron"))["completes"], true);
        assert_eq!(player.select("New")["pieces"], 1);
        player.shape_a_looping_coaster();
        player.select("Load");
        player.select("Vr");
        assert_eq!(player.select("Don't save")["length"], saved["length"]);

        player.point("Quit");
        player.remote.hands[RIGHT].trigger = true;
        player.remote.send();
        let (status, log) = player.game.finish();
        assert!(status.success() && log.contains("the headset is EXITING"), "{log}");
    });
}

#[test]
fn each_craft_is_driven_and_a_lost_runtime_leaves_the_game_in_the_window() {
    in_the_rig("each_craft_is_driven_and_a_lost_runtime_leaves_the_game_in_the_window", |folder| {
        let mut player = Player::start(folder, Remote::connect(), &[]);
        // The runtime is then given only a part of each image.
        for button in ["Settings", "Picture", "Render scale less", "Done"] {
            player.select(button);
        }
        player.drive_each_craft();
        player.select("Track");
        player.select("Add one");
        player.switch_off_in_mid_pull();

        player.point("end");
        assert_eq!(player.trigger(true)["holding"], true);
        shell("kill -KILL $MONADO_PID");
        let Player { mut game, .. } = player;
        let state = game.until("the window", |state| {
            state["pointers"].is_null() && state["places"]["OK"].is_array()
        });
        assert!(
            state["holding"] == false && state["unsaved"] == false && state["coasters"] == 4,
            "{state}"
        );
        assert_eq!(check(&folder.join("saves/Lakeside Park (unsaved).ron"))["name"], "Tumbler");
        game.settle();
        assert!(share_of_grass(&screenshot(":0", "Airtime", "headset-lost")) > 0.2);
        shell("xdotool search --name '^Airtime$' windowfocus %1 sleep 1 key Return ctrl+q");
        let (status, log) = game.finish();
        assert!(status.success() && log.contains("the headset was lost"), "{log}");
    });
}

#[test]
fn the_doctor_finds_the_headset_and_the_high_preset_is_valid_on_the_rigs_mesa() {
    in_the_rig(
        "the_doctor_finds_the_headset_and_the_high_preset_is_valid_on_the_rigs_mesa",
        |folder| {
            let report = validated(&["doctor", "--saves", folder.to_str().unwrap()]);
            assert!(
                report.contains("ok       OpenXR runtime: Monado")
                    && report.contains("played in the headset"),
                "{report}"
            );
            validate_the_high_preset();
        },
    );
}
