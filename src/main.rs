//! Airtime, a roller-coaster builder. `docs/architecture.md` is the map.

#![deny(unsafe_code)]
#![allow(dead_code, reason = "the catalog is being wired in")]
#![warn(clippy::undocumented_unsafe_blocks)]

mod allocations;
mod assets;
mod attractions;
mod audio;
mod catalog;
mod cli;
mod document;
mod formats;
mod game;
mod gpu;
mod id;
mod math;
mod park;
mod platform;
mod scene;
mod shaping;
mod track;
mod train;

fn main() -> std::process::ExitCode {
    cli::run()
}
