//! `airtime benchmark`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::render::size;
use super::rounded;
use crate::formats::{Shelved, park_file};
use crate::game::benchmark::{Act, multiplied};
use crate::platform::benchmark::{self, FrameRecord, Measurements, Plan};
use crate::scene::Quality;

#[derive(clap::Args)]
pub struct Benchmark {
    /// The park file [default: the showcase]
    park: Option<PathBuf>,
    /// Multiply its coasters, trains and scenery
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=30))]
    scale: u8,
    /// Pixels for each eye [default: 2048x2048, or 480x480 on a software driver]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// How many frames to measure, shared among the script's four acts
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// How fine the picture is [default: high, or low on a software driver]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Benchmark {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let park = self.park.clone().map_or(Shelved::Example(0), Shelved::at).read()?;
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("benchmark.ron");
        park_file::write(&multiplied(park, self.scale.into()), &path)?;
        let plan = Plan { size: self.size, quality: self.quality, frames: self.frames as usize };
        let figures = figures(&benchmark::run(&path, folder.path(), &plan)?, self.scale);
        if self.json {
            let object: Value = figures.into_iter().collect();
            return Ok(writeln!(out, "{object:#}")?);
        }
        for (name, value) in figures {
            writeln!(out, "{name:<24}{}", value.as_str().map_or(value.to_string(), str::to_owned))?;
        }
        Ok(())
    }
}

fn figures(measured: &Measurements, scale: u8) -> Vec<(&'static str, Value)> {
    let frames = || measured.frames.iter();
    let during = |act| frames().filter(move |frame| frame.act == act);
    let most = |count: fn(&FrameRecord) -> u32| json!(frames().map(count).max());
    let cpu_by_act = Act::ALL.map(|act| {
        (format!("{act:?}").to_lowercase(), percentile(during(act).map(|frame| frame.cpu_ms), 50))
    });
    vec![
        ("device", json!(measured.device)),
        ("quality", json!(format!("{:?}", measured.quality).to_lowercase())),
        ("size", json!(measured.size)),
        ("scale", json!(scale)),
        ("frames", json!(frames().len())),
        ("cpu_ms_p50", percentile(frames().map(|frame| frame.cpu_ms), 50)),
        ("cpu_ms_p99", percentile(frames().map(|frame| frame.cpu_ms), 99)),
        ("cpu_ms_max", percentile(frames().map(|frame| frame.cpu_ms), 100)),
        ("cpu_ms_p50_by_act", cpu_by_act.into_iter().collect()),
        ("gpu_ms_p50", percentile(frames().filter_map(|frame| frame.gpu_ms), 50)),
        ("draws_max", most(|frame| frame.cost.draws)),
        ("sub_draws_max", most(|frame| frame.cost.sub_draws)),
        ("triangles_max", most(|frame| frame.cost.triangles)),
        ("allocations_per_frame", json!(during(Act::Ride).map(|frame| frame.allocations).max())),
        (
            "edit_upload_bytes_max",
            json!(during(Act::Drag).map(|frame| frame.cost.uploaded_bytes).max()),
        ),
        ("edit_ms_p50", percentile(measured.edits_ms.iter().copied(), 50)),
        ("edit_ms_p99", percentile(measured.edits_ms.iter().copied(), 99)),
        ("analysis_us_per_km", percentile(measured.analyses_us_per_km.iter().copied(), 50)),
        ("load_ms", json!(rounded(measured.load_ms, 1))),
        ("peak_rss_mb", json!(measured.peak_rss_mb.map(|megabytes| rounded(megabytes, 1)))),
    ]
}

/// By nearest rank; null if there are no values.
fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> Value {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    json!(
        values
            .get((values.len() * percent).div_ceil(100).saturating_sub(1))
            .map(|&value| rounded(value, 3))
    )
}
