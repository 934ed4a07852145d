//! The commands that need no window, and how the game fails to start.

#[path = "../common/mod.rs"]
mod common;

mod benchmark;
mod check;
mod complete;
mod doctor;
mod errors;
mod exchange;
mod models;
mod render;
mod replacing;
mod run;
mod simulate;
mod sketch;
mod types;

use common::sandbox::Sandbox;

/// An example park with one coaster, whose train is red.
const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/meadow-run.ron");
const SHOWCASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/showcase.ron");

/// Two level, open coasters: one of two straights of 400 m each, and a short one.
const LINES: &str = r#"(version: 1, name: "Lines", coasters: [
  (name: "Long", track: [
    (piece: Brake(speed: 1), position: (0, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),
    (piece: Plain, position: (400, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),
    (piece: Gap, position: (800, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),
  ]),
  (name: "Short", track: [
    (piece: Station(speed: 4), position: (0, 5, 9), forward: (1, 0, 0), up: (0, 1, 0)),
    (piece: Gap, position: (20, 5, 9), forward: (1, 0, 0), up: (0, 1, 0)),
  ]),
])"#;

/// A sandbox that holds [`LINES`] as `lines.ron`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lines.ron", LINES);
    sandbox
}
