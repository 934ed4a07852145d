//! The game's materials as glTF's.

use glam::Vec3;
use gltf::json::material::{
    AlphaMode, EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use crate::assets::{Assets, Material, TextureId};
use crate::math::Colour;

const OPAQUE: u8 = u8::MAX;

/// A material, rounded so that those that look alike are one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coating {
    /// `None` names it after its colour and its texture.
    name: Option<&'static str>,
    /// In sRGB, with its opacity.
    colour: [u8; 4],
    pub texture: Option<TextureId>,
    /// In hundredths.
    roughness: u8,
    metallic: u8,
    emission: u8,
}

impl Coating {
    /// Its vertices have its colours.
    pub const GROUND: Self = Self::matt("Ground", [OPAQUE; 4], None);
    pub const WATER: Self =
        Self { roughness: 5, ..Self::matt("Water", [0x2f, 0x7c, 0x96, 170], None) };

    pub const fn matt(name: &'static str, colour: [u8; 4], texture: Option<TextureId>) -> Self {
        Self { name: Some(name), colour, texture, roughness: 95, metallic: 0, emission: 0 }
    }

    pub fn of(material: &Material) -> Self {
        let hundredths = |share: f32| (100.0 * share).round() as u8;
        Self {
            name: None,
            colour: Colour::from_linear(material.base_colour).with_alpha(OPAQUE).0,
            texture: material.base_colour_texture,
            roughness: hundredths(material.roughness),
            metallic: hundredths(material.metallic),
            emission: hundredths(material.emission),
        }
    }

    /// `texture` is the file's copy of its own.
    pub fn to_json(self, assets: &Assets, texture: Option<Index<json::Texture>>) -> json::Material {
        let share = |hundredths: u8| f32::from(hundredths) / 100.0;
        let colour: Vec3 = Colour(self.colour).linear();
        let opacity = self.colour[3];
        let texels =
            self.texture.and_then(|id| assets.textures().get(id)).map(|texture| &texture.mips()[0]);
        let has_holes =
            texels.is_some_and(|texels| texels.iter().any(|texel| texel.0[3] < OPAQUE / 2));
        let alpha_mode = match opacity {
            OPAQUE if has_holes => AlphaMode::Mask,
            OPAQUE => AlphaMode::Opaque,
            _ => AlphaMode::Blend,
        };
        let info = |index| json::texture::Info {
            index,
            tex_coord: 0,
            extensions: None,
            extras: Default::default(),
        };
        json::Material {
            name: Some(self.name(assets)),
            alpha_mode: Valid(alpha_mode),
            emissive_factor: EmissiveFactor((colour * share(self.emission)).to_array()),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor(
                    colour.extend(f32::from(opacity) / f32::from(OPAQUE)).to_array(),
                ),
                base_color_texture: texture.map(info),
                metallic_factor: StrengthFactor(share(self.metallic)),
                roughness_factor: StrengthFactor(share(self.roughness)),
                ..Default::default()
            },
            ..Default::default()
        }
    }

    /// Such as `Water`, `Planks #8a5a2b` or `Metal #c0c4cc`.
    fn name(&self, assets: &Assets) -> String {
        const HALF: u8 = 50;
        if let Some(name) = self.name {
            return name.into();
        }
        let pattern = assets.patterns().find(|&(_, id)| Some(id) == self.texture);
        let kind = match pattern {
            Some((name, _)) => name,
            None if self.texture.is_some() => "texture",
            None if self.emission > 0 => "lamp",
            None if self.metallic > HALF => "metal",
            None => "paint",
        };
        let [red, green, blue, _] = self.colour;
        format!("{} #{red:02x}{green:02x}{blue:02x}", super::pascal_case(kind))
    }
}
