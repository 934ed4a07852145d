//! Ctrl+C, and a terminal that closes, end the frame loop like any other exit, so that unsaved work
//! is kept.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;

/// A closing terminal sends two signals at once, so only one that is later than this means "now".
const GRACE: Duration = Duration::from_secs(3);
/// What shells report for a process that Ctrl+C has ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

static FIRST: OnceLock<Instant> = OnceLock::new();

/// A limit on the size of files would end the process at the write that passes it. This makes that
/// write fail as any other does, so that the player can be told.
#[cfg(unix)]
pub fn survive_failed_writes() {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

pub fn catch() -> Result<()> {
    ctrlc::set_handler(|| {
        if request() > GRACE {
            std::process::exit(INTERRUPTED_EXIT_CODE);
        }
    })?;
    Ok(())
}

/// Gives the time since the first request.
pub fn request() -> Duration {
    FIRST.get_or_init(Instant::now).elapsed()
}

pub fn is_requested() -> bool {
    FIRST.get().is_some()
}
