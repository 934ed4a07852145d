//! The game in a real window, played with a mouse and keys.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::MutexGuard;

use glam::DVec3;
use serde_json::Value;

use super::picture::Window;
use super::running::{RunningGame, take_turn};
use super::shell;

/// A private X server. Only one test has one at a time.
pub struct Xvfb {
    server: Child,
    display: String,
    _turn: MutexGuard<'static, ()>,
}

impl Xvfb {
    pub fn start() -> Self {
        let turn = take_turn();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1600x900x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { server, display: format!(":{}", number.trim()), _turn: turn }
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this lets it remove its socket.
        shell(&format!("kill {}", self.server.id()));
        let _ = self.server.wait();
    }
}

/// Someone at the window. Each action waits for the game to settle, and gives its state.
pub struct DesktopPlayer<'a> {
    pub game: RunningGame,
    pub window: Window<'a>,
}

impl<'a> DesktopPlayer<'a> {
    /// Starts the game in `folder`. It has sound if a server listens at `folder/pulse`.
    pub fn start(xvfb: &'a Xvfb, folder: &Path, arguments: &[&str]) -> Self {
        let sound_server = format!("unix:{}/pulse", folder.display());
        let environment = [
            ("DISPLAY", xvfb.display.as_str()),
            ("VK_ICD_FILENAMES", &software_vulkan_drivers()),
            ("XR_RUNTIME_JSON", "/nonexistent"),
            ("PULSE_SERVER", &sound_server),
        ];
        let mut player = Self {
            game: RunningGame::start(folder, arguments, &environment),
            window: Window { display: &xvfb.display, title: "Airtime" },
        };
        // Software rendering is slow, so play in a small window unless pictures are wanted.
        if std::env::var_os("AIRTIME_PICTURES").is_none() {
            player.manage_window("windowfocus %1 windowsize %1 800 450");
        } else {
            player.manage_window("windowfocus %1");
        }
        player
    }

    /// Runs an xdotool command, and does not wait for its effect.
    pub fn send(&self, command: &str) {
        shell(&format!("DISPLAY={} xdotool {command}", self.window.display));
    }

    fn act(&mut self, command: &str) -> Value {
        self.send(command);
        self.game.settle()
    }

    /// Runs an xdotool command in which `%1` is the game's window.
    pub fn manage_window(&mut self, command: &str) -> Value {
        self.act(&format!("search --name '^Airtime$' {command}"))
    }

    pub fn move_to(&mut self, pixel: DVec3) -> Value {
        self.act(&mouse_move(pixel))
    }

    pub fn hover(&mut self, place: &str) -> Value {
        let pixel = self.game.place(place);
        self.move_to(pixel)
    }

    pub fn click(&mut self, place: &str) -> Value {
        let pixel = self.game.place(place);
        self.act(&format!("{} click 1", mouse_move(pixel)))
    }

    /// Presses the left button on something, and holds it.
    pub fn grab(&mut self, place: &str) -> Value {
        let pixel = self.game.place(place);
        self.act(&format!("{} mousedown 1", mouse_move(pixel)))
    }

    pub fn let_go(&mut self) -> Value {
        self.act("mouseup 1")
    }

    /// Taps each of some keys in turn, such as `ctrl+z Escape`.
    pub fn press(&mut self, keys: &str) -> Value {
        self.act(&format!("key {keys}"))
    }

    pub fn keep_picture(&mut self, name: &str) {
        self.game.settle();
        self.window.keep_picture(&format!("window-{name}"));
    }

    #[track_caller]
    pub fn quit(mut self) {
        self.send("key ctrl+q");
        self.game.assert_ends_cleanly();
    }
}

fn mouse_move(pixel: DVec3) -> String {
    format!("mousemove {:.0} {:.0}", pixel.x, pixel.y)
}

/// As a value for `VK_ICD_FILENAMES`. A real GPU's driver may be unable to present to Xvfb.
fn software_vulkan_drivers() -> String {
    let manifests = std::fs::read_dir("/usr/share/vulkan/icd.d").unwrap();
    let paths = manifests.map(|entry| entry.unwrap().path().display().to_string());
    paths.filter(|path| path.contains("lvp_icd")).collect::<Vec<_>>().join(":")
}
