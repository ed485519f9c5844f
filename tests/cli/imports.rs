//! Finds, for each source file, the files whose items it uses. A name is followed through `pub use` to where it is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};
use walkdir::WalkDir;

use crate::common;

/// A module's names from the top of the crate, or those of an item.
pub type ModulePath = Vec<String>;

/// One file, without its tests.
#[derive(Default)]
pub struct SourceFile {
    pub text: String,
    /// The types and traits that it defines.
    pub types: Vec<String>,
    /// Every path that it writes, in `use` or in code.
    paths: Vec<ModulePath>,
    /// The names that it passes on, and the paths that they stand for.
    exports: BTreeMap<String, ModulePath>,
}

fn is_for_tests(item: &Item) -> bool {
    matches!(item, Item::Mod(module) if module.ident == "tests")
}

fn flatten(tree: &UseTree, mut prefix: ModulePath, found: &mut Vec<ModulePath>) {
    match tree {
        UseTree::Path(path) => {
            prefix.push(path.ident.to_string());
            flatten(&path.tree, prefix, found);
        }
        UseTree::Group(group) => group.items.iter().for_each(|item| flatten(item, prefix.clone(), found)),
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            prefix.extend((ident != "self").then(|| ident.to_string()));
            found.push(prefix);
        }
        UseTree::Glob(_) => found.push(prefix),
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &Item) {
        match item {
            _ if is_for_tests(item) => return,
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.types.push(ident.to_string()),
            Item::Use(import) => {
                let mut paths = Vec::new();
                flatten(&import.tree, Vec::new(), &mut paths);
                match import.vis {
                    Visibility::Inherited => self.paths.extend(paths),
                    _ => self.exports.extend(paths.into_iter().map(|path| (path[path.len() - 1].clone(), path))),
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths
            .extend((path.segments.len() > 1).then(|| path.segments.iter().map(|one| one.ident.to_string()).collect()));
        visit::visit_path(self, path);
    }
}

/// The files under the crate's modules.
pub struct Sources(pub BTreeMap<ModulePath, SourceFile>);

impl Sources {
    pub fn read() -> Self {
        let top = common::repository("src");
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(&top).min_depth(2).into_iter().map(Result::unwrap) {
            let path = entry.path().strip_prefix(&top).unwrap();
            let mut module: ModulePath =
                path.with_extension("").iter().map(|name| name.to_str().unwrap().to_owned()).collect();
            module.pop_if(|last| last == "mod");
            if path.extension().is_some_and(|found| found == "rs") && !module.contains(&"tests".to_owned()) {
                let text = fs::read_to_string(entry.path()).unwrap();
                let mut file = SourceFile {
                    text: text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned(),
                    ..Default::default()
                };
                file.visit_file(&syn::parse_file(&text).unwrap());
                files.insert(module, file);
            }
        }
        Self(files)
    }

    /// None for a path that leads out of the crate, or to nothing but a module of re-exports.
    fn home_of(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => {
                    return match self.0.get(&module)?.exports.get(name) {
                        Some(origin) => self.home_of(&module, origin),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    pub fn used_by(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        let homes = self.0[module].paths.iter().filter_map(|path| self.home_of(module, path));
        homes.filter(|home| home != module).collect()
    }
}
