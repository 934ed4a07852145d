//! `airtime export`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::parsers::number_in;
use crate::catalog::Catalog;
use crate::formats::exchange::{self, ExchangeFormat};
use crate::formats::park_file;
use crate::shaping::tracing::Reference;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The park file
    park: PathBuf,
    /// The file to write: a coaster as .csv or .nl2elem, or the whole park as .glb
    #[arg(short, long, value_name = "FILE", value_parser = export_path)]
    output: PathBuf,
    /// Which coaster [default: the first]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
    /// Which line to write [default: rails for CSV, heart for .nl2elem]
    #[arg(long, value_enum)]
    line: Option<Reference>,
    /// The distance between points
    #[arg(long, value_name = "METRES", default_value_t = exchange::DEFAULT_SPACING_METRES)]
    #[arg(value_parser = number_in(0.01..=10.0), allow_negative_numbers = true)]
    spacing: f64,
    /// With a CSV, also write where each section starts and ends [default: NAME.sections.csv]
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    sections: Option<Option<PathBuf>>,
}

impl ExportArgs {
    /// Writes the file, in the format that its name ends in.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let sections = self
            .sections
            .clone()
            .map(|path| path.unwrap_or_else(|| exchange::sections_path(&self.output)));
        if let Some(path) = &sections {
            ensure!(
                ExchangeFormat::from_path(&self.output) == Some(ExchangeFormat::Csv),
                "--sections goes with a .csv export"
            );
            ensure!(
                ExchangeFormat::from_path(path) == Some(ExchangeFormat::Csv)
                    && *path != self.output,
                "{}: the sections need a .csv file of their own",
                path.display()
            );
        }
        let park = park_file::read(&self.park, Catalog::builtin())?;
        let source = || self.park.display().to_string();
        let coaster = park.find(self.coaster.as_deref()).with_context(source)?;
        exchange::export(&park, coaster, &self.output, self.line, self.spacing)
            .with_context(source)?;
        writeln!(out, "Wrote {}", self.output.display())?;
        if let Some(path) = sections {
            exchange::export_sections(&park.coasters[coaster], &path, self.line, self.spacing)?;
            writeln!(out, "Wrote {}", path.display())?;
        }
        Ok(())
    }
}

fn export_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match ExchangeFormat::from_path(&path) {
        Some(_) => Ok(path),
        None => Err("the name must end in .csv, .nl2elem or .glb"),
    }
}
