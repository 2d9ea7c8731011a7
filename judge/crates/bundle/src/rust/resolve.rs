//! Follows paths through modules and imports, far enough to tell a crate from a local name.

use std::collections::{BTreeSet, HashMap};

use super::outline::{Declared, ModuleId, Outline};
use super::paths::{self, Path};

/// The longest chain of imports that is followed.
const DEEPEST: usize = 64;

/// What a name means as the start of a longer path. `None` is a type, or a foreign module.
type Meanings = BTreeSet<Option<ModuleId>>;

/// A name, in a module, as seen from a module. It has a token if it begins a path.
type Question<'a> = (&'a str, ModuleId, ModuleId, Option<usize>);

pub struct Resolver<'a> {
    outline: &'a Outline<'a>,
    /// A question that is still open has no meanings, which ends a cycle of imports.
    answers: HashMap<Question<'a>, Meanings>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        Self { outline, answers: HashMap::new(), depth: 0 }
    }

    /// The crate that `path` would begin with, if no local name hides it.
    pub fn crate_named(&self, module: ModuleId, path: &Path<'a>) -> &'a str {
        let krate = self.outline.crate_of(module);
        match krate.aliases.get(path.segments[0]) {
            Some(&"self") => krate.name,
            Some(name) => name,
            None => path.segments[0],
        }
    }

    /// Whether `path` begins with something that is declared or imported where it stands.
    pub fn is_local(&mut self, module: ModuleId, path: &Path<'a>) -> bool {
        self.answers.clear();
        !self.local_meanings(module, path).is_empty()
    }

    /// Whether `module` has a type or a module of this name.
    pub fn has(&mut self, module: ModuleId, name: &'a str) -> bool {
        self.answers.clear();
        !self.look_up((name, module, module, None)).is_empty()
    }

    /// The modules that `path` may pass through or end at, with those that it ends at apart.
    pub fn modules_on(&mut self, module: ModuleId, path: &Path<'a>) -> [Vec<ModuleId>; 2] {
        self.answers.clear();
        let mut passed = Vec::new();
        let ends = self.follow(module, path, &mut passed).into_iter().flatten().collect();
        [passed, ends]
    }

    fn local_meanings(&mut self, module: ModuleId, path: &Path<'a>) -> Meanings {
        match paths::is_global(self.outline.tokens(module), path.head) {
            true => Meanings::new(),
            false => self.look_up((path.segments[0], module, module, Some(path.head))),
        }
    }

    fn follow(&mut self, from: ModuleId, path: &Path<'a>, passed: &mut Vec<ModuleId>) -> Meanings {
        let outline = self.outline;
        let mut meanings = match path.segments[0] {
            "crate" => [Some(outline.crate_of(from).root)].into(),
            "self" => [Some(from)].into(),
            "super" => [outline.ancestry(from).nth(1)].into(),
            _ => self.local_meanings(from, path),
        };
        if meanings.is_empty() {
            meanings.insert(outline.library(self.crate_named(from, path)).map(|found| found.root));
        }
        for &name in &path.segments[1..] {
            passed.extend(meanings.iter().flatten());
            for meaning in std::mem::take(&mut meanings) {
                meanings.extend(match meaning {
                    Some(module) if name == "super" => [outline.ancestry(module).nth(1)].into(),
                    Some(module) => self.member(name, module, from),
                    None => [None].into(),
                });
            }
        }
        passed.extend(meanings.iter().flatten());
        meanings
    }

    /// As [`Self::look_up`], with what `extern crate` declares.
    fn member(&mut self, name: &'a str, module: ModuleId, from: ModuleId) -> Meanings {
        let mut meanings = self.look_up((name, module, from, None));
        let krate = self.outline.crate_of(module);
        if meanings.is_empty() && krate.root == module {
            let name = krate.aliases.get(name).unwrap_or(&name);
            let items = &self.outline.modules[module].items;
            let declared =
                items.iter().filter(|item| item.keyword == "crate" && item.name == *name);
            meanings.extend(declared.map(|_| self.outline.library(name).map(|found| found.root)));
        }
        meanings
    }

    fn look_up(&mut self, question: Question<'a>) -> Meanings {
        if let Some(meanings) = self.answers.get(&question) {
            return meanings.clone();
        }
        self.answers.insert(question, Meanings::new());
        self.depth += 1;
        let meanings = if self.depth < DEEPEST { self.search(question) } else { Meanings::new() };
        self.depth -= 1;
        self.answers.insert(question, meanings.clone());
        meanings
    }

    fn search(&mut self, (name, module, from, token): Question<'a>) -> Meanings {
        let outline = self.outline;
        let is_inside = outline.ancestry(from).any(|ancestor| ancestor == module);
        let is_same_crate = outline.modules[from].krate == outline.modules[module].krate;
        let is_visible = |declared: &&Declared<'_>| match &declared.block {
            Some(block) => token.is_some_and(|token| block.contains(&token)),
            None if declared.item.is_restricted => is_same_crate,
            None => is_inside || declared.item.is_public,
        };
        let visible = || outline.modules[module].items.iter().filter(is_visible);
        // No import is the meaning of its own first word.
        let leaves =
            || visible().flat_map(|it| &it.leaves).filter(|leaf| Some(leaf.path.head) != token);

        let types = visible().filter(|declared| declared.name == name && declared.is_type());
        let mut meanings: Meanings = types.map(|declared| declared.module).collect();
        for leaf in leaves().filter(|leaf| leaf.name == Some(name)) {
            meanings.extend(self.follow(module, &leaf.path, &mut Vec::new()));
        }
        if meanings.is_empty() {
            for glob in leaves().filter(|leaf| leaf.name.is_none()) {
                for source in self.follow(module, &glob.path, &mut Vec::new()).into_iter().flatten()
                {
                    meanings.extend(self.look_up((name, source, module, None)));
                }
            }
        }
        meanings
    }
}
