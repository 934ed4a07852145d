//! Descriptor sets of one layout, and the pipeline layout that goes with them.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;

use super::barrier::ImageState;
use super::device::Gpu;
use super::image::Image;
use super::owned::Owned;

/// In a render pass, every binding and push constant is visible to both stages.
pub const DRAWING_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

/// What one binding points at.
pub enum Descriptor {
    Buffer(vk::DescriptorBufferInfo),
    Image(vk::DescriptorImageInfo),
}

impl Descriptor {
    pub fn buffer(buffer: vk::Buffer) -> Self {
        Self::Buffer(vk::DescriptorBufferInfo::default().buffer(buffer).range(vk::WHOLE_SIZE))
    }

    pub fn image(image: &Image) -> Self {
        let layout = ImageState::Sampled.layout();
        Self::Image(
            vk::DescriptorImageInfo::default().image_view(image.view()).image_layout(layout),
        )
    }

    pub fn sampler(sampler: &Owned<vk::Sampler>) -> Self {
        Self::Image(vk::DescriptorImageInfo::default().sampler(sampler.handle()))
    }
}

/// One set of `N` bindings, which are numbered from zero, and a range of push constants.
pub struct DescriptorLayout<const N: usize> {
    gpu: Rc<Gpu>,
    types: [vk::DescriptorType; N],
    pipeline_layout: Owned<vk::PipelineLayout>,
    set_layout: Owned<vk::DescriptorSetLayout>,
    pool: Owned<vk::DescriptorPool>,
}

impl<const N: usize> DescriptorLayout<N> {
    pub fn new(
        gpu: &Rc<Gpu>,
        stages: vk::ShaderStageFlags,
        types: [vk::DescriptorType; N],
        push_constant_bytes: u32,
        max_sets: u32,
    ) -> Result<Self> {
        let device = &gpu.device;
        let bindings: [_; N] = std::array::from_fn(|binding| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding as u32)
                .descriptor_type(types[binding])
                .descriptor_count(1)
                .stage_flags(stages)
        });
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: `info` borrows all that it points to.
        let set_layout = unsafe { device.create_descriptor_set_layout(&info, None) }?;
        let set_layout = Owned::new(gpu, set_layout);

        let set_layouts = [set_layout.handle()];
        let push_constants =
            [vk::PushConstantRange::default().stage_flags(stages).size(push_constant_bytes)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(&push_constants);
        // SAFETY: `info` borrows all that it points to.
        let pipeline_layout = unsafe { device.create_pipeline_layout(&info, None) }?;
        let pipeline_layout = Owned::new(gpu, pipeline_layout);

        let sizes = types.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: max_sets });
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(max_sets).pool_sizes(&sizes);
        // SAFETY: `info` borrows all that it points to.
        let pool = Owned::new(gpu, unsafe { device.create_descriptor_pool(&info, None) }?);
        Ok(Self { gpu: Rc::clone(gpu), types, pipeline_layout, set_layout, pool })
    }

    pub fn pipeline_layout(&self) -> vk::PipelineLayout {
        self.pipeline_layout.handle()
    }

    /// A set that lasts as long as `self`.
    pub fn allocate_set(&self) -> Result<vk::DescriptorSet> {
        let layouts = [self.set_layout.handle()];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(self.pool.handle())
            .set_layouts(&layouts);
        // SAFETY: the pool and the layout are alive.
        Ok(unsafe { self.gpu.device.allocate_descriptor_sets(&info) }?[0])
    }

    /// Points each binding of a set that the GPU has finished with at a resource of its type.
    pub fn write_set(&self, set: vk::DescriptorSet, descriptors: &[Descriptor; N]) {
        let writes: [_; N] = std::array::from_fn(|binding| {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding as u32)
                .descriptor_type(self.types[binding]);
            match &descriptors[binding] {
                Descriptor::Buffer(info) => write.buffer_info(std::slice::from_ref(info)),
                Descriptor::Image(info) => write.image_info(std::slice::from_ref(info)),
            }
        });
        // SAFETY: the set is idle, and the writes borrow all that they point to.
        unsafe { self.gpu.device.update_descriptor_sets(&writes, &[]) };
    }
}

pub fn create_sampler(gpu: &Rc<Gpu>, info: &vk::SamplerCreateInfo) -> Result<Owned<vk::Sampler>> {
    // SAFETY: `info` borrows all that it points to.
    Ok(Owned::new(gpu, unsafe { gpu.device.create_sampler(info, None) }?))
}
