//! The game in a headset, through OpenXR. The order of its calls and of its drops matters:
//! `docs/architecture.md` has the rules, and the runtimes that made them necessary.

mod actions;
mod controllers;
mod mirror;
mod profiles;
mod resolution;
mod runtime;
#[cfg(test)]
mod seam_tests;
mod session;
mod swapchain;
mod tracking;

use anyhow::{Context, Result};
use openxr as xr;

use self::mirror::Mirror;
pub use self::runtime::{XrRuntime, load_openxr, quieten_openxr_loader};
use self::session::XrSession;
use super::runner::GameRunner;
use super::window::Window;
use crate::gpu::Gpu;

const VIEW_CONFIGURATION: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// The runtime has failed or gone, and the GPU has not.
#[derive(Debug, thiserror::Error)]
#[error("the headset was lost")]
pub struct HeadsetLost;

/// The runtime has a headset, but would not start a session on it.
#[derive(Debug, thiserror::Error)]
#[error("the headset did not start")]
pub struct HeadsetNotStarted;

/// Runs the game in the headset until the player leaves it, with a mirror in `window`.
pub fn run(runtime: XrRuntime, window: Option<&mut Window>, runner: &mut GameRunner) -> Result<()> {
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

    runner.run_then_keep_work(|runner| frame_loop(&mut session, mirror.as_mut(), runner))?;
    session.shut_down()
}

fn frame_loop(
    session: &mut XrSession,
    mut mirror: Option<&mut Mirror>,
    runner: &mut GameRunner,
) -> Result<()> {
    let mut is_mirror_closed = false;
    while !runner.is_over() && !is_mirror_closed {
        session.poll_events().map_err(blame_runtime)?;
        if session.is_exiting() {
            break;
        }
        if let Some(mirror) = &mut mirror {
            mirror.poll_events()?;
            is_mirror_closed = mirror.is_closed();
        }
        session.frame(Some(&mut runner.game), mirror.as_deref_mut()).map_err(blame_runtime)?;
        if let Some(mirror) = &mut mirror {
            mirror.present()?;
        }
        runner.end_frame()?;
    }
    Ok(())
}

/// Marks an error that came from OpenXR, after which the game can still go on in the window.
fn blame_runtime(error: anyhow::Error) -> anyhow::Error {
    if error.is::<xr::sys::Result>() { error.context(HeadsetLost) } else { error }
}
