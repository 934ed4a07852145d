//! What each preset spends on a picture.

use ash::vk;

use super::Gpu;
use crate::scene::Quality;

impl Quality {
    /// Low on a software driver, and otherwise high.
    pub fn suiting(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::Low } else { Self::High }
    }

    /// Every Vulkan device offers four.
    pub(super) fn samples(self) -> vk::SampleCountFlags {
        if self == Self::Low { vk::SampleCountFlags::TYPE_1 } else { vk::SampleCountFlags::TYPE_4 }
    }

    pub(super) fn shadow_map_size(self) -> u32 {
        [1024, 1024, 2048][self as usize]
    }

    /// Things are drawn as if they were at most this much of their size.
    pub(super) fn detail(self) -> f32 {
        [0.3, 0.7, 1.25][self as usize]
    }

    /// Where a frame would have more triangles than this, detail is lowered.
    pub(super) fn most_triangles(self) -> u32 {
        [400_000, 900_000, 1_500_000][self as usize]
    }
}
