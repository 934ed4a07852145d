//! Airtime, a roller-coaster builder. `docs/architecture.md` is the map.

#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod allocations;
mod app;
mod assets;
mod audio;
mod catalog;
mod cli;
mod document;
mod editor;
mod formats;
mod gpu;
mod id;
mod input;
mod math;
mod park;
mod platform;
mod player;
mod present;
mod scene;
mod shaping;
mod sim;
mod storage;
mod track;
mod train;
mod ui;
mod worker;

fn main() -> std::process::ExitCode {
    cli::run()
}
