//! `airtime simulate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{rounded, up_to};
use crate::formats::park_file;
use crate::train::{Line, Losses, Run, TrainConfig};

#[derive(clap::Args)]
pub struct Simulate {
    /// The park file
    park: PathBuf,
    /// Which coaster [default: the first]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
    /// Start at the first joint at SPEED m/s, ignore stations, lifts and brakes, and end after
    /// one lap, at the open end or at a stall
    #[arg(long, value_name = "SPEED", value_parser = up_to(200.0), allow_negative_numbers = true)]
    coast: Option<f64>,
    /// The train's length [default: as saved, or 1 with --coast]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=TrainConfig::MOST_CARS as i64))]
    cars: Option<u8>,
    /// The row whose place and forces are printed; 1 is the front [default: the middle]
    #[arg(long, value_name = "ROW", value_parser = clap::value_parser!(u8).range(1..=TrainConfig::MOST_CARS as i64))]
    seat: Option<u8>,
    /// The coefficient of rolling friction
    #[arg(long, value_name = "MU", value_parser = up_to(1.0), allow_negative_numbers = true, default_value_t = Losses::DEFAULT.friction)]
    friction: f64,
    /// Air drag: deceleration over speed squared, per metre
    #[arg(long, value_name = "K", value_parser = up_to(0.1), allow_negative_numbers = true, default_value_t = Losses::DEFAULT.drag)]
    drag: f64,
}

impl Simulate {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let park = park_file::read(&self.park)?;
        let coaster =
            park.find(self.coaster.as_deref()).with_context(|| self.park.display().to_string())?;
        let saved = park.coasters[coaster].train_config();
        let cars = self.cars.map_or(if self.coast.is_some() { 1 } else { saved.cars }, usize::from);
        let line = Line::new(&park.coasters[coaster].layout(), TrainConfig { cars, ..saved });
        let row = self.seat.map_or(line.config.middle_row(), |seat| usize::from(seat) - 1);
        ensure!(
            row < cars,
            "--seat {} is beyond the train's last row, {cars}; see --cars",
            row + 1
        );
        let losses = Losses { friction: self.friction, drag: self.drag };
        let run = match self.coast {
            Some(speed) => Run::coasting(&line, speed, losses),
            None => Run::from_station(&line, losses),
        };
        writeln!(out, "time,distance,speed,x,y,z,g_vertical,g_lateral,g_longitudinal")?;
        for sample in run.in_row(row) {
            let ([x, y, z], forces) = (sample.position.to_array(), sample.forces);
            write!(out, "{:.2}", sample.time)?;
            for value in [
                sample.distance,
                sample.speed,
                x,
                y,
                z,
                forces.vertical,
                forces.lateral,
                forces.longitudinal,
            ] {
                write!(out, ",{:.6}", rounded(value, 6))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
