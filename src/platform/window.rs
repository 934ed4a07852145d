//! The window: the whole game on the desktop, and a mirror beside a headset.

use std::collections::VecDeque;
use std::panic;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::{EventLoopError, OsError};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window as NativeWindow, WindowAttributes, WindowId};

use crate::gpu::Presenter;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// The most of each side of the monitor that a new window takes, which leaves room for its title
/// and a task bar.
const MONITOR_SHARE: f64 = 0.85;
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

    /// Pumps at least once, and then until a frame is wanted or `timeout` has passed.
    pub fn pump_until_frame_is_wanted(&mut self, timeout: Duration) -> Result<()> {
        let deadline = Instant::now() + timeout;
        self.pump_events(Duration::ZERO)?;
        while !self.wants_frame()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            self.pump_events(left)?;
        }
        Ok(())
    }

    /// Whether a picture would be shown. While it would not, presenting one can block.
    pub fn wants_frame(&self) -> bool {
        !self.handler.awaits_compositor && !self.is_minimised()
    }

    /// Shows the picture that was last delivered to `presenter`, if there is one.
    pub fn present(&mut self, presenter: &mut Presenter) -> Result<()> {
        // Wayland never says that a window is hidden, but it stops asking for frames.
        if presenter.has_picture() && self.is_on_wayland() {
            self.native.pre_present_notify();
            self.native.request_redraw();
            self.handler.awaits_compositor = true;
        }
        presenter.present()
    }

    fn is_on_wayland(&self) -> bool {
        let display = self.native.display_handle();
        display.is_ok_and(|display| matches!(display.as_raw(), RawDisplayHandle::Wayland(_)))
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
    fn is_minimised(&self) -> bool {
        self.size().min_element() == 0 || self.native.is_minimized() == Some(true)
    }
}

/// Keeps what winit hands to its callbacks, until the frame loop asks for it.
#[derive(Default)]
struct EventHandler {
    has_resumed: bool,
    /// A picture has been presented, and the compositor has not yet asked for the next.
    awaits_compositor: bool,
    created_window: Option<Result<NativeWindow, OsError>>,
    queue: VecDeque<WindowEvent>,
}

impl ApplicationHandler for EventHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.has_resumed {
            return;
        }
        self.has_resumed = true;
        self.created_window = Some(event_loop.create_window(attributes(event_loop)));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.awaits_compositor = false,
            event => self.queue.push_back(event),
        }
    }
}

fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let monitor_size = monitor.map(|monitor| monitor.size().to_logical(monitor.scale_factor()));
    let attributes = NativeWindow::default_attributes()
        .with_title("Airtime")
        .with_inner_size(monitor_size.map_or(USUAL_SIZE, size_to_fit));
    #[cfg(windows)]
    let attributes = {
        use winit::platform::windows::IconExtWindows;
        /// As in `packaging/airtime.rc`. A build that has not been packaged has no icon.
        const ICON_RESOURCE: u16 = 1;
        attributes.with_window_icon(winit::window::Icon::from_resource(ICON_RESOURCE, None).ok())
    };
    attributes
}

/// The usual size, or the same shape made smaller. A monitor that gives no size is taken as large.
fn size_to_fit(monitor: LogicalSize<f64>) -> LogicalSize<f64> {
    let room = f64::min(monitor.width / USUAL_SIZE.width, monitor.height / USUAL_SIZE.height);
    let scale = if room > 0.0 { (MONITOR_SHARE * room).min(1.0) } else { 1.0 };
    LogicalSize::new(USUAL_SIZE.width * scale, USUAL_SIZE.height * scale)
}

fn build_event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "linux")]
    {
        use winit::platform::x11::EventLoopBuilderExtX11;
        // On Wayland winit gives no dropped files, so XWayland is taken where there is one.
        if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
            builder.with_x11();
        }
        // A test does not run on the main thread.
        builder.with_any_thread(cfg!(test));
    }
    builder.build()
}

/// Connects to the display, or says what is missing.
pub fn create_event_loop() -> Result<EventLoop<()>> {
    // winit panics, rather than fails, where the keyboard library is missing.
    let panic_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let attempt = panic::catch_unwind(build_event_loop);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_a_1080p_screen_at_150_percent_with_room_for_its_title() {
        let monitor = winit::dpi::PhysicalSize::new(1920, 1080).to_logical(1.5);
        assert_eq!(size_to_fit(monitor), LogicalSize::new(1088.0, 612.0));
    }

    #[test]
    fn a_large_monitor_gets_the_usual_size() {
        assert_eq!(size_to_fit(LogicalSize::new(2560.0, 1440.0)), USUAL_SIZE);
    }
}
