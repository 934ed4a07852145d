//! Dependencies between the folders of `src/` run one way, as `docs/architecture.md` lists them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Crates, and the only folders that may name them.
const CONFINED: [(&str, &[&str]); 6] = [
    ("ash", &["gpu", "platform"]),
    ("winit", &["gpu", "platform"]),
    ("openxr", &["platform"]),
    ("egui", &["game", "platform"]),
    ("kira", &["audio"]),
    ("rapier3d", &["train", "attractions"]),
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// A part's code, without its tests, which may use the example parks.
fn code_of(part: &str) -> String {
    let is_test = |path: &PathBuf| {
        ["test", "recipes", "random_edits"]
            .iter()
            .any(|word| path.strip_prefix(ROOT).unwrap().to_string_lossy().contains(word))
    };
    let sources =
        files(&Path::new(ROOT).join("src").join(part)).into_iter().filter(|path| !is_test(path));
    sources
        .map(|path| {
            fs::read_to_string(path)
                .unwrap()
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_owned()
        })
        .collect()
}

fn module(part: &str) -> &str {
    part.trim_end_matches('/').trim_end_matches(".rs")
}

/// The rows of the table, from the lowest: each part, and what it is said to use.
fn documented() -> Vec<(String, BTreeSet<String>)> {
    let text = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = text
        .lines()
        .skip_while(|line| !line.starts_with("| in `src/`"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        (
            cells[1].replace('`', ""),
            cells[3].split(", ").filter(|name| !name.is_empty()).map(str::to_owned).collect(),
        )
    };
    rows.map(row).collect()
}

#[test]
fn each_part_uses_what_the_table_says_and_only_parts_above_it() {
    let mut lower = BTreeSet::new();
    for (part, said) in documented() {
        let code = code_of(&part);
        let names = code
            .split("crate::")
            .skip(1)
            .map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect());
        let used: BTreeSet<String> = names.filter(|name| name != module(&part)).collect();
        assert_eq!(used, said, "{part}");
        assert!(used.is_subset(&lower), "{part} uses {used:?}");
        lower.insert(module(&part).to_owned());
    }
    assert_eq!(
        lower.len() + 1,
        fs::read_dir(Path::new(ROOT).join("src")).unwrap().count(),
        "the table lacks a part"
    );
}

#[test]
fn the_big_crates_and_unsafe_stay_in_their_folders() {
    for (part, _) in documented() {
        let code = code_of(&part);
        let words: BTreeSet<&str> = code
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != ':')
            .collect();
        for (name, folders) in CONFINED {
            let is_named = words.iter().any(|word| word.starts_with(&format!("{name}::")));
            assert!(!is_named || folders.contains(&module(&part)), "{part} names {name}");
        }
        assert!(
            !words.contains("unsafe_code") || ["gpu/", "platform/"].contains(&&*part),
            "{part}"
        );
    }
}
