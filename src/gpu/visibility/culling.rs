//! Frustum culling and the choice of levels of detail. A far group of runs is decided at once,
//! a nearer one a run at a time, and a near run an instance at a time.

use std::iter::once;

use enum_map::EnumMap;
use glam::Vec3;

use super::batches::{Batches, DrawList, InstanceRange};
use super::frustum::Frustum;
use super::lod::{FULLY_FADED, Lod};
use crate::assets::{LOD_COUNT, stock};
use crate::gpu::camera::Camera;
use crate::gpu::cascades::{Cascade, Cascades, ShadowView};
use crate::gpu::resources::{InstanceCache, MeshStore, StoredMesh};
use crate::math::{Colour, Sphere};
use crate::scene::{
    Appearance, Assembly, Instance, Quality, RunGroup, RunPlace, RunShape, Scene, ShownAssembly,
};

const COARSEST_LEVEL: usize = LOD_COUNT - 1;
/// A run that is at this level of detail, or a finer one, is decided an instance at a time.
const COARSEST_SPLIT_LEVEL: usize = 1;
/// A group is decided at once from this many times its own radius away.
const GROUP_RADII_AWAY: f32 = 5.0;
/// No budget lowers the detail of what is within this many metres.
const NEAR_REACH: f32 = 20.0;
/// Beyond this many metres, track whose colour is a reading is drawn as a thick ribbon.
const RIBBON_DISTANCE: f32 = 90.0;
/// A shadow is as detailed as its caster would be from this many texels away.
const SHADOW_DISTANCE_TEXELS: f32 = 2000.0;

/// The views of one frame.
#[derive(Clone, Copy)]
pub struct Culler {
    /// Midway between the eyes.
    pub(super) position: Vec3,
    eyes: [Frustum; 2],
    cascades: EnumMap<Cascade, Option<ShadowFrustum>>,
    pub(super) quality: Quality,
    /// What a metre of distance counts as, within [`NEAR_REACH`] and beyond it.
    near_stretch: f32,
    far_stretch: f32,
}

#[derive(Clone, Copy)]
struct ShadowFrustum {
    frustum: Frustum,
    /// The size of the smallest thing that casts a shadow in it.
    least_size: f32,
    /// Its casters are as detailed as they would be from this far, once that is stretched.
    distance: f32,
}

/// One of a scene's assemblies, with what is known of it in this frame.
struct PlacedAssembly<'a> {
    assembly: &'a Assembly,
    /// The number of each cluster's first instance in the cache.
    cluster_starts: &'a [u32],
    /// The number of its first tint among `tints`, if it has them.
    first_tint: Option<usize>,
    tints: &'a [Colour],
    ribbon: Option<&'a StoredMesh>,
}

impl<'a> PlacedAssembly<'a> {
    fn range_of(&self, shape: &RunShape, place: &RunPlace) -> InstanceRange {
        let first_tint = self.first_tint.filter(|_| shape.is_track);
        InstanceRange {
            first: self.cluster_starts[place.cluster as usize] + place.first,
            count: place.count,
            first_tint: first_tint.map(|first| first as u32 + place.first_module),
        }
    }

    /// What a run is drawn with from some metres away.
    fn mesh_from(
        &self,
        distance: f32,
        shape: &RunShape,
        range: InstanceRange,
        own: &'a StoredMesh,
    ) -> &'a StoredMesh {
        let shows_reading =
            || range.first_tint.is_some_and(|tint| self.tints[tint as usize].is_full());
        self.ribbon
            .filter(|_| shape.is_rails && distance > RIBBON_DISTANCE && shows_reading())
            .unwrap_or(own)
    }

    fn ranges_of(&self, group: &RunGroup) -> impl Iterator<Item = InstanceRange> + Clone {
        let places = &self.assembly.run_places[group.runs.start as usize..group.runs.end as usize];
        places.iter().map(|place| self.range_of(&group.shape, place))
    }
}

impl Culler {
    /// Far things are drawn as if they were `lod_scale` of their size.
    pub fn new(camera: &Camera, cascades: &Cascades, quality: Quality, lod_scale: f32) -> Self {
        let mut culler = Self {
            position: camera.position(),
            eyes: camera.views.map(|view| Frustum::new(&view.clip_from_world)),
            cascades: EnumMap::default(),
            quality,
            near_stretch: quality.max_lod_scale().recip(),
            far_stretch: lod_scale.recip(),
        };
        culler.cascades = cascades.map(|_, view| view.map(|view| culler.shadow_frustum(view)));
        culler
    }

    /// Small things' shadows are the first to go for the budget, since they are most of the triangles.
    fn shadow_frustum(&self, view: ShadowView) -> ShadowFrustum {
        let metres = SHADOW_DISTANCE_TEXELS * view.texel_size;
        let distance = self.stretched(metres);
        let coarsening = distance / (metres * self.near_stretch);
        ShadowFrustum {
            frustum: Frustum::new(&view.clip_from_world),
            least_size: self.quality.min_caster_texels() * view.texel_size * coarsening,
            distance,
        }
    }

