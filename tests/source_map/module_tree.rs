//! A crate's modules, and where the paths in them lead.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::{Attribute, Item, ItemMod};

use super::Sources;
use super::scope::{NamePath, Scope, is_test_only};

pub struct Module {
    /// From the crate's root, whose own path is empty.
    path: NamePath,
    /// Within `src/`. An inline module shares the file of the module round it.
    pub file: PathBuf,
    scope: Scope,
}

impl Module {
    /// The top-level module that this is in, or is.
    pub fn part(&self) -> Option<&str> {
        self.path.first().map(String::as_str)
    }

    /// Whether a path in it starts with `dependency::`.
    pub fn names_crate(&self, dependency: &str) -> bool {
        let paths = self.scope.mentions.iter().filter(|path| path.len() > 1);
        paths.chain(&self.scope.globs).any(|path| path[0] == dependency)
    }

    /// Whether it holds this word as a path by itself.
    pub fn names(&self, word: &str) -> bool {
        self.scope.mentions.contains(&vec![word.to_owned()])
    }

    /// A path that starts with `crate` or `super`, written from the crate's root.
    fn absolute(&self, path: &[String]) -> Option<NamePath> {
        if path[0] == "crate" {
            return Some(path[1..].to_vec());
        }
        let levels_up = path.iter().take_while(|segment| *segment == "super").count();
        let ancestor = &self.path[..self.path.len().saturating_sub(levels_up)];
        (levels_up > 0).then(|| [ancestor, &path[levels_up..]].concat())
    }
}

/// An item, and the file that defines it.
pub struct Definition<'a> {
    pub file: &'a Path,
    pub name: String,
}

/// What a name can stand for. It can be both, as `mod draw` and `fn draw` may stand side by side.
#[derive(Default)]
struct Meanings<'a> {
    modules: Vec<&'a Module>,
    items: Vec<Definition<'a>>,
    /// Whether it was found at all, if only as an import from another crate.
    is_declared: bool,
}

impl<'a> Meanings<'a> {
    fn module(module: &'a Module) -> Self {
        Self { modules: vec![module], items: Vec::new(), is_declared: true }
    }

    fn item(module: &'a Module, name: &str) -> Self {
        let definition = Definition { file: &module.file, name: name.to_owned() };
        Self { modules: Vec::new(), items: vec![definition], is_declared: true }
    }

    fn add(&mut self, other: Self) {
        self.modules.extend(other.modules);
        self.items.extend(other.items);
        self.is_declared |= other.is_declared;
    }
}

/// The names whose imports are being followed, each from the crate's root. An import can lead
/// back to itself, as `use draw::draw` does.
type Trail = Vec<NamePath>;

/// Every module of a binary crate, apart from those that are only compiled for tests.
pub struct ModuleTree {
    modules: BTreeMap<NamePath, Module>,
}

