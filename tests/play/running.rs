//! The game as a child process, watched through its probe file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use glam::DVec3;
use serde_json::Value;

/// Long enough for a lap on a busy software renderer. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(240);

/// With synchronization validation, as older layers and newer ones are asked for it.
const VALIDATION: [(&str, &str); 3] = [
    ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
    ("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"),
    ("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"),
];

/// Software rendering takes every core, so these tests take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub struct Running {
    child: Child,
    probe: PathBuf,
    log: PathBuf,
}

impl Running {
    /// Starts the game with its saves in `folder/saves`, and waits for its first frames.
    pub fn start(folder: &Path, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let (probe, log) = (folder.join("probe.json"), folder.join("log.txt"));
        let _ = fs::remove_file(&probe);
        let output = File::create(&log).unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_airtime"))
            .args(arguments)
            .arg("--saves")
            .arg(folder.join("saves"))
            .env_remove("WAYLAND_DISPLAY")
            .env("AIRTIME_PROBE", &probe)
            .env("AIRTIME_LOG", "debug")
            .env("PULSE_SERVER", "unix:/nonexistent")
            .envs(VALIDATION)
            .envs(environment.iter().copied())
            .stdout(output.try_clone().unwrap())
            .stderr(output)
            .spawn()
            .unwrap();
        let mut game = Self { child, probe, log };
        game.until("the first frames", |state| state["frame"].as_u64() > Some(2));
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

    pub fn signal(&self, name: &str) {
        shell(&format!("kill -{name} {}", self.child.id()));
    }

    pub fn state(&self) -> Value {
        fs::read(&self.probe).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let state = self.state();
            if holds(&state) {
                return state;
            }
            let ended = self.child.try_wait().unwrap();
            assert!(
                ended.is_none() && began.elapsed() < PATIENCE,
                "waited in vain for {what} ({ended:?})\n{state}\n{}",
                self.log()
            );
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    /// Waits until input sent before now has been seen, any fade or work is over, and a panel that
    /// this has brought up has found its size.
    pub fn settle(&mut self) -> Value {
        let now = self.state();
        let mut two_quiet_frames_after = |before: Value| {
            let wanted = before["frame"].as_u64().map(|frame| frame + 2);
            self.until("more frames", |state| {
                state["frame"].as_u64() >= wanted
                    && state["fading"] == false
                    && state["solving"] == false
            })
        };
        let seen = two_quiet_frames_after(now);
        two_quiet_frames_after(seen)
    }

    /// Where a button or a thing in the park is, once it is there.
    #[track_caller]
    pub fn place(&mut self, name: &str) -> DVec3 {
        let state = self.until(name, |state| state["places"][name].is_array());
        serde_json::from_value(state["places"][name].clone()).unwrap()
    }

    /// Waits for the game to end, and fails on anything that a validation layer objected to.
    pub fn finish(mut self) -> (ExitStatus, String) {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the game did not end\n{}", self.log());
            std::thread::sleep(Duration::from_millis(15));
        }
        let log = self.log();
        for mark in
            ["Validation Error", "VALID_ERROR", "VALID_WARNING", "panicked", "refused the bindings"]
        {
            assert!(!log.contains(mark), "{log}");
        }
        (self.child.wait().unwrap(), log)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn shell(script: &str) {
    assert!(
        Command::new("bash").args(["-o", "pipefail", "-c", script]).status().unwrap().success(),
        "{script}"
    );
}

/// The pixels of a window as a binary PPM, which are also kept as a picture if that was asked for.
pub fn screenshot(display: &str, title: &str, name: &str) -> Vec<u8> {
    let grab = format!(
        "export DISPLAY={display}; xwd -id $(xdotool search --onlyvisible --name '^{title}$') | xwdtopnm -quiet | pnmdepth -quiet 255"
    );
    if let Ok(folder) = std::env::var("AIRTIME_PICTURES") {
        shell(&format!("mkdir -p '{folder}'; {grab} | pnmtopng -quiet > '{folder}/{name}.png'"));
    }
    Command::new("bash").args(["-c", &grab]).output().unwrap().stdout
}

/// The share of a PPM's pixels that are the green of grass.
pub fn share_of_grass(ppm: &[u8]) -> f64 {
    let pixels =
        ppm.rchunks_exact(3).map(|pixel| [0, 1, 2].map(|channel| i32::from(pixel[channel])));
    pixels.filter(|[r, g, b]| *g > r + 10 && *g > b + 30).count() as f64 * 3.0 / ppm.len() as f64
}

/// What `airtime check` makes of a saved park's first coaster.
pub fn check(park: &Path) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_airtime"))
        .arg("check")
        .arg(park)
        .arg("--json")
        .output()
        .unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["coasters"][0].take()
}

/// Whether a craft that the player is driving has turned well to the right between two states.
pub fn has_turned_right(before: &Value, now: &Value) -> bool {
    let [from, to] = [before, now].map(|state| state["outing"]["heading"].as_f64().unwrap());
    now["outing"]["touring"] == false && (to - from).sin() > 0.5
}

/// Runs a command of the game's to its end under the validation layer, and gives what it printed.
pub fn validated(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_airtime"))
        .args(arguments)
        .envs(VALIDATION)
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && !text.contains("Validation Error"), "{text}");
    text
}

/// The other tests draw plainly, as a software driver does by itself.
pub fn validate_the_high_preset() {
    assert!(
        validated(&["benchmark", "--quality", "high", "--size", "48x48", "--frames", "8"])
            .contains("llvmpipe")
    );
}
