//! The game in a headset, through OpenXR. The order of its calls and of its drops matters:
//! `docs/architecture.md` has the rules, and the runtimes that made them necessary.

mod actions;
mod controllers;
mod depth;
mod hand_tracker;
mod mirror;
mod profiles;
mod refresh;
mod resolution;
mod runtime;
#[cfg(test)]
mod seam_tests;
mod session;
mod standby;
mod swapchain;
mod tracking;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use openxr as xr;

use self::mirror::Mirror;
pub use self::runtime::{XrRuntime, load_openxr, quieten_openxr_loader};
use self::session::XrSession;
use self::standby::Readiness;
use super::deadline::Deadline;
use super::runner::{GameRunner, HeadsetLost};
use super::window::Window;
use crate::gpu::Gpu;

const VIEW_CONFIGURATION: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;
/// After this many losses in a row the headset is given up. A session that has lasted longer than
/// the second figure starts the count again.
const MOST_LOSSES: u32 = 3;
const GOOD_SESSION: Duration = Duration::from_secs(60);

/// The runtime has a headset, but would not start a session on it.
#[derive(Debug, thiserror::Error)]
#[error("the headset did not start")]
pub struct HeadsetNotStarted;

/// Runs the game in the headset, with a mirror in `window`, until the player leaves it or chooses
/// the window. A session that is lost is replaced through `connect`.
pub fn run(
    mut runtime: XrRuntime,
    connect: impl Fn() -> Result<XrRuntime>,
    mut window: Option<&mut Window>,
    runner: &mut GameRunner,
) -> Result<()> {
    let mut losses = 0;
    loop {
        let began = Instant::now();
        let error = match run_session(runtime, window.as_deref_mut(), runner) {
            Err(error) if losses > 0 && error.is::<HeadsetNotStarted>() => {
                return Err(error.context(HeadsetLost));
            }
            Err(error) if error.is::<HeadsetLost>() && !runner.is_over() => error,
            outcome => return outcome,
        };
        losses = if began.elapsed() > GOOD_SESSION { 1 } else { losses + 1 };
        if losses == MOST_LOSSES {
            return Err(error);
        }
        tracing::warn!("Trying a new session: {error:#}");
        runtime = connect().context(HeadsetLost)?;
    }
}

fn run_session(
    runtime: XrRuntime,
    window: Option<&mut Window>,
    runner: &mut GameRunner,
) -> Result<()> {
    // Declared first, it is dropped last, and so covers every other drop.
    let _deadline;
    let native_window = window.as_ref().map(|window| &*window.native);
    let gpu = Gpu::open_with(&runtime, native_window).context(HeadsetNotStarted)?;
    let mut mirror = window.and_then(|window| {
        Mirror::new(&gpu, window)
            .inspect_err(|error| tracing::info!("No mirror window: {error:#}"))
            .ok()
    });
    // From here on OpenXR's objects, the instance too, are dropped before Vulkan's.
    let runtime = runtime;
    let mut session = XrSession::new(&runtime, &gpu, runner).context(HeadsetNotStarted)?;

    let outcome = runner.run_then_keep_work(|runner| {
        let readiness = standby::wait_until_worn(&mut session, &gpu, mirror.as_mut(), runner);
        match readiness.map_err(blame_runtime)? {
            Readiness::Worn => frame_loop(&mut session, mirror.as_mut(), runner),
            Readiness::Left => Ok(()),
        }
    });
    _deadline = Deadline::for_teardown(i32::from(outcome.is_err()));
    outcome?;
    if let Err(error) = session.shut_down() {
        tracing::warn!("The session did not end cleanly: {error:#}");
    }
    Ok(())
}

fn frame_loop(
    session: &mut XrSession,
    mut mirror: Option<&mut Mirror>,
    runner: &mut GameRunner,
) -> Result<()> {
    while !runner.is_over() {
        session.poll_events().map_err(blame_runtime)?;
        if let Some(mirror) = &mut mirror {
            mirror.poll_events()?;
        }
        if session.is_exiting() || mirror.as_ref().is_some_and(|mirror| mirror.is_closed()) {
            runner.stop();
            break;
        }
        session.frame(Some(&mut runner.game), mirror.as_deref_mut()).map_err(blame_runtime)?;
        if let Some(mirror) = &mut mirror {
            mirror.present()?;
        }
        runner.end_frame()?;
    }
    Ok(())
}

/// Marks an error that came from OpenXR, after which the game can still go on.
fn blame_runtime(error: anyhow::Error) -> anyhow::Error {
    if error.is::<xr::sys::Result>() { error.context(HeadsetLost) } else { error }
}
