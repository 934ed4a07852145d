//! Compiles `shaders/` from WGSL to SPIR-V, so that building needs no system tool.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use naga::back::spv;
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Expression, Literal, Module, Statement};

/// The files that have entry points.
const SHADERS: [&str; 10] = [
    "canvas",
    "cull",
    "ground",
    "hidden",
    "particles",
    "sky",
    "solid",
    "sort",
    "vignette",
    "water",
];
/// What every shader that draws shares.
const SHARED: [&str; 4] = ["common", "atmosphere", "light", "shadow"];

/// Each shader is compiled once for each of these.
struct Variant {
    name: &'static str,
    /// The value of the shaders' constant `DETAILED`.
    is_detailed: bool,
    /// The file that is appended to `solid.wgsl`, to light its meshes.
    shading: &'static str,
}

const VARIANTS: [Variant; 2] = [
    Variant { name: "plain", is_detailed: false, shading: "gouraud" },
    Variant { name: "detailed", is_detailed: true, shading: "phong" },
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    // `include_dir!` cannot tell cargo to watch for new files.
    println!("cargo::rerun-if-changed=assets");
    let output = PathBuf::from(env::var("OUT_DIR")?);
    for name in SHADERS {
        let path = source_path(name);
        for variant in VARIANTS {
            let mut source = fs::read_to_string(&path)?;
            for shared in appended_to(name, &variant) {
                source += &fs::read_to_string(source_path(shared))?;
            }
            source += &format!("const DETAILED = {};", variant.is_detailed);
            let entry_points = compile(&source, &path).map_err(|report| {
                // An error from `main` is printed with its line breaks escaped.
                eprintln!("{report}");
                format!("{path} does not compile")
            })?;
            for EntryPoint { function, spirv } in entry_points {
                fs::write(output.join(format!("{name}-{function}-{}.spv", variant.name)), spirv)?;
            }
        }
    }
    Ok(())
}

/// WGSL has no imports, so files are appended to each shader. That keeps its line numbers true.
fn appended_to(shader: &str, variant: &Variant) -> Vec<&'static str> {
    match shader {
        "cull" | "sort" => vec!["queue"],
        "solid" => [&[variant.shading][..], &SHARED].concat(),
        _ => SHARED.to_vec(),
    }
}

fn source_path(name: &str) -> String {
    format!("shaders/{name}.wgsl")
}

struct EntryPoint {
    function: String,
    spirv: Vec<u8>,
}

/// Each entry point gets a module of its own: with several vertex entry points in one, AMD's
/// Windows driver has drawn nothing, and Adreno's has failed. An error quotes the source.
fn compile(source: &str, path: &str) -> Result<Vec<EntryPoint>, String> {
    let mut module = naga::front::wgsl::parse_str(source)
        .map_err(|error| error.emit_to_string_with_path(source, path))?;
    validator().validate(&module).map_err(|error| error.emit_to_string_with_path(source, path))?;
    drop_untaken_branches(&mut module);

    let mut compiled = Vec::new();
    for entry_point in std::mem::take(&mut module.entry_points) {
        let function = entry_point.name.clone();
        let alone = Module { entry_points: vec![entry_point], ..module.clone() };
        let spirv = to_spirv(alone).map_err(|error| format!("{function}: {error}"))?;
        compiled.push(EntryPoint { function, spirv });
    }
    Ok(compiled)
}

fn validator() -> Validator {
    Validator::new(ValidationFlags::all(), Capabilities::MULTIVIEW | Capabilities::IMMEDIATES)
}

fn to_spirv(mut module: Module) -> Result<Vec<u8>, Box<dyn Error>> {
    compact(&mut module, KeepUnused::No);
    let info = validator().validate(&module)?;
    let mut options =
        spv::Options { lang_version: (1, 3), force_loop_bounding: false, ..Default::default() };
    // The projection flips Y, and that must happen only once.
    options.flags.remove(spv::WriterFlags::ADJUST_COORDINATE_SPACE);
    let words = spv::write_vec(&module, &info, &options, None)?;
    Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
}

/// Replaces each outermost `if` on a constant with the branch that it takes. A driver would do the
/// same, but the software one first spends time and memory on inlining the other branch.
fn drop_untaken_branches(module: &mut Module) {
    for (_, function) in module.functions.iter_mut() {
        // A name would keep an expression whose statement has gone.
        function.named_expressions.clear();
        for statement in function.body.iter_mut() {
            let Statement::If { condition, accept, reject } = statement else { continue };
            let value = match &function.expressions[*condition] {
                Expression::Constant(name) => {
                    &module.global_expressions[module.constants[*name].init]
                }
                other => other,
            };
            if let Expression::Literal(Literal::Bool(is_true)) = value {
                let taken = if *is_true { accept } else { reject };
                *statement = Statement::Block(std::mem::take(taken));
            }
        }
    }
}
