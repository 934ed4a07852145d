//! The OpenXR session: its life cycle, and its frames.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use ash::vk::Handle;
use openxr as xr;

use super::VIEW_CONFIGURATION;
use super::controllers::Controllers;
use super::mirror::Mirror;
use super::runtime::XrRuntime;
use super::swapchain::StereoSwapchain;
use super::tracking::Tracking;
use crate::app::Game;
use crate::gpu::Gpu;
use crate::input::{Devices, FrameInput, HeadsetInput};
use crate::platform::runner::{GameRunner, HeadsetLost};

/// How often events are looked for while the runtime wants no frames.
const IDLE_PERIOD: Duration = Duration::from_millis(20);
/// How long the runtime is given to wind the session down.
const EXIT_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a runtime may refuse its own times or poses, as SteamVR and Air Link have been seen to,
/// or want no picture while the game is visible, as Virtual Desktop does once it has lost the link.
const STALL_TIMEOUT: Duration = Duration::from_secs(5);
const SECONDS_PER_NANOSECOND: f64 = 1e-9;

/// A session with all that belongs to it. Its fields drop in this order, the session's children
/// before the session.
pub struct XrSession {
    swapchain: StereoSwapchain,
    controllers: Controllers,
    tracking: Tracking,
    frame_waiter: xr::FrameWaiter,
    frame_stream: xr::FrameStream<xr::Vulkan>,
    session: xr::Session<xr::Vulkan>,
    event_buffer: xr::EventDataBuffer,
    blend_mode: xr::EnvironmentBlendMode,
    state: xr::SessionState,
    /// Whether it has been begun, and not yet ended.
    is_running: bool,
    last_display_time: Option<xr::Time>,
    /// What the runtime said of the last frame.
    wants_pictures: bool,
    /// Since when every frame has been refused, or unwanted though the game is visible.
    stalled_since: Option<Instant>,
}

impl XrSession {
    /// `gpu` must have been opened through `runtime`, and both must outlive the session.
    pub fn new(runtime: &XrRuntime, gpu: &Rc<Gpu>, runner: &GameRunner) -> Result<Self> {
        let binding = xr::vulkan::SessionCreateInfo {
            instance: gpu.instance.handle().as_raw() as _,
            physical_device: gpu.physical.as_raw() as _,
            device: gpu.device.handle().as_raw() as _,
            queue_family_index: gpu.queue_family,
            queue_index: 0,
        };
        // SAFETY: the runtime made these handles, and the caller keeps them until the session is
        // gone. The queue, which the runtime may use in its frame calls, is used on this thread alone.
        let (session, frame_waiter, frame_stream) =
            unsafe { runtime.instance.create_session::<xr::Vulkan>(runtime.system, &binding) }?;
        let blend_modes = runtime
            .instance
            .enumerate_environment_blend_modes(runtime.system, VIEW_CONFIGURATION)?;
        Ok(Self {
            swapchain: StereoSwapchain::new(runtime, &session, gpu, runner)?,
            controllers: Controllers::new(runtime, &session)?,
            tracking: Tracking::new(&session)?,
            frame_waiter,
            frame_stream,
            session,
            event_buffer: xr::EventDataBuffer::new(),
            blend_mode: choose_blend_mode(&blend_modes)?,
            state: xr::SessionState::IDLE,
            is_running: false,
            last_display_time: None,
            wants_pictures: false,
            stalled_since: None,
        })
    }

    /// Whether the runtime has told the game to quit.
    pub fn is_exiting(&self) -> bool {
        self.state == xr::SessionState::EXITING
    }

    /// Whether the game gets the controllers' input.
    pub fn is_focused(&self) -> bool {
        self.state == xr::SessionState::FOCUSED
    }

    /// Whether the player would see a picture.
    pub fn wants_pictures(&self) -> bool {
        self.wants_pictures
    }

    #[cfg(test)]
    pub fn tracking(&self) -> &Tracking {
        &self.tracking
    }

