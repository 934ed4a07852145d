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
/// A window that has wanted no frame for this long cannot be seen.
const HIDDEN_AFTER: Duration = Duration::from_millis(100);

/// Runs the game in `window` until the player leaves it.
pub fn run(mut window: Window, runner: &mut GameRunner) -> Result<()> {
    // These drop in reverse: the renderer waits for the GPU, and the window outlives its surface.
    let gpu = Gpu::open(Some(&window.native))?;
    let mut presenter = Presenter::new(&gpu, &window.native)?;
    let mut play = WindowPlay::new(&gpu, runner)?;
    runner.run_then_keep_work(|runner| {
        while !runner.is_over() {
            play.frame(&mut window, &mut presenter, &mut runner.game)?;
            runner.end_frame()?;
        }
        Ok(())
    })
}

/// Plays frames with the mouse and the keys. The renderer drops first, and waits for the GPU.
pub struct WindowPlay {
    renderer: FrameRenderer,
    /// Made again whenever the window's size changes.
    target: Option<Image>,
    gpu: Rc<Gpu>,
    devices: MouseAndKeys,
    last_frame: Instant,
}

impl WindowPlay {
    pub fn new(gpu: &Rc<Gpu>, runner: &GameRunner) -> Result<Self> {
        Ok(Self {
            renderer: runner.create_renderer(gpu, COLOUR_FORMAT, EYE_COUNT)?,
            target: None,
            gpu: Rc::clone(gpu),
            devices: MouseAndKeys::default(),
            last_frame: Instant::now(),
        })
    }

    pub fn frame(
        &mut self,
        window: &mut Window,
        presenter: &mut Presenter,
        game: &mut Game,
    ) -> Result<()> {
        self.renderer.begin_frame(game.graphics())?;
        window.pump_until_frame_is_wanted(HIDDEN_AFTER)?;
        while let Some(event) = window.next_event() {
            self.handle_event(&event, window, game);
        }

        let now = Instant::now();
        let seconds = (now - self.last_frame).as_secs_f64();
        self.last_frame = now;
        if !window.wants_frame() {
            game.idle(seconds);
            return Ok(());
        }
        self.update(window, game, seconds);
        self.draw(window, presenter, game)?;
        window.present(presenter)
    }

    /// However slow the frames, the game sees each click and key where it happened: each gets
    /// an update of its own, in which no time passes.
    fn handle_event(&mut self, event: &WindowEvent, window: &Window, game: &mut Game) {
        if matches!(event, WindowEvent::MouseInput { .. }) {
            self.update(window, game, 0.0);
        }
        self.devices.apply(event);
        if game.is_typing() {
            self.devices.paste_if_asked();
        }
        match event {
            WindowEvent::MouseInput { .. } | WindowEvent::KeyboardInput { .. } => {
                self.update(window, game, 0.0);
            }
            WindowEvent::CloseRequested => game.request_quit(),
            WindowEvent::DroppedFile(path) => game.open_dropped(path),
            _ => {}
        }
    }

    fn update(&mut self, window: &Window, game: &mut Game, seconds: f64) {
        let input = self.devices.take(window.size().as_vec2(), window.scale_factor());
        game.update(&FrameInput {
            seconds,
            focused: self.devices.focused,
            devices: Devices::Desktop(input),
        });
        if let Some(text) = game.take_copied_text() {
            self.devices.copy(text);
        }
    }

    fn draw(&mut self, window: &Window, presenter: &mut Presenter, game: &mut Game) -> Result<()> {
        let size = window.size();
        let extent = vk::Extent2D { width: size.x.max(1), height: size.y.max(1) };
        let target = match &mut self.target {
            Some(target) if target.extent() == extent => target,
            stale => {
                self.gpu.wait_until_idle();
                stale.insert(Image::target(&self.gpu, COLOUR_FORMAT, extent, EYE_COUNT)?)
            }
        };
        let eye = Eye::flat(extent.width as f32 / extent.height as f32);
        self.renderer.render(game, &[eye], &*target, Delivery::Window(presenter))
    }
}
