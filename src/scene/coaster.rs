//! A coaster as something to draw: posed track modules, and supports.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec3};

use super::supports::parts;
use super::{Colour, Instance, Mesh, Models, Rows, Scene, Sphere};
use crate::park::{Look, Member, Part, Site, Style, Supports, Survey};
use crate::track::{Layout, Section, Span};

/// Beyond this many metres, track whose colour is a reading is drawn as a thick ribbon.
const RIBBON_DISTANCE: f32 = 90.0;
/// Holds a module with its widest hardware, the station.
const MODULE_RADIUS: f32 = 6.0;

struct Module {
    piece: usize,
    /// Metres along the piece to its middle.
    along: f64,
    hardware: Option<Mesh>,
    centre: Vec3,
}

/// What is laid over a coaster's own paint at some place.
#[derive(Clone, Copy)]
pub enum Tint {
    /// A highlight, by its amount.
    Glow(Colour),
    /// A colour that stands for a figure.
    Reading(Colour),
}

pub struct CoasterModel {
    pub look: Look,
    bones: Arc<[Rows]>,
    modules: Vec<Module>,
    supports: Vec<Instance>,
    pub members: Vec<Member>,
}

impl CoasterModel {
    /// Track on its supports.
    pub fn standing(survey: &Survey, site: &Site, look: Look) -> Self {
        let Supports(members) = Supports::under(survey, site, look.style);
        let paint = Colour::hex(look.colour(Part::Supports));
        Self {
            supports: members.iter().flat_map(|member| parts(member, paint)).collect(),
            members,
            ..Self::floating(&survey.layout, look)
        }
    }

    /// Track alone, as when it is carried.
    pub fn floating(layout: &Layout, look: Look) -> Self {
        let bone_count = Models::get().rig.bone_count();
        let (mut bones, mut modules) = (Vec::new(), Vec::new());
        for (piece, section, span) in layout.pieces() {
            let first = bones.len();
            bones.extend(skin(span).map(Rows::from));
            let count = (bones.len() - first) / bone_count;
            let hardware = match section {
                Section::Plain => None,
                Section::Station { .. } => Some(Mesh::Station),
                Section::Block { .. } => Some(Mesh::Block),
                Section::Tyres { .. } => Some(Mesh::Tyres),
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
        Self { look, bones: bones.into(), modules, supports: Vec::new(), members: Vec::new() }
    }

    /// Points along the track, a few metres apart.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.modules.iter().map(|module| module.centre)
    }

    /// The same points, each with its piece.
    pub fn pieces_outline(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.modules.iter().map(|module| (module.piece, module.centre))
    }

    /// Adds the coaster as seen from `eye`. `tint` is asked about some metres along a piece.
    pub fn add_to(&self, scene: &mut Scene, eye: Vec3, tint: impl Fn(usize, f64) -> Tint) {
        let bones = (scene.add_skin(&self.bones)..).step_by(Models::get().rig.bone_count());
        let paint = |part| Colour::hex(self.look.colour(part));
        let track = match self.look.style {
            Style::Tubular => Mesh::Tubular,
            Style::BoxSpine => Mesh::BoxSpine,
            Style::Wooden => Mesh::Wooden,
        };
        for (module, first_bone) in self.modules.iter().zip(bones) {
            let (mesh, paints, glow) = match tint(module.piece, module.along) {
                Tint::Glow(glow) => (track, [Part::Rails, Part::Spine].map(paint), glow),
                Tint::Reading(colour) if module.centre.distance(eye) > RIBBON_DISTANCE => {
                    (Mesh::Ribbon, [colour; 2], colour.amount(0.8))
                }
                Tint::Reading(colour) => (track, [colour; 2], colour.amount(0.8)),
            };
            let bounds = Sphere { centre: module.centre, radius: MODULE_RADIUS };
            let instance = Instance {
                mesh,
                world_from_mesh: Affine3A::IDENTITY,
                first_bone,
                bounds,
                size: MODULE_RADIUS,
                paints,
                glow,
                casts_shadow: true,
            };
            scene.solids.push(instance);
            scene.solids.extend(module.hardware.map(|mesh| Instance {
                mesh,
                paints: [paint(Part::Train); 2],
                ..instance
            }));
        }
        scene.solids.extend(&self.supports);
    }
}

/// The transforms from the module at rest to the world, for each bone along a piece.
pub(super) fn skin(span: &Span) -> impl Iterator<Item = Affine3A> {
    let models = Models::get();
    let posed = models.rig.pose(span).into_iter().zip(models.rest_bones.iter().cycle());
    posed.map(|(bone, rest)| (bone * DAffine3::from_translation(-rest.position)).as_affine3a())
}
