//! The window: the whole game on the desktop, and a mirror beside a headset.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::OsError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowId};

const NO_DISPLAY: &str =
    "there is no display to open a window on (on Linux, DISPLAY or WAYLAND_DISPLAY names it)";

/// A window with its event loop.
pub struct Desk {
    pub window: Rc<Window>,
    inbox: Inbox,
    events: EventLoop<()>,
}

#[derive(Default)]
struct Inbox {
    opened: Option<Result<Window, OsError>>,
    resumed: bool,
    events: Vec<WindowEvent>,
}

impl ApplicationHandler for Inbox {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if !std::mem::replace(&mut self.resumed, true) {
            let attributes = Window::default_attributes()
                .with_title("Airtime")
                .with_inner_size(LogicalSize::new(1280, 720));
            self.opened = Some(events.create_window(attributes));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.events.push(event);
    }
}

impl Desk {
    pub fn open() -> Result<Self> {
        let mut events = connect()?;
        let mut inbox = Inbox::default();
        while !inbox.resumed {
            events.pump_app_events(Some(Duration::ZERO), &mut inbox);
        }
        let window = inbox.opened.take().context(NO_DISPLAY)?.context("cannot open a window")?;
        Ok(Self { window: Rc::new(window), inbox, events })
    }

    /// What has happened since this was last called, waiting at most `patience` for something.
    pub fn poll(&mut self, patience: Duration) -> Result<impl Iterator<Item = WindowEvent> + '_> {
        match self.events.pump_app_events(Some(patience), &mut self.inbox) {
            PumpStatus::Continue => Ok(self.inbox.events.drain(..)),
            PumpStatus::Exit(_) => Err(anyhow!("the display has gone")),
        }
    }

    pub fn is_minimised(&self) -> bool {
        let size = self.window.inner_size();
        size.width == 0 || size.height == 0 || self.window.is_minimized() == Some(true)
    }
}

pub(super) fn connect() -> Result<EventLoop<()>> {
    // winit panics, rather than fails, where the keyboard library is missing.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let events = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);
    let events = events.map_err(|_| {
        anyhow!("a window needs libxkbcommon-x11 (on Debian or Ubuntu: libxkbcommon-x11-0)")
    })?;
    events.map_err(|error| {
        // winit's messages begin with the place in its source that they come from.
        let text = error.to_string();
        let cause = text
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*text, |(_, cause)| cause);
        anyhow!("{NO_DISPLAY}: {cause}")
    })
}
