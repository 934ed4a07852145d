//! The headset's swapchain, with a layer for each eye, and the renderer that fills it.

use std::rc::Rc;

use anyhow::{Context, Result};
use ash::vk::{self, Handle};
use glam::Vec3;
use openxr as xr;

use super::VIEW_CONFIGURATION;
use super::depth::DepthSwapchain;
use super::refresh::RefreshPeriod;
use super::resolution::DynamicResolution;
use super::runtime::XrRuntime;
use crate::app::Game;
use crate::gpu::{Delivery, Gpu, Image, Presenter, Target};
use crate::platform::frame_renderer::FrameRenderer;
use crate::platform::runner::GameRunner;
use crate::scene::Eye;

const EYE_COUNT: u32 = 2;
const SRGB_FORMATS: [vk::Format; 2] = [vk::Format::R8G8B8A8_SRGB, vk::Format::B8G8R8A8_SRGB];

const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

/// Draws both eyes for the runtime. Its fields drop in this order: the renderer's waits for the
/// GPU, and the images are the swapchain's.
pub struct StereoSwapchain {
    renderer: FrameRenderer,
    images: Vec<Image>,
    swapchain: xr::Swapchain<xr::Vulkan>,
    depth: Option<DepthSwapchain>,
    /// For each eye, if the last frame has its depth.
    depth_infos: Option<[xr::sys::CompositionLayerDepthInfoKHR; 2]>,
    /// `None` on a software driver, which no resolution would bring up to the refresh.
    resolution: Option<DynamicResolution>,
    refresh: RefreshPeriod,
}

impl StereoSwapchain {
    /// At the size that the runtime recommends.
    pub fn new(
        runtime: &XrRuntime,
        session: &xr::Session<xr::Vulkan>,
        gpu: &Rc<Gpu>,
        runner: &GameRunner,
    ) -> Result<Self> {
        let extent = recommended_extent(runtime)?;
        let format = choose_format(session)?;
        let info = xr::SwapchainCreateInfo {
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            // The mirror copies from it.
            usage_flags: xr::SwapchainUsageFlags::COLOR_ATTACHMENT
                | xr::SwapchainUsageFlags::TRANSFER_SRC,
            format: format.as_raw() as u32,
            sample_count: 1,
            width: extent.width,
            height: extent.height,
            face_count: 1,
            array_size: EYE_COUNT,
            mip_count: 1,
        };
        let swapchain = session.create_swapchain(&info)?;
        let depth = DepthSwapchain::new(session, gpu, &info).unwrap_or_else(|error| {
            tracing::warn!("the runtime gets no depth: {error:#}");
            None
        });
        let mut images = Vec::new();
        for handle in swapchain.enumerate_images()? {
            let handle = vk::Image::from_raw(handle);
            // SAFETY: it is one of this swapchain's images, which are dropped before it.
            images.push(unsafe { Image::of_headset(gpu, handle, format, extent) }?);
        }
        let renderer = runner.create_renderer(gpu, format, EYE_COUNT)?;
        let resolution = if gpu.is_software() { None } else { Some(DynamicResolution::FULL) };
        let mut stereo = Self {
            renderer,
            images,
            swapchain,
            depth,
            depth_infos: None,
            resolution,
            refresh: RefreshPeriod::default(),
        };
        stereo.refresh_hidden_area(session);
        Ok(stereo)
    }

    /// Asks what the lenses hide. Where the runtime does not say, everything is drawn.
    pub fn refresh_hidden_area(&mut self, session: &xr::Session<xr::Vulkan>) {
        let corners = hidden_area(session);
        tracing::debug!("the lenses hide {} triangles", corners.len() / 3);
        self.renderer.set_hidden_area(corners);
    }

    /// Waits for the GPU, and settles this frame's resolution.
    pub fn begin_frame(&mut self, game: &Game, display_period: xr::Duration) -> Result<()> {
        let period_ms = display_period.as_nanos() as f64 / NANOSECONDS_PER_MILLISECOND;
        let gpu_ms = self.renderer.begin_frame(game.graphics())?;
        self.refresh.follow(period_ms, gpu_ms);
        if let Some(resolution) = &mut self.resolution {
            if let Some((gpu_ms, refresh_ms)) = gpu_ms.zip(self.refresh.milliseconds()) {
                resolution.adapt(gpu_ms, refresh_ms);
            }
            self.renderer.scale_this_frame(resolution.scale());
        }
        Ok(())
    }

