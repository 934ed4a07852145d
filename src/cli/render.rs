//! `airtime render`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::up_to;
use crate::formats::{park_file, write_atomically};
use crate::game::{Shot, View, still};
use crate::gpu::take_picture;

const LARGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub struct Render {
    /// The park file
    park: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path)]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t = View::Overview)]
    view: View,
    /// How long after the train leaves the station, or the walk begins
    #[arg(long, value_name = "SECONDS", value_parser = up_to(3600.0), allow_negative_numbers = true, default_value_t = 0.0)]
    time: f64,
    /// The time of day
    #[arg(long, value_name = "H", value_parser = up_to(24.0), allow_negative_numbers = true, default_value_t = 15.0)]
    hour: f64,
    /// Pixels, for each eye
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: [u32; 2],
    /// Draw both eyes, the left one on the left
    #[arg(long)]
    stereo: bool,
}

impl Render {
    pub fn run(&self) -> Result<()> {
        let [width, height] = self.size;
        let shot = Shot {
            view: self.view,
            hour: self.hour,
            seconds: self.time,
            aspect: width as f32 / height as f32,
            stereo: self.stereo,
        };
        let (scene, eyes) = still(park_file::read(&self.park)?, &shot)
            .with_context(|| self.park.display().to_string())?;
        let pixels = take_picture(&scene, &eyes, self.size)?;
        let opaque: Vec<u8> =
            pixels.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width * eyes.len() as u32, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&opaque)?;
        write_atomically(&self.output, &file)
    }
}

/// Insisting on the ending also keeps a slip from writing over a park.
fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_ascii_lowercase()
        .ends_with(".png")
        .then(|| text.into())
        .ok_or("the name must end in .png")
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides
        .ok_or(format!("expected a size such as 1280x720, with each side from 1 to {LARGEST_SIDE}"))
}
