//! The one descriptor set that every shader shares, and the push constants.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;

use super::device::{Gpu, Owned};
use super::frame::Frame;
use super::memory::{Buffer, Image, Use};

pub const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);
const PUSH_CONSTANT_BYTES: u32 = 96;

/// In the order of the shaders' `@binding` numbers.
const KINDS: [vk::DescriptorType; 8] = [
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::SAMPLER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::SAMPLER,
    vk::DescriptorType::SAMPLED_IMAGE,
];

pub struct Bindings {
    gpu: Rc<Gpu>,
    pub layout: Owned<vk::PipelineLayout>,
    set_layout: Owned<vk::DescriptorSetLayout>,
    pool: Owned<vk::DescriptorPool>,
    shadow_sampler: Owned<vk::Sampler>,
    smooth_sampler: Owned<vk::Sampler>,
}

impl Bindings {
    /// With room for `sets` descriptor sets.
    pub fn new(gpu: &Rc<Gpu>, sets: u32) -> Result<Self> {
        let binding = |(binding, kind)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(STAGES)
        };
        let bindings: Vec<_> = (0..).zip(KINDS).map(binding).collect();
        let sizes = KINDS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: sets });
        let push = [vk::PushConstantRange::default().stage_flags(STAGES).size(PUSH_CONSTANT_BYTES)];
        let smooth = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let comparing = smooth.compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL);

        let device = &gpu.device;
        // SAFETY: each description borrows all that it points to.
        unsafe {
            let set_layout = device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                None,
            )?;
            let set_layout =
                Owned::new(gpu, set_layout, ash::Device::destroy_descriptor_set_layout);
            let set_layouts = [*set_layout];
            let layout = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&set_layouts)
                .push_constant_ranges(&push);
            let pool = vk::DescriptorPoolCreateInfo::default().max_sets(sets).pool_sizes(&sizes);
            Ok(Self {
                gpu: Rc::clone(gpu),
                layout: Owned::new(
                    gpu,
                    device.create_pipeline_layout(&layout, None)?,
                    ash::Device::destroy_pipeline_layout,
                ),
                set_layout,
                pool: Owned::new(
                    gpu,
                    device.create_descriptor_pool(&pool, None)?,
                    ash::Device::destroy_descriptor_pool,
                ),
                shadow_sampler: Owned::new(
                    gpu,
                    device.create_sampler(&comparing, None)?,
                    ash::Device::destroy_sampler,
                ),
                smooth_sampler: Owned::new(
                    gpu,
                    device.create_sampler(&smooth, None)?,
                    ash::Device::destroy_sampler,
                ),
            })
        }
    }

    /// A set that lasts as long as `self`.
    pub fn allocate(&self) -> Result<vk::DescriptorSet> {
        let layouts = [*self.set_layout];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(*self.pool)
            .set_layouts(&layouts);
        // SAFETY: the pool and the layout are alive.
        Ok(unsafe { self.gpu.device.allocate_descriptor_sets(&info) }?[0])
    }

    /// Points a set that the GPU has finished with at a frame's data.
    pub fn write(&self, frame: &Frame, shadows: &Image) {
        let buffer = |b: &Buffer| {
            [vk::DescriptorBufferInfo::default().buffer(b.handle()).range(vk::WHOLE_SIZE)]
        };
        let image = |i: &Image| {
            [vk::DescriptorImageInfo::default()
                .image_view(*i.view)
                .image_layout(Use::Sampled.layout())]
        };
        let sampler = |s: &vk::Sampler| [vk::DescriptorImageInfo::default().sampler(*s)];
        let buffers = [
            buffer(&frame.uniforms),
            buffer(&frame.residence.bones.buffer),
            buffer(&frame.residence.instances.buffer),
        ];
        let images = [
            image(shadows),
            sampler(&self.shadow_sampler),
            image(&frame.atlas.image),
            sampler(&self.smooth_sampler),
            image(&frame.ground_map.image),
        ];
        let writes: [_; KINDS.len()] = std::array::from_fn(|index| {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(frame.set)
                .dst_binding(index as u32)
                .descriptor_type(KINDS[index]);
            match buffers.get(index) {
                Some(buffer) => write.buffer_info(buffer),
                None => write.image_info(&images[index - buffers.len()]),
            }
        });
        // SAFETY: the set is idle, and each resource is of its binding's kind.
        unsafe { self.gpu.device.update_descriptor_sets(&writes, &[]) };
    }
}
