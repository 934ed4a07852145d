//! `airtime import`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use glam::DVec2;

use super::parsers::{coordinates, number_in};

use crate::catalog::{Catalog, CoasterType, Handle};
use crate::formats::exchange::{self, ExchangeFormat, ImportOptions, Imported, LengthUnit, UpAxis};
use crate::formats::{model_file, park_file};
use crate::park::land::Prop;
use crate::park::{Park, Terrain};
use crate::shaping::tracing::Reference;

const PROGRESS_PERIOD: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A NoLimits 2 park, track CSV or .nl2elem file, a .glb or .gltf model, or with --sketch a stroke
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
    /// The units of a track's points [default: those in a CSV's header, or else m]
    #[arg(long, value_enum, conflicts_with = "sketch")]
    units: Option<LengthUnit>,
    /// Which of a track's axes is up [default: the one that its riders' heads point along]
    #[arg(long, value_enum, conflicts_with = "sketch")]
    up: Option<UpAxis>,
    /// For an element that is not a whole ride: add a station and a launch that bring the train to its
    /// start at this speed
    #[arg(long, value_name = "M/S", conflicts_with_all = ["sketch", "closed"])]
    #[arg(value_parser = number_in(ImportOptions::ENTRY_SPEEDS), allow_negative_numbers = true)]
    entry_speed: Option<f64>,
    /// Take rows of x, y, z in metres as a stroke of the hand, and make a finished ride of it
    #[arg(long, conflicts_with = "line")]
    sketch: bool,
    /// The park that a model is added to [default: a new one]
    #[arg(long, value_name = "PARK", conflicts_with_all = ["line", "kind", "closed", "open", "sketch"])]
    into: Option<PathBuf>,
    /// Where on the ground a model is placed, in metres [default: 0,0]
    #[arg(long, value_name = "X,Z", value_parser = coordinates::<2>, allow_hyphen_values = true)]
    at: Option<[f64; 2]>,
}

impl ImportArgs {
    /// Writes the park, and prints what was done to the track.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        ensure!(
            ExchangeFormat::from_path(&self.output).is_none()
                && !exchange::is_nl2park(&self.output)
                && !model_file::is_one(&self.output),
            "{}: the output is a park, such as my-track.ron",
            self.output.display()
        );
        let is_model = model_file::is_one(&self.file);
        ensure!(
            is_model || self.into.is_none() && self.at.is_none(),
            "{}: --into and --at are for a .glb or .gltf model",
            self.file.display()
        );
        let imported = if is_model {
            self.with_model()?
        } else if self.sketch {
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

    fn with_model(&self) -> Result<Imported> {
        let place = DVec2::from(self.at.unwrap_or_default());
        ensure!(
            Terrain::contains(place),
            "--at must be within {} m of the centre each way",
            Terrain::HALF_SIDE
        );
        let mut park = match &self.into {
            Some(path) => park_file::read(path, Catalog::builtin())?,
            None => Park::new("My park"),
        };
        let model = model_file::read(&self.file)?;
        let [width, height, depth] = model.size.to_array();
        let note = format!(
            "Placed “{}”, {width} m wide, {depth} m deep and {height} m high.",
            model.kind.name
        );
        park.land.scenery.add(Prop::new(model.kind.clone(), place, 0.0, 1.0));
        park.land.add_model(model);
        Ok(Imported { park, notes: vec![note] })
    }

    fn options(&self) -> ImportOptions {
        let closed = if self.closed {
            Some(true)
        } else if self.open {
            Some(false)
        } else {
            None
        };
        ImportOptions {
            kind: self.kind.clone(),
            line: self.line,
            closed,
            units: self.units,
            up: self.up,
            entry_speed: self.entry_speed,
        }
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
