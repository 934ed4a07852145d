//! `airtime simulate`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::parsers::number_in;
use super::rounded;
use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::train::{Losses, RouteTable, Sample, TestRun, TrainConfig};

const CAR_COUNTS: RangeInclusive<i64> = 1..=TrainConfig::MOST_CARS as i64;

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// The park file
    park: PathBuf,
    /// Which coaster [default: the first]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
    /// Start at the first joint at SPEED m/s, ignore stations, lifts and brakes, and end after
    /// one lap, at the open end or at a stall
    #[arg(long, value_name = "SPEED")]
    #[arg(value_parser = number_in(0.0..=200.0), allow_negative_numbers = true)]
    coast: Option<f64>,
    /// The train's length [default: as saved, or 1 with --coast]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(CAR_COUNTS))]
    cars: Option<u8>,
    /// The row whose place and forces are printed; 1 is the front [default: the middle]
    #[arg(long, value_name = "ROW", value_parser = value_parser!(u8).range(CAR_COUNTS))]
    seat: Option<u8>,
    /// The coefficient of rolling friction
    #[arg(long, value_name = "MU", default_value_t = Losses::DEFAULT.friction)]
    #[arg(value_parser = number_in(0.0..=1.0), allow_negative_numbers = true)]
    friction: f64,
    /// Air drag: deceleration over speed squared, per metre
    #[arg(long, value_name = "K", default_value_t = Losses::DEFAULT.drag)]
    #[arg(value_parser = number_in(0.0..=0.1), allow_negative_numbers = true)]
    drag: f64,
}

impl SimulateArgs {
    /// Prints a row of CSV for each step of the run.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let park = park_file::read(&self.park, Catalog::builtin())?;
        let index =
            park.find(self.coaster.as_deref()).with_context(|| self.park.display().to_string())?;
        let coaster = &park.coasters[index];
        let config = self.train_config(coaster.train_config());
        let line = RouteTable::new(&coaster.layout(), config);
        let row = self.row(line.config.middle_row(), config.cars)?;
        let losses = Losses { friction: self.friction, drag: self.drag };
        let run = match self.coast {
            Some(speed) => TestRun::coasting(&line, speed, losses),
            None => TestRun::from_station(&line, losses),
        };

        writeln!(out, "time,distance,speed,x,y,z,g_vertical,g_lateral,g_longitudinal")?;
        for sample in run.in_row(row) {
            print_sample(&sample, out)?;
        }
        Ok(())
    }

    fn train_config(&self, saved: TrainConfig) -> TrainConfig {
        let cars = match self.cars {
            Some(cars) => cars.into(),
            None if self.coast.is_some() => 1,
            None => saved.cars,
        };
        TrainConfig { cars, ..saved }
    }

    /// Counts from 0, where `--seat` counts from 1.
    fn row(&self, middle_row: usize, cars: usize) -> Result<usize> {
        let Some(seat) = self.seat.map(usize::from) else { return Ok(middle_row) };
        ensure!(seat <= cars, "--seat {seat} is beyond the train's last row, {cars}; see --cars");
        Ok(seat - 1)
    }
}

fn print_sample(sample: &Sample, out: &mut dyn Write) -> Result<()> {
    let values = [
        sample.distance,
        sample.speed,
        sample.position.x,
        sample.position.y,
        sample.position.z,
        sample.forces.vertical,
        sample.forces.lateral,
        sample.forces.longitudinal,
    ];
    write!(out, "{:.2}", sample.time)?;
    for value in values {
        write!(out, ",{:.6}", rounded(value, 6))?;
    }
    writeln!(out)?;
    Ok(())
}
