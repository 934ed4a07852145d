//! Plays a [`Soundscape`] through kira. Everything that could block, connecting included, happens
//! on a thread of its own.

mod mixer;
#[cfg(target_os = "linux")]
mod pulse;
mod synthesis;

use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
#[cfg(not(target_os = "linux"))]
use kira::DefaultBackend as Output;

use self::mixer::Mixer;
#[cfg(target_os = "linux")]
use self::pulse::PulseBackend as Output;
use crate::scene::Soundscape;

/// Whether there is a sound output. A frozen server is given up on.
pub fn check() -> Result<String> {
    let (sender, receiver) = sync_channel(1);
    std::thread::spawn(move || sender.send(Mixer::<Output>::new().map(drop)));
    let opened = receiver
        .recv_timeout(Duration::from_secs(5))
        .context("the output does not answer")
        .flatten();
    let remedy = if cfg!(target_os = "linux") {
        "start PipeWire or PulseAudio"
    } else {
        "choose an output in the system's settings"
    };
    opened.map(|()| "the default output opens".into()).map_err(|why| anyhow!("{why:#}; {remedy}"))
}

pub struct Speaker(SyncSender<Soundscape>);

impl Speaker {
    /// With no sound device, it says so once and stays silent.
    pub fn open() -> Self {
        let (sender, receiver) = sync_channel(2);
        std::thread::spawn(move || match Mixer::<Output>::new() {
            Ok(mut mixer) => receiver.iter().for_each(|soundscape| mixer.play(&soundscape)),
            Err(why) => tracing::info!("Playing without sound: {why:#}"),
        });
        Self(sender)
    }

    pub fn play(&self, soundscape: Soundscape) {
        // A full queue only means that this frame's levels give way to the next one's.
        let _ = self.0.try_send(soundscape);
    }
}
