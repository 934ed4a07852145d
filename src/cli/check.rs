//! `airtime check`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::rounded;
use crate::formats::park_file;
use crate::park::Coaster;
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
        let coasters: Vec<Figures> =
            park_file::read(&self.park)?.coasters.into_iter().map(Figures::of).collect();
        if self.json {
            writeln!(out, "{}", serde_json::to_string_pretty(&ParkFigures { coasters })?)?;
            return Ok(());
        }
        coasters.iter().try_for_each(|figures| figures.print(out))
    }
}

impl Figures {
    fn of(coaster: Coaster) -> Self {
        let layout = Layout::new(coaster.track);
        let report = Report::of(&layout);
        let warnings = report.warnings.iter().map(|warning| Warning {
            kind: warning.kind.code(),
            distance_m: rounded(warning.distance, 3),
            position: warning.position.to_array().map(|coordinate| rounded(coordinate, 3)),
            message: warning.kind.message().into(),
            remedy: warning.kind.remedy(),
        });
        Self {
            name: coaster.name,
            closed: layout.is_closed(),
            completes: report.completes,
            length_m: rounded(layout.length(), 3),
            duration_s: rounded(report.duration, 3),
            top_speed_mps: rounded(report.top_speed, 3),
            max_vertical_g: rounded(report.max_vertical_g, 3),
            min_vertical_g: rounded(report.min_vertical_g, 3),
            max_lateral_g: rounded(report.max_lateral_g, 3),
            warnings: warnings.collect(),
        }
    }

    fn print(&self, out: &mut dyn Write) -> Result<()> {
        let verdict = match (self.closed, self.completes) {
            (_, true) => "a closed circuit, and the cart gets round",
            (true, false) => "a closed circuit, but the cart does not get round",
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