    /// Draws both eyes, and copies one to the mirror before the runtime gets the image back.
    pub fn draw(
        &mut self,
        game: &mut Game,
        eyes: &[Eye; 2],
        mirror: Option<&mut Presenter>,
    ) -> Result<()> {
        let index = self.swapchain.acquire_image()?;
        self.swapchain.wait_image(xr::Duration::INFINITE)?;
        let delivery = mirror.map_or(Delivery::Nowhere, Delivery::Window);
        let image_rect = self.drawn_rectangle();
        let mut depth = self.depth.as_mut().filter(|_| game.has_true_depth());
        let depth_image = depth.as_deref_mut().map(DepthSwapchain::acquire).transpose()?;
        let target = Target { colour: &self.images[index as usize], depth: depth_image };
        self.renderer.render(game, eyes, target, delivery)?;
        self.swapchain.release_image()?;
        self.depth_infos = None;
        if let Some(depth) = depth {
            depth.release()?;
            self.depth_infos = Some([0, 1].map(|layer| depth.info(layer, image_rect)));
        }
        Ok(())
    }

    /// The picture just drawn, with the poses exactly as they were located.
    pub fn projection_views(
        &self,
        [left, right]: &[xr::View; 2],
    ) -> [xr::CompositionLayerProjectionView<'_, xr::Vulkan>; 2] {
        [self.projection_view(left, 0), self.projection_view(right, 1)]
    }

    fn projection_view(
        &self,
        view: &xr::View,
        layer: u32,
    ) -> xr::CompositionLayerProjectionView<'_, xr::Vulkan> {
        let sub_image = xr::SwapchainSubImage::new()
            .swapchain(&self.swapchain)
            .image_array_index(layer)
            .image_rect(self.drawn_rectangle());
        let view = xr::CompositionLayerProjectionView::new()
            .pose(view.pose)
            .fov(view.fov)
            .sub_image(sub_image);
        let Some(depth_infos) = &self.depth_infos else { return view };
        let next = std::ptr::from_ref(&depth_infos[layer as usize]).cast();
        // SAFETY: the view borrows `self`, which holds the depth's description and its swapchain.
        unsafe {
            xr::CompositionLayerProjectionView::from_raw(xr::sys::CompositionLayerProjectionView {
                next,
                ..view.into_raw()
            })
        }
    }

    fn drawn_rectangle(&self) -> xr::Rect2Di {
        let drawn = self.renderer.rendered_extent(&self.images[0]);
        let extent = xr::Extent2Di { width: drawn.width as i32, height: drawn.height as i32 };
        xr::Rect2Di { offset: xr::Offset2Di::default(), extent }
    }
}

/// Large enough for either eye.
fn recommended_extent(runtime: &XrRuntime) -> Result<vk::Extent2D> {
    let views =
        runtime.instance.enumerate_view_configuration_views(runtime.system, VIEW_CONFIGURATION)?;
    let mut extent = vk::Extent2D::default();
    for view in views {
        extent.width = extent.width.max(view.recommended_image_rect_width);
        extent.height = extent.height.max(view.recommended_image_rect_height);
    }
    Ok(extent)
}

/// The runtime lists its formats with the one that it prefers first.
fn choose_format(session: &xr::Session<xr::Vulkan>) -> Result<vk::Format> {
    let offered = session.enumerate_swapchain_formats()?;
    offered
        .into_iter()
        .map(|format| vk::Format::from_raw(format as i32))
        .find(|format| SRGB_FORMATS.contains(format))
        .context("the OpenXR runtime offers no sRGB format")
}

/// The corners of the triangles that the lenses hide, each with its eye's index as its z.
fn hidden_area(session: &xr::Session<xr::Vulkan>) -> Vec<Vec3> {
    let mut corners = Vec::new();
    if session.instance().exts().khr_visibility_mask.is_none() {
        return corners;
    }
    for eye in 0..EYE_COUNT {
        let kind = xr::VisibilityMaskTypeKHR::HIDDEN_TRIANGLE_MESH;
        let Ok(mask) = session.get_visibility_mask_khr(VIEW_CONFIGURATION, eye, kind) else {
            continue;
        };
        for &index in &mask.indices {
            if let Some(vertex) = mask.vertices.get(index as usize) {
                corners.push(Vec3::new(vertex.x, vertex.y, eye as f32));
            }
        }
    }
    corners
}
