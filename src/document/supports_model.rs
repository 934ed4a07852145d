//! A coaster's supports as something to draw.

use std::sync::Arc;

use glam::Vec3;

use super::structure::{PieceSupports, Structure};
use super::supports::SupportMember;
use crate::assets::stock;
use crate::math::Colour;
use crate::scene::{Assembly, Cluster, Instance};
use crate::track::counterparts;

/// A footer's radius is this many times its leg's, and this many metres more.
const FOOTER_SCALE: f32 = 2.2;
const FOOTER_RIM: f32 = 0.35;
/// The radius of the ball that rounds off a steel leg's top, as a share of the leg's.
const CAP_SCALE: f32 = 1.1;
const KNUCKLE_FROM: f32 = 0.2;

/// The instances that show a [`Structure`].
pub struct SupportsModel {
    paint: Colour,
    /// A cluster for each piece.
    pub assembly: Arc<Assembly>,
    /// What each cluster was made from.
    sources: Vec<Arc<PieceSupports>>,
}

impl SupportsModel {
    /// What `old` has already is shared.
    pub fn new(structure: &Structure, paint: Colour, old: Option<&Self>) -> Self {
        let sources = structure.pieces.clone();
        let old = old.filter(|old| old.paint == paint);
        let mut clusters = Vec::with_capacity(sources.len());
        for (index, supports) in sources.iter().enumerate() {
            let kept = old.and_then(|old| old.cluster_of(supports, index, sources.len()));
            clusters.push(kept.unwrap_or_else(|| cluster(supports, paint)));
        }
        Self { paint, assembly: Assembly::of(clusters), sources }
    }

    /// The cluster that it has for the supports at `index` of an edited list of `count`, if any.
    fn cluster_of(
        &self,
        supports: &Arc<PieceSupports>,
        index: usize,
        count: usize,
    ) -> Option<Arc<Cluster>> {
        let clusters = counterparts(&self.assembly.clusters, index, count);
        let mut candidates = counterparts(&self.sources, index, count).zip(clusters);
        candidates.find(|(source, _)| Arc::ptr_eq(source, supports)).map(|(_, kept)| kept.clone())
    }
}

fn cluster(supports: &PieceSupports, paint: Colour) -> Arc<Cluster> {
    let mut instances = Vec::new();
    for member in &supports.members {
        add_parts(member, paint, &mut instances);
    }
    Cluster::new(instances, Vec::new())
}

fn add_parts(member: &SupportMember, paint: Colour, parts: &mut Vec<Instance>) {
    let top = member.from.as_vec3();
    let foot = member.to.as_vec3();
    let radius = member.radius as f32;
    let mesh = if member.timber { stock::BEAM.id } else { stock::COLUMN.id };
    parts.push(Instance { mesh, ..Instance::rod(top, foot, radius, paint) });
    if !member.footed {
        // Thick tubes meet at a knuckle, which hides their open ends.
        if !member.timber && radius > KNUCKLE_FROM {
            parts.push(Instance::upright(&stock::BALL, foot, Vec3::splat(radius), paint));
        }
        return;
    }
    let girth = radius * FOOTER_SCALE + FOOTER_RIM;
    let footer = Vec3::new(girth, (top.y - foot.y).min(girth), girth);
    parts.push(Instance::upright(&stock::FOOTER, foot, footer, paint));
    if !member.timber {
        parts.push(Instance::upright(&stock::BALL, top, Vec3::splat(radius * CAP_SCALE), paint));
    }
}
