//! A coaster's track as something to draw: a row of skinned modules along each piece.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec3};

use crate::assets::{Assets, MeshId, stock};
use crate::math::{Colour, Sphere};
use crate::park::Look;
use crate::scene::{AffineRows, Assembly, Cluster, Instance};
use crate::track::{Layout, Piece, Section, counterparts};

/// In metres. It holds a module as modelled, with its widest hardware, the station.
const MODULE_RADIUS: f32 = 6.0;

/// One copy of the track's mesh, a few metres long.
#[derive(Clone, Copy)]
pub struct Module {
    /// The index of the piece that it is part of.
    pub piece: usize,
    /// Metres along the piece to its middle.
    pub along: f64,
    /// Between the rails there.
    pub centre: Vec3,
}

/// The instances and bones that show a [`Layout`].
pub struct TrackModel {
    pub look: Look,
    /// A cluster for each piece.
    pub assembly: Arc<Assembly>,
    pub modules: Vec<Module>,
    /// What each cluster was made from.
    pieces: Vec<Piece>,
}

impl TrackModel {
    /// What `old` has already is shared.
    pub fn new(assets: &Assets, layout: &Layout, look: &Look, old: Option<&Self>) -> Self {
        let pieces = layout.pieces().to_vec();
        let old = old.filter(|old| old.look == *look);
        let mut clusters = Vec::with_capacity(pieces.len());
        let mut modules = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let kept = old.and_then(|old| old.cluster_of(piece, index, pieces.len()));
            let cluster = kept.unwrap_or_else(|| cluster(assets, piece, look));
            let count = cluster.bones.len() / assets.track_rig().bone_count();
            // A cluster sorts the instances of rails to the front.
            for (module, rails) in cluster.instances[..count].iter().enumerate() {
                let along = middle_of_module(piece, module, count);
                modules.push(Module { piece: piece.index, along, centre: rails.bounds.centre });
            }
            clusters.push(cluster);
        }
        Self { look: look.clone(), assembly: Assembly::of(clusters), modules, pieces }
    }

    /// Points along the track, a few metres apart.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.modules.iter().map(|module| module.centre)
    }

    /// The cluster that it has for the piece at `index` of an edited list of `count`, if any.
    fn cluster_of(&self, piece: &Piece, index: usize, count: usize) -> Option<Arc<Cluster>> {
        let clusters = counterparts(&self.assembly.clusters, index, count);
        let mut candidates = counterparts(&self.pieces, index, count).zip(clusters);
        candidates.find(|(old, _)| old.is_same_as(piece)).map(|(_, kept)| kept.clone())
    }
}

fn middle_of_module(piece: &Piece, index: usize, count: usize) -> f64 {
    piece.span.length() * (index as f64 + 0.5) / count as f64
}

fn cluster(assets: &Assets, piece: &Piece, look: &Look) -> Arc<Cluster> {
    let bones: Vec<AffineRows> = skin(assets, piece).map(AffineRows::from).collect();
    let bones_a_module = assets.track_rig().bone_count();
    let count = bones.len() / bones_a_module;
    let mesh = assets.named(&look.style.model).id;
    let livery = look.livery;
    let radius = MODULE_RADIUS * piece.profile.width_scale().max(1.0) as f32;

    let mut instances = Vec::with_capacity(2 * count);
    for index in 0..count {
        let middle = piece.span.frame(middle_of_module(piece, index, count)).pose;
        let centre = middle.lowered(piece.profile.heartline).position.as_vec3();
        let rails = Instance {
            mesh,
            world_from_mesh: Affine3A::IDENTITY,
            first_bone: (index * bones_a_module) as u32,
            bounds: Sphere { centre, radius },
            size: MODULE_RADIUS,
            paints: [livery.rails, livery.spine],
            glow: Colour::NONE,
            casts_shadow: true,
            is_rails: true,
        };
        instances.push(rails);
        if let Some(mesh) = hardware(piece.section) {
            instances.push(Instance { mesh, paints: [livery.train; 2], is_rails: false, ..rails });
        }
    }
    Cluster::new(instances, bones)
}

fn hardware(section: Section) -> Option<MeshId> {
    match section {
        Section::Plain => None,
        Section::Station { .. } => Some(stock::STATION.id),
        Section::Block { .. } => Some(stock::BLOCK.id),
        Section::Tyres { .. } => Some(stock::TYRES.id),
        Section::Lift { .. } => Some(stock::LIFT.id),
        Section::Launch { .. } => Some(stock::LAUNCH.id),
        Section::Brake { .. } => Some(stock::BRAKE.id),
    }
}

/// The transforms from the module at rest to the world, for each bone along a piece.
pub(super) fn skin(assets: &Assets, piece: &Piece) -> impl Iterator<Item = Affine3A> {
    let posed = assets.track_rig().pose(&piece.span, piece.profile);
    let rest_bones = assets.track_rest_bones().iter().cycle();
    posed.into_iter().zip(rest_bones).map(|(world_from_bone, rest)| {
        (world_from_bone * DAffine3::from_translation(-rest.position)).as_affine3a()
    })
}
