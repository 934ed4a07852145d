//! What each preset spends on a picture.

use ash::vk;

use super::vulkan::Gpu;
use crate::scene::Quality;

impl Quality {
    /// Low on a software driver, and otherwise high.
    pub fn suiting(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::Low } else { Self::High }
    }

    pub(super) fn is_multisampled(self) -> bool {
        self != Self::Low
    }

    /// Every Vulkan device offers four.
    pub(super) fn samples(self) -> vk::SampleCountFlags {
        if self.is_multisampled() {
            vk::SampleCountFlags::TYPE_4
        } else {
            vk::SampleCountFlags::TYPE_1
        }
    }

    /// Texels along a side.
    pub(super) fn shadow_map_size(self) -> u32 {
        match self {
            Self::Low | Self::Medium => 1024,
            Self::High => 2048,
        }
    }

    /// What is smaller than this many texels casts no shadow. Below 7 it would only flicker.
    pub(super) fn min_caster_texels(self) -> f32 {
        if self == Self::Low { 10.0 } else { 7.0 }
    }

    pub(super) fn finest_shadow_level(self) -> u32 {
        if self == Self::Low { 2 } else { 1 }
    }

    /// Things are drawn as if they were at most this much of their size.
    pub(super) fn max_lod_scale(self) -> f32 {
        match self {
            Self::Low => 0.3,
            Self::Medium => 0.7,
            Self::High => 1.25,
        }
    }

    /// Where a frame would have more triangles than this, detail is lowered.
    pub(super) fn max_triangles(self) -> u32 {
        match self {
            Self::Low => 100_000,
            Self::Medium => 900_000,
            Self::High => 2_000_000,
        }
    }
}
