//! The SPIR-V that `build.rs` compiles from `shaders/`.

use crate::gpu::vulkan::ShaderCode;
use crate::scene::Quality;

/// One entry point, compiled without and with the constant `DETAILED`.
pub struct Shader {
    entry_point: &'static str,
    plain: &'static [u8],
    detailed: &'static [u8],
}

impl Shader {
    /// The variant that suits a preset.
    pub fn code(&self, quality: Quality) -> ShaderCode {
        let spirv = if quality == Quality::Low { self.plain } else { self.detailed };
        ShaderCode { spirv, entry_point: self.entry_point }
    }
}

/// A file's entry point `vertex`, and one for fragments.
pub struct ShaderPair {
    pub vertex: Shader,
    pub fragment: Shader,
}

/// A software driver runs both arms of a branch, so only a shader of its own spares the day the
/// cost of lamps and stars.
pub struct OutdoorShaders {
    pub vertex: Shader,
    pub by_day: Shader,
    pub by_night: Shader,
}

macro_rules! spirv {
    ($file:literal, $entry_point:literal, $variant:literal) => {
        include_bytes!(concat!(
            env!("OUT_DIR"),
            "/",
            $file,
            "-",
            $entry_point,
            "-",
            $variant,
            ".spv"
        ))
    };
}

macro_rules! shader {
    ($file:literal, $entry_point:literal) => {
        Shader {
            entry_point: $entry_point,
            plain: spirv!($file, $entry_point, "plain"),
            detailed: spirv!($file, $entry_point, "detailed"),
        }
    };
}

macro_rules! pair {
    ($file:literal) => {
        pair!($file, "fragment")
    };
    ($file:literal, $fragment:literal) => {
        ShaderPair { vertex: shader!($file, "vertex"), fragment: shader!($file, $fragment) }
    };
}

macro_rules! outdoor {
    ($file:literal) => {
        outdoor!($file, "vertex", "by_day", "by_night")
    };
    ($file:literal, $vertex:literal, $by_day:literal, $by_night:literal) => {
        OutdoorShaders {
            vertex: shader!($file, $vertex),
            by_day: shader!($file, $by_day),
            by_night: shader!($file, $by_night),
        }
    };
}

pub static CANVAS_ON_SCREEN: ShaderPair = pair!("canvas", "on_screen");
pub static CANVAS_IN_ROOM: ShaderPair = pair!("canvas", "in_room");
pub static HIDDEN: ShaderPair = pair!("hidden");
pub static PARTICLES: ShaderPair = pair!("particles");
pub static VIGNETTE: ShaderPair = pair!("vignette");

pub static GROUND: OutdoorShaders = outdoor!("ground");
pub static FAR_GROUND: OutdoorShaders =
    outdoor!("ground", "far_vertex", "far_by_day", "far_by_night");
pub static COUNTRY: ShaderPair = ShaderPair {
    vertex: shader!("ground", "country_vertex"),
    fragment: shader!("ground", "country"),
};
pub static SKY: OutdoorShaders = outdoor!("sky");
pub static WATER: OutdoorShaders = outdoor!("water");

pub static CULL: Shader = shader!("cull", "cull");
pub static JUDGE: Shader = shader!("cull", "judge");
pub static COUNT: Shader = shader!("sort", "count");
pub static LAY_OUT: Shader = shader!("sort", "lay_out");
pub static SCATTER: Shader = shader!("sort", "scatter");

pub static GROUND_SHADOW: Shader = shader!("ground", "ground_shadow");
pub static RIGID: Shader = shader!("solid", "rigid");
pub static SKINNED: Shader = shader!("solid", "skinned");
pub static RIGID_SHADOW: Shader = shader!("solid", "rigid_shadow");
pub static SKINNED_SHADOW: Shader = shader!("solid", "skinned_shadow");
pub static UNTEXTURED: Shader = shader!("solid", "untextured");
pub static TEXTURED: Shader = shader!("solid", "textured");

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER_WORDS: usize = 5;
    const OP_ENTRY_POINT: u32 = 15;

    fn entry_point_count(spirv: &[u8]) -> usize {
        let words = ash::util::read_spv(&mut std::io::Cursor::new(spirv)).unwrap();
        let mut count = 0;
        let mut next = HEADER_WORDS;
        // An instruction's first word holds its length above its opcode.
        while let Some(word) = words.get(next) {
            count += usize::from(word & 0xffff == OP_ENTRY_POINT);
            next += (word >> 16) as usize;
        }
        count
    }

    #[test]
    fn a_module_has_only_its_own_entry_point() {
        for shader in [&RIGID, &SKINNED_SHADOW, &TEXTURED, &GROUND.vertex, &GROUND.by_day] {
            assert_eq!(entry_point_count(shader.plain), 1, "{}", shader.entry_point);
            assert_eq!(entry_point_count(shader.detailed), 1, "{}", shader.entry_point);
        }
    }
}
