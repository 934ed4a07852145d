//! What to draw, as plain data, and the models that it is drawn with.

mod coaster;
mod colour;
mod instance;
mod models;
mod overlay;
#[cfg(test)]
mod skin_tests;
mod sound;
mod supports;
mod surroundings;
mod train;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

pub use coaster::{CoasterModel, Tint};
pub use colour::Colour;
pub use instance::{Instance, Rows};
pub use models::{Mesh, Models, Vertex};
pub use overlay::{Atlas, Canvas, CanvasDraw, CanvasVertex};
pub use sound::{Level, Noise, Soundscape, Voice};
pub use surroundings::{Lawn, Surroundings};
pub use train::train;

/// One view of the scene.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub stage_from_eye: Affine3A,
    /// The tangents of the angles to the left, right, top and bottom edges; left and bottom
    /// are usually negative.
    pub tangents: [f32; 4],
}

impl Eye {
    /// A symmetrical view, with the game's field of view for flat screens.
    pub fn flat(aspect: f32) -> Self {
        let up = 0.55;
        Self { stage_from_eye: Affine3A::IDENTITY, tangents: [-up * aspect, up * aspect, up, -up] }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl Sphere {
    pub fn around(points: impl Iterator<Item = Vec3>) -> Self {
        let (min, max) = points
            .map(|point| (point, point))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        Self { centre: min.midpoint(max), radius: min.distance(max) / 2.0 }
    }
}

/// One frame's picture. "World" is the park; "stage" is the room that the player is in.
#[derive(Default)]
pub struct Scene {
    /// Places and scales the player in the park.
    pub world_from_stage: Affine3A,
    /// The ground's extent where the park is a model, or `None` to reach the horizon.
    pub lawn: Option<Lawn>,
    /// Where shadows are needed: sharply near the player's attention, and over the whole park.
    pub shadowed: [Sphere; 2],
    /// Bone transforms, numbered as one list. A renderer uploads only the sets that are new.
    skins: Vec<Arc<[Rows]>>,
    pub solids: Vec<Instance>,
    /// Hands and handles, which the park never hides.
    pub handles: Vec<Instance>,
    pub canvas: Canvas,
    /// How far the park has faded out, from 0 to 1.
    pub fade: f32,
    /// How far the edges of the view have closed in, from 0 to 1.
    pub vignette: f32,
}

impl Scene {
    /// Empties the lists and keeps their memory.
    pub fn clear(&mut self) {
        self.skins.clear();
        self.solids.clear();
        self.handles.clear();
    }

    pub fn skins(&self) -> &[Arc<[Rows]>] {
        &self.skins
    }

    /// Adds a set of bones, and gives the number of its first.
    fn add_skin(&mut self, bones: &Arc<[Rows]>) -> u32 {
        let first = self.skins.iter().map(|skin| skin.len()).sum::<usize>();
        self.skins.push(Arc::clone(bones));
        first as u32
    }
}
