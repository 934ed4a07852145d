//! A type of coaster: the measurements of its track and its cars.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::Deserialize;

use super::record::{Record, ensure_positive};

/// A file in `assets/coasters/`. Lengths are in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoasterType {
    id: String,
    #[expect(dead_code, reason = "no panel lists the types while there is only one")]
    pub name: String,
    order: u32,
    /// How far the heartline, the line through the riders' chests, lies above the rails.
    pub heartline: f64,
    /// From the middle of one rail to the middle of the other.
    pub gauge: f64,
    /// The radius of the tube round the heartline that riders can reach.
    pub envelope: f64,
    /// From one row of seats to the next, along the heartline.
    pub row_spacing: f64,
    /// How far each seat of a row is to the right of the heartline, from the left.
    pub seats: Vec<f64>,
    /// How far a rider's eyes are above the heartline.
    pub eye_height: f64,
    pub car: CarModel,
}

/// The meshes that a car is made of, and how they are fitted together.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarModel {
    pub body: String,
    /// Added to the front car.
    pub nose: String,
    pub bogie: String,
    /// How far ahead of the car's middle, and behind it, its two bogies are.
    pub bogie_offset: f64,
    pub restraint: String,
    /// In the car's own space.
    pub restraint_hinge: Vec3,
    /// Radians from closed to open.
    pub restraint_swing: f32,
}

impl Record for CoasterType {
    const NOUN: &str = "type of coaster";

    fn id(&self) -> &str {
        &self.id
    }

    fn order(&self) -> u32 {
        self.order
    }

    fn models(&self) -> Vec<&str> {
        vec![&self.car.body, &self.car.nose, &self.car.bogie, &self.car.restraint]
    }

    fn validate(&self) -> Result<()> {
        ensure_positive("gauge", self.gauge)?;
        ensure_positive("envelope", self.envelope)?;
        ensure_positive("row_spacing", self.row_spacing)?;
        ensure!(self.heartline.is_finite(), "`heartline` must be a finite number");
        ensure!(!self.seats.is_empty(), "a row needs at least one of `seats`");
        Ok(())
    }
}
