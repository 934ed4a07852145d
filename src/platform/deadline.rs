//! Ends the process if a teardown hangs, as destroying SteamVR's instance has on Linux.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

const TEARDOWN_TIMEOUT: Duration = Duration::from_secs(10);

/// Dropping it in time calls it off. Start one only when the player's work is safe.
pub struct Deadline {
    _call_off: Sender<()>,
}

impl Deadline {
    pub fn for_teardown(exit_code: i32) -> Self {
        let (call_off, called_off) = channel();
        std::thread::spawn(move || {
            if called_off.recv_timeout(TEARDOWN_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                tracing::warn!("The OpenXR runtime would not shut down. Your work is saved.");
                // SAFETY: it only ends the process. `exit` would run the hung runtime's own clean-up.
                unsafe { libc::_exit(exit_code) };
            }
        });
        Self { _call_off: call_off }
    }
}
