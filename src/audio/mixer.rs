//! A spatial track for each voice, on which every noise loops at the level that is asked for.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, anyhow};
use enum_map::EnumMap;
use glam::{Quat, Vec3};
use kira::backend::Backend;
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::listener::ListenerHandle;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::{MainTrackBuilder, SpatialTrackBuilder, SpatialTrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use super::dsp::SAMPLE_RATE;
use super::synthesis;
use crate::scene::{SoundLoop, Soundscape, Voice};

/// Levels and places move to new values over this time, so that no step is heard.
const GLIDE: Duration = Duration::from_millis(60);
/// Each voice starts this much further into the loops, so that no two are in phase.
const STAGGER_SECONDS: f64 = 0.37;
/// Deep in a tunnel, this share of what is heard comes off its walls, and all is louder by that share.
const TUNNEL_REVERB: f32 = 0.5;
const TUNNEL_GAIN: f32 = 0.3;
const MIN_PITCH: f32 = 0.2;
const MAX_PITCH: f32 = 4.0;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    tracks: Vec<VoiceTrack>,
    reverb: ReverbHandle,
    click: StaticSoundData,
    /// The count in the last soundscape.
    clicks: u32,
    /// It stays at the origin, since voices are placed from the head.
    _listener: ListenerHandle,
}

impl<B: Backend<Settings: Default, Error: Display>> Mixer<B> {
    pub fn new() -> Result<Self> {
        let mut main_track_builder = MainTrackBuilder::new();
        let walls = ReverbBuilder::new().feedback(0.78).damping(0.55).mix(Mix::DRY);
        let reverb = main_track_builder.add_effect(walls);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let mut manager = AudioManager::<B>::new(settings).map_err(|error| anyhow!("{error}"))?;
        let origin = to_mint(Vec3::ZERO);
        let unturned = mint::Quaternion::from(Quat::IDENTITY.to_array());
        let listener = manager.add_listener(origin, unturned)?;
        let loops = EnumMap::from_fn(|noise| {
            mono_sound(synthesis::looping(noise)).loop_region(..).volume(Decibels::SILENCE)
        });

        let mut tracks = Vec::new();
        for voice in 0..Soundscape::VOICES {
            // The game has allowed for distance already, since only it knows the park's scale.
            let builder = SpatialTrackBuilder::new().attenuation_function(None);
            let track = manager.add_spatial_sub_track(&listener, origin, builder)?;
            tracks.push(VoiceTrack::start(track, &loops, STAGGER_SECONDS * voice as f64)?);
        }
        let click = mono_sound(synthesis::click());
        Ok(Self { manager, tracks, reverb, click, clicks: 0, _listener: listener })
    }

    pub fn play(&mut self, soundscape: &Soundscape) {
        for (track, voice) in self.tracks.iter_mut().zip(&soundscape.voices) {
            track.follow(voice);
        }
        let glide = Tween { duration: GLIDE, ..Tween::default() };
        self.reverb.set_mix(Mix(TUNNEL_REVERB * soundscape.enclosure), glide);
        self.manager
            .main_track()
            .set_volume(decibels(1.0 + TUNNEL_GAIN * soundscape.enclosure), glide);
        if self.clicks != soundscape.clicks {
            self.clicks = soundscape.clicks;
            // This fails once the sound server has gone, and then silence is all that is left.
            let _ = self.manager.play(self.click.volume(decibels(soundscape.click_loudness)));
        }
    }
}

struct VoiceTrack {
    track: SpatialTrackHandle,
    loops: EnumMap<SoundLoop, StaticSoundHandle>,
}

impl VoiceTrack {
    fn start(
        mut track: SpatialTrackHandle,
        sounds: &EnumMap<SoundLoop, StaticSoundData>,
        start_seconds: f64,
    ) -> Result<Self> {
        let play = |noise| track.play(sounds[noise].start_position(start_seconds));
        let loops = EnumMap::try_from_fn(play).map_err(|error| anyhow!("{error}"))?;
        Ok(Self { track, loops })
    }

    fn follow(&mut self, voice: &Voice) {
        let glide = Tween { duration: GLIDE, ..Tween::default() };
        self.track.set_position(to_mint(voice.position), glide);
        for (noise, sound) in &mut self.loops {
            let level = voice.levels.0[noise];
            sound.set_volume(decibels(level.loudness), glide);
            // A noise that is fading out keeps its pitch.
            if level.loudness > 0.0 {
                sound.set_playback_rate(f64::from(level.pitch.clamp(MIN_PITCH, MAX_PITCH)), glide);
            }
        }
    }
}

fn to_mint(vector: Vec3) -> mint::Vector3<f32> {
    vector.to_array().into()
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn mono_sound(samples: Vec<f32>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: samples.into_iter().map(kira::Frame::from_mono).collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}
