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

/// A coaster, or some scenery. An edited one shares most of its clusters with the one before.
///
/// A run is some consecutive instances of a cluster, of one mesh and of about one size. Culling is
/// bound by the memory that it reads, so the runs' shapes are kept apart from their places.
#[derive(Default)]
pub struct Assembly {
    pub clusters: Vec<Arc<Cluster>>,
    /// These two have the runs of all its clusters, group by group.
    pub run_shapes: Vec<RunShape>,
    pub run_places: Vec<RunPlace>,
    /// But for track's, none is twice the size of one before it.
    pub groups: Vec<RunGroup>,
    pub instance_count: usize,
    pub bounds: Sphere,
}

/// Runs that are alike and near one another, which from afar are decided as one.
pub struct RunGroup {
    /// It stands for them all.
    pub shape: RunShape,
    pub runs: Range<u32>,
}

/// Which instances a run is.
#[derive(Clone, Copy, Debug)]
pub struct RunPlace {
    /// The number of their cluster in the assembly, and that of the first of them in the cluster.
    pub cluster: u32,
    pub first: u32,
    pub count: u32,
    /// For track, the number of its first module in the assembly.
    pub first_module: u32,
}

impl Assembly {
    /// Gathers clusters. Modules of track are numbered straight through them, in this order.
    pub fn of(clusters: Vec<Arc<Cluster>>) -> Arc<Self> {
        let mut runs = Vec::with_capacity(clusters.iter().map(|cluster| cluster.runs.len()).sum());
        let mut module_count = 0;
        for (number, cluster) in (0..).zip(&clusters) {
            let first_module = module_count;
            for (shape, instances) in &cluster.runs {
                let count = instances.len() as u32;
                runs.push((
                    *shape,
                    RunPlace { cluster: number, first: instances.start, count, first_module },
                ));
                if shape.is_rails {
                    module_count += count;
                }
            }
        }
        runs.sort_by_cached_key(|(shape, _)| RunKey::of(shape));
        let (run_shapes, run_places): (Vec<_>, _) = runs.into_iter().unzip();
        let groups = groups_of(&run_shapes);
        let corners = groups.iter().flat_map(|group| {
            let Sphere { centre, radius } = group.shape.bounds;
            [centre - radius, centre + radius]
        });
        let bounds = Sphere::around(corners);
        let instance_count = clusters.iter().map(|cluster| cluster.instances.len()).sum();
        Arc::new(Self { clusters, run_shapes, run_places, groups, instance_count, bounds })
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

    pub fn instances_at(&self, place: &RunPlace) -> &[Instance] {
        &self.clusters[place.cluster as usize].instances[place.first as usize..]
            [..place.count as usize]
    }
}

/// Runs of one kind come in the order of their clusters, so neighbours follow one another.
fn groups_of(runs: &[RunShape]) -> Vec<RunGroup> {
    let mut groups = Vec::new();
    let mut start = 0;
    while let Some(first) = runs.get(start) {
        let belongs = |run: &&RunShape| {
            RunKey::of(run) == RunKey::of(first)
                && run.bounds.centre.distance_squared(first.bounds.centre)
                    < GROUP_REACH * GROUP_REACH
        };
        let end = start + 1 + runs[start + 1..].iter().take_while(belongs).count();
        groups.push(RunGroup {
            shape: RunShape::round(runs[start..end].iter().copied()),
            runs: start as u32..end as u32,
        });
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
    /// Each with the numbers of its instances.
    runs: Vec<(RunShape, Range<u32>)>,
}

impl Cluster {
    /// With bones, it is a piece of track, and has one instance of each mesh for each module.
    pub fn new(mut instances: Vec<Instance>, bones: Vec<AffineRows>) -> Arc<Self> {
        let key = |instance: &Instance| RunKey::of(&RunShape::single(instance));
        instances.sort_by_cached_key(key);
        let mut runs = Vec::new();
        let mut first = 0;
        for alike in instances.chunk_by(|a, b| key(a) == key(b)) {
            let shape = RunShape::round(alike.iter().map(RunShape::single));
            let end = first + alike.len() as u32;
            runs.push((RunShape { is_track: !bones.is_empty(), ..shape }, first..end));
            first = end;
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
    fn of(run: &RunShape) -> Self {
        Self {
            is_not_rails: !run.is_rails,
            mesh: run.mesh,
            casts_shadow: run.casts_shadow,
            size_class: Reverse(run.size.to_bits() >> (f32::MANTISSA_DIGITS - 1)),
        }
    }
}

/// What some instances are like, and where they lie.
#[derive(Clone, Copy, Debug)]
pub struct RunShape {
    pub mesh: MeshId,
    pub is_rails: bool,
    /// Rails, or what is fixed along them.
    pub is_track: bool,
    pub casts_shadow: bool,
    pub bounds: Sphere,
    /// How far their middles are from its own, at most.
    pub spread: f32,
    /// Their mean size.
    pub size: f32,
}

impl RunShape {
    /// Of one instance, which is in no cluster.
    pub fn single(instance: &Instance) -> Self {
        Self {
            mesh: instance.mesh,
            is_rails: instance.is_rails,
            is_track: false,
            casts_shadow: instance.casts_shadow,
            bounds: instance.bounds,
            spread: 0.0,
            size: instance.size,
        }
    }

    /// One that stands for several that are alike.
    fn round(parts: impl ExactSizeIterator<Item = Self> + Clone) -> Self {
        let count = parts.len() as f32;
        let centre = Sphere::around(parts.clone().map(|part| part.bounds.centre)).centre;
        let first = parts.clone().next().expect("a run has an instance");
        let mut whole =
            Self { bounds: Sphere { centre, radius: 0.0 }, spread: 0.0, size: 0.0, ..first };
        for part in parts {
            let apart = part.bounds.centre.distance(centre);
            whole.bounds.radius = whole.bounds.radius.max(apart + part.bounds.radius);
            whole.spread = whole.spread.max(apart + part.spread);
            whole.size += part.size / count;
        }
        whole
    }
}
