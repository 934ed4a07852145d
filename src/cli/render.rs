//! `airtime render`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::parsers::{coordinates, guest_count, number_in, picture_size};
use crate::catalog::Catalog;
use crate::formats::{park_file, write_atomically};
use crate::gpu::screenshot;
use crate::present::{Shot, ShotView, still};

#[derive(clap::Args)]
pub struct RenderArgs {
    /// The park file
    park: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path)]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t = ShotView::Overview)]
    view: ShotView,
    /// The coaster whose train is ridden or watched [default: the first]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
    /// Look from this point, in metres, in place of the view's own
    #[arg(long, value_name = "X,Y,Z", value_parser = coordinates::<3>, allow_hyphen_values = true)]
    from: Option<[f64; 3]>,
    /// Look at this point [default with --from: the middle of the track]
    #[arg(long, value_name = "X,Y,Z", value_parser = coordinates::<3>, allow_hyphen_values = true)]
    toward: Option<[f64; 3]>,
    /// How long after the train leaves the station, or the walk begins
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    #[arg(value_parser = number_in(0.0..=3600.0), allow_negative_numbers = true)]
    time: f64,
    /// The time of day
    #[arg(long, value_name = "H", default_value_t = 15.0)]
    #[arg(value_parser = number_in(0.0..=24.0), allow_negative_numbers = true)]
    hour: f64,
    /// Pixels, for each eye
    #[arg(long, value_name = "WxH", value_parser = picture_size, default_value = "1280x720")]
    size: [u32; 2],
    /// How many guests the park starts with, or 0 for none [default: as many as its rides draw]
    #[arg(long, value_name = "N", value_parser = guest_count(), allow_negative_numbers = true)]
    guests: Option<usize>,
    /// Draw both eyes, the left one on the left
    #[arg(long)]
    stereo: bool,
}

impl RenderArgs {
    /// Draws the picture, and writes it.
    pub fn run(&self) -> Result<()> {
        let park = park_file::read(&self.park, Catalog::builtin())?;
        let [eye_width, height] = self.size;
        let shot = Shot {
            view: self.view,
            coaster: park.find(self.coaster.as_deref())?,
            from: self.from.map(Into::into),
            toward: self.toward.map(Into::into),
            hour: self.hour,
            seconds: self.time,
            aspect: eye_width as f32 / height as f32,
            stereo: self.stereo,
            guests: self.guests,
        };
        let (scene, eyes) = still(park, &shot).with_context(|| self.park.display().to_string())?;
        let rgba = screenshot(&scene, &eyes, self.size)?;
        let width = eye_width * eyes.len() as u32;
        write_atomically(&self.output, &opaque_png(&rgba, width, height)?)
    }
}

pub(super) fn opaque_png(rgba: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
    let (pixels, _) = rgba.as_chunks();
    let rgb: Vec<u8> =
        pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}

/// Insisting on the ending also keeps a slip from writing over a park.
fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_ascii_lowercase().ends_with(".png") {
        Ok(text.into())
    } else {
        Err("the name must end in .png")
    }
}
