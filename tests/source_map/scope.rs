//! The names that one module defines, imports and mentions, leaving out code that is only for tests.

use std::collections::BTreeSet;

use syn::buffer::{Cursor, TokenBuffer};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, Meta, Token, UseTree};

/// The segments of a path such as `crate::track::Joint`.
pub type NamePath = Vec<String>;

/// A name that a `use` brings in.
pub struct Import {
    pub name: String,
    pub path: NamePath,
}

/// What one module says, apart from the modules inside it.
#[derive(Default)]
pub struct Scope {
    pub definitions: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// The paths before the stars of `use path::*`.
    pub globs: Vec<NamePath>,
    /// Every path in it, those of imports, macros and attributes included.
    pub mentions: BTreeSet<NamePath>,
}

impl Scope {
    pub fn of(attributes: &[Attribute], items: &[Item]) -> Self {
        let mut scope = Self::default();
        for attribute in attributes {
            scope.visit_attribute(attribute);
        }
        for item in items.iter().filter(|item| !is_test_only(attributes_of(item))) {
            scope.definitions.extend(name_of(item).map(Ident::to_string));
            scope.visit_item(item);
        }
        scope
    }

    fn add_use_tree(&mut self, mut path: NamePath, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_use_tree(path, &step.tree);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_use_tree(path.clone(), branch);
                }
            }
            UseTree::Name(leaf) => self.add_import(path, &leaf.ident, None),
            UseTree::Rename(leaf) => self.add_import(path, &leaf.ident, Some(&leaf.rename)),
            UseTree::Glob(_) => {
                self.mentions.insert(path.clone());
                self.globs.push(path);
            }
        }
    }

    fn add_import(&mut self, mut path: NamePath, leaf: &Ident, rename: Option<&Ident>) {
        if leaf != "self" {
            path.push(leaf.to_string());
        }
        let name = rename.map_or_else(|| path.last().unwrap().clone(), Ident::to_string);
        self.mentions.insert(path.clone());
        self.imports.push(Import { name, path });
    }

    /// A macro's arguments have no fixed grammar, so this takes every run of `a::b::c` for a path.
    fn add_paths_in_tokens(&mut self, mut cursor: Cursor) {
        while let Some((_, after_token)) = cursor.token_tree() {
            let (path, after_path) = split_path(cursor);
            if let Some((inside, ..)) = cursor.any_group() {
                self.add_paths_in_tokens(inside);
            }
            if path.is_empty() {
                cursor = after_token;
            } else {
                self.mentions.insert(path);
                cursor = after_path;
            }
        }
    }
}

impl Visit<'_> for Scope {
    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions
            .insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(NamePath::new(), &item.tree);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in_tokens(TokenBuffer::new2(call.tokens.clone()).begin());
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.add_paths_in_tokens(TokenBuffer::new2(list.tokens.clone()).begin());
    }

    /// A module inside this one has a scope of its own.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test_only(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_impl_item_const(&mut self, constant: &syn::ImplItemConst) {
        if !is_test_only(&constant.attrs) {
            visit::visit_impl_item_const(self, constant);
        }
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if !is_test_only(&field.attrs) {
            visit::visit_field(self, field);
        }
    }
}

/// The path that some tokens start with, which is empty if there is none, and the tokens after it.
fn split_path(mut cursor: Cursor) -> (NamePath, Cursor) {
    let mut path = NamePath::new();
    while let Some((segment, after_segment)) = cursor.ident() {
        path.push(segment.to_string());
        match skip_colon(after_segment).and_then(skip_colon) {
            Some(after_separator) => cursor = after_separator,
            None => return (path, after_segment),
        }
    }
    (path, cursor)
}

fn skip_colon(cursor: Cursor) -> Option<Cursor> {
    let (punctuation, rest) = cursor.punct()?;
    (punctuation.as_char() == ':').then_some(rest)
}

/// Whether these hold `#[cfg(test)]` or `#[cfg(all(test, ..))]`.
pub fn is_test_only(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|attribute| requires_test(&attribute.parse_args().unwrap()))
}

fn requires_test(condition: &Meta) -> bool {
    match condition {
        Meta::List(list) if list.path.is_ident("all") => {
            let terms = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
            terms.unwrap().iter().any(requires_test)
        }
        _ => condition.path().is_ident("test"),
    }
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
