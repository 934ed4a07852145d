//! How much the renderer spends on a picture.

use ash::vk;

use super::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Quality {
    /// For drawing without a GPU: no multisampling, one small shadow map and plain shading
    Low,
    /// Smaller shadow maps, and simpler models sooner
    Medium,
    High,
}

impl Quality {
    /// Low on a software driver, and otherwise high.
    pub fn suiting(gpu: &Gpu) -> Self {
        if gpu.properties.device_type == vk::PhysicalDeviceType::CPU {
            Self::Low
        } else {
            Self::High
        }
    }

    /// Every Vulkan device offers four.
    pub(super) fn samples(self) -> vk::SampleCountFlags {
        if self == Self::Low { vk::SampleCountFlags::TYPE_1 } else { vk::SampleCountFlags::TYPE_4 }
    }

    pub(super) fn shadow_maps(self) -> usize {
        if self == Self::Low { 1 } else { super::camera::SHADOW_MAPS }
    }

    pub(super) fn shadow_map_size(self) -> u32 {
        [1024, 1024, 2048][self as usize]
    }

    /// Things are drawn as if they were this much larger or smaller.
    pub(super) fn detail(self) -> f32 {
        [0.4, 0.7, 1.0][self as usize]
    }
}
