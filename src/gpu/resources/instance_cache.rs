//! Keeps instances and bones on the GPU from frame to frame, so that an edit uploads only the
//! clusters that it made.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{Vec4, vec4};
use range_alloc::RangeAllocator;

use super::cull_record::CullRecord;
use super::runs::{Run, Treatment};
use crate::gpu::vulkan::{Buffer, Gpu};
use crate::gpu::wgsl::{self, GROUNDED_FLAG, SWAYING_FLAG, TRACK_FLAG};
use crate::math::Colour;
use crate::scene::{
    AffineRows, Assembly, Cluster, FarGuest, Instance, Scene, ShownAssembly, Stance,
};

/// Instances and bones for what moves are taken in steps of this many, so that a ride need not look for more.
const RESERVED_FOR_MOVING: usize = 4096;
/// A cache has room for half as much again as the scene that it was made for, and for these.
const SPARE_INSTANCES: usize = 20_000;
const SPARE_BONES: usize = 50_000;
/// A frame that writes this many bytes is slow already, as when a park opens.
const LARGE_UPLOAD_BYTES: usize = 1 << 20;
const INSTANCE_BYTES: usize = size_of::<GpuInstance>() + size_of::<CullRecord>();

/// As `Instance` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct GpuInstance {
    world_from_mesh: AffineRows,
    paints: [Colour; 2],
    glow: Colour,
    first_bone: u32,
}

const _: () = assert!(size_of::<GpuInstance>() == wgsl::SIZE_OF_INSTANCE);

impl GpuInstance {
    /// `bones_start` is where the bones that the instance is numbered in have been put.
    fn new(instance: &Instance, bones_start: u32, flags: u32) -> Self {
        let stance = match instance.stance {
            Stance::Free => 0,
            Stance::Grounded => GROUNDED_FLAG,
            Stance::Swaying => SWAYING_FLAG,
        };
        Self {
            world_from_mesh: instance.world_from_mesh.into(),
            paints: instance.paints,
            glow: instance.glow,
            first_bone: (bones_start + instance.first_bone) | flags | stance,
        }
    }

    fn of_guest(&FarGuest { feet, stature, paints }: &FarGuest) -> Self {
        let rows: [Vec4; 3] = [
            vec4(stature, 0.0, 0.0, feet.x),
            vec4(0.0, stature, 0.0, feet.y),
            vec4(0.0, 0.0, stature, feet.z),
        ];
        Self { world_from_mesh: AffineRows(rows), paints, glow: Colour::NONE, first_bone: 0 }
    }
}

/// The instances and bones of one frame's scene. Assemblies and clusters never change, so it knows
/// them by their addresses.
pub struct InstanceCache {
    instances: Arena,
    /// One for each of those.
    cull_records: Buffer,
    bones: Arena,
    assemblies: HashMap<*const Assembly, CachedAssembly>,
    clusters: HashMap<*const Cluster, CachedCluster>,
    /// As [`Scene::moving`] lists them.
    moving: Placement,
    crowd: Arc<Vec<FarGuest>>,
    crowd_place: Range<u32>,
}

struct CachedAssembly {
    /// Holding it keeps its address, and its clusters', from being used again.
    assembly: Arc<Assembly>,
    runs: Vec<Run>,
    is_in_scene: bool,
}

struct CachedCluster {
    placement: Placement,
    /// How many cached assemblies have it.
    users: usize,
}

/// Where some instances and their bones are.
#[derive(Default)]
struct Placement {
    instances: Range<u32>,
    bones: Range<u32>,
}

/// An arena has no gap that is large enough.
struct OutOfRoom;

impl InstanceCache {
    /// An empty one, in which a scene is sure to fit.
    pub fn with_room_for(gpu: &Rc<Gpu>, scene: &Scene) -> Result<Self> {
        let mut instance_count = moving_count(scene) + scene.crowd_room();
        let mut bone_count = scene.bones.len();
        for ShownAssembly { assembly, .. } in &scene.assemblies {
            instance_count += assembly.instance_count;
            bone_count +=
                assembly.clusters.iter().map(|cluster| cluster.bones.len()).sum::<usize>();
        }
        let capacity = instance_count * 3 / 2 + SPARE_INSTANCES;
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        Ok(Self {
            instances: Arena::new::<GpuInstance>(gpu, capacity)?,
            cull_records: Buffer::new(gpu, usage, capacity * size_of::<CullRecord>())?,
            bones: Arena::new::<AffineRows>(gpu, bone_count * 3 / 2 + SPARE_BONES)?,
            assemblies: HashMap::new(),
            clusters: HashMap::new(),
            moving: Placement::default(),
            crowd: Arc::default(),
            crowd_place: 0..0,
        })
    }

