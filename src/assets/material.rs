//! How a surface takes the light.

use glam::Vec3;

use super::slots::slot_id;
use super::texture::TextureId;

slot_id! {
    /// Names a [`Material`].
    MaterialId
}

/// glTF's metallic and roughness model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear.
    pub base_colour: Vec3,
    /// Multiplies the base colour.
    pub base_colour_texture: Option<TextureId>,
    /// From 0 for a mirror to 1 for matt.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// How brightly it shines in its own colour at night, from 0 to 1.
    pub emission: f32,
    pub finish: Finish,
}

impl Material {
    /// As many as a renderer can keep in 64 KiB, which every desktop GPU allows a uniform buffer.
    pub const MAX_COUNT: usize = 2048;
}

/// The textures that come with the game, each in a PNG file of its name. A material has one by being
/// named as `oak.planks` is. They are the first layers, in this order, as `common.wgsl` numbers them.
pub(super) const PATTERNS: [&str; 10] = [
    "planks", "grain", "masonry", "rock", "shingles", "panels", "setts", "bricks", "gravel", "turf",
];

/// What each instance adds to a material. A model asks for one by its material's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    /// Nothing.
    Plain,
    /// `paint`: the instance's first paint multiplies the base colour.
    FirstPaint,
    /// `second_paint`: its second paint does.
    SecondPaint,
    /// `tread`: a belt's cleats, one to each unit of U, which the instance scrolls.
    Tread,
    /// `guest_skin` and `guest_hair`: a shade, by the alpha of its first paint and of its second.
    Skin,
    Hair,
}

impl Finish {
    pub(super) fn of_material_named(name: Option<&str>) -> Self {
        match name.and_then(|name| name.split('.').next()) {
            Some("paint") => Self::FirstPaint,
            Some("second_paint") => Self::SecondPaint,
            Some("tread") => Self::Tread,
            Some("guest_skin") => Self::Skin,
            Some("guest_hair") => Self::Hair,
            _ => Self::Plain,
        }
    }
}
