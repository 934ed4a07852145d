//! A renderer that follows the player's settings, and tells the game what its frames cost.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ash::vk;
use glam::Vec3;

use crate::app::Game;
use crate::formats::Graphics;
use crate::gpu::{Delivery, Gpu, Image, Renderer, Target};
use crate::scene::{Eye, Quality};
use crate::ui::FrameTimes;

const FULL_SCALE_PERCENT: u8 = 100;

/// Draws a game's frames. For each, call [`Self::begin_frame`] and then [`Self::render`].
pub struct FrameRenderer {
    renderer: Renderer,
    gpu: Rc<Gpu>,
    format: vk::Format,
    eye_count: u32,
    /// The quality in the settings when the renderer was made.
    quality_setting: Option<Quality>,
    frame_start: Instant,
    times: FrameTimes,
}

impl FrameRenderer {
    /// `quality_override` stands for the quality in the settings, until the player changes that.
    pub fn new(
        gpu: &Rc<Gpu>,
        format: vk::Format,
        eye_count: u32,
        quality_setting: Option<Quality>,
        quality_override: Option<Quality>,
    ) -> Result<Self> {
        let quality = quality_override.or(quality_setting).unwrap_or_else(|| Quality::suiting(gpu));
        Ok(Self {
            renderer: Renderer::new(gpu, format, eye_count, quality)?,
            gpu: Rc::clone(gpu),
            format,
            eye_count,
            quality_setting,
            frame_start: Instant::now(),
            times: FrameTimes::default(),
        })
    }

    /// Waits until the GPU has room for a frame, so call it before reading the input, which then
    /// is as fresh as can be. Gives the milliseconds that the GPU took over an earlier frame.
    pub fn begin_frame(&mut self, graphics: Graphics) -> Result<Option<f64>> {
        if graphics.quality != self.quality_setting {
            self.change_quality(graphics.quality)?;
        }
        let percent = graphics.render_scale.clamp(Graphics::LEAST_SCALE, FULL_SCALE_PERCENT);
        self.renderer.scale = f32::from(percent) / f32::from(FULL_SCALE_PERCENT);

        let earlier = self.renderer.wait()?;
        if let Some(earlier) = earlier {
            self.times.triangles = earlier.triangles;
        }
        let gpu_ms = earlier.and_then(|earlier| earlier.milliseconds);
        if let Some(gpu_ms) = gpu_ms {
            self.times.gpu_ms = gpu_ms;
        }
        let now = Instant::now();
        self.times.frame_ms = milliseconds(now - self.frame_start);
        self.frame_start = now;
        Ok(gpu_ms)
    }

    fn change_quality(&mut self, quality: Option<Quality>) -> Result<()> {
        let hidden_area = std::mem::take(&mut self.renderer.hidden_area);
        *self = Self::new(&self.gpu, self.format, self.eye_count, quality, None)?;
        self.set_hidden_area(hidden_area);
        Ok(())
    }

    /// Multiplies the render scale that the settings ask for, in this frame alone.
    pub fn scale_this_frame(&mut self, factor: f32) {
        self.renderer.scale *= factor;
    }

    /// The corners of the triangles that the lenses hide, each with its eye's index as its z.
    pub fn set_hidden_area(&mut self, corners: Vec<Vec3>) {
        self.renderer.hidden_area = corners;
    }

    /// Draws the game's scene into `target`, with a layer for each eye.
    pub fn render<'a>(
        &mut self,
        game: &mut Game,
        eyes: &[Eye],
        target: impl Into<Target<'a>>,
        delivery: Delivery,
    ) -> Result<()> {
        let cost = self.renderer.render(game.scene(), eyes, target, delivery)?;
        game.note_times(FrameTimes {
            cpu_ms: milliseconds(cost.recorded - self.frame_start),
            render_scale: self.renderer.scale,
            draws: cost.draws,
            ..self.times
        });
        Ok(())
    }

    /// How much of `target` is drawn in, at this frame's render scale.
    pub fn rendered_extent(&self, target: &Image) -> vk::Extent2D {
        self.renderer.area(target)
    }
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}
