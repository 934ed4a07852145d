//! The window that shows the left eye.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event::WindowEvent;

use crate::app::Game;
use crate::gpu::{Gpu, Presenter};
use crate::platform::desktop::WindowPlay;
use crate::platform::window::Window;

/// Slower than any monitor, so that it never has to wait for one.
const FRAME_PERIOD: Duration = Duration::from_millis(22);
/// Resizing it waits for the GPU, so that is done once, after the size has settled.
const RESIZE_PAUSE: Duration = Duration::from_millis(250);

/// Shows some of the headset's frames on the desktop.
pub struct Mirror<'a> {
    presenter: Presenter,
    window: &'a mut Window,
    next_frame_due: Instant,
    is_closed: bool,
}

impl<'a> Mirror<'a> {
    pub fn new(gpu: &Rc<Gpu>, window: &'a mut Window) -> Result<Self> {
        let presenter = Presenter::mirror(gpu, &window.native)?;
        Ok(Self { presenter, window, next_frame_due: Instant::now(), is_closed: false })
    }

    /// Follows the window's events, without waiting for any.
    pub fn poll_events(&mut self) -> Result<()> {
        self.window.pump_events(Duration::ZERO)?;
        while let Some(event) = self.window.next_event() {
            match event {
                WindowEvent::CloseRequested => self.is_closed = true,
                WindowEvent::Resized(_) => self.next_frame_due = Instant::now() + RESIZE_PAUSE,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether the player has asked to close the window.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Where to copy this frame, if it is one that the mirror shows.
    pub fn presenter_if_due(&mut self) -> Option<&mut Presenter> {
        if Instant::now() < self.next_frame_due || !self.window.wants_frame() {
            return None;
        }
        self.next_frame_due = Instant::now() + FRAME_PERIOD;
        Some(&mut self.presenter)
    }

    /// Call it once the runtime has its frame, since presenting can block.
    pub fn present(&mut self) -> Result<()> {
        self.window.present(&mut self.presenter)
    }

    /// Plays a frame of the game in the window itself, in place of all the above.
    pub fn play_frame(&mut self, play: &mut WindowPlay, game: &mut Game) -> Result<()> {
        play.frame(self.window, &mut self.presenter, game)
    }
}
