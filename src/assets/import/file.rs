//! A parsed `.glb` file. The `gltf` crate panics on some damage, which is refused here first.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use gltf::accessor::{DataType, Dimensions};
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Glb, Semantic, buffer, json};

const HEADER_BYTES: usize = 12;

/// The component types that glTF allows for each kind of data.
pub const FLOATS: &[DataType] = &[DataType::F32];
pub const FRACTIONS: &[DataType] = &[DataType::F32, DataType::U8, DataType::U16];
pub const INDICES: &[DataType] = &[DataType::U8, DataType::U16, DataType::U32];
pub const JOINTS: &[DataType] = &[DataType::U8, DataType::U16];

pub struct GlbFile<'a> {
    pub document: Document,
    binary: Cow<'a, [u8]>,
}

impl<'a> GlbFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        check_header(bytes)?;
        let glb = Glb::from_slice(bytes).context("the file is damaged")?;
        let root = json::Root::from_slice(&glb.json).context("its JSON is damaged")?;
        if let Some(name) = root.extensions_required.first() {
            bail!("it needs the extension {name}, which Airtime lacks; export it without that");
        }
        check_positions(&root)?;
        check_channels(&root)?;
        let document = Document::from_json(root)?;
        Ok(Self { document, binary: glb.bin.unwrap_or_default() })
    }

    /// For `gltf`'s readers.
    pub fn buffer(&self, buffer: &buffer::Buffer) -> Option<&[u8]> {
        matches!(buffer.source(), buffer::Source::Bin).then_some(&self.binary)
    }

    pub fn view_bytes(&self, view: &buffer::View) -> Result<&[u8]> {
        let buffer = self.buffer(&view.buffer()).context("the data is in another file")?;
        let bytes = buffer.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        bytes.with_context(|| format!("buffer view {} runs past the file's end", view.index()))
    }

    /// Refuses an accessor that `gltf`'s readers could not safely read as this type.
    pub fn check_accessor(
        &self,
        accessor: &Accessor,
        dimensions: Dimensions,
        component_types: &[DataType],
    ) -> Result<()> {
        let index = accessor.index();
        ensure!(
            accessor.dimensions() == dimensions && component_types.contains(&accessor.data_type()),
            "accessor {index} has the wrong type, {:?} of {:?}",
            accessor.dimensions(),
            accessor.data_type()
        );
        ensure!(accessor.sparse().is_none(), "accessor {index} is sparse, which is not supported");
        ensure!(accessor.count() > 0, "accessor {index} is empty");
        let view = accessor.view().with_context(|| format!("accessor {index} has no data"))?;
        let stride = view.stride().unwrap_or(accessor.size());
        ensure!(stride >= accessor.size(), "the items of accessor {index} overlap");
        let last_item =
            stride.saturating_mul(accessor.count() - 1).saturating_add(accessor.offset());
        ensure!(
            last_item.saturating_add(accessor.size()) <= self.view_bytes(&view)?.len(),
            "accessor {index} runs past the end of its buffer view"
        );
        Ok(())
    }
}

/// The header is a signature, a version and the file's length.
fn check_header(bytes: &[u8]) -> Result<()> {
    ensure!(bytes.starts_with(b"glTF"), "this is not a binary glTF (.glb) file");
    let header = bytes.first_chunk::<HEADER_BYTES>().context("the file is cut short")?;
    let length = u32::from_le_bytes([header[8], header[9], header[10], header[11]]) as usize;
    ensure!(length >= HEADER_BYTES, "the file's header is damaged");
    ensure!(length <= bytes.len(), "the file is cut short");
    Ok(())
}

/// `gltf`'s validation looks up each primitive's positions before it has checked their index.
fn check_positions(root: &json::Root) -> Result<()> {
    for (index, mesh) in root.meshes.iter().enumerate() {
        for primitive in &mesh.primitives {
            if let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions))
            {
                ensure!(root.get(positions).is_some(), "the positions of mesh {index} are missing");
            }
        }
    }
    Ok(())
}

/// `gltf`'s validation passes over the targets of animations.
fn check_channels(root: &json::Root) -> Result<()> {
    for (index, animation) in root.animations.iter().enumerate() {
        for json::animation::Channel { target, .. } in &animation.channels {
            ensure!(root.get(target.node).is_some(), "animation {index} moves a missing node");
            ensure!(
                matches!(target.path, Checked::Valid(_)),
                "animation {index} moves an unknown property"
            );
        }
    }
    Ok(())
}