    #[inline]
    fn stretched(&self, distance: f32) -> f32 {
        let near = distance.min(NEAR_REACH);
        near * self.near_stretch + (distance - near) * self.far_stretch
    }

    /// Replaces what is in `batches`. An instance of a mesh that has been dropped is left out.
    pub fn cull(
        &self,
        scene: &Scene,
        meshes: &MeshStore,
        instances: &InstanceCache,
        batches: &mut Batches,
    ) {
        batches.reset(scene, meshes);
        for (number, ShownAssembly { assembly, first_tint }) in scene.assemblies.iter().enumerate()
        {
            let placed = PlacedAssembly {
                assembly,
                cluster_starts: instances.cluster_starts(assembly),
                first_tint: *first_tint,
                tints: &scene.tints,
                ribbon: meshes.get(stock::RIBBON.id),
            };
            let mut culler = self.narrowed_to(&assembly.bounds);
            if scene.ridden_track == Some(number) {
                culler.far_stretch = self.near_stretch;
            }
            culler.cull_assembly(&placed, meshes, batches);
        }

        let mut numbers = (instances.first_moving()..).map(InstanceRange::untinted);
        let [solids, undergrowth, buried, handles] = scene.moving();
        for (culled, is_drawn) in [(solids, true), (undergrowth, self.quality != Quality::Low)] {
            for (solid, range) in culled.iter().zip(&mut numbers).filter(|_| is_drawn) {
                if let Some(mesh) = meshes.get(solid.mesh) {
                    self.cull_solid(solid, mesh, range, batches);
                }
            }
        }
        for (list, unculled) in [(DrawList::Buried, buried), (DrawList::Handles, handles)] {
            for (instance, range) in unculled.iter().zip(&mut numbers) {
                if let Some(mesh) = meshes.get(instance.mesh) {
                    batches.add_mesh(list, mesh, 0, 0, range);
                }
            }
        }
        self.cull_crowd(scene, instances.first_in_crowd(), meshes, batches);
    }

    /// A crowd dwindles to specks, and never vanishes.
    fn cull_crowd(&self, scene: &Scene, first: u32, meshes: &MeshStore, batches: &mut Batches) {
        let Some(mesh) = meshes.get(stock::GUEST_AFAR.id) else { return };
        for block in scene.crowd_blocks.iter().filter(|block| self.sees(&block.bounds)) {
            let sizes_away =
                self.stretched(self.distance_to(&block.bounds)) / Appearance::DETAIL_RADIUS;
            let level = Lod::at(sizes_away).level.min(COARSEST_LEVEL);
            let range = InstanceRange {
                first: first + block.guests.start,
                count: block.guests.len() as u32,
                first_tint: None,
            };
            batches.add_mesh(DrawList::Opaque, mesh, level, 0, range);
        }
    }

    pub(super) fn cascades_holding(&self, bounds: &Sphere) -> impl Iterator<Item = Cascade> {
        let holds = |shadow: &ShadowFrustum| shadow.frustum.intersects(bounds);
        self.cascades
            .iter()
            .filter(move |(_, shadow)| shadow.as_ref().is_some_and(holds))
            .map(|(cascade, _)| cascade)
    }

    /// Without the cascades that hold nothing of `bounds`.
    fn narrowed_to(&self, bounds: &Sphere) -> Self {
        let mut narrowed = *self;
        for cascade in narrowed.cascades.values_mut() {
            cascade.take_if(|shadow| !shadow.frustum.intersects(bounds));
        }
        narrowed
    }

    pub(super) fn sees(&self, bounds: &Sphere) -> bool {
        let [left, right] = &self.eyes;
        left.intersects(bounds) || right.intersects(bounds)
    }

    fn distance_to(&self, bounds: &Sphere) -> f32 {
        bounds.centre.distance(self.position)
    }

    fn cull_assembly(&self, placed: &PlacedAssembly, meshes: &MeshStore, batches: &mut Batches) {
        let is_in_view = self.sees(&placed.assembly.bounds);
        let least_caster = self
            .cascades
            .values()
            .flatten()
            .map(|shadow| shadow.least_size)
            .fold(f32::INFINITY, f32::min);
        if !is_in_view && least_caster.is_infinite() {
            return;
        }
        let bounds = &placed.assembly.bounds;
        let least_seen =
            Lod::least_size_at(self.stretched(self.distance_to(bounds) - bounds.radius));
        for group in &placed.assembly.groups {
            let shape = &group.shape;
            if !shape.is_track && 2.0 * shape.size < least_seen.min(least_caster) {
                break;
            }
            let Some(mesh) = meshes.get(shape.mesh) else { continue };
            if shape.size > least_caster {
                self.add_shadows(shape, mesh, placed.ranges_of(group), batches);
            }
            let is_large_enough = shape.size > least_seen || shape.is_track;
            if is_in_view && is_large_enough && self.sees(&shape.bounds) {
                self.cull_group(group, mesh, placed, batches);
            }
        }
    }

