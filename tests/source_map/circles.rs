//! Finds files that use each other in a circle.
//!
//! One kind of circle is allowed: that of a parent module and its own children, with no other
//! file in it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::path::Path;

use super::module_tree::ModuleTree;

/// For each file, the other files that it uses, and the names of what it uses in each.
type UseGraph<'a> = BTreeMap<&'a Path, BTreeMap<&'a Path, BTreeSet<String>>>;

struct Edge<'a> {
    user: &'a Path,
    used: &'a Path,
    names: Vec<String>,
}

/// Files of which each uses the next, and the last the first.
pub struct Circle<'a> {
    edges: Vec<Edge<'a>>,
}

impl<'a> Circle<'a> {
    fn through(files: &[&'a Path], graph: &UseGraph<'a>) -> Self {
        let mut edges = Vec::new();
        for (index, &user) in files.iter().enumerate() {
            let used = files[(index + 1) % files.len()];
            edges.push(Edge { user, used, names: graph[user][used].iter().cloned().collect() });
        }
        Self { edges }
    }
}

impl fmt::Display for Circle<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for Edge { user, used, names } in &self.edges {
            writeln!(
                formatter,
                "{} uses {}: {}",
                user.display(),
                used.display(),
                names.join(", ")
            )?;
        }
        Ok(())
    }
}

/// The shortest forbidden circle through each use that lies on one, the shortest first.
pub fn find_circles(tree: &ModuleTree) -> Vec<Circle<'_>> {
    let graph = use_graph(tree);
    let mut rounds = BTreeSet::new();
    for (&user, used_files) in &graph {
        for &used in used_files.keys() {
            if let Some(mut files) = forbidden_way_back(tree, &graph, user, used) {
                // Start from the same file, wherever the circle was entered.
                let first = (0..files.len()).min_by_key(|&index| files[index]).unwrap();
                files.rotate_left(first);
                rounds.insert(files);
            }
        }
    }
    let mut circles: Vec<_> = rounds.iter().map(|files| Circle::through(files, &graph)).collect();
    circles.sort_by_key(|circle| circle.edges.len());
    circles
}

fn use_graph(tree: &ModuleTree) -> UseGraph<'_> {
    let mut graph = UseGraph::new();
    for module in tree.modules() {
        let used_files = graph.entry(&module.file).or_default();
        for item in tree.items_used_by(module) {
            if item.file != module.file {
                used_files.entry(item.file).or_default().insert(item.name);
            }
        }
    }
    graph
}

/// The files from `used` back to `user`, if they close a circle that is not allowed.
///
/// A circle that leaves a family has a use in it that joins neither a parent to a child nor two
/// siblings, and is found from that use. One that stays inside is forbidden only if it leaves
/// out the parent.
fn forbidden_way_back<'a>(
    tree: &ModuleTree,
    graph: &UseGraph<'a>,
    user: &'a Path,
    used: &'a Path,
) -> Option<Vec<&'a Path>> {
    let parent_of_user = tree.parent_of(user);
    let parent_of_used = tree.parent_of(used);
    if parent_of_user == Some(used) || parent_of_used == Some(user) {
        return None;
    }
    let shared_parent = if parent_of_user == parent_of_used { parent_of_user } else { None };
    shortest_route(graph, used, user, shared_parent)
}

