//! Draws a [`Scene`](crate::scene::Scene) with Vulkan 1.3: shadow maps, then every eye in one
//! multisampled, multiview pass.
//!
//! Each object holds the [`Gpu`] that made it and destroys its own handles when dropped.

#![allow(unsafe_code)]

mod batches;
mod bindings;
mod camera;
mod culling;
mod device;
mod frame;
mod memory;
mod passes;
mod picture;
mod pipelines;
mod present;
mod quality;
mod renderer;
mod residence;
mod stopwatch;
mod texture;

pub use device::{Creator, Gpu};
pub use memory::Image;
pub use picture::take_picture;
pub use present::Presenter;
pub use renderer::{Cost, Delivery, Renderer};
