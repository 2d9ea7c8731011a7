//! Decides which modules and re-exports of the libraries a solution needs.
//!
//! Paths are followed exactly. Methods, macros and `impl`s need no path, so they go by their words,
//! which errs towards keeping.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::{Effects, Words};
use super::outline::{Declared, ModuleId, Outline};
use super::paths::{Leaf, Path};
use super::resolve::Resolver;
use super::tokens::Kind;

pub struct Reach<'a> {
    outline: &'a Outline<'a>,
    resolver: Resolver<'a>,
    pub kept: Vec<bool>,
    /// The re-exports of kept modules that nothing has asked for.
    pub unused: Vec<(ModuleId, &'a Declared<'a>)>,
    /// The words of the kept code.
    words: Words<'a>,
    /// Those of them that may name a macro.
    pub invoked: Words<'a>,
    /// The types and traits of kept modules.
    types: Words<'a>,
    /// Everything that any library declares, and the members of those that are traits.
    declared: BTreeMap<&'a str, Words<'a>>,
    effects: Vec<Effects<'a>>,
    /// The modules that kept code imports with `*`.
    globbed: BTreeSet<ModuleId>,
    waiting: Vec<ModuleId>,
}

impl<'a> Reach<'a> {
    /// What the modules `roots` need.
    pub fn of(outline: &'a Outline<'a>, roots: impl Iterator<Item = ModuleId>) -> Self {
        let declared = declarations(outline);
        let effects = |id| Effects::of(outline, id, |name| declared.contains_key(name));
        let mut reach = Self {
            outline,
            resolver: Resolver::new(outline),
            kept: vec![false; outline.modules.len()],
            unused: Vec::new(),
            words: Words::new(),
            invoked: Words::new(),
            types: Words::new(),
            effects: (0..outline.modules.len()).map(effects).collect(),
            declared,
            globbed: BTreeSet::new(),
            waiting: roots.collect(),
        };
        reach.waiting.extend(outline.crates.iter().map(|krate| krate.root));
        loop {
            while let Some(module) = reach.waiting.pop() {
                reach.keep(module);
            }
            let unused = reach.unused.len();
            for (module, import) in std::mem::take(&mut reach.unused) {
                match reach.wants_any(module, import) {
                    true => reach.import(module, import),
                    false => reach.unused.push((module, import)),
                }
            }
            let unseen =
                (0..reach.kept.len()).filter(|&id| !reach.kept[id] && reach.acts_unseen(id));
            let unseen: Vec<ModuleId> = unseen.collect();
            reach.waiting.extend(unseen);
            if reach.unused.len() == unused && reach.waiting.iter().all(|&id| reach.kept[id]) {
                return reach;
            }
        }
    }

    /// Takes every re-export as needed.
    pub fn with_all_imports(mut self) -> Self {
        for (module, import) in std::mem::take(&mut self.unused) {
            self.import(module, import);
        }
        self
    }

    fn keep(&mut self, id: ModuleId) {
        if std::mem::replace(&mut self.kept[id], true) {
            return;
        }
        let (module, tokens) = (&self.outline.modules[id], self.outline.tokens(id));
        self.waiting.extend(self.outline.ancestry(id).nth(1));
        for &at in module.code.iter().filter(|&&at| tokens.is(at, Kind::Word)) {
            self.words.insert(tokens.name(at));
            self.invoked.extend(Some(tokens.name(at)).filter(|_| tokens.at(at + 1) == "!"));
        }
        let mut seen = BTreeSet::new();
        for path in module.paths.iter().filter(|path| seen.insert(&path.segments)) {
            self.follow(id, path);
        }
        for declared in &module.items {
            if declared.is_type() && declared.keyword != "mod" {
                self.types.insert(declared.name);
            }
            let is_offer = module.krate > 0 && declared.item.is_public && declared.block.is_none();
            match is_offer && !declared.leaves.is_empty() {
                true => self.unused.push((id, declared)),
                false => self.import(id, declared),
            }
        }
    }

