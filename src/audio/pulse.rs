//! A kira back end that speaks PulseAudio's protocol, which PipeWire serves too.

use anyhow::{Context, Result};
use futures_lite::future::block_on;
use kira::backend::{Backend, Renderer};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream, protocol};

use super::dsp::SAMPLE_RATE;

const CHANNELS: u8 = 2;
const BYTES_PER_FRAME: usize = CHANNELS as usize * size_of::<f32>();
/// The server's own default is two seconds.
const LATENCY_MILLISECONDS: u32 = 40;

pub struct PulseBackend {
    client: Client,
    /// It plays for as long as it is held.
    _stream: Option<PlaybackStream>,
}

impl Backend for PulseBackend {
    type Settings = ();
    type Error = anyhow::Error;

    fn setup(_settings: (), _buffer_size: usize) -> Result<(Self, u32)> {
        let client =
            Client::from_env(c"Airtime").context("no PulseAudio or PipeWire server answers")?;
        Ok((Self { client, _stream: None }, SAMPLE_RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<()> {
        let mut samples = Vec::new();
        let fill = move |output: &mut [u8]| render(&mut renderer, &mut samples, output);
        let request =
            self.client.create_playback_stream(stream_params(), fill.as_playback_source());
        self._stream = Some(block_on(request).context("the sound server has no output")?);
        Ok(())
    }
}

fn stream_params() -> protocol::PlaybackStreamParams {
    let mut params = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: CHANNELS,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        cvolume: Some(protocol::ChannelVolume::norm(CHANNELS)),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        ..Default::default()
    };
    let latency_frames = SAMPLE_RATE / 1000 * LATENCY_MILLISECONDS;
    params.buffer_attr.target_length = latency_frames * BYTES_PER_FRAME as u32;
    params.flags.adjust_latency = true;
    params
}

/// Mixes as many whole frames as fit in `output`, by way of `samples`, and gives their bytes.
fn render(renderer: &mut Renderer, samples: &mut Vec<f32>, output: &mut [u8]) -> usize {
    let frames = output.len() / BYTES_PER_FRAME;
    samples.resize(frames * usize::from(CHANNELS), 0.0);
    renderer.on_start_processing();
    renderer.process(samples, CHANNELS.into());
    for (bytes, sample) in output.chunks_exact_mut(size_of::<f32>()).zip(samples) {
        bytes.copy_from_slice(&sample.to_le_bytes());
    }
    frames * BYTES_PER_FRAME
}
