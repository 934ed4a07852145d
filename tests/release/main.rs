//! What release 5fd4129 offered still works: the files that it saved, its commands and flags, the
//! fields that it printed, and how its rides run. These tests drive only the real binary.
//!
//! `saved/` is a saves folder as that release left it when it was killed, with its four example
//! parks added. `printed/` is what its commands printed for those parks. Neither may ever change.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod exchange;
mod fields;
mod parks;
mod playing;
mod rides;

use std::path::Path;

use serde_json::Value;

use self::common::sandbox::Sandbox;

/// A small park with every field and variant of format 1. Its coasters are "Ring", a circuit;
/// "Shuttle"; "Unfinished", a bare station; and "Gapped", which is in two parts and has no station.
const EVERYTHING: &str = "Everything.ron";

/// A sandbox that is a copy of `saved/`.
fn saves_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/release/saved");
    sandbox
}

/// A file in `printed/`.
fn printed(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/printed");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn printed_json(name: &str) -> Value {
    serde_json::from_str(&printed(name)).unwrap()
}
