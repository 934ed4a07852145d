//! One frame's own copy of whatever may change from frame to frame.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};
use enum_map::EnumMap;
use glam::{Vec2, Vec3};

use super::canvas_buffers::CanvasBuffers;
use super::instance_cache::InstanceCache;
use super::map_pacer::MapPacer;
use super::tiles::{GroundBuffer, TiledImage};
use crate::gpu::vulkan::{Buffer, CommandBuffer, Gpu};
use crate::scene::{MOST_PARTICLES, MapLayer, Particle, Scene};

/// In place of an eye's number, it tells `hidden.wgsl` that a corner is in clip space.
const ON_SCREEN: f32 = -1.0;

/// It may be written only while its frame is idle.
pub struct FrameResources {
    pub descriptor_set: vk::DescriptorSet,
    pub uniforms: Buffer,
    pub tile_sub_draws: Buffer,
    pub instance_cache: InstanceCache,
    pub ground: GroundBuffer,
    pub ground_maps: EnumMap<MapLayer, TiledImage>,
    pub particles: Buffer,
    pub canvas: CanvasBuffers,
    pub glyph_atlas: TiledImage,
    /// The triangles that lenses or panels hide.
    pub hidden_vertices: Buffer,
    pub hidden_vertex_count: u32,
}

impl FrameResources {
    pub fn new(gpu: &Rc<Gpu>, descriptor_set: vk::DescriptorSet) -> Result<Self> {
        Ok(Self {
            descriptor_set,
            uniforms: Buffer::new(gpu, Usage::UNIFORM_BUFFER, 0)?,
            tile_sub_draws: Buffer::new(gpu, Usage::INDIRECT_BUFFER, 0)?,
            instance_cache: InstanceCache::with_room_for(gpu, &Scene::default())?,
            ground: GroundBuffer::new(gpu)?,
            ground_maps: EnumMap::try_from_fn(|layer| match layer {
                MapLayer::Light | MapLayer::Surface => {
                    TiledImage::new(gpu, vk::Format::R8G8B8A8_UNORM)
                }
                MapLayer::Paving => TiledImage::new(gpu, vk::Format::R8_UNORM),
            })?,
            particles: Buffer::new(
                gpu,
                Usage::VERTEX_BUFFER,
                MOST_PARTICLES * size_of::<Particle>(),
            )?,
            canvas: CanvasBuffers::new(gpu)?,
            glyph_atlas: TiledImage::new(gpu, vk::Format::R8_UNORM)?,
            hidden_vertices: Buffer::new(gpu, Usage::VERTEX_BUFFER, 0)?,
            hidden_vertex_count: 0,
        })
    }

    /// Writes what moves, and whatever else is new. Gives the bytes of the park that were new.
    pub fn update(
        &mut self,
        commands: &CommandBuffer,
        scene: &Scene,
        map_pacers: &EnumMap<MapLayer, MapPacer>,
    ) -> Result<usize> {
        self.canvas.update(&scene.canvas.meshes)?;
        self.glyph_atlas.update(commands, std::slice::from_ref(&scene.canvas.atlas))?;

        self.particles.fill(&scene.particles)?;
        let mut bytes = self.ground.update(&scene.ground)?;
        for (layer, map) in &mut self.ground_maps {
            bytes += map.update(commands, map_pacers[layer].shown())?;
        }
        bytes += self.instance_cache.update(commands.gpu(), scene)?;
        Ok(bytes)
    }

    /// Both are corners of triangles, as `hidden.wgsl` describes them.
    pub fn write_hidden_area(&mut self, by_lenses: &[Vec3], by_panels: &[Vec2]) -> Result<()> {
        let count = by_lenses.len() + by_panels.len();
        self.hidden_vertices.reserve::<Vec3>(count)?;
        self.hidden_vertices.write(0, by_lenses.iter().copied());
        let on_screen = by_panels.iter().map(|corner| corner.extend(ON_SCREEN));
        self.hidden_vertices.write(by_lenses.len(), on_screen);
        self.hidden_vertex_count = count as u32;
        Ok(())
    }
}
