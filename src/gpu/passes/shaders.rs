//! The SPIR-V that `build.rs` compiles from `shaders/`.

use std::rc::Rc;

use anyhow::Result;

use crate::gpu::vulkan::{Gpu, ShaderModule};
use crate::scene::Quality;

/// One WGSL file, compiled without and with its constant `DETAILED`.
pub struct Shader {
    plain: &'static [u8],
    detailed: &'static [u8],
}

impl Shader {
    /// The variant that suits a preset.
    pub fn load(&self, gpu: &Rc<Gpu>, quality: Quality) -> Result<ShaderModule> {
        let spirv = if quality == Quality::Low { self.plain } else { self.detailed };
        ShaderModule::from_spirv(gpu, spirv)
    }
}

macro_rules! shader {
    ($name:literal) => {
        Shader {
            plain: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, "-plain.spv")),
            detailed: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, "-detailed.spv")),
        }
    };
}

pub static CANVAS: Shader = shader!("canvas");
pub static GROUND: Shader = shader!("ground");
pub static HIDDEN: Shader = shader!("hidden");
pub static SKY: Shader = shader!("sky");
pub static SOLID: Shader = shader!("solid");
pub static VIGNETTE: Shader = shader!("vignette");
pub static WATER: Shader = shader!("water");
