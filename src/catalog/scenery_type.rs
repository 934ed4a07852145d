//! A kind of scenery.

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::record::{Record, ensure_positive};
use super::theme::Theme;
use crate::math::Colour;

/// The id of a player's own model starts with this.
const OWN_MODEL: &str = "model-";

/// A file in `assets/scenery/`. Lengths are in metres, at a scale of 1.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneryType {
    id: String,
    pub name: String,
    /// The id of the theme on whose page it is.
    #[serde(default = "plain_theme")]
    pub theme: String,
    order: u32,
    pub model: String,
    /// With `height`, the cylinder that holds it. Track must keep out of that, unless
    /// [`SceneryType::is_cylinder`] says otherwise.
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
    /// On a lake it is at the surface, and not on the bed.
    #[serde(default)]
    pub floats: bool,
    /// It needs gentle ground, and no other like it in its place.
    #[serde(default)]
    pub needs_room: bool,
    #[serde(default)]
    pub snap: Option<Snap>,
    /// From one to the next in a row.
    #[serde(default)]
    pub spacing: Option<f64>,
    #[serde(default)]
    pub effect: Option<Emitter>,
    #[serde(default)]
    pub sign: Option<SignBoard>,
    #[serde(default)]
    pub service: Option<Service>,
}

fn plain_theme() -> String {
    Theme::PLAIN.into()
}

/// What guests come to a prop for, at its front.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Service {
    Food,
    Drink,
    Toilet,
    Bench,
    Gate,
}

/// How a piece fits with others that snap.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Snap {
    /// Another in its place stands this much higher.
    Storey(f64),
    /// It rests on the highest storey beside it.
    Roof,
}

/// What a passing train sets off.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum EffectKind {
    Splash,
    Mist,
    Flame,
    Lights,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emitter {
    pub kind: EffectKind,
    pub source: Vec3,
    pub toward: Vec3,
}

/// The room for text on both faces of a board, which are `half.z` before and behind its centre.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignBoard {
    pub centre: Vec3,
    pub half: Vec3,
}

/// A post and a wall are upright, and as tall as the scenery.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SceneryCollider {
    Post { x: f32, radius: f32 },
    Wall { half_x: f32, half_z: f32 },
    Block { centre: Vec3, half: Vec3 },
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

impl SceneryType {
    /// For a player's own model, which fills a box of this size. Its mesh is named by its id.
    pub fn of_own_model(key: &str, name: String, size: DVec3) -> Self {
        let id = format!("{OWN_MODEL}{key}");
        Self {
            model: id.clone(),
            id,
            name,
            radius: size.xz().length() / 2.0,
            height: size.y,
            paint: PaintScheme::Fixed(Colour::WHITE, Colour::WHITE),
            stands_in_water: true,
            ..Self::default()
        }
    }

    /// What tells one of the player's own models from another, if `id` is one's.
    pub fn key_of_own_model(id: &str) -> Option<&str> {
        id.strip_prefix(OWN_MODEL)
    }

    pub fn is_own_model(&self) -> bool {
        Self::key_of_own_model(&self.id).is_some()
    }

    /// Whether it snaps, and is four metres along X and thin across that.
    pub fn is_wall(&self) -> bool {
        let is_thin = |collider: &SceneryCollider| matches!(collider, SceneryCollider::Block { half, .. } if half.z < 1.0);
        self.snap.is_some() && self.radius < 2.5 && self.colliders.iter().all(is_thin)
    }

    /// Of the way through it, if it is two legs and a lintel that a train could pass under.
    pub fn opening_height(&self) -> Option<f64> {
        const LOWEST_FOR_A_TRAIN: f32 = 5.0;
        let [_, _, SceneryCollider::Block { centre, half }] = self.colliders[..] else {
            return None;
        };
        let underside = centre.y - half.y;
        (underside >= LOWEST_FOR_A_TRAIN).then_some(underside.into())
    }

    /// Whether track keeps out of its cylinder. Otherwise it keeps out of its blocks, if it has any.
    pub fn is_cylinder(&self) -> bool {
        let has_blocks =
            self.colliders.iter().any(|collider| matches!(collider, SceneryCollider::Block { .. }));
        !has_blocks && !self.is_own_model() && self.effect.is_none()
    }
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
        ensure_positive("spacing", self.spacing.unwrap_or(1.0))?;
        if let PaintScheme::ByPlace(pairs) = &self.paint {
            ensure!(!pairs.is_empty(), "`ByPlace` needs at least one pair of colours");
        }
        Ok(())
    }
}
