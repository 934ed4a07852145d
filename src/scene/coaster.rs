//! A coaster as something to draw: posed track modules, supports and the cart.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec3};

use super::supports::parts;
use super::{Colour, Instance, Mesh, Models, Rows, Scene, Sphere};
use crate::park::Survey;
use crate::track::{Layout, Pose, Section, Span};

/// Track colours, taken in turn by a park's coasters.
const PAINTS: [Colour; 4] =
    [Colour::hex(0xe8452f), Colour::hex(0x2f7fe0), Colour::hex(0x9a55d6), Colour::hex(0xf59a1b)];
const CART_PAINT: Colour = Colour::hex(0x14a8b0);
/// Metres from the eye beyond which track is drawn more simply.
const MIDDLE_DISTANCE: f32 = 35.0;
const FAR_DISTANCE: f32 = 130.0;
/// Holds a module with its widest hardware, the station.
const MODULE_RADIUS: f32 = 6.0;

struct Module {
    piece: usize,
    /// Metres along the piece to its middle.
    along: f64,
    hardware: Option<Mesh>,
    centre: Vec3,
}

pub struct CoasterModel {
    bones: Arc<[Rows]>,
    modules: Vec<Module>,
    supports: Vec<Instance>,
}

impl CoasterModel {
    /// Track on its supports.
    pub fn standing(survey: &Survey) -> Self {
        Self {
            supports: survey.supports.iter().flat_map(parts).collect(),
            ..Self::floating(&survey.layout)
        }
    }

    /// Track alone, as when it is carried.
    pub fn floating(layout: &Layout) -> Self {
        let bone_count = Models::get().rig.bone_count();
        let (mut bones, mut modules) = (Vec::new(), Vec::new());
        for (piece, section, span) in layout.pieces() {
            let first = bones.len();
            bones.extend(skin(span).map(Rows::from));
            let count = (bones.len() - first) / bone_count;
            let hardware = match section {
                Section::Plain => None,
                Section::Station => Some(Mesh::Station),
                Section::Lift { .. } => Some(Mesh::Lift),
                Section::Launch { .. } => Some(Mesh::Launch),
                Section::Brake { .. } => Some(Mesh::Brake),
            };
            modules.extend((0..count).map(|index| {
                let along = span.length() * (index as f64 + 0.5) / count as f64;
                Module {
                    piece,
                    along,
                    hardware,
                    centre: span.frame(along).rails().position.as_vec3(),
                }
            }));
        }
        Self { bones: bones.into(), modules, supports: Vec::new() }
    }

    /// Points along the track, a few metres apart.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.modules.iter().map(|module| module.centre)
    }

    /// The same points, each with its piece.
    pub fn pieces_outline(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.modules.iter().map(|module| (module.piece, module.centre))
    }

    /// Adds the coaster as seen from `eye`. `style` gives the paint and the glow at some metres
    /// along a piece.
    pub fn add_to(&self, scene: &mut Scene, eye: Vec3, style: impl Fn(usize, f64) -> [Colour; 2]) {
        let bones = (scene.add_skin(&self.bones)..).step_by(Models::get().rig.bone_count());
        for (module, first_bone) in self.modules.iter().zip(bones) {
            let [paint, glow] = style(module.piece, module.along);
            let track = match module.centre.distance(eye) {
                ..MIDDLE_DISTANCE => Mesh::TrackNear,
                FAR_DISTANCE.. => Mesh::TrackFar,
                _ => Mesh::TrackMiddle,
            };
            scene.solids.extend([track].into_iter().chain(module.hardware).map(|mesh| Instance {
                mesh,
                world_from_mesh: Affine3A::IDENTITY,
                first_bone,
                bounds: Sphere { centre: module.centre, radius: MODULE_RADIUS },
                paint,
                glow,
                casts_shadow: true,
            }));
        }
        scene.solids.extend(&self.supports);
    }
}

/// The track colour of the coaster with this number.
pub fn paint(coaster: usize) -> Colour {
    PAINTS[coaster % PAINTS.len()]
}

/// The transforms from the module at rest to the world, for each bone along a piece.
pub(super) fn skin(span: &Span) -> impl Iterator<Item = Affine3A> {
    let models = Models::get();
    let posed = models.rig.pose(span).into_iter().zip(models.rest_bones.iter().cycle());
    posed.map(|(bone, rest)| (bone * DAffine3::from_translation(-rest.position)).as_affine3a())
}

/// A cart's parts. `rails` gives the pose between the rails, some metres ahead of its middle.
pub fn cart(rails: impl Fn(f64) -> Pose) -> [Instance; 3] {
    let parts = [(Mesh::Cart, 0.0), (Mesh::Bogie, 0.85), (Mesh::Bogie, -0.85)];
    parts.map(|(mesh, ahead)| Instance::new(mesh, rails(ahead).affine().as_affine3a(), CART_PAINT))
}
