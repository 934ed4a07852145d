//! Runs the binary's commands in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::picture::Picture;
use super::simulation::Simulation;
use super::{AIRTIME, VULKAN_VALIDATION, assert_contains, assert_lacks};

/// The exit status after an error.
pub const FAILURE: i32 = 1;
/// The exit status after wrong usage.
pub const WRONG_USAGE: i32 = 2;

/// How a command ended.
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("no signal ended the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a command that must have succeeded printed.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// As [`Outcome::success`], for a command that ran under the validation layer.
    #[track_caller]
    pub fn valid_success(self) -> String {
        for text in [&self.stdout, &self.stderr] {
            assert_lacks(text, "Validation Error");
            assert_lacks(text, "VUID");
        }
        self.success()
    }

    /// It gave the cause on standard error, and printed nothing else.
    #[track_caller]
    pub fn assert_refused(&self, status: i32, cause: &str) {
        assert_contains(&self.stderr, cause);
        assert_eq!(self.status, status, "{}", self.stderr);
        assert_eq!(self.stdout, "");
    }
}

/// A temporary working folder on a machine with no display, no headset and no sound.
pub struct Sandbox {
    folder: TempDir,
    has_vulkan: bool,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), has_vulkan: true }
    }

    pub fn without_vulkan(self) -> Self {
        Self { has_vulkan: false, ..self }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn read_text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies in all that one of the repository's folders holds.
    pub fn copy_in(&self, folder: &str) {
        let contents = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(".");
        Outcome::of(Command::new("cp").arg("-R").arg(contents).arg(self.folder())).success();
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs a command that must succeed, and gives what it printed.
    #[track_caller]
    pub fn output(&self, arguments: &[&str]) -> String {
        self.run(arguments).success()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.output(arguments)).unwrap()
    }

    #[track_caller]
    pub fn check(&self, park: &str) -> Value {
        self.json(&["check", park, "--json"])
    }

    #[track_caller]
    pub fn simulate(&self, park: &str, options: &[&str]) -> Simulation {
        Simulation::parse(&self.output(&[&["simulate", park], options].concat()))
    }

    /// Draws under the validation layer.
    #[track_caller]
    pub fn render(&self, park: &str, options: &[&str]) -> Picture {
        let mut command = self.command(&["render", park, "-o", "picture.png"]);
        Outcome::of(command.args(options).envs(VULKAN_VALIDATION)).valid_success();
        Picture::decode(&self.read("picture.png"))
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(AIRTIME);
        command
            .args(arguments)
            .current_dir(self.folder())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XR_RUNTIME_JSON", "/nonexistent")
            .env("PULSE_SERVER", "unix:/nonexistent")
            .env("XDG_DATA_HOME", self.path("data"));
        if !self.has_vulkan {
            command.env("VK_ICD_FILENAMES", "/nonexistent").env("VK_DRIVER_FILES", "/nonexistent");
        }
        command
    }
}
