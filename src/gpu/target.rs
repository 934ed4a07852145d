//! What a frame is drawn into.

use ash::vk;

use super::vulkan::Image;

pub const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;

/// Images of one size, with a layer for each eye.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub colour: &'a Image,
    /// Gets the frame's depth, for a headset's runtime.
    pub depth: Option<&'a Image>,
}

impl<'a> From<&'a Image> for Target<'a> {
    fn from(colour: &'a Image) -> Self {
        Self { colour, depth: None }
    }
}
