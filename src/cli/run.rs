//! `airtime run`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::parsers::{guest_count, number_in};
use super::rounded;
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::document::CompiledPark;
use crate::formats::park_file;
use crate::park::prices::in_dollars;
use crate::sim::{Digest, RideFigures, World, WorldCommand};

const THOUGHTS_IN_TEXT: usize = 10;

#[derive(clap::Args)]
pub struct RunArgs {
    /// The park file
    park: PathBuf,
    /// How long to run it for, by the park's clock
    #[arg(long, value_name = "N", default_value_t = 15.0)]
    #[arg(value_parser = number_in(0.0..=1440.0), allow_negative_numbers = true)]
    minutes: f64,
    /// How many guests are in the park at the start [default: as many as its rides draw]
    #[arg(long, value_name = "N", value_parser = guest_count(), allow_negative_numbers = true)]
    guests: Option<usize>,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    /// Runs the park with its guests, and prints how it did.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let design = park_file::read(&self.park, Catalog::builtin())?;
        let mut world =
            World::new(Arc::new(CompiledPark::new(design, Assets::default())), self.seed);
        world.apply(WorldCommand::OpenGates(self.guests));
        world.run_until(self.minutes * 60.0);
        let digest = world.digest().context("the gates did not open")?;
        if self.json {
            Ok(writeln!(out, "{:#}", to_json(digest))?)
        } else {
            print_text(digest, out)
        }
    }
}

fn to_json(digest: &Digest) -> Value {
    let ride = |ride: &RideFigures| {
        json!({
            "name": ride.name,
            "riders": ride.riders,
            "mean_wait_s": rounded(ride.mean_wait, 1),
            "queueing": ride.queueing,
            "closed": ride.closure.map(|closure| closure.reason()),
        })
    };
    let thoughts = digest
        .thoughts
        .iter()
        .map(|(thought, count)| json!({ "text": thought.text, "count": count }));
    let totals = &digest.totals;
    json!({
        "guests": digest.guests,
        "stuck_guests": digest.stuck,
        "arrived": totals.came,
        "departed": totals.left.values().sum::<usize>(),
        "happiness": rounded(totals.happiness.unwrap_or_default(), 3),
        "takings": totals.accounts.takings(),
        "upkeep": totals.accounts.upkeep,
        "stars": totals.accounts.star_count(),
        "thoughts": Vec::from_iter(thoughts),
        "rides": Vec::from_iter(digest.rides.iter().map(ride)),
    })
}

fn print_text(digest: &Digest, out: &mut dyn Write) -> Result<()> {
    let accounts = &digest.totals.accounts;
    writeln!(out, "Guests     {}, of whom {} are stuck", digest.guests, digest.stuck)?;
    writeln!(out, "Happiness  {:.0}%", 100.0 * digest.totals.happiness.unwrap_or_default())?;
    writeln!(
        out,
        "Takings    {}, less {} of upkeep",
        in_dollars(accounts.takings()),
        in_dollars(accounts.upkeep)
    )?;
    writeln!(out, "\nRides")?;
    for RideFigures { name, closure, riders, mean_wait, .. } in &digest.rides {
        match closure {
            Some(closure) => writeln!(out, "  {name}: closed. {}", closure.reason())?,
            None => writeln!(out, "  {name}: {riders} riders, who waited {mean_wait:.0} s")?,
        }
    }
    writeln!(out, "\nThoughts in the last {} minutes", Digest::MINUTES)?;
    for (thought, count) in digest.thoughts.iter().take(THOUGHTS_IN_TEXT) {
        writeln!(out, "{count:>5}  {}", thought.text)?;
    }
    Ok(())
}
