//! A coaster's track as something to draw: a row of skinned modules along each piece.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec3};

use crate::assets::{Assets, MeshId, stock};
use crate::catalog::{CoasterType, Handle};
use crate::math::{Beam, Colour, Sphere, Subject};
use crate::park::{Coaster, Look};
use crate::scene::{AffineRows, Assembly, Cluster, Instance, Stance};
use crate::track::{Layout, Piece, Section, counterparts};

/// In metres. A module's level of detail goes by the first, and it lies within the second of its
/// station's posts.
const MODULE_SIZE: f32 = 6.0;
const MODULE_MARGIN: f32 = 2.8;
/// As modelled.
const CHAIN_LINK_LENGTH: f64 = 0.5;
/// A lift that rises by more than this a metre has stairs beside it.
const STAIRS_FROM: f64 = 0.25;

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
    kind: Handle<CoasterType>,
    /// A cluster for each piece.
    pub assembly: Arc<Assembly>,
    pub modules: Vec<Module>,
    /// What each cluster was made from.
    pieces: Vec<Piece>,
}

impl TrackModel {
    /// `layout` stands in for the track of `design`. What `old` has already is shared.
    pub fn new(assets: &Assets, layout: &Layout, design: &Coaster, old: Option<&Self>) -> Self {
        let Coaster { look, kind, .. } = design;
        let pieces = layout.pieces().to_vec();
        let old = old.filter(|old| old.look == *look && old.kind == *kind);
        let mut clusters = Vec::with_capacity(pieces.len());
        let mut modules = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let kept = old.and_then(|old| old.cluster_of(piece, index, pieces.len()));
            let cluster = kept.unwrap_or_else(|| cluster(assets, piece, look, kind));
            let count = cluster.module_count as usize;
            let all_rails = cluster.instances.iter().filter(|instance| instance.is_rails);
            for (module, rails) in all_rails.enumerate() {
                let along = middle_of_module(piece, module, count);
                modules.push(Module { piece: piece.index, along, centre: rails.bounds.centre });
            }
            clusters.push(cluster);
        }
        Self {
            look: look.clone(),
            kind: kind.clone(),
            assembly: Assembly::of(clusters),
            modules,
            pieces,
        }
    }

    /// Points along the track, a few metres apart.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.modules.iter().map(|module| module.centre)
    }

    pub fn modules_in(&self, beam: Beam) -> impl Iterator<Item = &Module> {
        let modules = if beam.may_meet(self.assembly.bounds) { &self.modules[..] } else { &[] };
        modules.iter().filter(move |module| beam.miss(module.centre.as_dvec3()) <= 1.0)
    }

    /// Some of its pieces, to be looked at.
    pub fn subject(&self, pieces: &Range<usize>) -> Option<Subject> {
        let modules = self.modules.iter().filter(|module| pieces.contains(&module.piece));
        let mut centres = modules.map(|module| module.centre);
        let bounds = Sphere::around(centres.clone());
        let start = centres.next()?;
        Some(Subject { bounds, chord: centres.next_back().unwrap_or(start) - start })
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

fn cluster(assets: &Assets, piece: &Piece, look: &Look, kind: &CoasterType) -> Arc<Cluster> {
    let bones: Vec<AffineRows> = skin(assets, piece).map(AffineRows::from).collect();
    let bones_a_module = assets.track_rig().bone_count();
    let count = bones.len() / bones_a_module;
    let mesh = assets.named(&look.style.model).id;
    let livery = look.livery;
    let radius = piece.profile.station.half_width as f32 + MODULE_MARGIN;
    let walkway = walkway(piece, kind, look).map(|name| assets.named(&name).id);

    let handrails = look.style.handrails.as_ref().filter(|_| !piece.section.is_station());
    let handrails = handrails.map(|name| assets.named(name).id);
    let mut instances = Vec::with_capacity(2 * count);
    for index in 0..count {
        let middle = piece.span.frame(middle_of_module(piece, index, count)).pose;
        let centre = middle.lowered(piece.profile.heartline).position.as_vec3();
        let rails = Instance {
            mesh,
            world_from_mesh: Affine3A::IDENTITY,
            first_bone: (index * bones_a_module) as u32,
            bounds: Sphere { centre, radius },
            size: MODULE_SIZE,
            paints: [livery.rails, livery.spine],
            glow: Colour::NONE,
            casts_shadow: true,
            stance: Stance::Free,
            is_rails: true,
        };
        instances.push(rails);
        instances.extend(handrails.map(|mesh| Instance { mesh, is_rails: false, ..rails }));
        let fitting = |mesh| Instance { mesh, paints: [livery.train; 2], is_rails: false, ..rails };
        let links_a_second = piece.section.speed().unwrap_or_default() / CHAIN_LINK_LENGTH;
        instances
            .extend(hardware(piece.section).map(|mesh| fitting(mesh).running_at(links_a_second)));
        instances.extend(walkway.map(fitting));
    }
    Cluster::new(instances, bones)
}

/// The model of what people stand on beside a piece.
fn walkway(piece: &Piece, kind: &CoasterType, look: &Look) -> Option<String> {
    let climbs = piece.span.forward(piece.span.length() / 2.0).y > STAIRS_FROM;
    match piece.section {
        Section::Station { .. } => Some(look.theme.station_model(&kind.station_model)),
        Section::Lift { .. } if climbs => Some(kind.lift_stairs_model.clone()),
        Section::Lift { .. } | Section::Block { .. } => Some(kind.catwalk_model.clone()),
        _ => None,
    }
}

fn hardware(section: Section) -> Option<MeshId> {
    match section {
        Section::Plain => None,

        Section::Block { .. } => Some(stock::BLOCK.id),
        Section::Station { .. } | Section::Tyres { .. } => Some(stock::TYRES.id),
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
