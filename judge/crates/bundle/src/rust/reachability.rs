//! Decides which modules and re-exports of the libraries a solution needs.
//!
//! Paths are followed exactly. Methods, macros and `impl`s can be used without a path, so they are
//! matched by name, which may keep more than is needed.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::{Effects, Words};
use super::outline::{Declaration, ModuleId, Outline, SOLUTION};
use super::paths::{Import, Path};
use super::resolve::{PathModules, Resolver};
use crate::syntax::rust::Kind;

/// How much of a Rust library goes into the bundle. A path that a macro assembles is found only by
/// `Everything`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// Only the items that the solution visibly needs.
    #[default]
    Items,
    /// The whole of each module that the solution visibly needs.
    Modules,
    Everything,
}

pub struct Reachability<'a> {
    /// For each module, whether it goes into the bundle.
    pub is_kept: Vec<bool>,
    /// The re-exports of kept modules that no kept code needs.
    pub unused_reexports: Vec<(ModuleId, &'a Declaration<'a>)>,
    /// The words of the kept code that may name a macro.
    pub used_macros: Words<'a>,
    /// All the words of the kept code.
    used_words: Words<'a>,
    /// The types and traits that kept modules declare.
    kept_types: Words<'a>,
    /// The modules that kept code imports with `*`.
    glob_imported: BTreeSet<ModuleId>,
    /// The modules that are known to be needed, and that may not have been visited yet.
    worklist: Vec<ModuleId>,
    outline: &'a Outline<'a>,
    resolver: Resolver<'a>,
    /// Every name that a library declares. A trait's name has the names of its members.
    library_names: BTreeMap<&'a str, Words<'a>>,
    effects: Vec<Effects<'a>>,
}

/// Whether a re-exported trait can be in scope for kept code, which then uses it without its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Traits {
    InScope,
    OutOfScope,
}

impl<'a> Reachability<'a> {
    pub fn of(outline: &'a Outline<'a>, keep: Keep) -> Self {
        let module_count = outline.modules.len();
        let library_names = library_names(outline);
        let effects = |id| Effects::of(outline, id, |name| library_names.contains_key(name));
        let mut reachability = Self {
            is_kept: vec![false; module_count],
            unused_reexports: Vec::new(),
            used_macros: Words::new(),
            used_words: Words::new(),
            kept_types: Words::new(),
            glob_imported: BTreeSet::new(),
            worklist: match keep {
                Keep::Items | Keep::Modules => outline.modules_of(SOLUTION).collect(),
                Keep::Everything => (0..module_count).collect(),
            },
            outline,
            resolver: Resolver::new(outline),
            effects: (0..module_count).map(effects).collect(),
            library_names,
        };
        reachability.worklist.extend(outline.crates.iter().map(|krate| krate.root));
        reachability.propagate();
        if keep == Keep::Everything {
            for (module, reexport) in std::mem::take(&mut reachability.unused_reexports) {
                reachability.keep_imports(module, reexport);
            }
        }
        reachability
    }

    /// Keeps what the kept code needs, until that adds nothing more.
    fn propagate(&mut self) {
        loop {
            while let Some(module) = self.worklist.pop() {
                self.keep_module(module);
            }
            let unused_before = self.unused_reexports.len();
            for (module, reexport) in std::mem::take(&mut self.unused_reexports) {
                if self.needs_reexport(module, reexport) {
                    self.keep_imports(module, reexport);
                } else {
                    self.unused_reexports.push((module, reexport));
                }
            }
            for id in 0..self.is_kept.len() {
                if !self.is_kept[id] && self.has_needed_effect(id) {
                    self.worklist.push(id);
                }
            }
            let has_new_module = self.worklist.iter().any(|&id| !self.is_kept[id]);
            if !has_new_module && self.unused_reexports.len() == unused_before {
                return;
            }
        }
    }

    fn keep_module(&mut self, id: ModuleId) {
        if self.is_kept[id] {
            return;
        }
        self.is_kept[id] = true;
        let module = &self.outline.modules[id];
        let tokens = self.outline.tokens(id);
        self.worklist.extend(self.outline.ancestors(id).nth(1));
        for &at in module.code.iter().filter(|&&at| tokens.is(at, Kind::Word)) {
            self.used_words.insert(tokens.name(at));
            if tokens.at(at + 1) == "!" {
                self.used_macros.insert(tokens.name(at));
            }
        }
        let mut seen = BTreeSet::new();
        for path in &module.paths {
            if seen.insert(&path.segments) {
                self.keep_path(id, path);
            }
        }
        for declared in &module.items {
            if declared.is_type() && declared.keyword != "mod" {
                self.kept_types.insert(declared.name);
            }
            let is_exported =
                module.is_in_library() && declared.item.is_public && declared.block.is_none();
            if is_exported && !declared.imports.is_empty() {
                self.unused_reexports.push((id, declared));
            } else {
                self.keep_imports(id, declared);
            }
        }
    }