    fn cull_group(
        &self,
        group: &RunGroup,
        mesh: &StoredMesh,
        placed: &PlacedAssembly,
        batches: &mut Batches,
    ) {
        let whole = &group.shape;
        let distance = self.distance_to(&whole.bounds);
        let lod = self.lod(whole, distance - whole.spread / 2.0, whole.size);
        let is_decided_at_once =
            group.runs.len() == 1 || distance > GROUP_RADII_AWAY * whole.bounds.radius;
        if !is_decided_at_once || lod.level <= COARSEST_SPLIT_LEVEL {
            let Assembly { run_shapes, run_places, .. } = placed.assembly;
            for run in group.runs.start as usize..group.runs.end as usize {
                if self.sees(&run_shapes[run].bounds) {
                    self.cull_run(&run_shapes[run], &run_places[run], mesh, placed, batches);
                }
            }
        } else if lod.level < LOD_COUNT {
            for range in placed.ranges_of(group) {
                add_cross_faded(
                    placed.mesh_from(distance, whole, range, mesh),
                    lod,
                    range,
                    batches,
                );
            }
        }
    }

    fn cull_run(
        &self,
        run: &RunShape,
        place: &RunPlace,
        mesh: &StoredMesh,
        placed: &PlacedAssembly,
        batches: &mut Batches,
    ) {
        let range = placed.range_of(run, place);
        let distance = self.distance_to(&run.bounds);
        let mesh = placed.mesh_from(distance, run, range, mesh);
        let nearest_lod = self.lod(run, distance - run.spread / 2.0, run.size);
        let is_all_alike = || {
            distance > run.bounds.radius
                && nearest_lod == self.lod(run, distance + run.spread / 2.0, run.size)
        };
        if range.count == 1 || nearest_lod.level > COARSEST_SPLIT_LEVEL || is_all_alike() {
            return add_cross_faded(mesh, nearest_lod, range, batches);
        }
        for (index, instance) in (0..).zip(placed.assembly.instances_at(place)) {
            if self.sees(&instance.bounds) {
                let lod = self.lod(run, self.distance_to(&instance.bounds), instance.size);
                add_cross_faded(mesh, lod, range.nth(index), batches);
            }
        }
    }

    fn cull_solid(
        &self,
        solid: &Instance,
        mesh: &StoredMesh,
        range: InstanceRange,
        batches: &mut Batches,
    ) {
        let run = RunShape::single(solid);
        self.add_shadows(&run, mesh, once(range), batches);
        if self.sees(&solid.bounds) {
            let lod = self.lod(&run, self.distance_to(&solid.bounds), solid.size);
            add_cross_faded(mesh, lod, range, batches);
        }
    }

    fn add_shadows(
        &self,
        run: &RunShape,
        mesh: &StoredMesh,
        ranges: impl Iterator<Item = InstanceRange> + Clone,
        batches: &mut Batches,
    ) {
        if !run.casts_shadow {
            return;
        }
        for (cascade, shadow) in &self.cascades {
            if let Some(ShadowFrustum { frustum, least_size, distance }) = shadow
                && run.size > *least_size
                && frustum.intersects(&run.bounds)
            {
                let level = Lod::at(distance / run.size).level;
                let level = level.clamp(self.quality.finest_shadow_level(), COARSEST_LEVEL);
                for range in ranges.clone() {
                    batches.add_mesh(DrawList::Shadow(cascade), mesh, level, 0, range);
                }
            }
        }
    }

    /// For a run, or for one instance of it.
    fn lod(&self, run: &RunShape, distance: f32, size: f32) -> Lod {
        let lod = Lod::at(self.stretched(distance) / size);
        if run.is_track && lod.level >= COARSEST_LEVEL {
            // Track never vanishes.
            Lod::exactly(COARSEST_LEVEL)
        } else if self.quality.is_multisampled() {
            lod
        } else {
            // With one sample to a pixel, there is nothing to share out.
            Lod::exactly(lod.level)
        }
    }
}

/// Adds a level, and during a transition the next one too.
#[inline]
fn add_cross_faded(mesh: &StoredMesh, lod: Lod, range: InstanceRange, batches: &mut Batches) {
    let mut add = |level: usize, fade: u8| {
        if level < LOD_COUNT && fade < FULLY_FADED {
            let list = if fade == 0 { DrawList::Opaque } else { DrawList::Fading };
            batches.add_mesh(list, mesh, level, fade, range);
        }
    };
    // A mesh that lacks a level repeats the one before, and then there is nothing to fade to.
    if lod.transition == 0 || mesh.levels.get(lod.level + 1) == mesh.levels.get(lod.level) {
        add(lod.level, 0);
    } else {
        add(lod.level, lod.own_fade());
        add(lod.level + 1, lod.next_fade());
    }
}
