//! Colours, and the ones that the park and the interface share.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Red, green and blue in sRGB, and an amount whose meaning depends on the use.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 4]);

/// From `#rrggbb`, as files have it.
impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const HINT: &str = "a colour is written like \"#e8452f\"";
        let digits = text.strip_prefix('#').ok_or(HINT)?;
        if digits.len() != 6 || !digits.chars().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(HINT);
        }
        u32::from_str_radix(digits, 16).map(Self::hex).map_err(|_| HINT)
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue, _]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Colour {
    /// Black, with an amount of zero.
    pub const NONE: Self = Self([0; 4]);
    pub const WHITE: Self = Self::hex(0xffffff);
    /// What is selected or under the pointer.
    pub const HIGHLIGHT: Self = Self::hex(0xffc83d);
    /// What is about to be built.
    pub const PREVIEW: Self = Self::hex(0x35d6ff);
    /// What is refused, wrong or about to be erased.
    pub const ALERT: Self = Self::hex(0xff3b5c);
    /// The handles for the four quantities of a bend.
    pub const TURN: Self = Self::hex(0x3d9bff);
    pub const INCLINE: Self = Self::hex(0xffa526);
    pub const BANK: Self = Self::hex(0xe070f0);
    pub const LENGTH: Self = Self::hex(0x8ff0c8);

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r, g, b, 255])
    }

    /// Red, green and blue in linear light, from 0 to 1.
    pub fn linear(self) -> Vec3 {
        let [r, g, b, _] = self.0;
        Vec3::new(linear_from_srgb(r), linear_from_srgb(g), linear_from_srgb(b))
    }

    /// Of no amount.
    pub fn from_linear(linear: Vec3) -> Self {
        let [red, green, blue] = linear.to_array().map(encode);
        Self([red, green, blue, 0])
    }

    pub fn with_alpha(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, alpha])
    }

    /// A share of the way to another colour, in sRGB.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from * (1.0 - share) + to * share).round() as u8
        }))
    }

    /// The same colour with another amount, from 0 to 1.
    pub const fn amount(self, amount: f32) -> Self {
        let [r, g, b, _] = self.0;
        Self([r, g, b, (amount * 255.0) as u8])
    }
}

/// The transfer function of the sRGB standard.
fn linear_from_srgb(byte: u8) -> f32 {
    let encoded = f32::from(byte) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// The sRGB transfer function.
fn encode(linear: f32) -> u8 {
    let encoded =
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}
