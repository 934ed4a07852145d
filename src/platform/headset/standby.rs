//! The time before a session wants its first picture. On Quest Link that lasts until the headset
//! is worn, so the window says so, and offers itself instead.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::mirror::Mirror;
use super::session::XrSession;
use crate::gpu::Gpu;
use crate::platform::desktop::WindowPlay;
use crate::platform::runner::GameRunner;

/// A headset that is on the player's head is ready sooner than this.
const PATIENCE: Duration = Duration::from_secs(2);

pub enum Readiness {
    Worn,
    /// The player has quit, or chosen the window.
    Left,
}

pub fn wait_until_worn(
    session: &mut XrSession,
    gpu: &Rc<Gpu>,
    mirror: Option<&mut Mirror>,
    runner: &mut GameRunner,
) -> Result<Readiness> {
    let readiness = wait(session, gpu, mirror, runner);
    runner.game.stop_asking_for_headset();
    readiness
}

fn wait(
    session: &mut XrSession,
    gpu: &Rc<Gpu>,
    mut mirror: Option<&mut Mirror>,
    runner: &mut GameRunner,
) -> Result<Readiness> {
    let began = Instant::now();
    let mut has_asked = false;
    let mut prompt: Option<WindowPlay> = None;
    while !runner.is_over() {
        session.poll_events()?;
        if session.is_exiting() || mirror.as_ref().is_some_and(|mirror| mirror.is_closed()) {
            runner.stop();
            break;
        }
        session.frame(None, None)?;
        if session.wants_pictures() {
            return Ok(Readiness::Worn);
        }
        if !has_asked && began.elapsed() > PATIENCE {
            has_asked = true;
            tracing::info!("Waiting for the headset to be put on");
            runner.game.ask_for_headset();
            prompt = mirror.is_some().then(|| WindowPlay::new(gpu, runner)).transpose()?;
        }
        match (&mut mirror, &mut prompt) {
            (Some(mirror), Some(prompt)) => mirror.play_frame(prompt, &mut runner.game)?,
            (Some(mirror), None) => mirror.poll_events()?,
            (None, _) => {}
        }
        if has_asked && !runner.game.is_asking_for_headset() {
            break;
        }
        runner.end_frame()?;
    }
    Ok(Readiness::Left)
}
