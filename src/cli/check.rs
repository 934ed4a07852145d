//! `airtime check`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::rounded;
use crate::formats::park_file;
use crate::park::{Coaster, CoasterGeometry};
use crate::track::Layout;
use crate::train::Report;

#[derive(clap::Args)]
pub struct Check {
    /// The park file
    park: PathBuf,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ParkFigures {
    coasters: Vec<Figures>,
    attractions: Vec<Attraction>,
}

#[derive(Serialize)]
struct Attraction {
    kind: &'static str,
    gates: usize,
    best_time_s: Option<f64>,
}

#[derive(Serialize)]
struct Figures {
    name: String,
    closed: bool,
    completes: bool,
    length_m: f64,
    duration_s: f64,
    top_speed_mps: f64,
    max_vertical_g: f64,
    min_vertical_g: f64,
    max_lateral_g: f64,
    height_m: f64,
    drop_m: f64,
    airtime_s: f64,
    inversions: u32,
    excitement: f64,
    intensity: f64,
    nausea: f64,
    cars: usize,
    trains: usize,
    blocks: usize,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct Warning {
    kind: &'static str,
    distance_m: f64,
    position: [f64; 3],
    message: String,
    remedy: &'static str,
}

impl Check {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let park = park_file::read(&self.park)?;
        let geometries = park.geometries();
        let figures = |((coaster, geometry), report): ((&Coaster, &CoasterGeometry), Report)| {
            Figures::of(&coaster.name, &geometry.layout, &report)
        };
        let coasters: Vec<Figures> = park
            .coasters
            .iter()
            .zip(&geometries)
            .zip(park.reports(&geometries))
            .map(figures)
            .collect();
        let attraction = |saved: &crate::park::Attraction| Attraction {
            kind: saved.craft.name(),
            gates: saved.gates.len(),
            best_time_s: saved.best_seconds,
        };
        let attractions: Vec<_> = park.attractions.iter().map(attraction).collect();
        if self.json {
            writeln!(
                out,
                "{}",
                serde_json::to_string_pretty(&ParkFigures { coasters, attractions })?
            )?;
            return Ok(());
        }
        coasters.iter().try_for_each(|figures| figures.print(out))?;
        for Attraction { kind, gates, best_time_s } in attractions {
            let best =
                best_time_s.map_or("no time yet".into(), |best| format!("best time {best:.2} s"));
            writeln!(out, "The {kind}: a course of {gates} gates, {best}")?;
        }
        Ok(())
    }
}

impl Figures {
    fn of(name: &str, layout: &Layout, report: &Report) -> Self {
        let figures = report.statistics;
        let warnings = report.warnings.iter().map(|warning| Warning {
            kind: warning.kind.code(),
            distance_m: rounded(warning.distance, 3),
            position: warning.position.to_array().map(|coordinate| rounded(coordinate, 3)),
            message: warning.kind.message().into(),
            remedy: warning.kind.remedy(),
        });
        Self {
            name: name.into(),
            closed: layout.is_closed(),
            completes: report.completes,
            length_m: rounded(layout.length(), 3),
            duration_s: rounded(figures.duration, 3),
            top_speed_mps: rounded(figures.top_speed, 3),
            max_vertical_g: rounded(figures.max_vertical_g, 3),
            min_vertical_g: rounded(figures.min_vertical_g, 3),
            max_lateral_g: rounded(figures.max_lateral_g, 3),
            height_m: rounded(figures.height, 3),
            drop_m: rounded(figures.drop, 3),
            airtime_s: rounded(figures.airtime, 3),
            inversions: figures.inversions,
            excitement: rounded(figures.excitement, 2),
            intensity: rounded(figures.intensity, 2),
            nausea: rounded(figures.nausea, 2),
            cars: report.line.config.cars,
            trains: report.line.config.trains.min(report.blocks.most_trains()),
            blocks: report.blocks.count(),
            warnings: warnings.collect(),
        }
    }

    fn print(&self, out: &mut dyn Write) -> Result<()> {
        let verdict = match (self.closed, self.completes) {
            (false, true) => "a shuttle, and the train gets out and back",
            (true, true) => "a closed circuit, and the train gets round",
            (true, false) => "a closed circuit, but the train does not get round",
            (false, false) => "unfinished track",
        };
        writeln!(out, "{}: {verdict}", self.name)?;
        writeln!(out, "  length     {:.1} m", self.length_m)?;
        writeln!(out, "  duration   {:.1} s", self.duration_s)?;
        writeln!(
            out,
            "  top speed  {:.1} m/s ({:.0} km/h)",
            self.top_speed_mps,
            self.top_speed_mps * 3.6
        )?;
        writeln!(out, "  vertical   {:.2} to {:.2} g", self.min_vertical_g, self.max_vertical_g)?;
        writeln!(out, "  lateral    up to {:.2} g", self.max_lateral_g)?;
        writeln!(out, "  height     {:.1} m, with a drop of {:.1} m", self.height_m, self.drop_m)?;
        writeln!(out, "  airtime    {:.1} s", self.airtime_s)?;
        writeln!(out, "  inversions {}", self.inversions)?;
        writeln!(
            out,
            "  ratings    excitement {:.1}, intensity {:.1}, nausea {:.1}",
            self.excitement, self.intensity, self.nausea
        )?;
        writeln!(
            out,
            "  trains     {} of {} cars, on {} block{}",
            self.trains,
            self.cars,
            self.blocks,
            if self.blocks == 1 { "" } else { "s" }
        )?;
        for warning in &self.warnings {
            writeln!(
                out,
                "  warning at {:.0} m: {} {}",
                warning.distance_m, warning.message, warning.remedy
            )?;
        }
        Ok(())
    }
}
