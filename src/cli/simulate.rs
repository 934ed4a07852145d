//! `airtime simulate`.

use std::io::Write;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::parsers::number_in;
use super::{OutOfRange, rounded};
use crate::catalog::{Catalog, CoasterType, Record};
use crate::formats::park_file;
use crate::park::Coaster;
use crate::train::{FollowedCar, Losses, RouteTable, Sample, TestRun, TrainConfig};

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
    /// The train's length: up to 10, or to the type's rows if it has more [default: as saved, or 1 with --coast]
    #[arg(long, value_name = "N")]
    cars: Option<usize>,
    /// The row whose place and forces are printed; 1 is the front [default: the middle]
    #[arg(long, value_name = "ROW")]
    seat: Option<usize>,
    /// The seat in that row; 1 is on the left [default: the middle of the row]
    #[arg(long, value_name = "N")]
    column: Option<usize>,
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
        self.check_ranges(&coaster.kind)?;
        let config = self.train_config(coaster);
        let seat = self.column.map(|column| coaster.kind.seat(column - 1));
        let layout = coaster.layout();
        let line = RouteTable::new(&layout, config);
        let row = self.row(line.config.middle_row(), config.cars)?;
        let losses = Losses { friction: self.friction, drag: self.drag };
        let run = match self.coast {
            Some(speed) => TestRun::coasting(&line, speed, losses),
            None => TestRun::from_station(&line, losses),
        };

        writeln!(out, "time,distance,speed,x,y,z,g_vertical,g_lateral,g_longitudinal")?;
        let origin = run.origin();
        let mut car = FollowedCar::new(&line, origin, row);
        for mut sample in run.in_row(row) {
            let instant = car.follow(&sample);
            sample.forces = instant.felt(seat.unwrap_or_default()).into();
            if let Some(seat) = seat {
                let bogie = layout.frame(origin + sample.distance + config.offset(row)).pose;
                sample.position += bogie.rotation() * instant.place(seat);
            }
            print_sample(&sample, out)?;
        }
        Ok(())
    }

    fn train_config(&self, coaster: &Coaster) -> TrainConfig {
        let saved = coaster.train_config();
        let cars = match self.cars {
            Some(cars) => cars,
            None if self.coast.is_some() => 1,
            None => saved.cars,
        };

        TrainConfig { cars, ..saved }
    }

    fn check_ranges(&self, kind: &CoasterType) -> Result<(), OutOfRange> {
        let check = |option, value: Option<usize>, most| match value {
            Some(value) if !(1..=most).contains(&value) => {
                Err(OutOfRange { option, value, most, kind: kind.id().into() })
            }
            _ => Ok(()),
        };
        check("--cars", self.cars, kind.most_cars())?;
        check("--seat", self.seat, kind.most_cars())?;
        check("--column", self.column, kind.columns())
    }

    /// Counts from 0, where `--seat` counts from 1.
    fn row(&self, middle_row: usize, cars: usize) -> Result<usize> {
        let Some(seat) = self.seat else { return Ok(middle_row) };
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
