//! Reads the materials that meshes use, and their textures.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use gltf::material::AlphaMode;
use image::ImageReader;

use super::file::GlbFile;
use crate::assets::material::{Finish, Material, PATTERNS};
use crate::assets::texture::Texture;
use crate::math::Colour;

/// Pixels. A larger image would take much memory, only to be scaled down.
const MAX_IMAGE_SIDE: u32 = 4096;

pub struct ImportedMaterial {
    pub untextured: Material,
    /// Among the model's textures.
    pub texture: Option<usize>,
    /// Among the game's own, if it has none of those.
    pub pattern: Option<usize>,
}

/// Reads each material and image once, when it is first used.
pub struct MaterialReader<'a> {
    file: &'a GlbFile<'a>,
    pub materials: Vec<ImportedMaterial>,
    pub textures: Vec<Texture>,
    /// From numbers in the file to places in the lists above. `None` is glTF's default material.
    material_places: HashMap<Option<usize>, usize>,
    texture_places: HashMap<(usize, u8), usize>,
    pub most_textures: usize,
}

impl<'a> MaterialReader<'a> {
    pub fn new(file: &'a GlbFile<'a>) -> Self {
        Self {
            file,
            materials: Vec::new(),
            textures: Vec::new(),
            material_places: HashMap::new(),
            texture_places: HashMap::new(),
            most_textures: Texture::MAX_COUNT,
        }
    }

    /// Gives its place in `materials`.
    pub fn read_material(&mut self, material: &gltf::Material) -> Result<usize> {
        if let Some(&place) = self.material_places.get(&material.index()) {
            return Ok(place);
        }
        let place = self.materials.len();
        ensure!(
            place < Material::MAX_COUNT,
            "there may be at most {} materials",
            Material::MAX_COUNT
        );

        let mut texture = None;
        if let Some(info) = material.pbr_metallic_roughness().base_color_texture() {
            let image = info.texture().source().index();
            let cutoff = match material.alpha_mode() {
                AlphaMode::Opaque => 0,
                _ => (material.alpha_cutoff().unwrap_or(0.5) * 255.0) as u8,
            };
            texture =
                Some(self.read_texture(image, cutoff).with_context(|| format!("image {image}"))?);
        }
        let ending = material.name().and_then(|name| name.split('.').nth(1));
        let pattern = PATTERNS.iter().position(|&pattern| Some(pattern) == ending);
        self.materials.push(ImportedMaterial {
            untextured: read_factors(material),
            texture,
            pattern,
        });
        self.material_places.insert(material.index(), place);
        Ok(place)
    }

    /// Gives its place in `textures`.
    fn read_texture(&mut self, image: usize, cutoff: u8) -> Result<usize> {
        if let Some(&place) = self.texture_places.get(&(image, cutoff)) {
            return Ok(place);
        }
        let place = self.textures.len();
        ensure!(place < self.most_textures, "there may be at most {} textures", self.most_textures);

        // `gltf::Image::source` panics where the MIME type is left out.
        let document = &self.file.document;
        let view_index = document.as_json().images[image].buffer_view;
        let view = view_index.and_then(|index| document.views().nth(index.value()));
        let bytes = self.file.view_bytes(&view.context("it is not embedded in the file")?)?;
        self.textures.push(decode_image(bytes, cutoff)?);
        self.texture_places.insert((image, cutoff), place);
        Ok(place)
    }
}

fn read_factors(material: &gltf::Material) -> Material {
    let pbr = material.pbr_metallic_roughness();
    // These textures are not read, and without them their factors would apply everywhere.
    let is_partly_metal = pbr.metallic_roughness_texture().is_some();
    let glows_in_part = material.emissive_texture().is_some();
    let emission = Vec3::from(material.emissive_factor()).max_element().clamp(0.0, 1.0);
    Material {
        base_colour: Vec3::from_slice(&pbr.base_color_factor()).clamp(Vec3::ZERO, Vec3::ONE),
        base_colour_texture: None,
        roughness: pbr.roughness_factor().clamp(0.0, 1.0),
        metallic: if is_partly_metal { 0.0 } else { pbr.metallic_factor().clamp(0.0, 1.0) },
        emission: if glows_in_part { 0.0 } else { emission },
        finish: Finish::of_material_named(material.name()),
    }
}

/// A PNG or a JPEG. Where its alpha is under `cutoff` it has a hole, and elsewhere it is opaque.
pub fn decode_image(bytes: &[u8], cutoff: u8) -> Result<Texture> {
    let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let (width, height) =
        reader()?.into_dimensions().ok().context("it is not a sound PNG or JPEG")?;
    ensure!(
        [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)),
        "it is {width} by {height} pixels, and a side may be at most {MAX_IMAGE_SIDE}"
    );
    let mut image = reader()?.decode().ok().context("it is damaged")?;
    // The careful filter that follows would take a quarter of a gigabyte for the largest.
    let most = 2 * Texture::SIZE;
    if width.max(height) > most {
        image = image.thumbnail_exact(width.min(most), height.min(most));
    }
    let image = image.into_rgba8();
    let colour = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u8>| {
        Colour([red, green, blue, u8::MAX * u8::from(alpha >= cutoff)])
    };
    Ok(Texture::from_pixels(&Vec::from_iter(image.pixels().map(colour)), image.width() as usize))
}
