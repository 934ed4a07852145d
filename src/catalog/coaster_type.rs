//! A type of coaster: the measurements of its track and its cars, and what suits it.

use anyhow::{Result, ensure};
use glam::{DAffine3, DVec3, Vec3};
use serde::Deserialize;

use super::articulation::Articulation;
use super::record::{Record, ensure_positive};

/// A train of any type may have this many cars, however few rows the real one has.
const CARS_ALWAYS_ALLOWED: usize = 10;

/// A file in `assets/coasters/`. Lengths are in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoasterType {
    id: String,
    pub name: String,
    order: u32,
    pub description: String,
    /// How far the heartline, the line through the riders' chests, lies above the rails. Below
    /// zero, the cars hang under the track.
    pub heartline: f64,
    /// From the middle of one rail to the middle of the other.
    pub gauge: f64,
    /// The radius of the tube round the heartline that riders can reach.
    pub envelope: f64,
    /// From one row of seats to the next, along the heartline.
    pub row_spacing: f64,
    /// In a full train.
    pub rows: usize,
    /// How far each seat of a row is to the right of the heartline, from the left.
    pub seats: Vec<f64>,
    /// Above zero, the seats are this far ahead of the car's middle, and as many more face backward.
    #[serde(default)]
    pub back_to_back: f64,
    /// How far a rider's eyes are above the heartline.
    pub eye_height: f64,
    #[serde(default)]
    pub articulation: Articulation,
    /// How long the train hangs over the drop that follows a lift.
    #[serde(default)]
    pub hold_seconds: f64,
    pub limits: TypeLimits,
    pub sound: WheelSound,
    pub station: StationSize,
    /// These three are skinned to the skeleton that all track shares.
    pub station_model: String,
    pub catwalk_model: String,
    pub lift_stairs_model: String,
    pub car: CarModel,
}

/// What a type cannot do, or is not good at.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeLimits {
    /// Of the tightest curve of the rails that its wheels follow.
    pub min_radius: f64,
    #[serde(default = "allowed")]
    pub launches: bool,
    #[serde(default = "allowed")]
    pub inversions: bool,
    /// The force in its elements' valleys, unless another is asked for.
    #[serde(default = "usual_valley_g")]
    pub valley_g: f64,
    /// The codes of the elements that it is not offered.
    pub unsuited: Vec<String>,
}

fn usual_valley_g() -> f64 {
    3.5
}

fn allowed() -> bool {
    true
}

/// How much there is of each kind of track in the sound of its wheels.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WheelSound {
    pub tube: f64,
    pub box_spine: f64,
    pub timber: f64,
    pub pitch: f64,
}

/// A station's cross-section, from the point between the rails.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StationSize {
    /// The height of its platforms.
    pub floor: f64,
    /// Where each begins. At zero the floor runs right under the train.
    pub edge: f64,
    /// Out to its posts.
    pub half_width: f64,
    /// The height of the roof's edge.
    pub eaves: f64,
}

/// The meshes that a car is made of. The origin of each but the restraint is between the rails.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarModel {
    /// What stays square to the rails, besides the bogies.
    #[serde(default)]
    pub chassis: Option<String>,
    /// What swings, spins or tilts, with the seats.
    pub body: String,
    /// Added to the front car.
    #[serde(default)]
    pub nose: Option<String>,
    /// How far ahead of the car's middle each bogie is.
    pub bogies: Vec<f64>,
    pub restraint: String,
    /// In the body's own space.
    pub restraint_hinge: Vec3,
    /// Radians about X, from closed to open.
    pub restraint_swing: f32,
}

/// Where a rider sits, from the middle of their car on the heartline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SeatPlace {
    pub right: f64,
    pub ahead: f64,
    pub faces_backward: bool,
}

impl CoasterType {
    /// No record may have more rows than this.
    pub const MOST_ROWS: usize = 16;

    /// The gauge that the models of track, its hardware and bogies are made for.
    pub const MODELLED_GAUGE: f64 = 1.1;

    /// Whether its cars are under the track.
    pub fn hangs(&self) -> bool {
        self.heartline < 0.0
    }

    /// The longest train that a player may ask for.
    pub fn most_cars(&self) -> usize {
        self.rows.max(CARS_ALWAYS_ALLOWED)
    }

    /// How many seats a car has.
    pub fn columns(&self) -> usize {
        if self.back_to_back > 0.0 { 2 * self.seats.len() } else { self.seats.len() }
    }

    /// They count from 0 on the riders' left, and those that face backward come last.
    pub fn seat(&self, column: usize) -> SeatPlace {
        let faces_backward = column >= self.seats.len();
        let facing = if faces_backward { -1.0 } else { 1.0 };
        SeatPlace {
            right: facing * self.seats[column % self.seats.len()],
            ahead: facing * self.back_to_back,
            faces_backward,
        }
    }

    /// Places a car's body, swung, spun or tilted by some radians.
    pub fn rails_from_body(&self, angle: f64) -> DAffine3 {
        let pivot = match self.articulation {
            Articulation::Swinging { .. } => DVec3::ZERO,
            _ => DVec3::Y * self.heartline,
        };
        let rotation = self.articulation.rotation(angle);
        DAffine3::from_rotation_translation(rotation, pivot - rotation * pivot)
    }

    /// Whether it is offered the element that has this code.
    pub fn suits(&self, element: &str) -> bool {
        self.limits.unsuited.iter().all(|unsuited| unsuited != element)
    }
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
        let car = &self.car;
        let of_track = [&self.station_model, &self.catwalk_model, &self.lift_stairs_model];
        let of_cars = [&car.body, &car.restraint].into_iter().chain(&car.chassis).chain(&car.nose);
        of_track.into_iter().chain(of_cars).map(String::as_str).collect()
    }

    fn validate(&self) -> Result<()> {
        ensure_positive("gauge", self.gauge)?;
        ensure_positive("envelope", self.envelope)?;
        ensure_positive("row_spacing", self.row_spacing)?;
        ensure_positive("min_radius", self.limits.min_radius)?;
        ensure!(self.limits.valley_g >= 2.0, "`valley_g` must be at least 2");
        ensure_positive("half_width", self.station.half_width)?;
        ensure!(self.heartline.is_finite(), "`heartline` must be a finite number");
        ensure!(!self.seats.is_empty(), "a row needs at least one of `seats`");
        let most = Self::MOST_ROWS;
        ensure!((1..=most).contains(&self.rows), "`rows` must be from 1 to {most}");
        self.articulation.validate()
    }
}
