//! Colour textures. All have one size, so that a renderer can keep them as layers of one array.

use std::sync::LazyLock;

use glam::{Vec3, Vec4};

use super::slots::slot_id;
use crate::math::Colour;

slot_id! {
    /// Names a [`Texture`].
    TextureId
}

/// A square of sRGB texels that repeats in both directions, with its mipmaps. It has holes where its
/// alpha is under a half.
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
        let mut size = Self::SIZE as usize;
        let mut texels: Vec<Vec4> = pixels.iter().map(to_linear).collect();
        let mut mips = Vec::new();
        if width == size && pixels.len() == size * size {
            mips.push(pixels.to_vec());
        } else {
            texels = resample_image(&texels, width, size);
            mips.push(texels.iter().map(to_srgb).collect());
        }
        while size > 1 {
            texels = halved(&texels, size);
            size /= 2;
            mips.push(texels.iter().map(to_srgb).collect());
        }
        Self { mips }
    }

    /// Rows of texels for each mip level, the finest first.
    pub fn mips(&self) -> &[Vec<Colour>] {
        &self.mips
    }

    /// Linear.
    pub fn mean_colour(&self) -> Vec3 {
        self.mips[self.mips.len() - 1][0].linear()
    }
}

/// Scales an image to `size` rows of `size` texels.
fn resample_image(texels: &[Vec4], width: usize, size: usize) -> Vec<Vec4> {
    let rows: Vec<_> = texels.chunks(width).map(|row| resample_line(row, size)).collect();
    let columns: Vec<_> =
        transpose(&rows).iter().map(|column| resample_line(column, size)).collect();
    transpose(&columns).concat()
}

/// The next mip level of a square with this side.
fn halved(texels: &[Vec4], side: usize) -> Vec<Vec4> {
    let half = side / 2;
    let mean = |index: usize| {
        let corner = index / half * 2 * side + index % half * 2;
        [0, 1, side, side + 1].map(|offset| texels[corner + offset]).iter().sum::<Vec4>() / 4.0
    };
    (0..half * half).map(mean).collect()
}

fn transpose(lines: &[Vec<Vec4>]) -> Vec<Vec<Vec4>> {
    (0..lines[0].len()).map(|index| lines.iter().map(|line| line[index]).collect()).collect()
}

/// Scales a repeating line of texels to `length`, through a tent filter.
fn resample_line(line: &[Vec4], length: usize) -> Vec<Vec4> {
    let step = line.len() as f32 / length as f32;
    let radius = step.max(1.0);
    let filtered = |index: usize| {
        let centre = (index as f32 + 0.5) * step - 0.5;
        let mut sum = Vec4::ZERO;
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

/// With its alpha.
fn to_linear(Colour([red, green, blue, alpha]): &Colour) -> Vec4 {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| Colour([byte as u8; 4]).linear().x));
    let colour = [red, green, blue].map(|&byte| LINEAR[usize::from(byte)]);
    Vec3::from(colour).extend(f32::from(*alpha) / 255.0)
}

fn to_srgb(linear: &Vec4) -> Colour {
    Colour::from_linear(linear.truncate()).with_alpha((linear.w * 255.0).round() as u8)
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
