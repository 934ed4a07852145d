//! A kind of craft: a ride that runs on no track.

use anyhow::{Result, ensure};
use glam::DVec3;
use serde::Deserialize;

use super::record::{Record, ensure_positive};
use crate::math::Colour;

/// A file in `assets/craft/`. Lengths are in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CraftType {
    id: String,
    pub name: String,
    order: u32,
    pub physics: CraftPhysics,
    pub model: String,
    pub paint: Colour,
    /// What the player places, such as a dock, as it is called within a sentence.
    pub home_name: String,
    pub home_model: Option<String>,
    /// Where it waits, in its home's space, with its height above the ground or the water there.
    #[serde(default)]
    pub berth: DVec3,
    /// The driver's eyes, in the craft's own space.
    pub eyes: DVec3,
    /// Each guest's chest, likewise. With none, guests do not ride it.
    #[serde(default)]
    pub seats: Vec<DVec3>,
    /// Their way from beside it to dry land, in its home's space. Heights are above the water.
    #[serde(default)]
    pub gangway: Vec<DVec3>,
    /// How far behind it the chase camera stays.
    pub chase_distance: f64,
    /// How near to a gate's middle counts as through it.
    pub gate_radius: f64,
    pub knobs: Vec<Knob>,
}

/// Which of the simulations in `sim/` moves a craft.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum CraftPhysics {
    Boat,
    Tank,
    /// A giant that is ridden, and a flock of small ones.
    Bird,
}

/// One figure of a craft's handling, which the player can tune.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Knob {
    /// What park files and the simulation call it.
    pub key: String,
    pub name: String,
    pub min: f64,
    pub max: f64,
    pub usual: f64,
}

impl CraftType {
    /// Whether its course is in the air.
    pub fn flies(&self) -> bool {
        self.physics == CraftPhysics::Bird
    }
}

impl Record for CraftType {
    const NOUN: &str = "kind of craft";

    fn id(&self) -> &str {
        &self.id
    }

    fn order(&self) -> u32 {
        self.order
    }

    fn models(&self) -> Vec<&str> {
        let mut models = vec![self.model.as_str()];
        models.extend(self.home_model.as_deref());
        models
    }

    fn validate(&self) -> Result<()> {
        for knob in &self.knobs {
            let is_in_range = (knob.min..=knob.max).contains(&knob.usual);
            ensure!(is_in_range, "`usual` of {:?} must be from `min` to `max`", knob.key);
        }
        ensure!(
            self.seats.is_empty() || self.gangway.len() > 1,
            "`seats` need a `gangway` of two points or more"
        );
        ensure_positive("gate_radius", self.gate_radius)?;
        ensure_positive("chase_distance", self.chase_distance)
    }
}