    pub fn instance_buffer(&self) -> vk::Buffer {
        self.instances.buffer.handle()
    }

    pub fn bone_buffer(&self) -> vk::Buffer {
        self.bones.buffer.handle()
    }

    pub fn cull_record_buffer(&self) -> vk::Buffer {
        self.cull_records.handle()
    }

    /// How many instances it has room for.
    pub fn capacity(&self) -> usize {
        self.instances.allocator.initial_range().len()
    }

    /// For an assembly of the scene.
    pub fn runs_of(&self, assembly: &Arc<Assembly>) -> &[Run] {
        &self.assemblies[&Arc::as_ptr(assembly)].runs
    }

    /// The number of the first instance of [`Scene::moving`].
    pub fn first_moving(&self) -> u32 {
        self.moving.instances.start
    }

    pub fn first_in_crowd(&self) -> u32 {
        self.crowd_place.start
    }

    /// Makes it hold a scene and nothing else, and gives the bytes of clusters that were written.
    /// The GPU must have finished with it.
    pub fn update(&mut self, gpu: &Rc<Gpu>, scene: &Scene) -> Result<usize> {
        match self.try_update(scene) {
            Ok(bytes) if bytes < LARGE_UPLOAD_BYTES || self.has_room_to_grow() => Ok(bytes),
            // A park that only just fits gets its room now, and not at some small edit.
            Ok(_) | Err(OutOfRoom) => {
                *self = Self::with_room_for(gpu, scene)?;
                self.try_update(scene).map_err(|OutOfRoom| anyhow!("the park overflows its cache"))
            }
        }
    }

    fn has_room_to_grow(&self) -> bool {
        self.instances.is_a_quarter_free() && self.bones.is_a_quarter_free()
    }

    fn try_update(&mut self, scene: &Scene) -> Result<usize, OutOfRoom> {
        self.write_moving(scene)?;
        self.write_crowd(scene)?;
        let mut bytes = 0;
        for ShownAssembly { assembly, .. } in &scene.assemblies {
            match self.assemblies.get_mut(&Arc::as_ptr(assembly)) {
                Some(cached) => cached.is_in_scene = true,
                None => bytes += self.add_assembly(assembly)?,
            }
        }
        self.evict_unused();
        Ok(bytes)
    }

    fn write_moving(&mut self, scene: &Scene) -> Result<(), OutOfRoom> {
        let Placement { instances, bones } = &mut self.moving;
        let instance_count = moving_count(scene);
        self.instances
            .enlarge(instances, (instance_count + 1).next_multiple_of(RESERVED_FOR_MOVING))?;
        self.bones.enlarge(bones, (scene.bones.len() + 1).next_multiple_of(RESERVED_FOR_MOVING))?;

        let mut first = instances.start as usize;
        for list in scene.moving().values() {
            let placed = list.iter().map(|instance| GpuInstance::new(instance, bones.start, 0));
            self.instances.buffer.write(first, placed);
            self.cull_records.write(first, list.iter().map(CullRecord::of));
            first += list.len();
        }
        self.bones.buffer.write(bones.start as usize, scene.bones.iter().copied());
        Ok(())
    }

    fn write_crowd(&mut self, scene: &Scene) -> Result<(), OutOfRoom> {
        if !Arc::ptr_eq(&self.crowd, &scene.crowd) {
            self.instances.enlarge(&mut self.crowd_place, scene.crowd_room())?;
            let guests = scene.crowd.iter().map(GpuInstance::of_guest);
            self.instances.buffer.write(self.crowd_place.start as usize, guests);
            self.crowd = Arc::clone(&scene.crowd);
        }
        for block in scene.crowd_blocks.iter().filter(|block| !block.guests.is_empty()) {
            let first = self.crowd_place.start + block.guests.start;
            self.cull_records.write(first as usize, [CullRecord::of_block(block)]);
        }
        Ok(())
    }

