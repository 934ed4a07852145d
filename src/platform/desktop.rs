//! The game in a window.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ash::vk;
use glam::Vec2;
use winit::event::WindowEvent;
use winit::window::Window;

use super::Session;
use super::mouse_and_keys::MouseAndKeys;
use super::painter::Painter;
use super::window::Desk;
use crate::game::Game;
use crate::game::input::{Devices, FrameInput};
use crate::gpu::{Delivery, Gpu, Image, Presenter};
use crate::scene::Eye;

const FORMAT: vk::Format = vk::Format::B8G8R8A8_SRGB;
/// How often a window that cannot be seen wakes up.
const HIDDEN_PERIOD: Duration = Duration::from_millis(50);

/// Its fields drop in this order, and the painter's waits for the GPU.
struct Screen {
    painter: Painter,
    target: Option<Image>,
    presenter: Presenter,
    gpu: Rc<Gpu>,
}

pub(super) fn run(mut desk: Desk, session: &mut Session) -> Result<()> {
    let gpu = Gpu::open(Some(&desk.window))?;
    let presenter = Presenter::new(&gpu, &desk.window, false)?;
    let mut screen =
        Screen { painter: session.painter(&gpu, FORMAT, 1)?, target: None, presenter, gpu };
    session.run(|session| {
        let (mut devices, mut last_frame, mut hidden) =
            (MouseAndKeys::default(), Instant::now(), false);
        while !session.is_over() {
            let window = Rc::clone(&desk.window);
            screen.painter.begin(session.game.graphics())?;
            for event in desk.poll(if hidden { HIDDEN_PERIOD } else { Duration::ZERO })? {
                heed(&event, &mut session.game, &mut devices, &window);
            }
            let seconds =
                std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
            hidden = desk.is_minimised();
            if !hidden {
                update(&mut session.game, &mut devices, &window, seconds);
                screen.draw(&mut session.game, &window)?;
            } else {
                session.game.pause();
            }
            session.end_frame()?;
        }
        Ok(())
    })
}

/// However slow the frames, the game sees each click and key where it happened.
fn heed(event: &WindowEvent, game: &mut Game, devices: &mut MouseAndKeys, window: &Window) {
    if matches!(event, WindowEvent::MouseInput { .. }) {
        update(game, devices, window, 0.0);
    }
    devices.apply(event);
    match event {
        WindowEvent::MouseInput { .. } | WindowEvent::KeyboardInput { .. } => {
            update(game, devices, window, 0.0)
        }
        WindowEvent::CloseRequested => game.request_quit(),
        WindowEvent::DroppedFile(path) => game.open_dropped(path),
        _ => {}
    }
}

fn update(game: &mut Game, devices: &mut MouseAndKeys, window: &Window, seconds: f64) {
    let size = window.inner_size();
    let input = devices
        .take(Vec2::new(size.width as f32, size.height as f32), window.scale_factor() as f32);
    game.update(&FrameInput {
        seconds,
        focused: devices.focused,
        devices: Devices::Desktop(input),
    });
}

impl Screen {
    fn draw(&mut self, game: &mut Game, window: &Window) -> Result<()> {
        let size = window.inner_size();
        let extent = vk::Extent2D { width: size.width.max(1), height: size.height.max(1) };
        let target = match &mut self.target {
            Some(target) if target.extent() == extent => target,
            stale => {
                self.gpu.wait_until_idle();
                stale.insert(Image::target(&self.gpu, FORMAT, extent, 1)?)
            }
        };
        let eye = Eye::flat(extent.width as f32 / extent.height as f32);
        self.painter.paint(game, &[eye], target, Delivery::Window(&mut self.presenter))?;
        self.presenter.present()
    }
}
