//! Packs a glTF file, and the files that it uses, into one `.glb` that needs no others.

use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::Glb;
use gltf::binary::Header;
use gltf::json::buffer::{Buffer, View};
use gltf::json::{Index, Root};

use crate::formats::text_file::{decode, read_bytes};

/// Of a model with all that it uses.
const MOST_MEGABYTES: u64 = 32;
/// A scene that needs these looks the same without them, since its lamps are not used.
const HARMLESS_EXTENSIONS: [&str; 1] = ["KHR_lights_punctual"];
/// Of a `.glb` file: a signature, a version and its length.
const HEADER_BYTES: usize = 12;

pub fn pack(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_bytes(path, MOST_MEGABYTES)?;
    let (json, own_binary) = if bytes.starts_with(b"glTF") {
        // The `gltf` crate would panic on a length that is less than the header's own.
        let length = bytes.get(8..HEADER_BYTES).map(bytemuck::pod_read_unaligned::<u32>);
        let is_whole =
            length.is_some_and(|length| (HEADER_BYTES..=bytes.len()).contains(&(length as usize)));
        ensure!(is_whole, "the file is cut short");
        let glb = Glb::from_slice(&bytes).context("the file is damaged")?;
        (decode(&glb.json, "its JSON")?, glb.bin.unwrap_or_default().into_owned())
    } else {
        (decode(&bytes, "it")?, Vec::new())
    };
    let mut root: Root = serde_json::from_str(&json).context("it is not sound glTF")?;
    root.extensions_required.retain(|name| !HARMLESS_EXTENSIONS.contains(&name.as_str()));
    root.animations.clear();

    let folder = path.canonicalize()?.with_file_name("");
    let mut packer = Packer { folder: &folder, binary: own_binary };
    packer.gather_buffers(&mut root)?;
    packer.gather_images(&mut root)?;
    root.buffers = vec![Buffer {
        byte_length: packer.binary.len().into(),
        name: None,
        uri: None,
        extensions: None,
        extras: Default::default(),
    }];
    // The writer works the length out.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    Ok(Glb { header, json: root.to_vec()?.into(), bin: Some(packer.binary.into()) }.to_vec()?)
}

struct Packer<'a> {
    folder: &'a Path,
    binary: Vec<u8>,
}

impl Packer<'_> {
    fn gather_buffers(&mut self, root: &mut Root) -> Result<()> {
        let mut starts = Vec::new();
        for buffer in &root.buffers {
            starts.push(
                buffer
                    .uri
                    .as_ref()
                    .map_or(Ok(0), |uri| self.append(uri).map(|(start, _)| start))?,
            );
        }
        for (number, view) in root.buffer_views.iter_mut().enumerate() {
            let start = starts
                .get(view.buffer.value())
                .with_context(|| format!("buffer view {number} has no buffer"))?;
            view.byte_offset =
                Some(view.byte_offset.unwrap_or_default().0.saturating_add(*start as u64).into());
            view.buffer = Index::new(0);
        }
        Ok(())
    }

    /// Only those that colour a material. The others are never read, and may be large.
    fn gather_images(&mut self, root: &mut Root) -> Result<()> {
        let colours = root
            .materials
            .iter()
            .filter_map(|each| each.pbr_metallic_roughness.base_color_texture.as_ref());
        let textures = colours.filter_map(|info| root.textures.get(info.index.value()));
        for number in Vec::from_iter(textures.map(|texture| texture.source.value())) {
            let Some(uri) = root.images.get_mut(number).and_then(|image| image.uri.take()) else {
                continue;
            };
            let (start, length) = self.append(&uri)?;
            root.images[number].buffer_view = Some(root.push(View {
                buffer: Index::new(0),
                byte_length: length.into(),
                byte_offset: Some(start.into()),
                byte_stride: None,
                name: None,
                target: None,
                extensions: None,
                extras: Default::default(),
            }));
        }
        Ok(())
    }

    /// Gives where its bytes start, and how many they are.
    fn append(&mut self, uri: &str) -> Result<(usize, usize)> {
        let bytes = match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            Some((_, data)) => {
                BASE64_STANDARD.decode(data).context("some of its embedded data is damaged")?
            }
            None => self.read_neighbour(uri)?,
        };
        let start = self.binary.len().next_multiple_of(4);
        self.binary.resize(start, 0);
        self.binary.extend(&bytes);
        let is_small_enough = self.binary.len() as u64 <= MOST_MEGABYTES << 20;
        ensure!(
            is_small_enough,
            "with the files that it uses, it is larger than the limit of {MOST_MEGABYTES} MB"
        );
        Ok((start, bytes.len()))
    }

    fn read_neighbour(&self, uri: &str) -> Result<Vec<u8>> {
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let refusal = || format!("it uses “{name}”, and may use only files beside or below it");
        let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(Path::new(&name).components().all(goes_down) && !name.contains(':'), refusal());
        let path = self
            .folder
            .join(&name)
            .canonicalize()
            .with_context(|| format!("cannot read “{name}”"))?;
        // A link may lead anywhere.
        ensure!(path.starts_with(self.folder) && path.is_file(), refusal());
        read_bytes(&path, MOST_MEGABYTES)
    }
}
