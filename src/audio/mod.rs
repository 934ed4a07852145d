//! Plays a [`Soundscape`] through kira. Everything that could block, connecting included, happens
//! on a thread of its own.

mod dsp;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse;
mod synthesis;
mod voices;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
#[cfg(not(target_os = "linux"))]
use kira::DefaultBackend as Output;

use self::mixer::Mixer;
#[cfg(target_os = "linux")]
use self::pulse::PulseBackend as Output;
use crate::scene::Soundscape;

/// A sound server that has not answered by now is taken to be frozen.
const CHECK_TIMEOUT: Duration = Duration::from_secs(5);
const QUEUED_SOUNDSCAPES: usize = 2;
const REMEDY: &str = if cfg!(target_os = "linux") {
    "start PipeWire or PulseAudio"
} else {
    "choose an output in the system's settings"
};

/// Whether there is a sound output.
pub fn check() -> Result<String> {
    let (sender, receiver) = sync_channel(1);
    thread::spawn(move || sender.send(Mixer::<Output>::new().map(drop)));
    let Ok(opened) = receiver.recv_timeout(CHECK_TIMEOUT) else {
        bail!("the output does not answer; {REMEDY}");
    };
    opened.map_err(|error| anyhow!("{error:#}; {REMEDY}"))?;
    Ok("the default output opens".into())
}

/// The game's end of the sound thread.
pub struct Speaker(SyncSender<Soundscape>);

impl Speaker {
    /// With no sound device, it says so once and stays silent.
    pub fn open() -> Self {
        let (sender, receiver) = sync_channel(QUEUED_SOUNDSCAPES);
        thread::spawn(move || {
            if let Err(error) = play_all(receiver) {
                tracing::info!("Playing without sound: {error:#}");
            }
        });
        Self(sender)
    }

    /// Never waits.
    pub fn play(&self, soundscape: Soundscape) {
        // A full queue only means that this frame's levels give way to the next one's.
        let _ = self.0.try_send(soundscape);
    }
}

fn play_all(soundscapes: Receiver<Soundscape>) -> Result<()> {
    let mut mixer = Mixer::<Output>::new()?;
    for soundscape in soundscapes {
        mixer.play(&soundscape);
    }
    Ok(())
}
