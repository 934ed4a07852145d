//! Compiles `shaders/` from WGSL to SPIR-V, so that building needs no system tool.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Each is compiled with `common.wgsl` and `light.wgsl` after it, which keeps its own line numbers
/// true, once with `DETAILED` set and once without.
const SHADERS: [&str; 7] = ["hidden", "solid", "ground", "water", "sky", "vignette", "canvas"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    // `include_dir!` cannot tell cargo to watch for new files.
    println!("cargo::rerun-if-changed=assets");
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let common =
        fs::read_to_string("shaders/common.wgsl")? + &fs::read_to_string("shaders/light.wgsl")?;
    for (name, detailed) in SHADERS.into_iter().flat_map(|name| [(name, true), (name, false)]) {
        let path = format!("shaders/{name}.wgsl");
        let source =
            fs::read_to_string(&path)? + &common + &format!("const DETAILED = {detailed};");
        let words = compile(&source, &path).map_err(|report| {
            eprintln!("{report}");
            format!("{path} does not compile")
        })?;
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        fs::write(
            output.join(format!("{name}{}.spv", if detailed { "" } else { "-plain" })),
            bytes,
        )?;
    }
    Ok(())
}

fn compile(source: &str, path: &str) -> Result<Vec<u32>, String> {
    let module = naga::front::wgsl::parse_str(source)
        .map_err(|e| e.emit_to_string_with_path(source, path))?;
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::MULTIVIEW | Capabilities::IMMEDIATES)
            .validate(&module)
            .map_err(|e| e.emit_to_string_with_path(source, path))?;
    let mut options =
        spv::Options { lang_version: (1, 3), force_loop_bounding: false, ..Default::default() };
    // The projection flips Y, and that must happen only once.
    options.flags.remove(spv::WriterFlags::ADJUST_COORDINATE_SPACE);
    spv::write_vec(&module, &info, &options, None).map_err(|e| e.to_string())
}
