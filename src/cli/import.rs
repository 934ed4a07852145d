//! `airtime import`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::catalog::{Catalog, CoasterType, Handle};
use crate::formats::exchange::{self, ExchangeFormat, ImportOptions};
use crate::formats::park_file;
use crate::shaping::tracing::Reference;

const PROGRESS_PERIOD: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A NoLimits 2 track CSV or .nl2elem file, or with --sketch a stroke
    file: PathBuf,
    /// The park file to write
    #[arg(short, long, value_name = "PARK")]
    output: PathBuf,
    /// What the file's points are [default: rails for CSV, heart for .nl2elem]
    #[arg(long, value_enum)]
    line: Option<Reference>,
    /// The type of coaster: sit-down, wooden, inverted, flying, wing, dive, spinning or swinging
    /// [default: sit-down]
    #[arg(long = "type", value_name = "TYPE", value_parser = coaster_type)]
    kind: Option<Handle<CoasterType>>,
    /// Join the ends, however far apart they are
    #[arg(long, conflicts_with = "open")]
    closed: bool,
    /// Leave the ends apart, however near they are
    #[arg(long)]
    open: bool,
    /// Take rows of x, y, z in metres as a stroke of the hand, and make a finished ride of it
    #[arg(long, conflicts_with = "line")]
    sketch: bool,
}

impl ImportArgs {
    /// Writes the park, and prints what was done to the track.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        ensure!(
            ExchangeFormat::from_path(&self.output).is_none(),
            "{}: the output is a park, such as my-track.ron",
            self.output.display()
        );
        let imported = if self.sketch {
            exchange::import_sketch(&self.file, self.options())?
        } else {
            exchange::import(&self.file, self.options(), progress_logger())?
        };
        park_file::write(&imported.park, &self.output)?;
        for note in &imported.notes {
            writeln!(out, "{note}")?;
        }
        writeln!(out, "Wrote {}", self.output.display())?;
        Ok(())
    }

    fn options(&self) -> ImportOptions {
        let closed = if self.closed {
            Some(true)
        } else if self.open {
            Some(false)
        } else {
            None
        };
        ImportOptions { kind: self.kind.clone(), line: self.line, closed }
    }
}

fn coaster_type(id: &str) -> Result<Handle<CoasterType>> {
    Catalog::builtin().coaster_types.find(id)
}

/// Logs the share that is done now and then, and so never for a short track.
fn progress_logger() -> impl FnMut(f64) {
    let mut last_logged = Instant::now();
    move |share| {
        if last_logged.elapsed() > PROGRESS_PERIOD {
            tracing::info!("Tracing: {:.0}%", share * 100.0);
            last_logged = Instant::now();
        }
    }
}
