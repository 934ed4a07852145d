//! The window: the whole game on the desktop, and a mirror beside a headset.

use std::collections::VecDeque;
use std::panic;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::OsError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window as NativeWindow, WindowId};

const INITIAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
const NO_DISPLAY: &str =
    "there is no display to open a window on (on Linux, DISPLAY or WAYLAND_DISPLAY names it)";

/// A window with its event loop, which the frame loop pumps.
pub struct Window {
    /// Shared with the Vulkan surface that is made for it.
    pub native: Rc<NativeWindow>,
    handler: EventHandler,
    event_loop: EventLoop<()>,
}

impl Window {
    /// A process can do this only once, since winit allows it one event loop.
    pub fn open() -> Result<Self> {
        let mut event_loop = create_event_loop()?;
        let mut handler = EventHandler::default();
        while !handler.has_resumed {
            event_loop.pump_app_events(Some(Duration::ZERO), &mut handler);
        }
        let created = handler.created_window.take().context(NO_DISPLAY)?;
        let native = Rc::new(created.context("cannot open a window")?);
        Ok(Self { native, handler, event_loop })
    }

    /// Queues what has happened for [`Self::next_event`], waiting at most `timeout` for something.
    pub fn pump_events(&mut self, timeout: Duration) -> Result<()> {
        match self.event_loop.pump_app_events(Some(timeout), &mut self.handler) {
            PumpStatus::Continue => Ok(()),
            PumpStatus::Exit(_) => bail!("the display has gone"),
        }
    }

    /// Takes the oldest event in the queue.
    pub fn next_event(&mut self) -> Option<WindowEvent> {
        self.handler.queue.pop_front()
    }

    /// In pixels, without the frame.
    pub fn size(&self) -> UVec2 {
        let size = self.native.inner_size();
        UVec2::new(size.width, size.height)
    }

    /// The display's own scaling, 1 on an ordinary monitor.
    pub fn scale_factor(&self) -> f32 {
        self.native.scale_factor() as f32
    }

    /// Some systems say so only by giving the window no area.
    pub fn is_minimised(&self) -> bool {
        self.size().min_element() == 0 || self.native.is_minimized() == Some(true)
    }
}

/// Keeps what winit hands to its callbacks, until the frame loop asks for it.
#[derive(Default)]
struct EventHandler {
    has_resumed: bool,
    created_window: Option<Result<NativeWindow, OsError>>,
    queue: VecDeque<WindowEvent>,
}

impl ApplicationHandler for EventHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.has_resumed {
            return;
        }
        self.has_resumed = true;
        let attributes =
            NativeWindow::default_attributes().with_title("Airtime").with_inner_size(INITIAL_SIZE);
        self.created_window = Some(event_loop.create_window(attributes));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.queue.push_back(event);
    }
}

/// Connects to the display, or says what is missing.
pub fn create_event_loop() -> Result<EventLoop<()>> {
    // winit panics, rather than fails, where the keyboard library is missing.
    let panic_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let attempt = panic::catch_unwind(EventLoop::new);
    panic::set_hook(panic_hook);
    let Ok(created) = attempt else {
        bail!("a window needs libxkbcommon-x11 (on Debian or Ubuntu: libxkbcommon-x11-0)");
    };
    created
        .map_err(|error| anyhow!("{NO_DISPLAY}: {}", without_source_location(&error.to_string())))
}

/// winit's messages begin with the place in its source that they come from.
fn without_source_location(message: &str) -> &str {
    if let Some((_, after_file)) = message.split_once(".rs:")
        && let Some((_, cause)) = after_file.split_once(": ")
    {
        return cause;
    }
    message
}
