//! Colour textures. All have one size, so that a renderer can keep them as layers of one array.

use glam::Vec3;

use super::slots::slot_id;
use crate::math::Colour;

slot_id! {
    /// Names a [`Texture`].
    TextureId
}

/// A square of sRGB texels that repeats in both directions, with its mipmaps.
pub struct Texture {
    mips: Vec<Vec<Colour>>,
}

impl Texture {
    /// Texels along each side of the finest mip level.
    pub const SIZE: u32 = 512;
    /// Down to a single texel.
    pub const MIP_LEVELS: u32 = Self::SIZE.ilog2() + 1;
    /// As many layers as every Vulkan device allows an array texture.
    pub const MAX_COUNT: usize = 256;

    /// From rows of pixels of any size. They are filtered as light, not as sRGB, so that a
    /// texture does not darken with distance.
    pub(super) fn from_pixels(pixels: &[Colour], width: usize) -> Self {
        let linear_row = |row: &[Colour]| row.iter().map(|pixel| pixel.linear()).collect();
        let mut size = Self::SIZE as usize;
        let mut rows = resample_image(pixels.chunks(width).map(linear_row), size);
        let mut mips = vec![to_srgb(&rows)];
        while size > 1 {
            size /= 2;
            rows = resample_image(rows.into_iter(), size);
            mips.push(to_srgb(&rows));
        }
        Self { mips }
    }

    /// Rows of texels for each mip level, the finest first.
    pub fn mips(&self) -> &[Vec<Colour>] {
        &self.mips
    }

    /// Linear.
    pub(super) fn mean_colour(&self) -> Vec3 {
        self.mips[self.mips.len() - 1][0].linear()
    }
}

/// Scales an image to `size` rows of `size` texels.
fn resample_image(rows: impl Iterator<Item = Vec<Vec3>>, size: usize) -> Vec<Vec<Vec3>> {
    let rows: Vec<_> = rows.map(|row| resample_line(&row, size)).collect();
    let columns = transpose(&rows);
    let columns: Vec<_> = columns.iter().map(|column| resample_line(column, size)).collect();
    transpose(&columns)
}

fn transpose(lines: &[Vec<Vec3>]) -> Vec<Vec<Vec3>> {
    (0..lines[0].len()).map(|index| lines.iter().map(|line| line[index]).collect()).collect()
}

/// Scales a repeating line of texels to `length`, through a tent filter.
fn resample_line(line: &[Vec3], length: usize) -> Vec<Vec3> {
    let step = line.len() as f32 / length as f32;
    let radius = step.max(1.0);
    let filtered = |index: usize| {
        let centre = (index as f32 + 0.5) * step - 0.5;
        let mut sum = Vec3::ZERO;
        let mut total_weight = 0.0;
        for tap in (centre - radius).ceil() as isize..=(centre + radius).floor() as isize {
            let weight = 1.0 - (tap as f32 - centre).abs() / radius;
            sum += line[tap.rem_euclid(line.len() as isize) as usize] * weight;
            total_weight += weight;
        }
        sum / total_weight
    };
    (0..length).map(filtered).collect()
}

fn to_srgb(rows: &[Vec<Vec3>]) -> Vec<Colour> {
    let texel = |linear: &Vec3| {
        let [red, green, blue] = linear.to_array().map(encode_srgb);
        Colour([red, green, blue, u8::MAX])
    };
    rows.iter().flatten().map(texel).collect()
}

/// The sRGB transfer function.
fn encode_srgb(linear: f32) -> u8 {
    let encoded =
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK: Colour = Colour::hex(0x000000);

    #[test]
    fn an_image_of_any_shape_gives_a_full_chain_of_square_mips() {
        let texture = Texture::from_pixels(&[Colour::WHITE; 700 * 3], 700);
        let sides: Vec<usize> = texture.mips().iter().map(|mip| mip.len().isqrt()).collect();
        assert_eq!(sides, [512, 256, 128, 64, 32, 16, 8, 4, 2, 1]);
    }

    #[test]
    fn a_flat_colour_is_the_same_in_every_mip() {
        let teal = Colour::hex(0x1fa3a8);
        let texture = Texture::from_pixels(&[teal; 9], 3);
        assert!(texture.mips().iter().flatten().all(|texel| *texel == teal));
    }

    #[test]
    fn black_and_white_stripes_average_to_half_the_light() {
        let texture = Texture::from_pixels(&[BLACK, Colour::WHITE].repeat(512), 1024);
        assert!(texture.mean_colour().abs_diff_eq(Vec3::splat(0.5), 0.01));
    }
}