impl ModuleTree {
    pub fn parse(sources: &Sources) -> Self {
        let mut tree = Self { modules: BTreeMap::new() };
        tree.add_file(sources, NamePath::new(), Path::new("main.rs"));
        tree
    }

    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.modules.values()
    }

    /// The file that holds the `mod` line for this one.
    pub fn parent_of(&self, file: &Path) -> Option<&Path> {
        let outermost = self.modules().find(|module| module.file == file)?;
        Some(&self.parent(outermost)?.file)
    }

    /// The other top-level modules that paths in this one start from.
    pub fn parts_named_by(&self, part: &str) -> BTreeSet<String> {
        let mut named = BTreeSet::new();
        for module in self.modules().filter(|module| module.part() == Some(part)) {
            let paths = module.scope.mentions.iter().filter_map(|path| module.absolute(path));
            named.extend(paths.filter_map(|path| path.first().cloned()));
        }
        named.remove(part);
        named
    }

    /// This crate's items that a module mentions, each followed through any re-exports.
    pub fn items_used_by<'a>(&'a self, module: &'a Module) -> Vec<Definition<'a>> {
        let paths = module.scope.mentions.iter();
        paths.flat_map(|path| self.resolve(module, path, &mut Trail::new()).items).collect()
    }

    fn add_file(&mut self, sources: &Sources, path: NamePath, file: &Path) {
        let syntax = syn::parse_file(&sources[file])
            .unwrap_or_else(|error| panic!("cannot parse {}: {error}", file.display()));
        self.add_module(sources, path, file, &syntax.attrs, &syntax.items);
    }

    fn add_module(
        &mut self,
        sources: &Sources,
        path: NamePath,
        file: &Path,
        attributes: &[Attribute],
        items: &[Item],
    ) {
        if is_test_only(attributes) {
            return;
        }
        for item in items {
            if let Item::Mod(child) = item {
                self.add_child(sources, joined(&path, &child.ident.to_string()), file, child);
            }
        }
        let scope = Scope::of(attributes, items);
        self.modules.insert(path.clone(), Module { path, file: file.to_owned(), scope });
    }

    fn add_child(
        &mut self,
        sources: &Sources,
        path: NamePath,
        parent_file: &Path,
        child: &ItemMod,
    ) {
        if let Some((_, items)) = &child.content {
            self.add_module(sources, path, parent_file, &child.attrs, items);
        } else if !is_test_only(&child.attrs) {
            let stem: PathBuf = path.iter().collect();
            let mut candidates = [stem.with_extension("rs"), stem.join("mod.rs")].into_iter();
            let file = candidates.find(|file| sources.contains_key(file));
            let file = file.unwrap_or_else(|| panic!("{} has no file", stem.display()));
            self.add_file(sources, path, &file);
        }
    }

    fn parent(&self, module: &Module) -> Option<&Module> {
        let (_, parent_path) = module.path.split_last()?;
        self.modules.get(parent_path)
    }

    /// Follows a path that is written in `module`, as far as an item: `Shape::ball` leads to `Shape`.
    fn resolve<'a>(
        &'a self,
        module: &'a Module,
        path: &[String],
        trail: &mut Trail,
    ) -> Meanings<'a> {
        let mut meanings = self.look_up(module, &path[0], trail);
        for segment in &path[1..] {
            let Some(&inner) = meanings.modules.first() else { break };
            meanings = self.look_up(inner, segment, trail);
            if !meanings.is_declared {
                // The crate compiles, so one of that module's macros must have made it.
                meanings = Meanings::item(inner, segment);
            }
        }
        meanings
    }

    fn look_up<'a>(&'a self, module: &'a Module, name: &str, trail: &mut Trail) -> Meanings<'a> {
        match name {
            "crate" => return Meanings::module(&self.modules[&NamePath::new()]),
            "self" => return Meanings::module(module),
            "super" => return self.parent(module).map(Meanings::module).unwrap_or_default(),
            _ => {}
        }
        let full_name = joined(&module.path, name);
        let mut meanings = self.modules.get(&full_name).map(Meanings::module).unwrap_or_default();
        if module.scope.definitions.contains(name) {
            meanings.add(Meanings::item(module, name));
        }
        if !trail.contains(&full_name) {
            trail.push(full_name);
            meanings.add(self.look_up_in_imports(module, name, trail));
            if !meanings.is_declared {
                meanings = self.look_up_in_globs(module, name, trail);
            }
            trail.pop();
        }
        meanings
    }

    fn look_up_in_imports<'a>(
        &'a self,
        module: &'a Module,
        name: &str,
        trail: &mut Trail,
    ) -> Meanings<'a> {
        let mut meanings = Meanings::default();
        for import in module.scope.imports.iter().filter(|import| import.name == name) {
            meanings.add(self.resolve(module, &import.path, trail));
            meanings.is_declared = true;
        }
        meanings
    }

    fn look_up_in_globs<'a>(
        &'a self,
        module: &'a Module,
        name: &str,
        trail: &mut Trail,
    ) -> Meanings<'a> {
        let mut meanings = Meanings::default();
        for glob in &module.scope.globs {
            for source in self.resolve(module, glob, trail).modules {
                meanings.add(self.look_up(source, name, trail));
            }
        }
        meanings
    }
}

fn joined(path: &[String], name: &str) -> NamePath {
    [path, &[name.to_owned()]].concat()
}
