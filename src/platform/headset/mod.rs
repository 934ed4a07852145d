//! The game in a headset, through OpenXR.

mod actions;
mod display;
mod profiles;
mod resolution;
mod runtime;
mod tracking;

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ash::vk::Handle;
use openxr as xr;
use winit::event::WindowEvent;

use self::actions::Actions;
use self::display::Display;
pub use self::runtime::{Runtime, quieten_loader};
use self::tracking::Tracking;
use super::Session;
use super::window::Desk;
use crate::game::Game;
use crate::game::input::{Devices, FrameInput, HeadsetInput};
use crate::gpu::{Gpu, Presenter};

const VIEWS: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;
/// How often events are looked for while the runtime wants no frames.
const IDLE_PERIOD: Duration = Duration::from_millis(20);
/// How long the runtime is given to wind the session down.
const FAREWELL: Duration = Duration::from_secs(3);
/// The mirror is slower than any monitor, so that it never has to wait for one.
const MIRROR_PERIOD: Duration = Duration::from_millis(22);

/// Resizing the mirror waits for the GPU, so it is done once, after the size has settled.
const RESIZE_PAUSE: Duration = Duration::from_millis(250);

pub(super) fn run(runtime: Runtime, desk: Option<Desk>, session: &mut Session) -> Result<()> {
    let gpu = Gpu::open_with(&runtime, desk.as_ref().map(|desk| &*desk.window))?;
    let mut mirror = desk.and_then(|desk| {
        Mirror::new(&gpu, desk).map_err(|why| tracing::info!("No mirror window: {why:#}")).ok()
    });
    // From here on OpenXR's objects, the instance too, are dropped before Vulkan's.
    let runtime = runtime;
    let mut headset = Headset::new(&runtime, &gpu, session)?;

    let mut closed = false;
    session.run(|session| {
        while !(session.is_over() || closed) && headset.poll()? {
            closed = mirror.as_mut().map_or(Ok(false), Mirror::was_closed)?;
            headset.frame(Some(session.game), mirror.as_mut()).context("the headset was lost")?;
            session.end_frame()?;
        }
        Ok(())
    })?;
    headset.wind_down()
}

struct Mirror {
    presenter: Presenter,
    desk: Desk,
    due: Instant,
}

impl Mirror {
    fn new(gpu: &Rc<Gpu>, desk: Desk) -> Result<Self> {
        Ok(Self { presenter: Presenter::new(gpu, &desk.window, true)?, desk, due: Instant::now() })
    }

    fn was_closed(&mut self) -> Result<bool> {
        let mut closed = false;
        for event in self.desk.poll(Duration::ZERO)? {
            closed |= event == WindowEvent::CloseRequested;
            if matches!(event, WindowEvent::Resized(_)) {
                self.due = Instant::now() + RESIZE_PAUSE;
            }
        }
        Ok(closed)
    }

    fn if_due(&mut self) -> Option<&mut Presenter> {
        (Instant::now() >= self.due && !self.desk.is_minimised()).then(|| {
            self.due = Instant::now() + MIRROR_PERIOD;
            &mut self.presenter
        })
    }
}

struct Headset {
    display: Display,
    actions: Actions,
    tracking: Tracking,
    waiter: xr::FrameWaiter,
    stream: xr::FrameStream<xr::Vulkan>,
    session: xr::Session<xr::Vulkan>,
    events: xr::EventDataBuffer,
    blend_mode: xr::EnvironmentBlendMode,
    state: xr::SessionState,
    running: bool,
    last_display_time: Option<xr::Time>,
}

impl Headset {
    fn new(runtime: &Runtime, gpu: &Rc<Gpu>, playing: &Session) -> Result<Self> {
        let binding = xr::vulkan::SessionCreateInfo {
            instance: gpu.instance.handle().as_raw() as _,
            physical_device: gpu.physical.as_raw() as _,
            device: gpu.device.handle().as_raw() as _,
            queue_family_index: gpu.queue_family,
            queue_index: 0,
        };
        // SAFETY: the runtime made these handles, and `run` keeps them until the session is gone.
        // The queue, which the runtime may use in its frame calls, is used on this thread alone.
        let (session, waiter, stream) =
            unsafe { runtime.instance.create_session::<xr::Vulkan>(runtime.system, &binding) }
                .context("the headset did not start")?;
        let modes = runtime.instance.enumerate_environment_blend_modes(runtime.system, VIEWS)?;
        let opaque = modes.iter().find(|&&mode| mode == xr::EnvironmentBlendMode::OPAQUE);
        Ok(Self {
            display: Display::new(runtime, &session, gpu, playing)?,
            actions: Actions::new(&session)?,
            tracking: Tracking::new(&session)?,
            waiter,
            stream,
            session,
            events: xr::EventDataBuffer::new(),
            blend_mode: *opaque
                .or(modes.first())
                .context("the headset has no way to show a picture")?,
            state: xr::SessionState::IDLE,
            running: false,
            last_display_time: None,
        })
    }

