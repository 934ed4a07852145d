//! `airtime import` and `airtime export`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::formats::exchange::{self, Format, Options};
use crate::formats::park_file;
use crate::shaping::tracing::Reference;

const PROGRESS_PERIOD: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Import {
    /// A NoLimits 2 track CSV or .nl2elem file
    file: PathBuf,
    /// The park file to write
    #[arg(short, long, value_name = "PARK")]
    output: PathBuf,
    /// What the file's points are [default: rails for CSV, heart for .nl2elem]
    #[arg(long, value_enum)]
    line: Option<Reference>,
    /// Join the ends, however far apart they are
    #[arg(long, conflicts_with = "open")]
    closed: bool,
    /// Leave the ends apart, however near they are
    #[arg(long)]
    open: bool,
}

impl Import {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        ensure!(
            Format::of(&self.output).is_none(),
            "{}: the output is a park, such as my-track.ron",
            self.output.display()
        );
        let mut last = Instant::now();
        let progress = |share: f64| {
            if last.elapsed() > PROGRESS_PERIOD {
                tracing::info!("Tracing: {:.0}%", share * 100.0);
                last = Instant::now();
            }
        };
        let closed = (self.closed || self.open).then_some(self.closed);
        let imported = exchange::import(&self.file, Options { line: self.line, closed }, progress)?;
        park_file::write(&imported.park, &self.output)?;
        Ok(writeln!(out, "{}\nWrote {}", imported.notes.join("\n"), self.output.display())?)
    }
}

#[derive(clap::Args)]
pub struct Export {
    /// The park file
    park: PathBuf,
    /// The file to write: a coaster as .csv or .nl2elem, or the whole park as .glb
    #[arg(short, long, value_name = "FILE", value_parser = known_ending)]
    output: PathBuf,
    /// Which coaster [default: the first]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
    /// Which line to write [default: rails for CSV, heart for .nl2elem]
    #[arg(long, value_enum)]
    line: Option<Reference>,
    /// The distance between points
    #[arg(long, value_name = "METRES", value_parser = spacing, allow_negative_numbers = true, default_value_t = exchange::USUAL_SPACING)]
    spacing: f64,
}

impl Export {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let (park, source) = (park_file::read(&self.park)?, || self.park.display().to_string());
        let coaster = park.find(self.coaster.as_deref()).with_context(source)?;
        exchange::export(&park, coaster, &self.output, self.line, self.spacing)
            .with_context(source)?;
        Ok(writeln!(out, "Wrote {}", self.output.display())?)
    }
}

fn known_ending(text: &str) -> Result<PathBuf, &'static str> {
    Format::of(text.as_ref())
        .map(|_| text.into())
        .ok_or("the name must end in .csv, .nl2elem or .glb")
}

fn spacing(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|metres| (0.01..=10.0).contains(metres))
        .ok_or("expected a number from 0.01 to 10")
}