    /// Gives the bytes of those of its clusters that were new.
    fn add_assembly(&mut self, assembly: &Arc<Assembly>) -> Result<usize, OutOfRoom> {
        let mut bytes = 0;
        let mut runs = Vec::with_capacity(assembly.clusters.len());
        let mut first_module = 0;
        for cluster in &assembly.clusters {
            let cached = match self.clusters.entry(Arc::as_ptr(cluster)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let placement = write_cluster(cluster, &mut self.instances, &mut self.bones)?;
                    let first = placement.instances.start as usize;
                    self.cull_records.write(first, CullRecord::of_cluster(cluster));
                    bytes += placement.instances.len() * INSTANCE_BYTES;
                    bytes += placement.bones.len() * size_of::<AffineRows>();
                    entry.insert(CachedCluster { placement, users: 0 })
                }
            };
            cached.users += 1;
            let own_runs = Run::covering(cached.placement.instances.clone(), Treatment::Solid);
            runs.extend(own_runs.map(|run| run.at_module(first_module)));
            first_module += cluster.module_count;
        }
        let cached = CachedAssembly { assembly: Arc::clone(assembly), runs, is_in_scene: true };
        self.assemblies.insert(Arc::as_ptr(assembly), cached);
        Ok(bytes)
    }

    /// Frees what the scene no longer has, and clears the marks for the next one.
    fn evict_unused(&mut self) {
        for (_, evicted) in self.assemblies.extract_if(|_, cached| !cached.is_in_scene) {
            for cluster in &evicted.assembly.clusters {
                let Entry::Occupied(mut entry) = self.clusters.entry(Arc::as_ptr(cluster)) else {
                    continue;
                };
                entry.get_mut().users -= 1;
                if entry.get().users == 0 {
                    let placement = entry.remove().placement;
                    self.instances.free(placement.instances);
                    self.bones.free(placement.bones);
                }
            }
        }
        for cached in self.assemblies.values_mut() {
            cached.is_in_scene = false;
        }
    }
}

fn moving_count(scene: &Scene) -> usize {
    scene.moving().into_values().map(Vec::len).sum()
}

fn write_cluster(
    cluster: &Cluster,
    instance_arena: &mut Arena,
    bone_arena: &mut Arena,
) -> Result<Placement, OutOfRoom> {
    let instances = instance_arena.allocate(cluster.instances.len())?;
    let bones = bone_arena.allocate(cluster.bones.len())?;
    // Of all that stands still, only track is skinned.
    let place = |instance| GpuInstance::new(instance, bones.start, TRACK_FLAG);
    instance_arena.buffer.write(instances.start as usize, cluster.instances.iter().map(place));
    bone_arena.buffer.write(bones.start as usize, cluster.bones.iter().copied());
    Ok(Placement { instances, bones })
}

/// A fixed buffer of equal items, given out in ranges.
struct Arena {
    buffer: Buffer,
    allocator: RangeAllocator<u32>,
}

impl Arena {
    fn new<T>(gpu: &Rc<Gpu>, capacity: usize) -> Result<Self> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        let buffer = Buffer::new(gpu, usage, capacity * size_of::<T>())?;
        Ok(Self { buffer, allocator: RangeAllocator::new(0..capacity as u32) })
    }

    fn allocate(&mut self, count: usize) -> Result<Range<u32>, OutOfRoom> {
        if count == 0 {
            return Ok(0..0);
        }
        self.allocator.allocate_range(count as u32).map_err(|_| OutOfRoom)
    }

    fn is_a_quarter_free(&self) -> bool {
        self.allocator.total_available() >= self.allocator.initial_range().end / 4
    }

    fn free(&mut self, range: Range<u32>) {
        if !range.is_empty() {
            self.allocator.free_range(range);
        }
    }

    /// Moves `range` if it holds fewer than `count` items. Its contents do not move with it.
    fn enlarge(&mut self, range: &mut Range<u32>, count: usize) -> Result<(), OutOfRoom> {
        if range.len() < count {
            self.free(std::mem::take(range));
            *range = self.allocate(count)?;
        }
        Ok(())
    }
}
