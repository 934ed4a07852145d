//! A kind of scenery.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::record::{Record, ensure_positive};
use crate::math::Colour;

/// A file in `assets/scenery/`. Lengths are in metres, at a scale of 1.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneryType {
    id: String,
    pub name: String,
    order: u32,
    pub model: String,
    /// With `height`, the cylinder that track must keep out of.
    pub radius: f64,
    pub height: f64,
    /// The parts that stop a person or a craft.
    pub colliders: Vec<SceneryCollider>,
    #[serde(default)]
    pub paint: PaintScheme,
    /// Each one placed faces another way, and a new path clears it away.
    #[serde(default)]
    pub natural: bool,
    #[serde(default)]
    pub stands_in_water: bool,
    /// At night.
    #[serde(default)]
    pub lights_ground: bool,
    /// People pass under it, so it does not darken the ground there.
    #[serde(default)]
    pub arch: bool,
}

/// An upright shape, as tall as the scenery.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SceneryCollider {
    Post { x: f32, radius: f32 },
    Wall { half_x: f32, half_z: f32 },
}

/// How a prop's two paints are chosen. None uses chance that a save would have to keep.
#[derive(Default, Deserialize)]
pub enum PaintScheme {
    /// One of the park's accent colours, by the way that the prop faces.
    #[default]
    Accent,
    Fixed(Colour, Colour),
    /// A shade between these two, and a darker one under it.
    Foliage(Colour, Colour),
    /// One of these pairs, the same for props that stand together.
    ByPlace(Vec<(Colour, Colour)>),
}

impl Record for SceneryType {
    const NOUN: &str = "kind of scenery";

    fn id(&self) -> &str {
        &self.id
    }

    fn order(&self) -> u32 {
        self.order
    }

    fn models(&self) -> Vec<&str> {
        vec![&self.model]
    }

    fn validate(&self) -> Result<()> {
        ensure_positive("radius", self.radius)?;
        ensure_positive("height", self.height)?;
        if let PaintScheme::ByPlace(pairs) = &self.paint {
            ensure!(!pairs.is_empty(), "`ByPlace` needs at least one pair of colours");
        }
        Ok(())
    }
}
