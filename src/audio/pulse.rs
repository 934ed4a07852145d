//! A kira back end that speaks PulseAudio's protocol, which PipeWire serves too.

use anyhow::{Context, Result};
use kira::backend::{Backend, Renderer};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream, protocol};

use super::synthesis::SAMPLE_RATE;

const BYTES_A_FRAME: usize = 8;
/// The server's own default is two seconds.
const LATENCY_MILLISECONDS: u32 = 40;

pub struct PulseBackend {
    client: Client,
    _stream: Option<PlaybackStream>,
}

impl Backend for PulseBackend {
    type Settings = ();
    type Error = anyhow::Error;

    fn setup((): (), _: usize) -> Result<(Self, u32)> {
        let client =
            Client::from_env(c"Airtime").context("no PulseAudio or PipeWire server answers")?;
        Ok((Self { client, _stream: None }, SAMPLE_RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<()> {
        let mut params = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: 2,
                sample_rate: SAMPLE_RATE,
            },
            channel_map: protocol::ChannelMap::stereo(),
            cvolume: Some(protocol::ChannelVolume::norm(2)),
            sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
            ..Default::default()
        };
        params.buffer_attr.target_length =
            SAMPLE_RATE / 1000 * LATENCY_MILLISECONDS * BYTES_A_FRAME as u32;
        params.flags.adjust_latency = true;
        let mut samples = Vec::new();
        let fill = move |bytes: &mut [u8]| {
            samples.resize(bytes.len() / BYTES_A_FRAME * 2, 0.0);
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(&samples)
                .for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
            size_of_val(&samples[..])
        };
        let stream = self.client.create_playback_stream(params, fill.as_playback_source());
        self._stream =
            Some(futures_lite::future::block_on(stream).context("the sound server has no output")?);
        Ok(())
    }
}
