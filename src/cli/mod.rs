//! The command line.

mod benchmark;
mod check;
mod complete;
mod doctor;
mod exchange;
mod log;
mod render;
mod simulate;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::formats::Library;
use crate::game::Game;
use crate::platform::{self, Display};
use crate::scene::Quality;

/// Build and ride roller coasters, in a VR headset or on the desktop.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

#[derive(Args)]
struct Play {
    /// The park to open, or a track to import [default: the last one, or the example]
    park: Option<PathBuf>,
    /// Play in the headset, and fail if there is none
    #[arg(long, conflicts_with = "desktop")]
    vr: bool,
    /// Play in a window, without looking for a headset
    #[arg(long)]
    desktop: bool,
    /// Keep parks and settings in this folder [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// How fine the picture is, this time [default: as in the settings]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
}

#[derive(Subcommand)]
enum Command {
    /// Test-run each coaster of a park, and print its figures and warnings
    Check(check::Check),
    /// Close an unfinished coaster's circuit, and save the park
    Complete(complete::Complete),
    /// Print one run of a coaster as CSV, at 100 Hz
    Simulate(simulate::Simulate),
    /// Make a park of a NoLimits 2 track
    Import(exchange::Import),
    /// Write a coaster for NoLimits 2, or the park for Blender
    Export(exchange::Export),
    /// Draw a park into a PNG file
    Render(render::Render),
    /// Play a fixed script offscreen, and print what its frames cost
    Benchmark(benchmark::Benchmark),
    /// Check the GPU, the headset, the sound and the saves folder
    Doctor(doctor::Doctor),
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    platform::quieten_loader();
    let outcome = match arguments.command {
        Some(command) => command.run(),
        None => arguments.play.run(),
    };
    outcome.map_or_else(
        |error| {
            tracing::error!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

impl Command {
    fn run(self) -> Result<()> {
        log::start(None);
        printing(|out| match self {
            Self::Check(check) => check.run(out),
            Self::Complete(complete) => complete.run(out),
            Self::Simulate(simulate) => simulate.run(out),
            Self::Import(import) => import.run(out),
            Self::Export(export) => export.run(out),
            Self::Render(render) => render.run(),
            Self::Benchmark(benchmark) => benchmark.run(out),
            Self::Doctor(doctor) => doctor.run(out),
        })
    }
}

impl Play {
    fn run(self) -> Result<()> {
        let library = Library::open(self.saves);
        log::start(library.as_ref().ok().map(Library::log_path).as_deref());
        let display = match (self.vr, self.desktop) {
            (true, _) => Display::Headset,
            (_, true) => Display::Window,
            _ => Display::Either,
        };
        platform::play(Game::start(library?, self.park.as_deref())?, display, self.quality)
    }
}

/// Runs a command that prints. A reader that stops early, as `head` does, is no error.
fn printing(command: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match command(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        outcome => outcome,
    }
}

/// A parser for a number from 0 to `most`.
fn up_to(most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|value| (0.0..=most).contains(value))
            .ok_or(format!("expected a number from 0 to {most}"))
    }
}

/// Rounds to some decimals, and never gives a negative zero.
fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals) + 0.0
}
