//! What to draw and to hear, as plain data.

mod assembly;
mod belt;
mod bitmap;
mod canvas;
mod daylight;
mod eye;
mod ground;
mod guest;
mod handles;
mod instance;
mod lettering;
mod particle;
mod prop;
mod quality;
mod sound;
mod train;
mod water;

use std::sync::Arc;

use enum_map::{Enum, EnumMap, enum_map};
use glam::Affine3A;

pub use self::assembly::{Assembly, Cluster};
pub use self::belt::BeltLook;
pub use self::bitmap::Bitmap;
pub use self::canvas::{Canvas, CanvasDraw, CanvasMesh, CanvasVertex};
pub use self::daylight::Daylight;
pub use self::eye::{Eye, FieldOfView};
pub use self::ground::{GroundTile, GroundVertex, TileDetail, country_height};
pub use self::guest::{Appearance, FarBlock, FarGuest};
pub use self::handles::{glowing_ball, glowing_handle};
pub use self::instance::{AffineRows, Instance, Stance};
pub use self::lettering::Lettering;
pub use self::particle::Particle;
pub use self::prop::{add_prop, prop_instance, prop_paints};
pub use self::quality::Quality;
pub use self::sound::{SoundLevels, SoundLoop, Soundscape, Voice};
pub use self::train::TrainLook;
pub use self::water::{WAVE_REACH, WAVES, Wave, water_height};
use crate::assets::{Assets, Playing};
use crate::math::{Colour, Sphere};

/// Enough that no frame of a ride allocates.
const RESERVED_SOLIDS: usize = 8192;
const RESERVED_GUESTS: usize = 2048;
const RESERVED_BONES: usize = 4096;
const RESERVED_UNDERGROWTH: usize = 1024;
/// There are never more.
pub const MOST_PARTICLES: usize = 4096;

/// One of the pictures of the park from above. `common.wgsl` says what is in each.
#[derive(Clone, Copy, Enum)]
pub enum MapLayer {
    Light,
    Surface,
    Paving,
}

/// The tiles of each, in rows.
pub type GroundMaps = EnumMap<MapLayer, Arc<[Arc<Bitmap>]>>;

/// All that one frame shows. "World" is the park; "stage" is the room that the player is in.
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
    /// Since the last frame, even if the park is paused.
    pub frame_seconds: f32,
    /// A square of tiles, in rows. A tile is replaced, not changed, so that a renderer can tell
    /// when to upload it.
    pub ground: Arc<[Arc<GroundTile>]>,
    /// In tiles likewise.
    pub ground_maps: GroundMaps,
    /// Where shadows must be sharpest.
    pub focus: Sphere,
    /// What stands still.
    pub assemblies: Vec<ShownAssembly>,
    /// The number of the one that is being ridden, which keeps all its detail.
    pub ridden_track: Option<usize>,
    /// One for each module of track: a glow by its amount, or at full amount a reading, which
    /// stands in for the paint.
    pub tints: Vec<Colour>,
    /// What moves.
    pub solids: Vec<Instance>,
    /// Every guest on foot. It is replaced, not changed, and lasts for a few frames.
    pub crowd: Arc<Vec<FarGuest>>,
    /// The parts of that which are far off, and so are drawn from it.
    pub crowd_blocks: Vec<FarBlock>,
    /// The skinning transforms of the solids.
    pub bones: Vec<AffineRows>,
    /// Grass and flowers near the eyes, which the low preset leaves out.
    pub undergrowth: Vec<Instance>,
    /// They are blended in this order.
    pub particles: Vec<Particle>,
    /// What shows through the ground.
    pub buried: Vec<Instance>,
    /// Hands and handles.
    pub handles: Vec<Instance>,
    /// Whether the park hides the handles and panels that are behind it, as two eyes need it to.
    /// Otherwise they are drawn over it.
    pub has_true_depth: bool,
    /// The interface.
    pub canvas: Canvas,
    /// How far the park has faded out, from 0 to 1.
    pub fade: f32,
    /// How far the edges of the view have closed in, from 0 to 1.
    pub vignette: f32,
}

