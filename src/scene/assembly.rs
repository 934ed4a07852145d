//! The things that stand still, gathered so that a renderer keeps them from frame to frame.

use std::sync::Arc;

use super::instance::{AffineRows, Instance};
use crate::math::Sphere;

/// A coaster, or some scenery. An edited one shares most of its clusters with the one before.
#[derive(Default)]
pub struct Assembly {
    pub clusters: Vec<Arc<Cluster>>,
    pub instance_count: usize,
    pub bounds: Sphere,
}

impl Assembly {
    /// Gathers clusters. Modules of track are numbered straight through them, in this order.
    pub fn of(clusters: Vec<Arc<Cluster>>) -> Arc<Self> {
        let filled = clusters.iter().filter(|cluster| !cluster.instances.is_empty());
        let bounds = Sphere::enclosing(filled.map(|cluster| cluster.bounds));
        let instance_count = clusters.iter().map(|cluster| cluster.instances.len()).sum();
        Arc::new(Self { clusters, instance_count, bounds })
    }

    /// The same, for rigid clusters. Those that `old` has already are shared, and so are not
    /// uploaded again.
    pub fn sharing(old: &Self, clusters: impl IntoIterator<Item = Arc<Cluster>>) -> Arc<Self> {
        let shared = |cluster: Arc<Cluster>| {
            let same = old.clusters.iter().find(|old| old.instances == cluster.instances);
            same.cloned().unwrap_or(cluster)
        };
        Self::of(clusters.into_iter().map(shared).collect())
    }

    /// Of track.
    pub fn module_count(&self) -> usize {
        self.clusters.iter().map(|cluster| cluster.module_count as usize).sum()
    }

    #[cfg(test)]
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.clusters.iter().flat_map(|cluster| &cluster.instances)
    }
}

/// Instances that are near one another and change together. It is replaced, never changed.
pub struct Cluster {
    pub instances: Vec<Instance>,
    /// What its instances' bones are numbered in.
    pub bones: Vec<AffineRows>,
    /// Of track, if it is that.
    pub module_count: u32,
    bounds: Sphere,
}

impl Cluster {
    /// A piece of track has each module's rails, and after them what is fixed along that module.
    pub fn new(mut instances: Vec<Instance>, bones: Vec<AffineRows>) -> Arc<Self> {
        instances.shrink_to_fit();
        let module_count = instances.iter().filter(|instance| instance.is_rails).count() as u32;
        let bounds = Sphere::enclosing(instances.iter().map(|instance| instance.bounds));
        Arc::new(Self { instances, bones, module_count, bounds })
    }
}
