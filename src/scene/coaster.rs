//! A coaster as something to draw: posed track modules, and supports.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec3};

use super::supports::parts;
use super::{Assembly, Cluster, Colour, Instance, Mesh, Models, Rows, Scene, Sphere};
use crate::park::{Bay, Look, Part, Style};
use crate::track::{Layout, Piece, Section, Span, counterparts};

/// Holds a module with its widest hardware, the station.
const MODULE_RADIUS: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Module {
    pub piece: usize,
    /// Metres along the piece to its middle.
    pub along: f64,
    pub centre: Vec3,
}

pub struct CoasterModel {
    pub look: Look,
    pub assembly: Arc<Assembly>,
    pub modules: Vec<Module>,
    /// What the assembly's clusters were made from.
    track: Vec<(Piece, Arc<Cluster>)>,
    supports: Vec<(Arc<Bay>, Arc<Cluster>)>,
}

impl CoasterModel {
    /// Track on the supports of `bays`, or with none alone. What `old` has already is shared.
    pub fn new(layout: &Layout, bays: &[Arc<Bay>], look: Look, old: Option<&Self>) -> Self {
        let old = old.filter(|old| old.look == look);
        let (old_track, old_supports) =
            old.map_or((&[][..], &[][..]), |old| (&old.track[..], &old.supports[..]));
        let track =
            reusing(layout.all(), old_track, Piece::is_same_as, |piece| modules(piece, look));
        let supports = reusing(bays, old_supports, Arc::ptr_eq, |bay| {
            let paint = Colour::hex(look.colour(Part::Supports));
            Cluster::new(
                bay.members.iter().flat_map(|member| parts(member, paint)).collect(),
                Vec::new(),
            )
        });
        let modules = track.iter().flat_map(|(piece, cluster)| {
            let count = cluster.bones.len() / Models::get().rig.bone_count();
            cluster.instances[..count].iter().enumerate().map(move |(index, instance)| Module {
                piece: piece.index,
                along: piece.span.length() * (index as f64 + 0.5) / count as f64,
                centre: instance.bounds.centre,
            })
        });
        let clusters = track.iter().map(|track| &track.1).chain(supports.iter().map(|bay| &bay.1));
        Self {
            look,
            assembly: Assembly::of(clusters.cloned().collect()),
            modules: modules.collect(),
            track,
            supports,
        }
    }

    /// Points along the track, a few metres apart.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.modules.iter().map(|module| module.centre)
    }

    /// The same points, each with its piece.
    pub fn pieces_outline(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.modules.iter().map(|module| (module.piece, module.centre))
    }

    /// `tints` has one for each module.
    pub fn add_to(&self, scene: &mut Scene, tints: Option<impl Iterator<Item = Colour>>) {
        scene
            .assemblies
            .push((Arc::clone(&self.assembly), tints.is_some().then_some(scene.tints.len())));
        scene.tints.extend(tints.into_iter().flatten());
    }
}

/// Each source with its cluster: the one that it had before, or else a new one.
fn reusing<T: Clone>(
    sources: &[T],
    old: &[(T, Arc<Cluster>)],
    is_same: impl Fn(&T, &T) -> bool,
    make: impl Fn(&T) -> Arc<Cluster>,
) -> Vec<(T, Arc<Cluster>)> {
    let pair = |(index, source): (usize, &T)| {
        let kept = counterparts(old, index, sources.len()).find(|old| is_same(&old.0, source));
        (source.clone(), kept.map_or_else(|| make(source), |old| Arc::clone(&old.1)))
    };
    sources.iter().enumerate().map(pair).collect()
}

fn modules(piece: &Piece, look: Look) -> Arc<Cluster> {
    let (bones, each): (Vec<Rows>, _) =
        (skin(&piece.span).map(Rows::from).collect(), Models::get().rig.bone_count());
    let rails = match look.style {
        Style::Tubular => Mesh::Tubular,
        Style::BoxSpine => Mesh::BoxSpine,
        Style::Wooden => Mesh::Wooden,
    };
    let hardware = match piece.section {
        Section::Plain => None,
        Section::Station { .. } => Some(Mesh::Station),
        Section::Block { .. } => Some(Mesh::Block),
        Section::Tyres { .. } => Some(Mesh::Tyres),
        Section::Lift { .. } => Some(Mesh::Lift),
        Section::Launch { .. } => Some(Mesh::Launch),
        Section::Brake { .. } => Some(Mesh::Brake),
    };
    let (count, paint) = (bones.len() / each, |part| Colour::hex(look.colour(part)));
    let module = |index: usize| {
        let middle = piece.span.frame(piece.span.length() * (index as f64 + 0.5) / count as f64);
        let track = Instance {
            mesh: rails,
            world_from_mesh: Affine3A::IDENTITY,
            first_bone: (index * each) as u32,
            bounds: Sphere {
                centre: middle.pose.lowered().position.as_vec3(),
                radius: MODULE_RADIUS,
            },
            size: MODULE_RADIUS,
            paints: [Part::Rails, Part::Spine].map(paint),
            glow: Colour::NONE,
            casts_shadow: true,
        };
        [track].into_iter().chain(hardware.map(|mesh| Instance {
            mesh,
            paints: [paint(Part::Train); 2],
            ..track
        }))
    };
    Cluster::new((0..count).flat_map(module).collect(), bones)
}

/// The transforms from the module at rest to the world, for each bone along a piece.
pub(super) fn skin(span: &Span) -> impl Iterator<Item = Affine3A> {
    let models = Models::get();
    let posed = models.rig.pose(span).into_iter().zip(models.rest_bones.iter().cycle());
    posed.map(|(bone, rest)| (bone * DAffine3::from_translation(-rest.position)).as_affine3a())
}
