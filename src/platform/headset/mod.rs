//! The game in a headset, through OpenXR.

mod actions;
mod display;
mod mirror;
mod profiles;
mod resolution;
mod runtime;
#[cfg(test)]
mod seam_tests;
mod tracking;

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ash::vk::Handle;
use openxr as xr;

use self::actions::Actions;
use self::display::Display;
use self::mirror::Mirror;
pub use self::runtime::{Runtime, loader, quieten_loader};
use self::tracking::Tracking;
use super::Session;
use super::window::Desk;
use crate::game::Game;
use crate::game::input::{Devices, FrameInput, HeadsetInput};
use crate::gpu::Gpu;

const VIEWS: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;
/// How often events are looked for while the runtime wants no frames.
const IDLE_PERIOD: Duration = Duration::from_millis(20);
/// How long the runtime is given to wind the session down.
const FAREWELL: Duration = Duration::from_secs(3);

/// How long a runtime may refuse its own times or poses, as SteamVR and Air Link have been seen to.
const LONGEST_LAPSE: Duration = Duration::from_secs(10);

/// The runtime has failed or gone, and the GPU has not.
#[derive(Debug, thiserror::Error)]
#[error("the headset was lost")]
pub struct Lost;

/// The runtime has a headset, but would not start a session on it.
#[derive(Debug, thiserror::Error)]
#[error("the headset did not start")]
pub struct Unstarted;

pub(super) fn run(runtime: Runtime, desk: Option<&mut Desk>, session: &mut Session) -> Result<()> {
    let gpu =
        Gpu::open_with(&runtime, desk.as_ref().map(|desk| &*desk.window)).context(Unstarted)?;
    let mut mirror = desk.and_then(|desk| {
        Mirror::new(&gpu, desk).map_err(|why| tracing::info!("No mirror window: {why:#}")).ok()
    });
    // From here on OpenXR's objects, the instance too, are dropped before Vulkan's.
    let runtime = runtime;
    let mut headset = Headset::new(&runtime, &gpu, session).context(Unstarted)?;

    let blame = |error: anyhow::Error| {
        if error.is::<xr::sys::Result>() { error.context(Lost) } else { error }
    };
    let mut closed = false;
    session.run(|session| {
        while !(session.is_over() || closed) && headset.poll().map_err(blame)? {
            closed = mirror.as_mut().map_or(Ok(false), Mirror::was_closed)?;
            headset.frame(Some(&mut session.game), mirror.as_mut()).map_err(blame)?;
            mirror.as_mut().map_or(Ok(()), Mirror::show)?;
            session.end_frame()?;
        }
        Ok(())
    })?;
    headset.wind_down()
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
    /// Since when every frame has been refused.
    lapse: Option<Instant>,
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
            unsafe { runtime.instance.create_session::<xr::Vulkan>(runtime.system, &binding) }?;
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
            lapse: None,
        })
    }

    /// Follows the runtime's events, and says whether the session goes on.
    fn poll(&mut self) -> Result<bool> {
        while let Some(event) = self.session.instance().poll_event(&mut self.events)? {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    let state = change.state();
                    self.enter(state)?;
                }
                xr::Event::InstanceLossPending(_) => bail!(Lost),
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
            xr::SessionState::LOSS_PENDING => bail!(Lost),
            _ => {}
        }
        Ok(())
    }

    /// Without a game, an empty one. The next frame discards one that the runtime has refused.
    fn frame(&mut self, game: Option<&mut Game>, mirror: Option<&mut Mirror>) -> Result<()> {
        use xr::sys::Result as Code;
        let Err(error) = self.try_frame(game, mirror) else {
            self.lapse = None;
            return Ok(());
        };
        self.last_display_time = None;
        let is_passing = matches!(
            error.downcast_ref(),
            Some(&Code::ERROR_TIME_INVALID | &Code::ERROR_POSE_INVALID)
        );
        let since = self.lapse.get_or_insert_with(Instant::now);
        if is_passing && since.elapsed() < LONGEST_LAPSE { Ok(()) } else { Err(error) }
    }

    /// All of it is at the one predicted display time.
    fn try_frame(&mut self, game: Option<&mut Game>, mirror: Option<&mut Mirror>) -> Result<()> {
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
                self.actions.tick(hand);
            } else {
                self.actions.rumble(game.rumble());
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
