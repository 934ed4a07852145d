//! The game as a child process, watched through its probe file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use glam::DVec3;
use serde_json::Value;

use super::{AIRTIME, VULKAN_VALIDATION, assert_lacks, shell};

/// Long enough for a lap on a busy software renderer. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(240);
const POLLING_PERIOD: Duration = Duration::from_millis(15);
/// What the log holds if the game crashed, or a validation layer or the runtime objected.
const COMPLAINTS: [&str; 5] =
    ["Validation Error", "VALID_ERROR", "VALID_WARNING", "panicked", "refused the bindings"];

/// Software rendering takes every core, so the tests that play take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The game under Vulkan's validation layer. Dropping it kills the game.
pub struct RunningGame {
    child: Child,
    probe: PathBuf,
    log: PathBuf,
}

impl RunningGame {
    /// Starts the game in `folder`, with its saves there too, and waits for its first frames.
    pub fn start(folder: &Path, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let probe = folder.join("probe.json");
        // An earlier game in this folder leaves its last state behind.
        let _ = fs::remove_file(&probe);
        let log = folder.join("log.txt");
        let output = File::create(&log).unwrap();
        let child = Command::new(AIRTIME)
            .args(arguments)
            .arg("--saves")
            .arg(folder)
            .current_dir(folder)
            .env_remove("WAYLAND_DISPLAY")
            .env("AIRTIME_PROBE", &probe)
            .env("AIRTIME_LOG", "debug")
            .env("PULSE_SERVER", "unix:/nonexistent")
            .envs(VULKAN_VALIDATION)
            .envs(environment.iter().copied())
            .stdout(output.try_clone().unwrap())
            .stderr(output)
            .spawn()
            .unwrap();
        let mut game = Self { child, probe, log };
        game.wait_for("the first frames", |state| state["frame"].as_u64() > Some(2));
        game.assert_has_loaded("libVkLayer_khronos_validation");
        game
    }

    /// A layer that is asked for but missing would otherwise pass for one that found nothing.
    pub fn assert_has_loaded(&self, library: &str) {
        let maps = fs::read_to_string(format!("/proc/{}/maps", self.child.id())).unwrap();
        assert!(maps.contains(library), "{library} is not loaded");
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// As Ctrl+C does in a terminal.
    pub fn interrupt(&self) {
        shell(&format!("kill -INT {}", self.child.id()));
    }

    /// What the probe file says of the latest frame, or null before the first.
    pub fn state(&self) -> Value {
        match fs::read(&self.probe) {
            Ok(bytes) => serde_json::from_slice(&bytes).unwrap(),
            Err(_) => Value::Null,
        }
    }

    /// Gives the first state of which `holds` is true.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let state = self.state();
            if holds(&state) {
                return state;
            }
            if let Some(status) = self.child.try_wait().unwrap() {
                panic!("the game ended before {what} ({status})\n{state}\n{}", self.log());
            }
            assert!(
                began.elapsed() < PATIENCE,
                "waited in vain for {what}\n{state}\n{}",
                self.log()
            );
            std::thread::sleep(POLLING_PERIOD);
        }
    }

    /// Waits until input sent before now has been seen, any fade or work is over, and a panel that
    /// this has brought up has found its size.
    pub fn settle(&mut self) -> Value {
        let input_seen = self.wait_for_quiet_after(&self.state());
        self.wait_for_quiet_after(&input_seen)
    }

    /// Waits for a frame with no fade and no work going on, at least two after an earlier one.
    fn wait_for_quiet_after(&mut self, earlier: &Value) -> Value {
        let wanted_frame = earlier["frame"].as_u64().map(|frame| frame + 2);
        self.wait_for("a quiet frame", |state| {
            let is_quiet = state["fading"] == false && state["solving"] == false;
            is_quiet && state["frame"].as_u64() >= wanted_frame
        })
    }

    /// Where a button or a thing in the park is, once it is there.
    #[track_caller]
    pub fn place(&mut self, name: &str) -> DVec3 {
        let state = self.wait_for(name, |state| state["places"][name].is_array());
        serde_json::from_value(state["places"][name].clone()).unwrap()
    }

    /// Waits for the game to end, which it must do with no error or complaint, and gives its log.
    #[track_caller]
    pub fn assert_ends_cleanly(&mut self) -> String {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the game did not end\n{}", self.log());
            std::thread::sleep(POLLING_PERIOD);
        }
        let log = self.log();
        for complaint in COMPLAINTS {
            assert_lacks(&log, complaint);
        }
        assert!(self.child.wait().unwrap().success(), "{log}");
        log
    }
}

impl Drop for RunningGame {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
