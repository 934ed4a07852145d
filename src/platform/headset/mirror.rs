//! The window that shows the left eye.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event::WindowEvent;

use crate::gpu::{Gpu, Presenter};
use crate::platform::window::Desk;

/// Slower than any monitor, so that it never has to wait for one.
const PERIOD: Duration = Duration::from_millis(22);
/// Resizing it waits for the GPU, so that is done once, after the size has settled.
const RESIZE_PAUSE: Duration = Duration::from_millis(250);

pub struct Mirror<'a> {
    presenter: Presenter,
    desk: &'a mut Desk,
    due: Instant,
}

impl<'a> Mirror<'a> {
    pub fn new(gpu: &Rc<Gpu>, desk: &'a mut Desk) -> Result<Self> {
        Ok(Self { presenter: Presenter::new(gpu, &desk.window, true)?, desk, due: Instant::now() })
    }

    pub fn was_closed(&mut self) -> Result<bool> {
        let mut closed = false;
        for event in self.desk.poll(Duration::ZERO)? {
            closed |= event == WindowEvent::CloseRequested;
            if matches!(event, WindowEvent::Resized(_)) {
                self.due = Instant::now() + RESIZE_PAUSE;
            }
        }
        Ok(closed)
    }

    /// Call it once the runtime has its frame, since presenting can block.
    pub fn show(&mut self) -> Result<()> {
        self.presenter.present()
    }

    pub fn if_due(&mut self) -> Option<&mut Presenter> {
        (Instant::now() >= self.due && !self.desk.is_minimised()).then(|| {
            self.due = Instant::now() + PERIOD;
            &mut self.presenter
        })
    }
}
