//! Keeps instances and bones on the GPU from frame to frame, so that an edit uploads only the
//! clusters that it made.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk;
use bytemuck::{Pod, Zeroable};
use range_alloc::RangeAllocator;

use super::Gpu;
use super::memory::Buffer;
use crate::math::Colour;
use crate::scene::{Assembly, Cluster, Instance, Rows, Scene};

/// Marks the first bone of track, which the shader treats a little differently.
const TRACK: u32 = 1 << 31;
/// Instances and bones kept free for what moves, so that a ride need not look for more.
const MOVING_ROOM: usize = 4096;

/// As `Placed` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Placed {
    rows: Rows,
    paints: [Colour; 2],
    glow: Colour,
    first_bone: u32,
}

/// A buffer of equal items, let out in ranges.
pub struct Arena {
    pub buffer: Buffer,
    free: RangeAllocator<u32>,
}

impl Arena {
    fn new<T>(gpu: &Rc<Gpu>, items: usize) -> Result<Self> {
        let buffer =
            Buffer::new(gpu, vk::BufferUsageFlags::STORAGE_BUFFER, items * size_of::<T>())?;
        Ok(Self { buffer, free: RangeAllocator::new(0..items as u32) })
    }

    /// Moves `range` if it is too small, and gives its start. `None` if there is no room.
    fn make_room(&mut self, range: &mut Range<u32>, count: usize) -> Option<usize> {
        if range.len() < count {
            self.remove(std::mem::take(range));
            *range = self.free.allocate_range(count as u32).ok()?;
        }
        Some(range.start as usize)
    }

    fn remove(&mut self, range: Range<u32>) {
        if !range.is_empty() {
            self.free.free_range(range);
        }
    }
}

/// Where some instances and their bones are.
#[derive(Default)]
struct Rooms {
    instances: Range<u32>,
    bones: Range<u32>,
}

impl Rooms {
    fn fill(
        &mut self,
        [placed, skins]: [&mut Arena; 2],
        lists: [&[Instance]; 2],
        bones: &[Rows],
        mark: u32,
    ) -> Option<()> {
        let first = skins.make_room(&mut self.bones, bones.len())?;
        skins.buffer.write(first, bones.iter().copied());
        let place =
            |&Instance { world_from_mesh, paints, glow, first_bone, .. }: &Instance| Placed {
                rows: world_from_mesh.into(),
                paints,
                glow,
                first_bone: (self.bones.start + first_bone) | mark,
            };
        let first = placed.make_room(&mut self.instances, lists[0].len() + lists[1].len())?;
        placed.buffer.write(first, lists.into_iter().flatten().map(place));
        Some(())
    }
}

struct CacheEntry {
    /// Holding it keeps its address, and its clusters', from being used again.
    assembly: Arc<Assembly>,
    /// The number of each cluster's first instance.
    firsts: Vec<u32>,
    is_wanted: bool,
}

pub struct InstanceCache {
    pub instances: Arena,
    pub bones: Arena,
    lodgers: HashMap<*const Assembly, CacheEntry>,
    /// Each with the number of assemblies that have it.
    clusters: HashMap<*const Cluster, (Rooms, usize)>,
    /// The scene's solids, and then its handles.
    moving: Rooms,
}

impl InstanceCache {
    /// With room for a scene and more.
    pub fn new(gpu: &Rc<Gpu>, scene: &Scene) -> Result<Self> {
        let clusters = || scene.assemblies.iter().flat_map(|(assembly, _)| &assembly.clusters);
        let instances = clusters().map(|cluster| cluster.instances.len()).sum::<usize>()
            + scene.solids.len()
            + scene.handles.len();
        let bones =
            clusters().map(|cluster| cluster.bones.len()).sum::<usize>() + scene.bones.len();
        let mut residence = Self {
            instances: Arena::new::<Placed>(gpu, instances * 3 / 2 + 20_000)?,
            bones: Arena::new::<Rows>(gpu, bones * 3 / 2 + 50_000)?,
            lodgers: HashMap::new(),
            clusters: HashMap::new(),
            moving: Rooms::default(),
        };
        let Self { instances, bones, moving, .. } = &mut residence;
        instances.make_room(&mut moving.instances, MOVING_ROOM);
        bones.make_room(&mut moving.bones, MOVING_ROOM);
        Ok(residence)
    }

    /// Makes it hold a scene and nothing else, and gives the bytes of clusters that were written.
    /// The GPU must have finished with it.
    pub fn admit(&mut self, gpu: &Rc<Gpu>, scene: &Scene) -> Result<usize> {
        loop {
            match self.try_admit(scene) {
                Some(written) => return Ok(written),
                None => *self = Self::new(gpu, scene)?,
            }
        }
    }

    pub fn firsts(&self, assembly: &Arc<Assembly>) -> &[u32] {
        &self.lodgers[&Arc::as_ptr(assembly)].firsts
    }

    pub fn first_moving(&self) -> u32 {
        self.moving.instances.start
    }

    fn try_admit(&mut self, scene: &Scene) -> Option<usize> {
        let (instances, bones, mut written) = (&mut self.instances, &mut self.bones, 0);
        self.moving.fill([instances, bones], [&scene.solids, &scene.handles], &scene.bones, 0)?;
        for (assembly, _) in &scene.assemblies {
            if let Some(lodger) = self.lodgers.get_mut(&Arc::as_ptr(assembly)) {
                lodger.is_wanted = true;
                continue;
            }
            let first = |cluster: &Arc<Cluster>| {
                let (rooms, users) = match self.clusters.entry(Arc::as_ptr(cluster)) {
                    Entry::Occupied(held) => held.into_mut(),
                    Entry::Vacant(new) => {
                        written += cluster.instances.len() * size_of::<Placed>()
                            + size_of_val(&*cluster.bones);
                        let mut rooms = Rooms::default();
                        rooms.fill(
                            [instances, bones],
                            [&cluster.instances, &[]],
                            &cluster.bones,
                            TRACK,
                        )?;
                        new.insert((rooms, 0))
                    }
                };
                *users += 1;
                Some(rooms.instances.start)
            };
            let firsts = assembly.clusters.iter().map(first).collect::<Option<_>>()?;
            self.lodgers.insert(
                Arc::as_ptr(assembly),
                CacheEntry { assembly: Arc::clone(assembly), firsts, is_wanted: true },
            );
        }
        self.evict();
        Some(written)
    }

    fn evict(&mut self) {
        for (_, gone) in self.lodgers.extract_if(|_, lodger| !std::mem::take(&mut lodger.is_wanted))
        {
            for cluster in &gone.assembly.clusters {
                let Entry::Occupied(mut held) = self.clusters.entry(Arc::as_ptr(cluster)) else {
                    continue;
                };
                held.get_mut().1 -= 1;
                if held.get().1 == 0 {
                    let (rooms, _) = held.remove();
                    self.instances.remove(rooms.instances);
                    self.bones.remove(rooms.bones);
                }
            }
        }
    }
}
