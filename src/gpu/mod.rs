//! Draws a [`Scene`](crate::scene::Scene) with Vulkan 1.3: shadow maps, then every eye in one
//! multisampled, multiview pass.
//!
//! From the bottom up: `vulkan` wraps Vulkan's objects, `resources` keeps a scene's data in them,
//! `visibility` leaves out what is plainly out of view, `passes` records the culling and the
//! drawing, and [`Renderer`] runs each in turn.

#![allow(unsafe_code)]

mod camera;
mod cascades;
mod frame;
mod passes;
mod presenter;
mod quality;
mod readback;
mod renderer;
mod resources;
mod screenshot;
mod target;
#[cfg(test)]
mod tests;
mod uniforms;
mod visibility;
mod vulkan;
mod wgsl;

pub use self::camera::NEAR_PLANE;
pub use self::frame::GpuStats;
pub use self::presenter::Presenter;
pub use self::renderer::{Delivery, RenderStats, Renderer};
pub use self::screenshot::{Photographer, screenshot};
pub use self::target::{DEPTH_FORMAT, Target};
pub use self::vulkan::{Gpu, Image, VulkanCreator};
