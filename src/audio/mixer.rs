//! A spatial track for each voice, on which every noise loops at the level that is asked for.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, anyhow};
use kira::backend::Backend;
use kira::listener::ListenerHandle;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};

use super::synthesis::{self, SAMPLE_RATE};
use crate::scene::{Noise, Soundscape};

const GLIDE: Duration = Duration::from_millis(60);

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    voices: Vec<(SpatialTrackHandle, Vec<StaticSoundHandle>)>,
    click: StaticSoundData,
    clicks: u32,
    _listener: ListenerHandle,
}

impl<B: Backend<Settings: Default, Error: Display>> Mixer<B> {
    pub fn new() -> Result<Self> {
        let mut manager = AudioManager::<B>::new(AudioManagerSettings::default())
            .map_err(|why| anyhow!("{why}"))?;
        let origin = mint::Vector3::from([0.0; 3]);
        let listener =
            manager.add_listener(origin, mint::Quaternion::from([0.0, 0.0, 0.0, 1.0]))?;
        let loops = Noise::ALL
            .map(|noise| sound(synthesis::noise(noise)).loop_region(..).volume(Decibels::SILENCE));
        let mut voices = Vec::new();
        for voice in 0..Soundscape::VOICES {
            // The game has allowed for distance already, since only it knows the park's scale.
            let builder = SpatialTrackBuilder::new().attenuation_function(None);
            let mut track = manager.add_spatial_sub_track(&listener, origin, builder)?;
            let sounds =
                loops.iter().map(|sound| track.play(sound.start_position(0.37 * voice as f64)));
            let sounds = sounds.collect::<Result<_, _>>().map_err(|why| anyhow!("{why}"))?;
            voices.push((track, sounds));
        }
        Ok(Self {
            manager,
            voices,
            click: sound(synthesis::click()),
            clicks: 0,
            _listener: listener,
        })
    }

    pub fn play(&mut self, soundscape: &Soundscape) {
        let glide = Tween { duration: GLIDE, ..Tween::default() };
        for ((track, sounds), voice) in self.voices.iter_mut().zip(&soundscape.voices) {
            track.set_position(mint::Vector3::from(voice.position.to_array()), glide);
            for (sound, level) in sounds.iter_mut().zip(voice.levels.0) {
                sound.set_volume(decibels(level.loudness), glide);
                if level.loudness > 0.0 {
                    sound.set_playback_rate(f64::from(level.pitch.clamp(0.2, 4.0)), glide);
                }
            }
        }
        if std::mem::replace(&mut self.clicks, soundscape.clicks) != soundscape.clicks {
            // This fails once the sound server has gone, and then silence is all that is left.
            let _ = self.manager.play(self.click.volume(decibels(soundscape.click_loudness)));
        }
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn sound(samples: Vec<f32>) -> StaticSoundData {
    let frames = samples.into_iter().map(Frame::from_mono).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}
