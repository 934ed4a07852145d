//! The things that stand still, gathered so that a renderer keeps them from frame to frame and
//! culls them many at a time.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::instance::{AffineRows, Instance};
use crate::assets::MeshId;
use crate::math::Sphere;

/// The runs of a group lie within about these metres of its first.
const GROUP_REACH: f32 = 30.0;

/// A coaster, or the scenery. An edited one shares most of its clusters with the one before.
#[derive(Default)]
pub struct Assembly {
    pub clusters: Vec<Arc<Cluster>>,
    /// Those of all its clusters, side by side in memory, group by group.
    pub runs: Vec<InstanceRun>,
    /// But for track's, none is twice the size of one before it.
    pub groups: Vec<RunGroup>,
    pub instance_count: usize,
    pub bounds: Sphere,
}

/// Runs that are alike and near one another, which from afar are decided as one.
pub struct RunGroup {
    /// A run that stands for them all, but for where their instances are.
    pub whole: InstanceRun,
    pub runs: Range<usize>,
}

impl Assembly {
    /// Gathers clusters. Modules of track are numbered straight through them, in this order.
    pub fn of(clusters: Vec<Arc<Cluster>>) -> Arc<Self> {
        let mut runs = Vec::with_capacity(clusters.iter().map(|cluster| cluster.runs.len()).sum());
        let mut module_count = 0;
        let mut instance_count = 0;
        for (index, cluster) in (0..).zip(&clusters) {
            let is_track = !cluster.bones.is_empty();
            let first_module = is_track.then_some(module_count);
            for run in &cluster.runs {
                runs.push(InstanceRun { cluster: index, first_module, ..run.clone() });
                if run.is_rails {
                    module_count += run.instances.len() as u32;
                }
            }
            instance_count += cluster.instances.len();
        }
        runs.sort_by_cached_key(RunKey::of_run);
        let groups = groups_of(&runs);
        let corners = groups.iter().flat_map(|group| {
            let Sphere { centre, radius } = group.whole.bounds;
            [centre - radius, centre + radius]
        });
        let bounds = Sphere::around(corners);
        Arc::new(Self { clusters, runs, groups, instance_count, bounds })
    }

    /// The same, for rigid clusters. Those that `old` has already are shared, and so are not uploaded again.
    pub fn sharing(old: &Self, clusters: impl IntoIterator<Item = Arc<Cluster>>) -> Arc<Self> {
        let shared = |cluster: Arc<Cluster>| {
            old.clusters
                .iter()
                .find(|old| old.instances == cluster.instances)
                .cloned()
                .unwrap_or(cluster)
        };
        Self::of(clusters.into_iter().map(shared).collect())
    }

    /// The instances that one of its runs stands for.
    pub fn instances_of(&self, run: &InstanceRun) -> &[Instance] {
        let Range { start, end } = run.instances;
        &self.clusters[run.cluster as usize].instances[start as usize..end as usize]
    }
}

/// Runs of one kind come in the order of their clusters, so neighbours follow one another.
fn groups_of(runs: &[InstanceRun]) -> Vec<RunGroup> {
    let mut groups = Vec::new();
    let mut start = 0;
    while let Some(first) = runs.get(start) {
        let belongs = |run: &&InstanceRun| {
            RunKey::of_run(run) == RunKey::of_run(first)
                && run.bounds.centre.distance_squared(first.bounds.centre)
                    < GROUP_REACH * GROUP_REACH
        };
        let end = start + 1 + runs[start + 1..].iter().take_while(belongs).count();
        groups.push(RunGroup { whole: InstanceRun::round(&runs[start..end]), runs: start..end });
        start = end;
    }
    groups
}

/// Instances that are near one another and change together. It is replaced, never changed.
pub struct Cluster {
    /// Rails come first.
    pub instances: Vec<Instance>,
    /// What its instances' bones are numbered in.
    pub bones: Vec<AffineRows>,
    pub runs: Vec<InstanceRun>,
}

impl Cluster {
    /// With bones, it is a piece of track, and has one instance of each mesh for each module.
    pub fn new(mut instances: Vec<Instance>, bones: Vec<AffineRows>) -> Arc<Self> {
        instances.sort_by_cached_key(RunKey::of);
        let mut runs = Vec::new();
        let mut first = 0;
        for alike in instances.chunk_by(|a, b| RunKey::of(a) == RunKey::of(b)) {
            runs.push(InstanceRun::of(alike, first));
            first += alike.len() as u32;
        }
        Arc::new(Self { instances, bones, runs })
    }
}

/// What the instances of a run have in common, in the order that they are sorted by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RunKey {
    /// So that rails sort first.
    is_not_rails: bool,
    /// The exponent of the size, which puts sizes within a factor of two together. The largest come first.
    size_class: Reverse<u32>,
    mesh: MeshId,
    casts_shadow: bool,
}

impl RunKey {
    fn of(instance: &Instance) -> Self {
        Self::of_run(&InstanceRun::single(instance))
    }

    fn of_run(run: &InstanceRun) -> Self {
        Self {
            is_not_rails: !run.is_rails,
            mesh: run.mesh,
            casts_shadow: run.casts_shadow,
            size_class: Reverse(run.size.to_bits() >> (f32::MANTISSA_DIGITS - 1)),
        }
    }
}

/// Consecutive instances of a cluster, of one mesh and of about one size.
#[derive(Clone, Debug)]
pub struct InstanceRun {
    pub mesh: MeshId,
    pub is_rails: bool,
    pub casts_shadow: bool,
    pub bounds: Sphere,
    /// How far their middles are from its own, at most.
    pub spread: f32,
    /// Their mean size.
    pub size: f32,
    /// The number of their cluster in the assembly.
    pub cluster: u32,
    /// Their numbers in that cluster.
    pub instances: Range<u32>,
    /// For track, the number of its first module in the assembly.
    pub first_module: Option<u32>,
}

impl InstanceRun {
    /// A run of one instance, which is in no cluster.
    pub fn single(instance: &Instance) -> Self {
        Self {
            mesh: instance.mesh,
            is_rails: instance.is_rails,
            casts_shadow: instance.casts_shadow,
            bounds: instance.bounds,
            spread: 0.0,
            size: instance.size,
            cluster: 0,
            instances: 0..1,
            first_module: None,
        }
    }

    fn round(runs: &[Self]) -> Self {
        let centre = Sphere::around(runs.iter().map(|run| run.bounds.centre)).centre;
        let mut whole = Self {
            bounds: Sphere { centre, radius: 0.0 },
            spread: 0.0,
            size: 0.0,
            ..runs[0].clone()
        };
        for run in runs {
            let apart = run.bounds.centre.distance(centre);
            whole.bounds.radius = whole.bounds.radius.max(apart + run.bounds.radius);
            whole.spread = whole.spread.max(apart + run.spread);
            whole.size += run.size / runs.len() as f32;
        }
        whole
    }

    /// `instances` are numbered from `first`.
    fn of(instances: &[Instance], first: u32) -> Self {
        let middles = Sphere::around(instances.iter().map(|instance| instance.bounds.centre));
        let mut radius = 0.0_f32;
        let mut total_size = 0.0;
        for Instance { bounds, size, .. } in instances {
            radius = radius.max(bounds.centre.distance(middles.centre) + bounds.radius);
            total_size += size;
        }
        Self {
            bounds: Sphere { centre: middles.centre, radius },
            spread: middles.radius,
            size: total_size / instances.len() as f32,
            instances: first..first + instances.len() as u32,
            ..Self::single(&instances[0])
        }
    }
}
