//! A renderer that follows the player's settings, and tells the game what its frames cost.

use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use ash::vk;

use crate::formats::Graphics;
use crate::game::{FrameTimes, Game};
use crate::gpu::{Delivery, Gpu, Image, Renderer};
use crate::scene::{Eye, Quality};

pub struct Painter {
    pub renderer: Renderer,
    gpu: Rc<Gpu>,
    format: vk::Format,
    eyes: u32,
    /// The quality in the settings, when the renderer was made.
    setting: Option<Quality>,
    began: Instant,
    times: FrameTimes,
}

impl Painter {
    /// `asked` stands for the quality in the settings, until the player changes that.
    pub fn new(
        gpu: &Rc<Gpu>,
        format: vk::Format,
        eyes: u32,
        setting: Option<Quality>,
        asked: Option<Quality>,
    ) -> Result<Self> {
        let quality = asked.or(setting).unwrap_or_else(|| Quality::suiting(gpu));
        let (renderer, times) = (Renderer::new(gpu, format, eyes, quality)?, FrameTimes::default());
        Ok(Self {
            renderer,
            gpu: Rc::clone(gpu),
            format,
            eyes,
            setting,
            began: Instant::now(),
            times,
        })
    }

    /// Call it before reading the input, which then is as fresh as can be. Gives the
    /// milliseconds that the GPU took over an earlier frame.
    pub fn begin(&mut self, graphics: Graphics) -> Result<Option<f64>> {
        if graphics.quality != self.setting {
            let hidden_area = std::mem::take(&mut self.renderer.hidden_area);
            *self = Self::new(&self.gpu, self.format, self.eyes, graphics.quality, None)?;
            self.renderer.hidden_area = hidden_area;
        }
        self.renderer.scale =
            f32::from(graphics.render_scale.clamp(Graphics::LEAST_SCALE, 100)) / 100.0;
        let gpu_ms = self.renderer.wait()?;
        self.times.gpu_ms = gpu_ms.unwrap_or(self.times.gpu_ms);
        self.times.frame_ms =
            std::mem::replace(&mut self.began, Instant::now()).elapsed().as_secs_f64() * 1e3;
        Ok(gpu_ms)
    }

    pub fn paint(
        &mut self,
        game: &mut Game,
        eyes: &[Eye],
        target: &Image,
        delivery: Delivery,
    ) -> Result<()> {
        let cost = self.renderer.render(game.scene(), eyes, target, delivery)?;
        game.note_times(FrameTimes {
            cpu_ms: (cost.recorded - self.began).as_secs_f64() * 1e3,
            render_scale: self.renderer.scale,
            draws: cost.draws,
            triangles: cost.triangles,
            ..self.times
        });
        Ok(())
    }
}