    fn import(&mut self, module: ModuleId, import: &'a Declared<'a>) {
        for leaf in &import.leaves {
            self.words.extend(&leaf.path.segments);
            self.invoked.extend(leaf.path.segments.last().filter(|_| leaf.name.is_some()));
            let ends = self.follow(module, &leaf.path);
            self.globbed.extend(ends.into_iter().filter(|_| leaf.name.is_none()));
        }
    }

    /// Returns the modules that `path` may end at.
    fn follow(&mut self, module: ModuleId, path: &Path<'a>) -> Vec<ModuleId> {
        let [passed, ends] = self.resolver.modules_on(module, path);
        self.waiting.extend(passed);
        ends
    }

    /// Whether the kept code may use what a re-export of `module` offers.
    fn wants_any(&mut self, module: ModuleId, import: &Declared<'a>) -> bool {
        // A trait is used without its name, but only where it is in scope.
        let mut own = self.outline.modules[module].items.iter();
        let with_traits = self.globbed.contains(&module)
            || own.any(|declared| matches!(declared.keyword, "fn" | "const" | "static"));
        import.leaves.iter().any(|leaf| self.wants(module, leaf, with_traits, &mut BTreeSet::new()))
    }

    fn wants(
        &mut self,
        module: ModuleId,
        leaf: &Leaf<'a>,
        with_traits: bool,
        seen: &mut BTreeSet<ModuleId>,
    ) -> bool {
        if let (Some(name), Some(original)) = (leaf.name, leaf.path.segments.last()) {
            // What no library declares may be a trait of `std`.
            let may_be_trait =
                self.has_used_member(original) || !self.declared.contains_key(original);
            return self.words.contains(name) || (with_traits && may_be_trait);
        }
        let [_, sources] = self.resolver.modules_on(module, &leaf.path);
        sources.is_empty()
            || sources
                .into_iter()
                .any(|id| seen.insert(id) && self.wants_from(id, with_traits, seen))
    }

    fn wants_from(
        &mut self,
        id: ModuleId,
        with_traits: bool,
        seen: &mut BTreeSet<ModuleId>,
    ) -> bool {
        let (module, tokens) = (&self.outline.modules[id], self.outline.tokens(id));
        let is_wanted =
            |name: &str| self.words.contains(name) || (with_traits && self.has_used_member(name));
        let public = module.items.iter().filter(|declared| declared.item.is_public);
        let offered = public.filter(|it| it.block.is_none() || tokens.in_macro(it.item.keyword));
        offered.clone().any(|declared| is_wanted(declared.name))
            || self.effects[id].calls.iter().flatten().any(|word| is_wanted(word))
            || offered
                .flat_map(|declared| &declared.leaves)
                .any(|leaf| self.wants(id, leaf, with_traits, seen))
    }

    fn has_used_member(&self, name: &str) -> bool {
        self.declared.get(name).is_some_and(|members| !members.is_disjoint(&self.words))
    }

    /// Whether a module may matter although no path leads to it.
    fn acts_unseen(&self, id: ModuleId) -> bool {
        let effects = &self.effects[id];
        effects.is_certain
            || !effects.macros.is_disjoint(&self.invoked)
            || !effects.extended.is_disjoint(&self.types)
    }
}

fn declarations<'a>(outline: &'a Outline<'a>) -> BTreeMap<&'a str, Words<'a>> {
    let mut all = BTreeMap::<&str, Words<'_>>::new();
    for module in outline.modules.iter().filter(|module| module.krate > 0) {
        for (index, declared) in
            module.items.iter().enumerate().filter(|(_, it)| it.block.is_none())
        {
            let members = module.items[index + 1..].iter().take_while(|inner| {
                declared.keyword == "trait" && declared.item.whole.contains(&inner.item.keyword)
            });
            all.entry(declared.name).or_default().extend(members.map(|inner| inner.name));
        }
    }
    all
}
