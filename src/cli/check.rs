//! `airtime check`. The summaries' fields are those of its JSON, which people's scripts read.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::rounded;
use crate::catalog::{Catalog, Record};
use crate::formats::park_file;
use crate::park::{Attraction, Coaster, Park};
use crate::track::{LaidElement, Layout};
use crate::train::{Report, Warning};

const MEASUREMENT_DECIMALS: i32 = 3;
const RATING_DECIMALS: i32 = 2;
const KMH_PER_MPS: f64 = 3.6;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The park file
    park: PathBuf,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    /// Test-runs each coaster, and prints a summary of the park.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let summary = ParkSummary::new(&park_file::read(&self.park, Catalog::builtin())?);
        if self.json {
            writeln!(out, "{}", serde_json::to_string_pretty(&summary)?)?;
            return Ok(());
        }
        for coaster in &summary.coasters {
            coaster.print(out)?;
        }
        for attraction in &summary.attractions {
            attraction.print(out)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct ParkSummary {
    coasters: Vec<CoasterSummary>,
    attractions: Vec<AttractionSummary>,
}

impl ParkSummary {
    fn new(park: &Park) -> Self {
        let geometries = park.geometries();
        let reports = park.reports(&geometries);
        let mut coasters = Vec::new();
        for (index, coaster) in park.coasters.iter().enumerate() {
            let layout = &geometries[index].layout;
            coasters.push(CoasterSummary::new(coaster, layout, &reports[index]));
        }
        let attractions = park.attractions.iter().map(AttractionSummary::new).collect();
        Self { coasters, attractions }
    }
}

#[derive(Serialize)]
struct CoasterSummary {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    closed: bool,
    completes: bool,
    length_m: f64,
    duration_s: f64,
    top_speed_mps: f64,
    max_vertical_g: f64,
    min_vertical_g: f64,
    max_lateral_g: f64,
    max_longitudinal_g: f64,
    min_longitudinal_g: f64,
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
    warnings: Vec<WarningSummary>,
    elements: Vec<ElementSummary>,
}

impl CoasterSummary {
    fn new(coaster: &Coaster, layout: &Layout, report: &Report) -> Self {
        let statistics = report.statistics;
        Self {
            name: coaster.name.clone(),
            kind: coaster.kind.id().into(),
            closed: layout.is_closed(),
            completes: report.completes,
            length_m: measurement(layout.length()),
            duration_s: measurement(statistics.duration),
            top_speed_mps: measurement(statistics.top_speed),
            max_vertical_g: measurement(statistics.max_vertical_g),
            min_vertical_g: measurement(statistics.min_vertical_g),
            max_lateral_g: measurement(statistics.max_lateral_g),
            max_longitudinal_g: measurement(statistics.max_longitudinal_g),
            min_longitudinal_g: measurement(statistics.min_longitudinal_g),
            height_m: measurement(statistics.height),
            drop_m: measurement(statistics.drop),
            airtime_s: measurement(statistics.airtime),
            inversions: statistics.inversions,
            excitement: rounded(statistics.rated.excitement().score(), RATING_DECIMALS),
            intensity: rounded(statistics.rated.intensity().score(), RATING_DECIMALS),
            nausea: rounded(statistics.rated.nausea().score(), RATING_DECIMALS),
            cars: report.line.config.cars,
            trains: report.line.config.trains.min(report.blocks.most_trains()),
            blocks: report.blocks.count(),
            warnings: report.warnings.iter().map(WarningSummary::new).collect(),
            elements: ElementSummary::all(layout, report),
        }
    }

    fn print(&self, out: &mut dyn Write) -> Result<()> {
        let top_speed_kmh = self.top_speed_mps * KMH_PER_MPS;
        let blocks = if self.blocks == 1 { "block" } else { "blocks" };
        writeln!(out, "{}: {}", self.name, self.verdict())?;
        writeln!(out, "  type       {}", self.kind)?;
        writeln!(out, "  length     {:.1} m", self.length_m)?;
        writeln!(out, "  duration   {:.1} s", self.duration_s)?;
        writeln!(out, "  top speed  {:.1} m/s ({top_speed_kmh:.0} km/h)", self.top_speed_mps)?;
        writeln!(out, "  vertical   {:.2} to {:.2} g", self.min_vertical_g, self.max_vertical_g)?;
        writeln!(out, "  lateral    up to {:.2} g", self.max_lateral_g)?;
        let along = [self.min_longitudinal_g, self.max_longitudinal_g];
        writeln!(out, "  fore-aft   {:.2} to {:.2} g", along[0], along[1])?;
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
            "  trains     {} of {} cars, on {} {blocks}",
            self.trains, self.cars, self.blocks
        )?;
        for WarningSummary { distance_m, message, remedy, .. } in &self.warnings {
            writeln!(out, "  warning at {distance_m:.0} m: {message} {remedy}")?;
        }
        Ok(())
    }

    fn verdict(&self) -> &'static str {
        match (self.closed, self.completes) {
            (true, true) => "a closed circuit, and the train gets round",
            (true, false) => "a closed circuit, but the train does not get round",
            (false, true) => "a shuttle, and the train gets out and back",
            (false, false) => "unfinished track",
        }
    }
}

#[derive(Serialize)]
struct ElementSummary {
    kind: &'static str,
    from_m: f64,
    to_m: f64,
}

impl ElementSummary {
    /// Those that the train is on the route to. The one that its run starts in begins below zero.
    fn all(layout: &Layout, report: &Report) -> Vec<Self> {
        let lap = layout.is_closed().then_some(layout.length());
        let summary = |laid: LaidElement| {
            let from = layout.leg(laid.pieces.start)?.start;
            let length: f64 =
                layout.stretch(&laid.pieces).iter().map(|piece| piece.span.length()).sum();
            let from = report.run_distance(from);
            let from = from - lap.filter(|lap| from + length > lap + 1e-6).unwrap_or(0.0);
            Some(Self {
                kind: laid.kind().code(),
                from_m: measurement(from),
                to_m: measurement(from + length),
            })
        };
        let mut all: Vec<Self> = layout.track().outline().into_iter().filter_map(summary).collect();
        all.sort_by(|a, b| a.from_m.total_cmp(&b.from_m));
        all
    }
}

#[derive(Serialize)]
struct WarningSummary {
    kind: &'static str,
    distance_m: f64,
    position: [f64; 3],
    message: String,
    remedy: &'static str,
}

impl WarningSummary {
    fn new(warning: &Warning) -> Self {
        Self {
            kind: warning.kind.code(),
            distance_m: measurement(warning.distance),
            position: warning.position.to_array().map(measurement),
            message: warning.kind.message().into(),
            remedy: warning.kind.remedy(),
        }
    }
}

#[derive(Serialize)]
struct AttractionSummary {
    kind: String,
    gates: usize,
    best_time_s: Option<f64>,
}

impl AttractionSummary {
    fn new(attraction: &Attraction) -> Self {
        Self {
            kind: attraction.craft.id().into(),
            gates: attraction.gates.len(),
            best_time_s: attraction.best_seconds,
        }
    }

    fn print(&self, out: &mut dyn Write) -> Result<()> {
        let record = match self.best_time_s {
            Some(seconds) => format!("best time {seconds:.2} s"),
            None => "no time yet".into(),
        };
        writeln!(out, "The {}: a course of {} gates, {record}", self.kind, self.gates)?;
        Ok(())
    }
}

fn measurement(value: f64) -> f64 {
    rounded(value, MEASUREMENT_DECIMALS)
}
