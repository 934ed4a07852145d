//! Holds `src/` to the shape that `docs/architecture.md` describes.
//!
//! A *part* is a folder or a file directly in `src/`. Code that is only compiled for tests may use
//! whatever it likes.

mod source_map;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use source_map::{Circle, Module, ModuleTree, Sources, find_circles, read_sources};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A crate, and the only parts that may name it.
struct Confinement {
    dependency: &'static str,
    parts: &'static [&'static str],
}

const CONFINEMENTS: [Confinement; 6] = [
    Confinement { dependency: "ash", parts: &["gpu", "platform"] },
    Confinement { dependency: "winit", parts: &["gpu", "platform"] },
    Confinement { dependency: "openxr", parts: &["platform"] },
    // The settings file names keys as egui does.
    Confinement { dependency: "egui", parts: &["formats", "input", "ui", "platform"] },
    Confinement { dependency: "kira", parts: &["audio"] },
    Confinement { dependency: "rapier3d", parts: &["sim"] },
];
const PARTS_WITH_UNSAFE_CODE: [&str; 2] = ["gpu", "platform"];

/// A row of the table in `docs/architecture.md`.
struct Row {
    part: String,
    uses: BTreeSet<String>,
}

impl Row {
    fn parse(line: &str) -> Self {
        let cells: Vec<&str> = line.trim_matches('|').split('|').map(str::trim).collect();
        let [part, _job, uses] = cells[..] else { panic!("expected three cells in {line}") };
        Self {
            part: part_of(Path::new(part.trim_matches('`'))),
            uses: uses.split_terminator(", ").map(str::to_owned).collect(),
        }
    }
}

fn documented_table() -> Vec<Row> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let from_the_header = page.lines().skip_while(|line| !line.starts_with("| in `src/`"));
    from_the_header.skip(2).take_while(|line| line.starts_with('|')).map(Row::parse).collect()
}

fn sources() -> Sources {
    read_sources(&Path::new(ROOT).join("src"))
}

/// The part that holds a file, given its path within `src/`.
fn part_of(file: &Path) -> String {
    let top = file.iter().next().unwrap().to_string_lossy();
    top.trim_end_matches(".rs").to_owned()
}

/// The files outside some parts that hold a module of which `is_found` is true.
fn files_outside(
    parts: &[&str],
    tree: &ModuleTree,
    is_found: impl Fn(&Module) -> bool,
) -> Vec<String> {
    let is_outside = |module: &Module| module.part().is_some_and(|part| !parts.contains(&part));
    let found = tree.modules().filter(|module| is_outside(module) && is_found(module));
    found.map(|module| module.file.display().to_string()).collect()
}

#[test]
fn the_table_lists_every_part() {
    let listed: BTreeSet<String> = documented_table().into_iter().map(|row| row.part).collect();
    let mut present: BTreeSet<String> = sources().keys().map(|file| part_of(file)).collect();
    present.remove("main");
    assert_eq!(listed, present);
}

#[test]
fn each_part_uses_just_what_the_table_says() {
    let tree = ModuleTree::parse(&sources());
    let mut mismatches = Vec::new();
    for row in documented_table() {
        let used = tree.parts_named_by(&row.part);
        if used != row.uses {
            mismatches
                .push(format!("{} uses {used:?}, and is said to use {:?}", row.part, row.uses));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn the_table_lets_a_part_use_only_those_above_it() {
    let mut above = BTreeSet::new();
    for row in documented_table() {
        let below: Vec<&String> = row.uses.difference(&above).collect();
        assert!(below.is_empty(), "{} uses {below:?}, which must come before it", row.part);
        above.insert(row.part);
    }
}

#[test]
fn the_big_crates_stay_in_their_parts() {
    let tree = ModuleTree::parse(&sources());
    for Confinement { dependency, parts } in CONFINEMENTS {
        let strays = files_outside(parts, &tree, |module| module.names_crate(dependency));
        assert!(strays.is_empty(), "{dependency} belongs in {parts:?}, but is named in {strays:?}");
    }
}

#[test]
fn unsafe_code_stays_in_its_parts() {
    // `main.rs` denies it, so a module has to name the lint before it can hold any.
    let tree = ModuleTree::parse(&sources());
    let strays =
        files_outside(&PARTS_WITH_UNSAFE_CODE, &tree, |module| module.names("unsafe_code"));
    assert!(strays.is_empty(), "unsafe code is allowed in {strays:?}");
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let tree = ModuleTree::parse(&sources());
    let circles = find_circles(&tree);
    let descriptions: Vec<String> = circles.iter().map(Circle::to_string).collect();
    assert!(circles.is_empty(), "files use each other in a circle:\n\n{}", descriptions.join("\n"));
}

#[test]
fn no_part_holds_a_fifth_of_the_lines() {
    let mut lines_by_part = BTreeMap::<String, usize>::new();
    for (file, text) in sources() {
        *lines_by_part.entry(part_of(&file)).or_default() += text.lines().count();
    }
    let total: usize = lines_by_part.values().sum();
    for (part, lines) in lines_by_part {
        assert!(5 * lines < total, "{part} holds {lines} of the {total} lines in src/");
    }
}
