//! The command line. The doc comments on the arguments are the text of `--help`.

mod benchmark;
mod check;
mod complete;
mod doctor;
mod export;
mod film;
mod import;
mod log;
mod parsers;
mod play;
mod render;
mod run;
mod simulate;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::platform;

/// Build and ride roller coasters, in a VR headset or on the desktop.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    play: play::PlayArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Test-run each coaster of a park, and print its figures and warnings
    Check(check::CheckArgs),
    /// Close an unfinished coaster's circuit, and save the park
    Complete(complete::CompleteArgs),
    /// Print one run of a coaster as CSV, at 100 Hz
    Simulate(simulate::SimulateArgs),
    /// Run a park with its guests, and print how it did
    Run(run::RunArgs),
    /// Make a park of a NoLimits 2 track, or of a stroke
    Import(import::ImportArgs),
    /// Write a coaster for NoLimits 2, or the park for Blender
    Export(export::ExportArgs),
    /// Draw a park into a PNG file
    Render(render::RenderArgs),
    /// Play a fixed script offscreen, and print what its frames cost
    Benchmark(benchmark::BenchmarkArgs),
    /// Check the GPU, the headset, the sound and the saves folder
    Doctor(doctor::DoctorArgs),
    #[command(hide = true)]
    Film(film::FilmArgs),
}

/// Runs the command that the process was started with, or with none the game.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    platform::console::attach_to_terminal();
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            log::show_if_unseen(&error.to_string());
        }
        error.exit()
    });
    platform::quieten_openxr_loader();
    #[cfg(unix)]
    platform::survive_failed_writes();
    let outcome = match cli.command {
        Some(command) => command.run(),
        None => cli.play.run().inspect_err(|error| log::show_if_unseen(&format!("{error:#}"))),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("error: {error:#}");
            if error.is::<OutOfRange>() {
                ExitCode::from(OutOfRange::EXIT_CODE)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

/// An option whose range depends on the park. It is as wrong a usage as one that clap refuses.
#[derive(Debug, thiserror::Error)]
#[error("invalid value for '{option}': {value} is not in 1..={most}, for a {kind} coaster")]
struct OutOfRange {
    option: &'static str,
    value: usize,
    most: usize,
    kind: String,
}

impl OutOfRange {
    const EXIT_CODE: u8 = 2;
}

impl CliCommand {
    fn run(self) -> Result<()> {
        log::start_on_stderr();
        let mut out = BufWriter::new(io::stdout().lock());
        match self.run_printing_to(&mut out) {
            // A reader that stops early, as `head` does, is no error.
            Err(error) if is_broken_pipe(&error) => Ok(()),
            outcome => outcome,
        }
    }

    fn run_printing_to(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Check(args) => args.run(out)?,
            Self::Complete(args) => args.run(out)?,
            Self::Simulate(args) => args.run(out)?,
            Self::Run(args) => args.run(out)?,
            Self::Import(args) => args.run(out)?,
            Self::Export(args) => args.run(out)?,
            Self::Render(args) => args.run()?,
            Self::Benchmark(args) => args.run(out)?,
            Self::Doctor(args) => args.run(out)?,
            Self::Film(args) => args.run()?,
        }
        out.flush()?;
        Ok(())
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Rounds to some decimals, and never gives a negative zero.
fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}
