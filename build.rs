//! Compiles `shaders/` from WGSL to SPIR-V, so that building needs no system tool, and tells the
//! renderer what it must agree with them on.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use naga::back::spv;
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Expression, Literal, Module, Statement, TypeInner};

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
/// The constants that every shader shares with the renderer.
const INTERFACE: &str = "interface";
/// The structs that the renderer fills.
const FILLED_STRUCTS: [(&str, &str); 10] = [
    ("CanvasDraw", "CANVAS_DRAW"),
    ("CullRecord", "CULL_RECORD"),
    ("CullUniforms", "CULL_UNIFORMS"),
    ("Instance", "INSTANCE"),
    ("Material", "MATERIAL"),
    ("MeshEntry", "MESH_ENTRY"),
    ("QueuedDraw", "QUEUED_DRAW"),
    ("Run", "RUN"),
    ("Tally", "TALLY"),
    ("Uniforms", "UNIFORMS"),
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
    let interface = fs::read_to_string(source_path(INTERFACE))?;
    let mut rust_lines = BTreeSet::from_iter(constants_in_rust(&parse(&interface, INTERFACE)?));
    for name in SHADERS {
        for variant in VARIANTS {
            let mut source = fs::read_to_string(source_path(name))?;
            for shared in appended_to(name, &variant) {
                source += &fs::read_to_string(source_path(shared))?;
            }
            source += &interface;
            source += &format!("const DETAILED = {};", variant.is_detailed);
            let module = parse(&source, name)?;
            rust_lines.extend(struct_sizes_in_rust(&module));
            for EntryPoint { function, spirv } in compile(module)? {
                fs::write(output.join(format!("{name}-{function}-{}.spv", variant.name)), spirv)?;
            }
        }
    }
    fs::write(output.join("interface.rs"), String::from_iter(rust_lines))?;
    Ok(())
}

fn constants_in_rust(module: &Module) -> impl Iterator<Item = String> {
    module.constants.iter().filter_map(|(_, constant)| {
        let name = constant.name.as_ref()?;
        let type_and_value = match module.global_expressions[constant.init] {
            Expression::Literal(Literal::F32(value)) => format!("f32 = {value:?}"),
            Expression::Literal(Literal::I32(value)) => format!("i32 = {value}"),
            Expression::Literal(Literal::U32(value)) => format!("u32 = {value}"),
            _ => return None,
        };
        Some(format!("pub const {name}: {type_and_value};\n"))
    })
}

/// If two shaders differ on a size, the constant is defined twice, and the renderer does not build.
fn struct_sizes_in_rust(module: &Module) -> impl Iterator<Item = String> {
    module.types.iter().filter_map(|(_, wgsl_type)| {
        let TypeInner::Struct { span, .. } = wgsl_type.inner else { return None };
        let name = wgsl_type.name.as_deref()?;
        let (_, constant) = FILLED_STRUCTS.iter().find(|(filled, _)| *filled == name)?;
        Some(format!("pub const SIZE_OF_{constant}: usize = {span};\n"))
    })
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

/// An error quotes the source.
fn parse(source: &str, name: &str) -> Result<Module, String> {
    let path = source_path(name);
    // An error from `main` would be printed with its line breaks escaped.
    let print = |report: String| {
        eprintln!("{report}");
        format!("{path} does not compile")
    };
    let module = naga::front::wgsl::parse_str(source)
        .map_err(|error| print(error.emit_to_string_with_path(source, &path)))?;
    validator()
        .validate(&module)
        .map_err(|error| print(error.emit_to_string_with_path(source, &path)))?;
    Ok(module)
}

/// Each entry point gets a module of its own: with several vertex entry points in one, AMD's
/// Windows driver has drawn nothing, and Adreno's has failed.
fn compile(mut module: Module) -> Result<Vec<EntryPoint>, String> {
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