    fn keep_imports(&mut self, module: ModuleId, declared: &'a Declaration<'a>) {
        for import in &declared.imports {
            self.used_words.extend(&import.path.segments);
            let targets = self.keep_path(module, &import.path);
            if import.name.is_some() {
                self.used_macros.extend(import.path.segments.last());
            } else {
                self.glob_imported.extend(targets);
            }
        }
    }

    /// Marks the modules on `path` as needed, and returns those that it may end at.
    fn keep_path(&mut self, module: ModuleId, path: &Path<'a>) -> Vec<ModuleId> {
        let PathModules { visited, targets } = self.resolver.modules_on(module, path);
        self.worklist.extend(visited);
        targets
    }

    /// Whether the kept code may use anything that a `pub use` in `module` provides.
    fn needs_reexport(&mut self, module: ModuleId, reexport: &Declaration<'a>) -> bool {
        let mut items = self.outline.modules[module].items.iter();
        let has_code = items.any(|declared| matches!(declared.keyword, "fn" | "const" | "static"));
        let traits = if has_code || self.glob_imported.contains(&module) {
            Traits::InScope
        } else {
            Traits::OutOfScope
        };
        let mut imports = reexport.imports.iter();
        imports.any(|import| self.needs_import(module, import, traits, &mut BTreeSet::new()))
    }

    /// Whether the kept code may use `import`. The modules in `seen` have been searched already.
    fn needs_import(
        &mut self,
        module: ModuleId,
        import: &Import<'a>,
        traits: Traits,
        seen: &mut BTreeSet<ModuleId>,
    ) -> bool {
        if let (Some(name), Some(original)) = (import.name, import.path.segments.last()) {
            // A name that no library declares may be a trait of `std`.
            let may_be_used_trait =
                self.has_used_member(original) || !self.library_names.contains_key(original);
            return self.used_words.contains(name)
                || (traits == Traits::InScope && may_be_used_trait);
        }
        // A glob of an enum or of a foreign module has no targets, and might provide anything.
        let targets = self.resolver.modules_on(module, &import.path).targets;
        targets.is_empty()
            || targets.into_iter().any(|id| seen.insert(id) && self.needs_glob_of(id, traits, seen))
    }

    /// Whether the kept code may use anything that a glob import of the module `id` provides.
    fn needs_glob_of(
        &mut self,
        id: ModuleId,
        traits: Traits,
        seen: &mut BTreeSet<ModuleId>,
    ) -> bool {
        let tokens = self.outline.tokens(id);
        let is_used = |name: &str| {
            self.used_words.contains(name)
                || (traits == Traits::InScope && self.has_used_member(name))
        };
        let public = self.outline.modules[id].items.iter().filter(|it| it.item.is_public);
        let provided = public.filter(|it| it.block.is_none() || tokens.in_macro(it.item.keyword));
        provided.clone().any(|declared| is_used(declared.name))
            || self.effects[id].calls.iter().flatten().any(|word| is_used(word))
            || provided
                .flat_map(|declared| &declared.imports)
                .any(|import| self.needs_import(id, import, traits, seen))
    }

    /// Whether `name` is a library's trait, and the kept code mentions one of its members.
    fn has_used_member(&self, name: &str) -> bool {
        self.library_names.get(name).is_some_and(|members| !members.is_disjoint(&self.used_words))
    }

    /// Whether a module may affect the kept code although no path leads to it.
    fn has_needed_effect(&self, id: ModuleId) -> bool {
        let effects = &self.effects[id];
        effects.is_always_needed
            || !effects.macros.is_disjoint(&self.used_macros)
            || !effects.impl_targets.is_disjoint(&self.kept_types)
    }
}

fn library_names<'a>(outline: &'a Outline<'a>) -> BTreeMap<&'a str, Words<'a>> {
    let mut names = BTreeMap::<&str, Words<'_>>::new();
    for module in outline.modules.iter().filter(|module| module.is_in_library()) {
        for (index, declared) in module.items.iter().enumerate() {
            if declared.block.is_some() {
                continue;
            }
            let members = names.entry(declared.name).or_default();
            if declared.keyword == "trait" {
                let later = module.items[index + 1..].iter();
                let inner = later.take_while(|it| declared.item.whole.contains(&it.item.keyword));
                members.extend(inner.map(|it| it.name));
            }
        }
    }
    names
}