/// The fields of a [`Scene`] that have these names.
#[derive(Clone, Copy, Enum)]
pub enum MovingList {
    Solids,
    Undergrowth,
    Buried,
    Handles,
}

pub struct ShownAssembly {
    pub assembly: Arc<Assembly>,
    /// Where its own start in [`Scene::tints`], if it has any.
    pub first_tint: Option<usize>,
}

impl Scene {
    /// Empties the lists and keeps their memory.
    pub fn clear(&mut self) {
        self.assemblies.clear();
        self.ridden_track = None;
        self.tints.clear();
        self.bones.clear();
        self.solids.clear();
        self.crowd_blocks.clear();
        self.handles.clear();
        self.buried.clear();
        self.undergrowth.clear();
        self.particles.clear();
        self.solids.reserve(RESERVED_SOLIDS);
        self.bones.reserve(RESERVED_BONES);
        self.undergrowth.reserve(RESERVED_UNDERGROWTH);
        self.crowd_blocks.reserve(RESERVED_GUESTS);
        self.particles.reserve(MOST_PARTICLES);
    }

    /// The room is taken in large steps, so that guests' comings and goings allocate nothing.
    pub fn crowd_room(&self) -> usize {
        (self.crowd.len() + 1).next_multiple_of(RESERVED_GUESTS)
    }

    /// The lists of instances that are made anew for each frame, in the order that they are numbered in.
    pub fn moving(&self) -> EnumMap<MovingList, &Vec<Instance>> {
        enum_map! {
            MovingList::Solids => &self.solids,
            MovingList::Undergrowth => &self.undergrowth,
            MovingList::Buried => &self.buried,
            MovingList::Handles => &self.handles,
        }
    }

    pub fn has_room_for_particles(&self) -> bool {
        self.particles.len() < MOST_PARTICLES
    }

    pub fn add_particle(&mut self, particle: Particle) {
        if self.has_room_for_particles() {
            self.particles.push(particle);
        }
    }

    /// Adds an assembly, with a tint for each of its modules of track if there are `tints`.
    pub fn add_assembly(
        &mut self,
        assembly: &Arc<Assembly>,
        tints: Option<impl Iterator<Item = Colour>>,
    ) {
        let Some(tints) = tints else { return self.add_untinted(assembly) };
        let first = self.tints.len();
        self.assemblies
            .push(ShownAssembly { assembly: Arc::clone(assembly), first_tint: Some(first) });
        self.tints.extend(tints);
        // The GPU reads them unchecked.
        debug_assert_eq!(self.tints.len() - first, assembly.module_count());
    }

    /// Adds an assembly in its own paints.
    pub fn add_untinted(&mut self, assembly: &Arc<Assembly>) {
        self.assemblies.push(ShownAssembly { assembly: Arc::clone(assembly), first_tint: None });
    }

    /// Adds an animated mesh in a blend of two of its clips; `share` is the second one's.
    pub fn add_animated(&mut self, instance: Instance, clips: [Playing; 2], share: f32) {
        let Some(skeleton) = &self.assets.mesh(instance.mesh).skeleton else { return };
        self.solids.push(Instance { first_bone: self.bones.len() as u32, ..instance });
        self.bones.extend(skeleton.pose(clips, share).map(AffineRows::from));
    }

    /// Adds an animated mesh as its first clip begins.
    pub fn add_standing(&mut self, instance: Instance) {
        self.add_animated(instance, [0, 0].map(|clip| Playing { clip, cycles: 0.0 }), 0.0);
    }

    /// Adds a skinned mesh, with the skinning transform of each of its bones.
    pub fn add_posed(&mut self, instance: Instance, bones: impl Iterator<Item = Affine3A>) {
        self.solids.push(Instance { first_bone: self.bones.len() as u32, ..instance });
        self.bones.extend(bones.map(AffineRows::from));
    }
}