    /// Follows the runtime's events.
    pub fn poll_events(&mut self) -> Result<()> {
        while let Some(event) = self.session.instance().poll_event(&mut self.event_buffer)? {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    let state = change.state();
                    self.enter_state(state)?;
                }
                xr::Event::InstanceLossPending(_) => bail!(HeadsetLost),
                xr::Event::VisibilityMaskChangedKHR(_) => {
                    self.swapchain.refresh_hidden_area(&self.session);
                }
                xr::Event::InteractionProfileChanged(_) => self.controllers.refresh_profiles()?,
                xr::Event::ReferenceSpaceChangePending(change)
                    if change.reference_space_type() == xr::ReferenceSpaceType::LOCAL =>
                {
                    self.tracking.expect_recentring(change.change_time());
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn enter_state(&mut self, state: xr::SessionState) -> Result<()> {
        tracing::debug!("the headset is {state:?}");
        self.state = state;
        match state {
            xr::SessionState::READY => {
                self.session.begin(VIEW_CONFIGURATION)?;
                self.is_running = true;
            }
            xr::SessionState::STOPPING => {
                self.session.end()?;
                self.is_running = false;
            }
            xr::SessionState::LOSS_PENDING => bail!(HeadsetLost),
            _ => {}
        }
        Ok(())
    }

    /// Plays and submits a frame, or without a game an empty one. A frame whose time or poses the
    /// runtime refuses is left unfinished, and beginning the next one discards it.
    pub fn frame(
        &mut self,
        mut game: Option<&mut Game>,
        mirror: Option<&mut Mirror>,
    ) -> Result<()> {
        let refusal = match self.try_frame(game.as_deref_mut(), mirror) {
            Ok(()) => None,
            Err(error) if is_transient(&error) => Some(error),
            Err(error) => return Err(error),
        };
        let is_visible = self.is_focused() || self.state == xr::SessionState::VISIBLE;
        let is_unwanted = game.is_some() && is_visible && !self.wants_pictures;
        if refusal.is_none() && !is_unwanted {
            self.stalled_since = None;
            return Ok(());
        }
        if refusal.is_some() {
            self.idle(game);
        }
        if self.stalled_since.get_or_insert_with(Instant::now).elapsed() < STALL_TIMEOUT {
            return Ok(());
        }
        let cause = refusal.unwrap_or_else(|| anyhow!("the runtime has stopped taking pictures"));
        Err(cause.context(HeadsetLost))
    }

    fn try_frame(&mut self, game: Option<&mut Game>, mirror: Option<&mut Mirror>) -> Result<()> {
        if !self.is_running {
            self.idle(game);
            return Ok(());
        }
        let frame = self.frame_waiter.wait()?;
        self.wants_pictures = frame.should_render;
        self.frame_stream.begin()?;
        let drawn_views = match game {
            Some(game) => self.update_and_draw(game, &frame, mirror)?,
            None => None,
        };
        self.end_frame(frame.predicted_display_time, drawn_views)
    }

    fn idle(&mut self, game: Option<&mut Game>) {
        self.last_display_time = None;
        if let Some(game) = game {
            game.idle(IDLE_PERIOD.as_secs_f64());
        }
        std::thread::sleep(IDLE_PERIOD);
    }

    /// All of it is at the one predicted display time. Gives the views, if they were drawn.
    fn update_and_draw(
        &mut self,
        game: &mut Game,
        frame: &xr::FrameState,
        mirror: Option<&mut Mirror>,
    ) -> Result<Option<[xr::View; 2]>> {
        let time = frame.predicted_display_time;
        self.swapchain.begin_frame(game, frame.predicted_display_period)?;
        game.update(&self.read_input(time)?);
        match game.take_tick() {
            Some(hand) => self.controllers.tick(hand),
            None => self.controllers.rumble(game.rumble()),
        }

        let Some(views) = self.tracking.locate_views(&self.session, time)? else { return Ok(None) };
        if !frame.should_render {
            return Ok(None);
        }
        let eyes = views.each_ref().map(|view| self.tracking.eye(view));
        self.swapchain.draw(game, &eyes, mirror.and_then(Mirror::presenter_if_due))?;
        Ok(Some(views))
    }

    /// A frame that was not drawn is ended with no layers.
    fn end_frame(&mut self, time: xr::Time, drawn_views: Option<[xr::View; 2]>) -> Result<()> {
        let Some(views) = drawn_views else {
            self.frame_stream.end(time, self.blend_mode, &[])?;
            return Ok(());
        };
        let projection_views = self.swapchain.projection_views(&views);
        let layer = xr::CompositionLayerProjection::new()
            .space(self.tracking.local_space())
            .views(&projection_views);
        self.frame_stream.end(time, self.blend_mode, &[&layer])?;
        Ok(())
    }

    /// The head and the hands, for the frame that will be shown at `time`.
    pub fn read_input(&mut self, time: xr::Time) -> Result<FrameInput> {
        let last_time = self.last_display_time.unwrap_or(time);
        self.last_display_time = Some(time);
        let seconds = (time.as_nanos() - last_time.as_nanos()) as f64 * SECONDS_PER_NANOSECOND;

        self.tracking.locate_floor(time)?;
        let recentred = self.tracking.take_recentring(time);
        let head = self.tracking.locate_head(time)?;
        let hands = self.controllers.read(&self.tracking, head, time)?;
        Ok(FrameInput {
            seconds,
            focused: self.is_focused(),
            devices: Devices::Headset(HeadsetInput { head, hands, recentred }),
        })
    }

    /// Asks the runtime to end the session, and gives it frames until it has.
    pub fn shut_down(&mut self) -> Result<()> {
        if !self.is_running {
            return Ok(());
        }
        self.session.request_exit()?;
        let deadline = Instant::now() + EXIT_TIMEOUT;
        loop {
            self.poll_events()?;
            if self.is_exiting() || Instant::now() >= deadline {
                return Ok(());
            }
            self.frame(None, None)?;
        }
    }
}

fn choose_blend_mode(offered: &[xr::EnvironmentBlendMode]) -> Result<xr::EnvironmentBlendMode> {
    if offered.contains(&xr::EnvironmentBlendMode::OPAQUE) {
        return Ok(xr::EnvironmentBlendMode::OPAQUE);
    }
    offered.first().copied().context("the headset has no way to show a picture")
}

/// Whether it is one of the refusals that runtimes recover from.
fn is_transient(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(&xr::sys::Result::ERROR_TIME_INVALID | &xr::sys::Result::ERROR_POSE_INVALID)
    )
}
