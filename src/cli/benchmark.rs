//! `airtime benchmark`.

use std::fmt::Debug;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use serde_json::{Map, Value};

use super::parsers::{guest_count, picture_size};
use super::rounded;
use crate::catalog::Catalog;
use crate::formats::{examples, park_file};
use crate::platform::benchmark::{
    self, Act, BenchmarkOptions, FRAME_SECONDS, FrameRecord, Measurements, multiplied,
};
use crate::scene::Quality;
use crate::storage::ParkSource;

const GUESTS_A_SCALE: usize = 1000;
const SHOWCASE: ParkSource = ParkSource::Example(&examples::SHOWCASE);

#[derive(clap::Args)]
pub struct BenchmarkArgs {
    /// The park file [default: the showcase]
    park: Option<PathBuf>,
    /// Multiply its coasters, trains and scenery
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u8).range(1..=30))]
    scale: u8,
    /// How many guests the park starts with [default: 1000 times the scale]
    #[arg(long, value_name = "N", value_parser = guest_count(), allow_negative_numbers = true)]
    guests: Option<usize>,
    /// Pixels for each eye [default: 2048x2048, or 480x480 on a software driver]
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    size: Option<[u32; 2]>,
    /// How many frames to measure, shared among the script's acts
    #[arg(long, value_name = "N", default_value_t = 400)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// How fine the picture is [default: high, or low on a software driver]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl BenchmarkArgs {
    /// Plays the script, and prints its metrics.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let metrics = metrics(&self.measure()?, self.scale);
        if self.json { print_json(metrics, out) } else { print_table(metrics, out) }
    }

    fn measure(&self) -> Result<Measurements> {
        let source = self.park.clone().map_or(SHOWCASE, ParkSource::at);
        let park = source.read(Catalog::builtin())?;
        // It goes through a file, so that loading it is measured too.
        let saves = tempfile::tempdir()?;
        let path = saves.path().join("benchmark.ron");
        park_file::write(&multiplied(park, self.scale.into()), &path)?;
        let options = BenchmarkOptions {
            size: self.size,
            quality: self.quality,
            frames: self.frames as usize,
            guests: self.guests.unwrap_or(GUESTS_A_SCALE * usize::from(self.scale)),
        };
        benchmark::run(&path, saves.path(), &options)
    }
}

/// A line of the table, or a field of the JSON. What could not be measured is null.
struct Metric {
    name: &'static str,
    value: Value,
}

fn metric(name: &'static str, value: impl Into<Value>) -> Metric {
    Metric { name, value: value.into() }
}

fn metrics(measured: &Measurements, scale: u8) -> Vec<Metric> {
    let frames = &measured.frames;
    let cpu_ms: Vec<f64> = frames.iter().map(|frame| frame.cpu_ms).collect();
    let gpu_ms: Vec<f64> = frames.iter().filter_map(|frame| frame.gpu.milliseconds).collect();
    let ride_allocations = frames_of(frames, Act::Ride)
        .map(|frame| frame.allocations.all - frame.allocations.for_panels);
    let lags = &measured.paced.lags;
    let lag_ms = Vec::from_iter(lags.iter().map(|lag| lag.milliseconds));
    let cpu_ms_of = |frame: &FrameRecord| frame.cpu_ms;
    let drag_uploads = frames_of(frames, Act::Drag).map(|frame| frame.cost.uploaded_bytes);
    vec![
        metric("device", measured.device.as_str()),
        metric("quality", lower_case_name(measured.quality)),
        metric("size", measured.size),
        metric("scale", scale),
        metric("frames", frames.len()),
        metric("guests", measured.guests),
        metric("cpu_ms_p50", percentile(&cpu_ms, 50)),
        metric("cpu_ms_p99", percentile(&cpu_ms, 99)),
        metric("cpu_ms_max", percentile(&cpu_ms, 100)),
        metric("cpu_ms_p50_by_act", by_act(frames, cpu_ms_of, 50)),
        metric("cpu_ms_max_by_act", by_act(frames, cpu_ms_of, 100)),
        metric("all_threads_ms_per_s", all_threads_ms_a_second(measured)),
        metric("forces_late_frames_max", lags.iter().map(|lag| lag.frames).max()),
        metric("forces_late_ms_p50", percentile(&lag_ms, 50)),
        metric("forces_late_ms_max", percentile(&lag_ms, 100)),
        metric("gpu_ms_p50", percentile(&gpu_ms, 50)),
        metric("draws_max", frames.iter().map(|frame| frame.cost.draws).max()),
        metric("sub_draws_max", frames.iter().map(|frame| frame.gpu.sub_draws).max()),
        metric("triangles_max", frames.iter().map(|frame| frame.gpu.triangles).max()),
        metric("detail_min_by_act", by_act(frames, |frame| frame.gpu.detail.into(), 0)),
        metric("allocations_per_frame", ride_allocations.max()),
        metric("allocations_max_by_act", by_act(frames, |frame| frame.allocations.all as f64, 100)),
        metric("edit_upload_bytes_max", drag_uploads.max()),
        metric("edit_ms_p50", percentile(&measured.edits_ms, 50)),
        metric("edit_ms_p99", percentile(&measured.edits_ms, 99)),
        metric("analysis_us_per_km", percentile(&measured.analyses_us_per_km, 50)),
        metric("sketch_ms_p50", percentile(&measured.sketches_ms, 50)),
        metric("load_ms", rounded(measured.load_ms, 1)),
        metric("peak_rss_mb", measured.peak_rss_mb.map(|megabytes| rounded(megabytes, 1))),
    ]
}

fn frames_of(frames: &[FrameRecord], act: Act) -> impl Iterator<Item = &FrameRecord> {
    frames.iter().filter(move |frame| frame.act == act)
}

/// A percentile of some figure of each act's frames.
fn by_act(
    frames: &[FrameRecord],
    figure: impl Fn(&FrameRecord) -> f64,
    percent: usize,
) -> Map<String, Value> {
    let of_act = |act| percentile(&Vec::from_iter(frames_of(frames, act).map(&figure)), percent);
    Act::ALL.into_iter().map(|act| (lower_case_name(act), of_act(act).into())).collect()
}

/// The workers' from the paced run, and the frame thread's from the frames that were drawn.
fn all_threads_ms_a_second(Measurements { frames, paced, .. }: &Measurements) -> Option<f64> {
    let mean_frame = frames.iter().map(|frame| frame.cpu_ms).sum::<f64>() / frames.len() as f64;
    Some(rounded(paced.worker_ms? / paced.seconds + mean_frame / FRAME_SECONDS, 1))
}

fn lower_case_name(variant: impl Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// By nearest rank, to three decimals. `None` if there are no values.
fn percentile(values: &[f64], percent: usize) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (sorted.len() * percent).div_ceil(100);
    let value = sorted.get(rank.saturating_sub(1))?;
    Some(rounded(*value, 3))
}

fn print_json(metrics: Vec<Metric>, out: &mut dyn Write) -> Result<()> {
    let object: Value = metrics.into_iter().map(|metric| (metric.name, metric.value)).collect();
    writeln!(out, "{object:#}")?;
    Ok(())
}

fn print_table(metrics: Vec<Metric>, out: &mut dyn Write) -> Result<()> {
    for Metric { name, value } in metrics {
        match value {
            Value::String(unquoted) => writeln!(out, "{name:<24}{unquoted}")?,
            other => writeln!(out, "{name:<24}{other}")?,
        }
    }
    Ok(())
}
