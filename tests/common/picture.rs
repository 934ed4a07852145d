//! Renders and screenshots.

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use super::shell;

/// Channels from 0 to 255, signed so that they can be subtracted.
#[derive(Clone, Copy, PartialEq)]
pub struct Pixel {
    pub red: i32,
    pub green: i32,
    pub blue: i32,
}

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// In rows, from the top left.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// Reads a PNG file of 8-bit RGB.
    pub fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        let pixel =
            |rgb: &[u8]| Pixel { red: rgb[0].into(), green: rgb[1].into(), blue: rgb[2].into() };
        Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: bytes.chunks(3).map(pixel).collect(),
        }
    }

    pub fn crop(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let kept_rows = self.pixels.chunks(self.width).skip(rows.start).take(rows.len());
        let pixels = kept_rows.flat_map(|row| &row[columns.clone()]).copied().collect();
        Self { width: columns.len(), height: rows.len(), pixels }
    }

    pub fn count(&self, is_counted: fn(Pixel) -> bool) -> usize {
        self.pixels.iter().filter(|pixel| is_counted(**pixel)).count()
    }

    /// From 0 to 1.
    pub fn share(&self, is_counted: fn(Pixel) -> bool) -> f64 {
        self.count(is_counted) as f64 / self.pixels.len() as f64
    }

    pub fn mean(&self, channel: fn(Pixel) -> i32) -> f64 {
        let total: f64 = self.pixels.iter().map(|pixel| f64::from(channel(*pixel))).sum();
        total / self.pixels.len() as f64
    }
}

/// A window on an X server.
pub struct Window<'a> {
    pub display: &'a str,
    pub title: &'a str,
}

impl Window<'_> {
    pub fn resize(&self, width: u32, height: u32) {
        let Self { display, title } = self;
        shell(&format!(
            "DISPLAY={display} xdotool search --sync --onlyvisible --name '^{title}$' windowsize {width} {height}"
        ));
    }

    pub fn screenshot(&self) -> Picture {
        Picture::decode(&self.png())
    }

    /// Leaves a screenshot in the folder that `AIRTIME_PICTURES` names, if it is set.
    pub fn keep_picture(&self, name: &str) {
        if let Some(folder) = std::env::var_os("AIRTIME_PICTURES") {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(Path::new(&folder).join(format!("{name}.png")), self.png()).unwrap();
        }
    }

    fn png(&self) -> Vec<u8> {
        let Self { display, title } = self;
        shell(&format!(
            "export DISPLAY={display}
             xwd -id $(xdotool search --onlyvisible --name '^{title}$') |
               xwdtopnm -quiet | pnmdepth -quiet 255 | pnmtopng -quiet -force"
        ))
    }
}
