//! What to draw and to hear, as plain data.

mod assembly;
mod daylight;
mod detail;
mod ground;
mod instance;
mod overlay;
mod prop;
mod sound;
mod train;
mod water;

use std::sync::Arc;

pub use assembly::{Assembly, Cluster, Run};
pub use daylight::Daylight;
pub use detail::{Detail, Quality};
use glam::Affine3A;
pub use ground::{GroundTile, GroundVertex, country_height};
pub use instance::{Instance, Rows};
pub use overlay::{Canvas, CanvasDraw, CanvasVertex, Picture};
pub use prop::prop_instance;
pub use sound::{Levels, Noise, Soundscape, Voice};
pub use train::TrainLook;
pub use water::{WAVES, water_height, wave_phase};

use crate::assets::{Assets, Playing};
use crate::math::{Colour, Sphere};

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

/// One frame's picture. "World" is the park; "stage" is the room that the player is in.
#[derive(Default)]
pub struct Scene {
    /// What the ids of its meshes refer to.
    pub assets: Assets,
    /// Places and scales the player in the park.
    pub world_from_stage: Affine3A,
    /// Whether the park is a model, and not a place.
    pub on_table: bool,
    pub daylight: Daylight,
    /// Seconds, for the waves and the clouds.
    pub clock: f64,
    /// Squares of these two, in rows. Each is replaced, not changed, so that a renderer can tell
    /// when to upload it.
    pub ground: Arc<[Arc<GroundTile>]>,
    pub ground_map: Arc<[Arc<Picture>]>,
    /// Where shadows must be sharpest.
    pub focus: Sphere,
    /// What stands still, each with the number of its first tint if it has them.
    pub assemblies: Vec<(Arc<Assembly>, Option<usize>)>,
    /// One for each module of track: a glow by its amount, or at full amount a reading, which
    /// stands in for the paint.
    pub tints: Vec<Colour>,
    /// What moves, and its bones.
    pub solids: Vec<Instance>,
    pub bones: Vec<Rows>,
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
        self.assemblies.clear();
        self.tints.clear();
        self.bones.clear();
        self.solids.clear();
        self.handles.clear();
        // Room for as much spray as there can be.
        self.solids.reserve(4096);
    }

    /// Adds an assembly, with a tint for each of its modules of track if there are `tints`.
    #[allow(dead_code)]
    pub fn add_assembly(
        &mut self,
        assembly: &Arc<Assembly>,
        tints: Option<impl Iterator<Item = Colour>>,
    ) {
        let Some(tints) = tints else { return self.add_untinted(assembly) };
        self.assemblies.push((Arc::clone(assembly), Some(self.tints.len())));
        self.tints.extend(tints);
    }

    /// Adds an assembly in its own paints.
    pub fn add_untinted(&mut self, assembly: &Arc<Assembly>) {
        self.assemblies.push((Arc::clone(assembly), None));
    }

    /// Adds an animated mesh in a blend of two of its clips; `share` is the second one's.
    pub fn add_animated(&mut self, instance: Instance, clips: [Playing; 2], share: f32) {
        let Some(skeleton) = &self.assets.mesh(instance.mesh).skeleton else { return };
        self.solids.push(Instance { first_bone: self.bones.len() as u32, ..instance });
        self.bones.extend(skeleton.pose(instance.world_from_mesh, clips, share).map(Rows::from));
    }

    pub fn add_posed(&mut self, instance: Instance, bones: impl Iterator<Item = Affine3A>) {
        self.solids.push(Instance { first_bone: self.bones.len() as u32, ..instance });
        self.bones.extend(bones.map(Rows::from));
    }
}