    /// Follows the runtime's events, and says whether the session goes on.
    fn poll(&mut self) -> Result<bool> {
        while let Some(event) =
            self.session.instance().poll_event(&mut self.events).context("the headset was lost")?
        {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    let state = change.state();
                    self.enter(state)?;
                }
                xr::Event::InstanceLossPending(_) => bail!("the OpenXR runtime is shutting down"),
                xr::Event::VisibilityMaskChangedKHR(_) => {
                    self.display.find_hidden_area(&self.session)
                }
                xr::Event::InteractionProfileChanged(_) => self.actions.refresh_profiles()?,
                xr::Event::ReferenceSpaceChangePending(change)
                    if change.reference_space_type() == xr::ReferenceSpaceType::LOCAL =>
                {
                    self.tracking.expect_recentring(change.change_time());
                }
                _ => {}
            }
        }
        Ok(self.state != xr::SessionState::EXITING)
    }

    fn enter(&mut self, state: xr::SessionState) -> Result<()> {
        tracing::debug!("the headset is {state:?}");
        self.state = state;
        match state {
            xr::SessionState::READY => self.running = self.session.begin(VIEWS).map(|_| true)?,
            xr::SessionState::STOPPING => self.running = self.session.end().map(|_| false)?,
            xr::SessionState::LOSS_PENDING => bail!("the headset was lost"),
            _ => {}
        }
        Ok(())
    }

    /// One frame, all of it at the one predicted display time. Without a game, an empty one.
    fn frame(&mut self, game: Option<&mut Game>, mirror: Option<&mut Mirror>) -> Result<()> {
        if !self.running {
            self.last_display_time = None;
            game.into_iter().for_each(Game::pause);
            std::thread::sleep(IDLE_PERIOD);
            return Ok(());
        }
        let frame = self.waiter.wait()?;
        let time = frame.predicted_display_time;
        self.stream.begin()?;
        let mut drawn = None;
        if let Some(game) = game {
            self.display.begin(game, frame.predicted_display_period)?;
            game.update(&self.input(time)?);
            if let Some(hand) = game.take_tick() {
                self.actions.tick(hand)?;
            } else {
                self.actions.rumble(game.rumble())?;
            }
            drawn = self.tracking.views(&self.session, time)?.filter(|_| frame.should_render);
            if let Some(views) = &drawn {
                let eyes = views.each_ref().map(|view| self.tracking.eye(view));
                self.display.draw(game, &eyes, mirror.and_then(Mirror::if_due))?;
            }
        }
        let Some(views) = drawn else { return Ok(self.stream.end(time, self.blend_mode, &[])?) };
        let projection = self.display.projection(&views);
        let layer =
            xr::CompositionLayerProjection::new().space(&self.tracking.local).views(&projection);
        Ok(self.stream.end(time, self.blend_mode, &[&layer])?)
    }

    fn input(&mut self, time: xr::Time) -> Result<FrameInput> {
        let since = self
            .last_display_time
            .replace(time)
            .map_or(0, |last| time.as_nanos() - last.as_nanos());
        let recentred = self.tracking.begin_frame(time)?;
        let devices = HeadsetInput {
            head: self.tracking.head(time)?,
            hands: self.actions.read(&self.tracking, time)?,
            recentred,
        };
        Ok(FrameInput {
            seconds: since as f64 * 1e-9,
            focused: self.state == xr::SessionState::FOCUSED,
            devices: Devices::Headset(devices),
        })
    }

    /// Asks the runtime to end the session, and gives it frames until it has.
    fn wind_down(&mut self) -> Result<()> {
        if self.running {
            self.session.request_exit()?;
            let asked = Instant::now();
            while self.poll()? && asked.elapsed() < FAREWELL {
                self.frame(None, None)?;
            }
        }
        Ok(())
    }
}
