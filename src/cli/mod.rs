//! The command line.

mod benchmark;
mod check;
mod complete;
mod exchange;
mod render;
mod simulate;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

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
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    start_log();
    let outcome = match arguments.command {
        None => play(arguments.play),
        Some(Command::Check(check)) => printing(|out| check.run(out)),
        Some(Command::Complete(complete)) => printing(|out| complete.run(out)),
        Some(Command::Simulate(simulate)) => printing(|out| simulate.run(out)),
        Some(Command::Import(import)) => printing(|out| import.run(out)),
        Some(Command::Export(export)) => printing(|out| export.run(out)),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Benchmark(benchmark)) => printing(|out| benchmark.run(out)),
    };
    outcome.map_or_else(
        |error| {
            tracing::error!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Sends the game's own messages, but not its libraries', to standard error.
fn start_log() {
    let level = std::env::var("AIRTIME_LOG").ok().and_then(|level| level.parse().ok());
    let ours = Targets::new().with_target("airtime", level.unwrap_or(Level::INFO));
    let plain = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .without_time()
        .with_target(false)
        .with_level(false);
    tracing_subscriber::registry().with(plain).with(ours).init();
}

fn play(options: Play) -> Result<()> {
    let display = match (options.vr, options.desktop) {
        (true, _) => Display::Headset,
        (_, true) => Display::Window,
        _ => Display::Either,
    };
    platform::play(
        Game::start(Library::open(options.saves)?, options.park.as_deref())?,
        display,
        options.quality,
    )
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