/// A breadth-first search. The route includes both of its ends.
fn shortest_route<'a>(
    graph: &UseGraph<'a>,
    start: &'a Path,
    goal: &Path,
    avoided: Option<&Path>,
) -> Option<Vec<&'a Path>> {
    let mut reached = BTreeSet::from([start]);
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        let end = route[route.len() - 1];
        if end == goal {
            return Some(route);
        }
        for &next in graph[end].keys() {
            if Some(next) != avoided && reached.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

mod tests {
    use super::*;

    const TWO_MODULES: (&str, &str) = ("main.rs", "mod a; mod b;");
    const A_USES_B: (&str, &str) = ("a.rs", "use crate::b::B; pub struct A; pub fn make() {}");

    /// The circles of a crate that is given as each file's name and text.
    fn circles_in(files: &[(&str, &str)]) -> Vec<String> {
        let sources = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        find_circles(&ModuleTree::parse(&sources)).iter().map(Circle::to_string).collect()
    }

    /// How many circles there are if `a.rs` uses `b.rs`, and this is the rest of `b.rs`.
    fn circles_when_b_holds(text: &str) -> usize {
        circles_in(&[TWO_MODULES, A_USES_B, ("b.rs", &format!("pub struct B; {text}"))]).len()
    }

    #[test]
    fn use_in_one_direction_is_no_circle() {
        assert_eq!(circles_when_b_holds(""), 0);
    }

    #[test]
    fn a_circle_is_printed_once_with_the_names_that_make_each_edge() {
        let circles = circles_in(&[
            ("main.rs", "mod a; mod b; mod c;"),
            A_USES_B,
            ("b.rs", "use crate::c::C; pub struct B;"),
            ("c.rs", "use crate::a::{A, make}; pub struct C;"),
        ]);
        assert_eq!(circles, ["a.rs uses b.rs: B\nb.rs uses c.rs: C\nc.rs uses a.rs: A, make\n"]);
    }

    #[test]
    fn every_way_of_naming_an_item_is_a_use() {
        for text in [
            "use crate::{a::{A as Other}};",
            "use super::a::{self as other}; type T = other::A;",
            "use crate::a::*; type T = A;",
            "fn f() { use crate::a::A; }",
            "fn f() { crate::a::make() }",
            "fn f() -> Vec<super::a::A> { todo!() }",
            "fn f() { println!(\"{:?}\", [crate::a::A::new()]) }",
            "macro_rules! m { () => { $crate::a::make() } }",
            "mod inner { use super::super::a::A; }",
            "#[cfg(not(test))] use crate::a::A;",
            "use crate::a::MadeByAMacro;",
        ] {
            assert_eq!(circles_when_b_holds(text), 1, "{text}");
        }
    }

    #[test]
    fn comments_and_strings_are_no_use() {
        assert_eq!(
            circles_when_b_holds("/// [`crate::a::A`]\nconst S: &str = \"crate::a::A\";"),
            0
        );
    }

    #[test]
    fn code_that_is_only_for_tests_is_no_use() {
        for text in [
            "#[cfg(test)] use crate::a::A;",
            "#[cfg(test)] fn f() { crate::a::make() }",
            "impl B { #[cfg(test)] fn f() { crate::a::make() } }",
            "#[cfg(test)] mod tests { use crate::a::A; }",
            "#[cfg(all(test, unix))] mod tests { use crate::a::A; }",
        ] {
            assert_eq!(circles_when_b_holds(text), 0, "{text}");
        }
    }

    #[test]
    fn a_file_that_is_only_for_tests_is_in_no_circle() {
        let circles = circles_in(&[
            ("main.rs", "mod a; #[cfg(test)] mod b;"),
            A_USES_B,
            ("b.rs", "use crate::a::A; pub struct B;"),
        ]);
        assert!(circles.is_empty(), "{circles:?}");
    }

    #[test]
    fn a_re_export_is_followed_to_the_file_that_defines_the_item() {
        for re_export in ["pub use inner::B;", "pub use self::inner::*;"] {
            let circles = circles_in(&[
                TWO_MODULES,
                A_USES_B,
                ("b/mod.rs", &format!("mod inner; {re_export}")),
                ("b/inner.rs", "use crate::a::A; pub struct B;"),
            ]);
            assert_eq!(circles, ["a.rs uses b/inner.rs: B\nb/inner.rs uses a.rs: A\n"]);
        }
    }

    #[test]
    fn a_function_is_told_from_the_module_of_the_same_name() {
        let circles = circles_in(&[
            ("main.rs", "mod a; mod draw; use draw::draw;"),
            ("a.rs", "pub fn make() { crate::draw() }"),
            ("draw.rs", "pub fn draw() { crate::a::make() }"),
        ]);
        assert_eq!(circles, ["a.rs uses draw.rs: draw\ndraw.rs uses a.rs: make\n"]);
    }

    #[test]
    fn a_parent_and_its_own_children_may_use_each_other() {
        let circles = circles_in(&[
            ("main.rs", "mod a; mod b; use a::A; struct Parent;"),
            A_USES_B,
            ("b.rs", "use super::Parent; pub struct B;"),
        ]);
        assert!(circles.is_empty(), "{circles:?}");
    }

    #[test]
    fn a_circle_through_a_parent_its_child_and_an_outsider_is_found() {
        let circles = circles_in(&[
            TWO_MODULES,
            A_USES_B,
            ("b/mod.rs", "mod child; use child::Child; pub struct B;"),
            ("b/child.rs", "use crate::a::A; pub struct Child;"),
        ]);
        assert_eq!(circles.len(), 1);
    }

    #[test]
    fn a_circle_with_a_grandchild_is_found() {
        let circles = circles_in(&[
            ("main.rs", "mod a; use a::A; struct Root;"),
            ("a/mod.rs", "mod b; use b::B; pub struct A;"),
            ("a/b.rs", "use crate::Root; pub struct B;"),
        ]);
        assert_eq!(circles.len(), 1);
    }
}
