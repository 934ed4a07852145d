//! The headset's swapchain, with a layer for each eye, and the mirror of the left one.

use std::rc::Rc;

use anyhow::{Context, Result};
use ash::vk::{self, Handle};
use openxr as xr;

use super::resolution::Resolution;
use super::{Runtime, VIEWS};
use crate::game::Game;
use crate::gpu::{Delivery, Gpu, Image, Presenter};
use crate::platform::Session;
use crate::platform::painter::Painter;
use crate::scene::Eye;

/// Its fields drop in this order: the painter's waits for the GPU, and the images are the
/// swapchain's.
pub struct Display {
    painter: Painter,
    images: Vec<Image>,
    swapchain: xr::Swapchain<xr::Vulkan>,
    /// `None` on a software driver, which no resolution would bring up to the refresh.
    resolution: Option<Resolution>,
    /// The shortest time between frames that the runtime has asked for. It asks for more when they are late.
    refresh_ms: f64,
}

impl Display {
    pub fn new(
        runtime: &Runtime,
        session: &xr::Session<xr::Vulkan>,
        gpu: &Rc<Gpu>,
        playing: &Session,
    ) -> Result<Self> {
        let views = runtime.instance.enumerate_view_configuration_views(runtime.system, VIEWS)?;
        let extent = views.iter().fold(vk::Extent2D::default(), |most, view| vk::Extent2D {
            width: most.width.max(view.recommended_image_rect_width),
            height: most.height.max(view.recommended_image_rect_height),
        });
        let format = (session.enumerate_swapchain_formats()?.into_iter())
            .map(|format| vk::Format::from_raw(format as i32))
            .find(|format| [vk::Format::R8G8B8A8_SRGB, vk::Format::B8G8R8A8_SRGB].contains(format))
            .context("the OpenXR runtime offers no sRGB format")?;
        let swapchain = session.create_swapchain(&xr::SwapchainCreateInfo {
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            usage_flags: xr::SwapchainUsageFlags::COLOR_ATTACHMENT
                | xr::SwapchainUsageFlags::TRANSFER_SRC,
            format: format.as_raw() as u32,
            sample_count: 1,
            width: extent.width,
            height: extent.height,
            face_count: 1,
            array_size: 2,
            mip_count: 1,
        })?;
        // SAFETY: they are this swapchain's images, and are dropped before it.
        let wrap =
            |image| unsafe { Image::of_headset(gpu, vk::Image::from_raw(image), format, extent) };
        let images = swapchain.enumerate_images()?.into_iter().map(wrap).collect::<Result<_>>()?;
        let painter = playing.painter(gpu, format, 2)?;
        let resolution = (!gpu.is_software()).then_some(Resolution::FULL);
        let mut display = Self { painter, images, swapchain, resolution, refresh_ms: f64::MAX };
        display.find_hidden_area(session);
        Ok(display)
    }

    /// Where the runtime offers none, or fails to, everything is drawn.
    pub fn find_hidden_area(&mut self, session: &xr::Session<xr::Vulkan>) {
        let (area, kind) = (
            &mut self.painter.renderer.hidden_area,
            xr::VisibilityMaskTypeKHR::HIDDEN_TRIANGLE_MESH,
        );
        area.clear();
        for eye in (0..2).filter(|_| session.instance().exts().khr_visibility_mask.is_some()) {
            let Ok(mask) = session.get_visibility_mask_khr(VIEWS, eye, kind) else { continue };
            let corners =
                mask.indices.iter().filter_map(|&index| mask.vertices.get(index as usize));
            area.extend(corners.map(|corner| glam::vec3(corner.x, corner.y, eye as f32)));
        }
        tracing::debug!("the lenses hide {} triangles", area.len() / 3);
    }

    pub fn begin(&mut self, game: &Game, period: xr::Duration) -> Result<()> {
        // Runtimes have given wild periods, and no headset refreshes faster than this.
        let period_ms = Some(period.as_nanos() as f64 / 1e6).filter(|&period| period > 4.0);
        self.refresh_ms = self.refresh_ms.min(period_ms.unwrap_or(f64::MAX));
        let gpu_ms = self.painter.begin(game.graphics())?;
        if let Some(resolution) = &mut self.resolution {
            gpu_ms.into_iter().for_each(|gpu_ms| resolution.follow(gpu_ms, self.refresh_ms));
            self.painter.renderer.scale *= resolution.scale();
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
        let image = &self.images[self.swapchain.acquire_image()? as usize];
        self.swapchain.wait_image(xr::Duration::INFINITE)?;
        self.painter.paint(
            game,
            eyes,
            image,
            mirror.map_or(Delivery::Nowhere, Delivery::Window),
        )?;
        Ok(self.swapchain.release_image()?)
    }

    /// The picture just drawn, with the poses exactly as they were located.
    pub fn projection(
        &self,
        views: &[xr::View; 2],
    ) -> [xr::CompositionLayerProjectionView<'_, xr::Vulkan>; 2] {
        let area = self.painter.renderer.area(&self.images[0]);
        let extent = xr::Extent2Di { width: area.width as i32, height: area.height as i32 };
        [0, 1].map(|eye| {
            let image = xr::SwapchainSubImage::new()
                .swapchain(&self.swapchain)
                .image_array_index(eye as u32)
                .image_rect(xr::Rect2Di { offset: xr::Offset2Di::default(), extent });
            xr::CompositionLayerProjectionView::new()
                .pose(views[eye].pose)
                .fov(views[eye].fov)
                .sub_image(image)
        })
    }
}
