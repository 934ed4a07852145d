//! Plays the benchmark's script through the game and the stereo renderer, offscreen, and measures it.

mod acts;
mod long_coaster;
mod multiply;
mod paced;
mod script;
mod sketching;

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result};
use ash::vk;

pub use self::acts::Act;
use self::long_coaster::LongCoaster;
pub use self::multiply::multiplied;
use self::paced::Paced;
pub use self::script::{FRAME_SECONDS, Script};
use super::meters::{Timed, peak_megabytes, timed};
use crate::allocations::Allocations;
use crate::app::Game;
use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::gpu::{Delivery, Gpu, GpuStats, Image, RenderStats, Renderer};
use crate::input::FrameInput;
use crate::scene::Quality;
use crate::storage::SavesFolder;
use crate::ui::Command;

const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
/// Before each act, the frames in flight take in its scene unmeasured.
const SETTLING_FRAMES: usize = 2;
const DRAG_STEPS: usize = 500;
const ANALYSES: usize = 101;

/// `None` takes what suits the GPU.
pub struct BenchmarkOptions {
    pub size: Option<[u32; 2]>,
    pub quality: Option<Quality>,
    pub frames: usize,
    pub guests: usize,
}

pub struct FrameRecord {
    pub act: Act,
    pub cpu_ms: f64,
    pub gpu: GpuStats,
    pub allocations: Allocations,
    pub cost: RenderStats,
}

pub struct Measurements {
    pub device: String,
    pub quality: Quality,
    pub size: [u32; 2],
    pub load_ms: f64,
    pub frames: Vec<FrameRecord>,
    /// The fewest that any act ended with.
    pub guests: usize,
    pub paced: Paced,
    pub peak_rss_mb: Option<f64>,
    pub edits_ms: Vec<f64>,
    pub analyses_us_per_km: Vec<f64>,
    pub sketches_ms: Vec<f64>,
}

/// Its fields drop in this order, and the renderer's waits for the GPU.
struct Offscreen {
    renderer: Renderer,
    target: Image,
    gpu: Rc<Gpu>,
}

impl Offscreen {
    #[inline(never)]
    fn submit(
        &mut self,
        game: &mut Game,
        script: &Script,
        input: &FrameInput,
    ) -> Result<RenderStats> {
        game.update(input);
        std::hint::black_box((game.soundscape(), game.rumble()));
        self.renderer.render(game.scene(), &script.eyes(), &self.target, Delivery::Nowhere)
    }

    /// The GPU and the workers are idle before it, so that their work is never counted as the frame's.
    /// Taking what they have finished is.
    fn measure(
        &mut self,
        game: &mut Game,
        script: &Script,
        act: Act,
        seconds: f64,
        press: Option<Command>,
    ) -> Result<FrameRecord> {
        let input = script.input(seconds);
        game.let_workers_finish();
        let before = Allocations::so_far();
        let Timed { milliseconds: cpu_ms, result: cost } = timed(|| {
            if let Some(command) = press {
                game.command(command);
            }
            self.submit(game, script, &input)
        });
        let allocations = Allocations::so_far().since(before);
        let cost = cost?;
        let gpu = self.renderer.finish()?.context("the GPU did not draw the frame")?;
        Ok(FrameRecord { act, cpu_ms, gpu, allocations, cost })
    }

    fn measure_act(
        &mut self,
        game: &mut Game,
        script: &mut Script,
        act: Act,
        frames: usize,
    ) -> Result<Vec<FrameRecord>> {
        if frames == 0 || !script.begin(game, act) {
            return Ok(Vec::new());
        }
        for _ in 0..SETTLING_FRAMES {
            self.measure(game, script, act, 0.0, None)?;
        }
        let measure_frame = |frame| {
            script.pass(game, act.seconds_skipped(game) / frames as f64);
            let press = script.cue(game, act, frame, frames);
            self.measure(game, script, act, act.frame_seconds(), press)
        };
        (0..frames).map(measure_frame).collect()
    }
}

/// `saves` is an empty folder, for the game's settings.
pub fn run(park: &Path, saves: &Path, options: &BenchmarkOptions) -> Result<Measurements> {
    let began = Instant::now();
    let mut game = Game::start(SavesFolder::open(Some(saves.into()))?, Some(park))?;
    let gpu = Gpu::open(None)?;
    let quality = options.quality.unwrap_or_else(|| Quality::suiting(&gpu));
    let [width, height] = options.size.unwrap_or([if gpu.is_software() { 480 } else { 2048 }; 2]);
    let target = Image::target(&gpu, FORMAT, vk::Extent2D { width, height }, 2)?;
    let mut screen = Offscreen { renderer: Renderer::new(&gpu, FORMAT, 2, quality)?, target, gpu };
    let mut script = Script::new(&mut game);
    game.admit(options.guests);
    screen.submit(&mut game, &script, &script.input(0.0))?;
    game.wait_for_workers();
    let load_ms = began.elapsed().as_secs_f64() * 1e3;

    let mut frames = Vec::new();
    let mut guests = usize::MAX;
    for act in Act::ALL {
        // Or most of a crowd that the rides cannot draw would have gone home by the last act.
        game.admit(options.guests);
        frames.extend(screen.measure_act(
            &mut game,
            &mut script,
            act,
            act.frames_of(options.frames),
        )?);
        guests = guests.min(game.view().view.world.crowd().map_or(0, |crowd| crowd.digest.guests));
    }
    game.admit(options.guests);
    let paced = paced::play(&mut game, &mut script, options.frames);
    let device = screen.gpu.name();
    let peak_rss_mb = peak_megabytes();
    drop(screen);
    drop(game);

    let long = LongCoaster::in_park(park_file::read(park, Catalog::builtin())?)?;
    let drag = |step| {
        let Timed { milliseconds, result } = timed(|| long.drag(step));
        result.map(|()| milliseconds)
    };
    let analysis = |_| timed(|| long.analyse()).milliseconds * 1e3 / long.kilometres();
    Ok(Measurements {
        edits_ms: (0..DRAG_STEPS).map(drag).collect::<Result<_>>()?,
        analyses_us_per_km: (0..ANALYSES).map(analysis).collect(),
        sketches_ms: sketching::sketch_times()?,
        size: [width, height],
        device,
        quality,
        load_ms,
        frames,
        guests,
        paced,
        peak_rss_mb,
    })
}
