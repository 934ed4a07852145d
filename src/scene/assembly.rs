//! The things that stand still, gathered so that a renderer keeps them from frame to frame and
//! culls them many at a time.

use std::ops::Range;
use std::sync::Arc;

use super::{Instance, Rows};
use crate::assets::MeshId;
use crate::math::Sphere;

/// Instances that are near one another and change together. It is replaced, never changed.
pub struct Cluster {
    pub instances: Vec<Instance>,
    /// What its instances' bones are numbered in.
    pub bones: Vec<Rows>,
    runs: Vec<Run>,
}

/// Some of a cluster's instances, of one mesh and of about one size.
#[derive(Clone, Debug)]
pub struct Run {
    pub mesh: MeshId,
    pub is_rails: bool,
    pub casts_shadow: bool,
    pub bounds: Sphere,
    /// How far their middles are from its own, at most.
    pub spread: f32,
    /// Their mean.
    pub size: f32,
    pub cluster: u32,
    pub instances: Range<u32>,
    /// For track, the number of its first module in the assembly.
    pub first_module: Option<u32>,
}

impl Run {
    pub fn alone(&Instance { mesh, is_rails, casts_shadow, bounds, size, .. }: &Instance) -> Self {
        Self {
            mesh,
            is_rails,
            casts_shadow,
            bounds,
            spread: 0.0,
            size,
            cluster: 0,
            instances: 0..1,
            first_module: None,
        }
    }

    /// `instances` are numbered from `first`.
    fn of(instances: &[Instance], first: u32) -> Self {
        let Sphere { centre, radius: spread } =
            Sphere::around(instances.iter().map(|i| i.bounds.centre));
        let reach = instances.iter().map(|i| i.bounds.centre.distance(centre) + i.bounds.radius);

        Self {
            bounds: Sphere { centre, radius: reach.fold(0.0, f32::max) },
            spread,
            size: instances.iter().map(|instance| instance.size).sum::<f32>()
                / instances.len() as f32,
            instances: first..first + instances.len() as u32,
            ..Self::alone(&instances[0])
        }
    }
}

impl Cluster {
    /// With bones, it is a piece of track, and has one instance of each mesh for each module.
    pub fn new(mut instances: Vec<Instance>, bones: Vec<Rows>) -> Arc<Self> {
        // A float's exponent puts sizes within a factor of two together.
        let kind = |instance: &Instance| {
            (
                !instance.is_rails,
                instance.mesh,
                instance.casts_shadow,
                instance.size.to_bits() >> 23,
            )
        };
        instances.sort_by_cached_key(kind);
        let mut runs: Vec<Run> = Vec::new();
        for alike in instances.chunk_by(|a, b| kind(a) == kind(b)) {
            runs.push(Run::of(alike, runs.last().map_or(0, |last| last.instances.end)));
        }
        Arc::new(Self { instances, bones, runs })
    }
}

/// A coaster, or the scenery. An edited one shares most of its clusters with the one before.
#[derive(Default)]
pub struct Assembly {
    pub clusters: Vec<Arc<Cluster>>,
    /// Those of all its clusters, side by side in memory.
    pub runs: Vec<Run>,
    pub instance_count: usize,
    pub bounds: Sphere,
}

impl Assembly {
    pub fn of(clusters: Vec<Arc<Cluster>>) -> Arc<Self> {
        let (mut runs, mut modules) = (Vec::with_capacity(3 * clusters.len()), 0);
        for (index, cluster) in (0..).zip(&clusters) {
            let first_module = (!cluster.bones.is_empty()).then_some(modules);
            runs.extend(cluster.runs.iter().map(|run| Run {
                cluster: index,
                first_module,
                ..run.clone()
            }));
            modules += cluster.instances.iter().filter(|instance| instance.is_rails).count() as u32;
        }
        let instance_count = clusters.iter().map(|cluster| cluster.instances.len()).sum();
        let corners = runs
            .iter()
            .flat_map(|run| [-1.0, 1.0].map(|side| run.bounds.centre + side * run.bounds.radius));
        Arc::new(Self { bounds: Sphere::around(corners), clusters, runs, instance_count })
    }
}
