//! The constants of `interface.wgsl`, and the sizes of the structs that shaders read from buffers.

#![allow(dead_code, reason = "some are shared only between shaders")]

use crate::assets::{self, Material, Texture};
use crate::park::{Terrain, land};

include!(concat!(env!("OUT_DIR"), "/interface.rs"));

// Folders below the renderer have their own.
const _: () = {
    assert!(PARK_HALF_SIDE as f64 == Terrain::HALF_SIDE);
    assert!(WATER_LEVEL as f64 == land::WATER_LEVEL);
    assert!(TEXTURE_TEXELS as u32 == Texture::SIZE);
    assert!(LAST_MIP_LEVEL as u32 + 1 == Texture::MIP_LEVELS);
    assert!(MAX_MATERIALS as usize == Material::MAX_COUNT);
    assert!(LOD_COUNT as usize == assets::LOD_COUNT);
};
