//! Decides which modules and re-exports of the libraries a solution needs.
//!
//! Paths are followed exactly. Methods, macros and `impl`s need no path, so they go by their words,
//! which errs towards keeping.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Declared, ModuleId, Outline};
use super::paths::{Leaf, Path};
use super::resolve::Resolver;
use super::tokens::{Kind, Tokens};

type Words<'a> = BTreeSet<&'a str>;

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
    waiting: Vec<ModuleId>,
}

impl<'a> Reach<'a> {
    /// What the modules `roots` need.
    pub fn of(outline: &'a Outline<'a>, roots: impl Iterator<Item = ModuleId>) -> Self {
        let mut reach = Self {
            outline,
            resolver: Resolver::new(outline),
            kept: vec![false; outline.modules.len()],
            unused: Vec::new(),
            words: Words::new(),
            invoked: Words::new(),
            types: Words::new(),
            declared: declarations(outline),
            waiting: roots.collect(),
        };
        reach.waiting.extend(outline.crates.iter().map(|krate| krate.root));
        loop {
            while let Some(module) = reach.waiting.pop() {
                reach.keep(module);
            }
            let unused = reach.unused.len();
            for (module, import) in std::mem::take(&mut reach.unused) {
                match import
                    .leaves
                    .iter()
                    .any(|leaf| reach.wants(module, leaf, &mut BTreeSet::new()))
                {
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
            self.follow(module, &leaf.path);
        }
    }

    fn follow(&mut self, module: ModuleId, path: &Path<'a>) {
        let [passed, _] = self.resolver.modules_on(module, path);
        self.waiting.extend(passed);
    }

    /// Whether the kept code may use what a re-export offers.
    fn wants(&mut self, module: ModuleId, leaf: &Leaf<'a>, seen: &mut BTreeSet<ModuleId>) -> bool {
        if let (Some(name), Some(original)) = (leaf.name, leaf.path.segments.last()) {
            // What no library declares may be a trait of `std`, which is used without its name.
            return self.words.contains(name)
                || self
                    .declared
                    .get(original)
                    .is_none_or(|members| !members.is_disjoint(&self.words));
        }
        let [_, sources] = self.resolver.modules_on(module, &leaf.path);
        sources.is_empty()
            || sources.into_iter().any(|id| seen.insert(id) && self.wants_from(id, seen))
    }

    fn wants_from(&mut self, id: ModuleId, seen: &mut BTreeSet<ModuleId>) -> bool {
        let (module, tokens) = (&self.outline.modules[id], self.outline.tokens(id));
        let is_wanted = |name: &str| {
            self.words.contains(name)
                || self.declared.get(name).is_some_and(|members| !members.is_disjoint(&self.words))
        };
        let public = module.items.iter().filter(|declared| declared.item.is_public);
        let offered = public.filter(|it| it.block.is_none() || tokens.in_macro(it.item.keyword));
        offered.clone().any(|declared| is_wanted(declared.name))
            || self.macro_calls(id).iter().flatten().any(|word| is_wanted(word))
            || offered.flat_map(|declared| &declared.leaves).any(|leaf| self.wants(id, leaf, seen))
    }

    /// Whether a module may matter although no path leads to it. Leaving out an `impl Drop`, or a
    /// method that hides a trait's, would still compile.
    fn acts_unseen(&self, id: ModuleId) -> bool {
        let (module, tokens) = (&self.outline.modules[id], self.outline.tokens(id));
        let is_own = |word: &&str| {
            let mut own = module.items.iter().filter(|declared| declared.keyword != "type");
            own.any(|declared| declared.name == *word && declared.is_type())
        };
        let is_macro = |word: &str| {
            module
                .items
                .iter()
                .any(|declared| declared.keyword == "macro_rules" && declared.name == word)
        };
        let may_apply = |header: &[&str]| {
            let is_declared = |word: &&str| self.declared.contains_key(word);
            let is_alias = |word: &&str| {
                module.items.iter().any(|declared| {
                    (declared.keyword == "type" && declared.name == *word)
                        || declared
                            .leaves
                            .iter()
                            .any(|leaf| leaf.name == Some(word) && !is_declared(word))
                })
            };
            !header.iter().any(is_own)
                && (header.iter().any(|word| self.types.contains(word) || is_alias(word))
                    || !header.iter().any(is_declared))
        };
        let calls = self.macro_calls(id);
        let matters = |declared: &Declared<'_>| match declared.keyword {
            "macro_rules" => {
                let is_shared = declared.is_exported_macro(tokens)
                    || module
                        .parent
                        .iter()
                        .any(|(_, it)| it.attribute(tokens, "macro_use").is_some());
                is_shared && self.invoked.contains(declared.name)
            }
            "impl" if calls.is_empty() && tokens.in_macro(declared.item.keyword) => false,
            "impl" => may_apply(&header(tokens, declared)),
            _ => declared.item.attributes.iter().any(|&word| {
                ["global_allocator", "no_mangle", "export_name", "used", "unsafe"]
                    .contains(&tokens.at(word))
            }),
        };
        module.items.iter().any(matters)
            || calls.iter().any(|call| !is_macro(call[0]) && !call.iter().any(is_own))
    }

    /// The words of each macro call that stands for items of the module, its name first.
    fn macro_calls(&self, id: ModuleId) -> Vec<Vec<&'a str>> {
        let (module, tokens) = (&self.outline.modules[id], self.outline.tokens(id));
        let is_in_item = |at: usize| module.items.iter().any(|it| it.item.whole.contains(&at));
        let calls = tokens.siblings(module.contents.start).filter(|&at| {
            tokens.is_name(at)
                && tokens.at(at + 1) == "!"
                && tokens.is(at + 2, Kind::Open)
                && !is_in_item(at)
        });
        let words = |at| {
            (at..tokens.after(at + 2)).filter(|&at| tokens.is_name(at)).map(|at| tokens.name(at))
        };
        calls.filter(|&at| tokens.at(at) != "thread_local").map(|at| words(at).collect()).collect()
    }
}

/// The words that say which trait an `impl` is of, and for which type, without its bounds.
fn header<'a>(tokens: &Tokens<'a>, declared: &Declared<'a>) -> Vec<&'a str> {
    let end = declared.item.body(tokens).unwrap_or(declared.item.whole.end);
    let mut angles = 0_usize;
    let past_generics = (declared.item.keyword + 1..end).skip_while(|&at| {
        let was_inside = angles > 0;
        match tokens.at(at) {
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            _ => {}
        }
        was_inside || angles > 0
    });
    let words =
        past_generics.take_while(|&at| tokens.at(at) != "where").filter(|&at| tokens.is_name(at));
    words.map(|at| tokens.name(at)).collect()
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
