//! Reads the materials that meshes use, and their textures.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use glam::Vec3;

use super::file::GlbFile;
use crate::assets::material::{Finish, Material};
use crate::assets::texture::Texture;
use crate::math::Colour;

/// Pixels. A larger image would take much memory, only to be scaled down.
const MAX_IMAGE_SIDE: u32 = 4096;
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub struct ImportedMaterial {
    pub untextured: Material,
    /// Among the model's textures.
    pub texture: Option<usize>,
}

/// Reads each material and image once, when it is first used.
pub struct MaterialReader<'a> {
    file: &'a GlbFile<'a>,
    pub materials: Vec<ImportedMaterial>,
    pub textures: Vec<Texture>,
    /// From numbers in the file to places in the lists above. `None` is glTF's default material.
    material_places: HashMap<Option<usize>, usize>,
    texture_places: HashMap<usize, usize>,
}

impl<'a> MaterialReader<'a> {
    pub fn new(file: &'a GlbFile<'a>) -> Self {
        Self {
            file,
            materials: Vec::new(),
            textures: Vec::new(),
            material_places: HashMap::new(),
            texture_places: HashMap::new(),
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
            texture = Some(self.read_texture(image).with_context(|| format!("image {image}"))?);
        }
        self.materials.push(ImportedMaterial { untextured: read_factors(material), texture });
        self.material_places.insert(material.index(), place);
        Ok(place)
    }

    /// Gives its place in `textures`.
    fn read_texture(&mut self, image: usize) -> Result<usize> {
        if let Some(&place) = self.texture_places.get(&image) {
            return Ok(place);
        }
        let place = self.textures.len();
        ensure!(place < Texture::MAX_COUNT, "there may be at most {} textures", Texture::MAX_COUNT);

        // `gltf::Image::source` panics where the MIME type is left out.
        let document = &self.file.document;
        let view_index = document.as_json().images[image].buffer_view;
        let view = view_index.and_then(|index| document.views().nth(index.value()));
        let bytes = self.file.view_bytes(&view.context("it is not embedded in the file")?)?;
        self.textures.push(decode_png(bytes)?);
        self.texture_places.insert(image, place);
        Ok(place)
    }
}

fn read_factors(material: &gltf::Material) -> Material {
    let pbr = material.pbr_metallic_roughness();
    Material {
        base_colour: Vec3::from_slice(&pbr.base_color_factor()).clamp(Vec3::ZERO, Vec3::ONE),
        base_colour_texture: None,
        roughness: pbr.roughness_factor().clamp(0.0, 1.0),
        metallic: pbr.metallic_factor().clamp(0.0, 1.0),
        emission: Vec3::from(material.emissive_factor()).max_element().clamp(0.0, 1.0),
        finish: Finish::of_material_named(material.name()),
    }
}

/// Alpha is left out.
fn decode_png(bytes: &[u8]) -> Result<Texture> {
    ensure!(bytes.starts_with(PNG_SIGNATURE), "it is not a PNG, the only kind that is supported");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().context("the PNG is damaged")?;
    let (width, height) = reader.info().size();
    ensure!(
        width.max(height) <= MAX_IMAGE_SIDE,
        "it is {width} by {height} pixels, and a side may be at most {MAX_IMAGE_SIDE}"
    );

    let mut samples = vec![0; reader.output_buffer_size().context("the PNG is too large")?];
    let frame = reader.next_frame(&mut samples).context("the PNG is damaged")?;
    let colour = |pixel: &[u8]| match *pixel {
        [red, green, blue, ..] => Colour([red, green, blue, u8::MAX]),
        _ => Colour([pixel[0], pixel[0], pixel[0], u8::MAX]),
    };
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let pixels: Vec<Colour> = pixels.map(colour).collect();
    Ok(Texture::from_pixels(&pixels, frame.width as usize))
}
