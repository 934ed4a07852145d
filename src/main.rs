//! Airtime, a roller-coaster builder. `docs/architecture.md` is the map.

#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod allocations;
mod attractions;
mod audio;
mod cli;
mod formats;
mod game;
mod gpu;
mod park;
mod platform;
mod scene;
mod shaping;
mod track;
mod train;

fn main() -> std::process::ExitCode {
    cli::run()
}
