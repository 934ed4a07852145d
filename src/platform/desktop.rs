//! The game in a window.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ash::vk;
use winit::event::WindowEvent;

use super::frame_renderer::FrameRenderer;
use super::mouse_and_keys::MouseAndKeys;
use super::runner::GameRunner;
use super::window::Window;
use crate::app::Game;
use crate::gpu::{Delivery, Gpu, Image, Presenter};
use crate::input::{Devices, FrameInput};
use crate::scene::Eye;

const COLOUR_FORMAT: vk::Format = vk::Format::B8G8R8A8_SRGB;
const EYE_COUNT: u32 = 1;
/// How often a window that cannot be seen wakes up.
const MINIMISED_PERIOD: Duration = Duration::from_millis(50);

/// Runs the game in `window` until the player leaves it.
pub fn run(window: Window, runner: &mut GameRunner) -> Result<()> {
    let mut desktop = Desktop::new(window, runner)?;
    runner.run_then_keep_work(|runner| {
        while !runner.is_over() {
            desktop.frame(&mut runner.game)?;
            runner.end_frame()?;
        }
        Ok(())
    })
}

/// Its fields drop in this order: the renderer's waits for the GPU, and the window outlives its
/// surface.
struct Desktop {
    renderer: FrameRenderer,
    /// Made again whenever the window's size changes.
    target: Option<Image>,
    presenter: Presenter,
    gpu: Rc<Gpu>,
    window: Window,
    devices: MouseAndKeys,
    last_frame: Instant,
    is_minimised: bool,
}

impl Desktop {
    fn new(window: Window, runner: &GameRunner) -> Result<Self> {
        let gpu = Gpu::open(Some(&window.native))?;
        let presenter = Presenter::new(&gpu, &window.native, false)?;
        let renderer = runner.create_renderer(&gpu, COLOUR_FORMAT, EYE_COUNT)?;
        Ok(Self {
            renderer,
            target: None,
            presenter,
            gpu,
            window,
            devices: MouseAndKeys::default(),
            last_frame: Instant::now(),
            is_minimised: false,
        })
    }

    fn frame(&mut self, game: &mut Game) -> Result<()> {
        self.renderer.begin_frame(game.graphics())?;
        let timeout = if self.is_minimised { MINIMISED_PERIOD } else { Duration::ZERO };
        self.window.pump_events(timeout)?;
        while let Some(event) = self.window.next_event() {
            self.handle_event(&event, game);
        }

        let now = Instant::now();
        let seconds = (now - self.last_frame).as_secs_f64();
        self.last_frame = now;
        self.is_minimised = self.window.is_minimised();
        if self.is_minimised {
            game.pause();
            return Ok(());
        }
        self.update(game, seconds);
        self.draw(game)
    }

    /// However slow the frames, the game sees each click and key where it happened: each gets
    /// an update of its own, in which no time passes.
    fn handle_event(&mut self, event: &WindowEvent, game: &mut Game) {
        if matches!(event, WindowEvent::MouseInput { .. }) {
            self.update(game, 0.0);
        }
        self.devices.apply(event);
        match event {
            WindowEvent::MouseInput { .. } | WindowEvent::KeyboardInput { .. } => {
                self.update(game, 0.0);
            }
            WindowEvent::CloseRequested => game.request_quit(),
            WindowEvent::DroppedFile(path) => game.open_dropped(path),
            _ => {}
        }
    }

    fn update(&mut self, game: &mut Game, seconds: f64) {
        let input = self.devices.take(self.window.size().as_vec2(), self.window.scale_factor());
        game.update(&FrameInput {
            seconds,
            focused: self.devices.focused,
            devices: Devices::Desktop(input),
        });
    }

    fn draw(&mut self, game: &mut Game) -> Result<()> {
        let size = self.window.size();
        let extent = vk::Extent2D { width: size.x.max(1), height: size.y.max(1) };
        let target = match &mut self.target {
            Some(target) if target.extent() == extent => target,
            stale => {
                self.gpu.wait_until_idle();
                stale.insert(Image::target(&self.gpu, COLOUR_FORMAT, extent, EYE_COUNT)?)
            }
        };
        let eye = Eye::flat(extent.width as f32 / extent.height as f32);
        self.renderer.render(game, &[eye], target, Delivery::Window(&mut self.presenter))?;
        self.presenter.present()
    }
}
