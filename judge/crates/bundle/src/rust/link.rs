//! Turns each library into a module of the solution, and every path to match.

use std::collections::BTreeSet;
use std::ops::Range;

use super::libraries::references;
use super::outline::{Declared, ModuleId, Outline};
use super::paths::is_global;
use super::reach::Reach;
use super::resolve::Resolver;
use super::tokens::Kind;
use super::{items, macros};
use crate::Keep;
use crate::edits::Edits;

/// Inner attributes that only a crate's root may have, and which the solution must take over.
const HOISTED: [&str; 2] = ["feature", "recursion_limit"];
/// Those that mean nothing in a module, or that a part of a library cannot live up to.
const DROPPED: [&str; 7] = ["no_std", "crate_name", "crate_type", "doc", "warn", "deny", "forbid"];

pub struct Linker<'a> {
    pub outline: &'a Outline<'a>,
    pub reach: Reach<'a>,
    /// A module that holds the libraries, if the solution has another use for one of their names.
    wrapper: Option<String>,
    /// For each crate.
    pub edits: Vec<Edits>,
    /// Lines for the top of the solution, and for its end.
    attributes: BTreeSet<&'a str>,
    extern_crates: BTreeSet<&'a str>,
}

pub fn link<'a>(outline: &'a Outline<'a>, keep: Keep) -> String {
    let reach = match keep {
        Keep::Reached => Reach::of(outline, outline.modules_of(0)),
        Keep::Everything => Reach::of(outline, 0..outline.modules.len()).with_all_imports(),
    };
    let mut linker = Linker {
        outline,
        reach,
        wrapper: wrapper(outline),
        edits: outline.crates.iter().map(|_| Edits::default()).collect(),
        attributes: BTreeSet::new(),
        extern_crates: BTreeSet::new(),
    };
    for (module, import) in linker.reach.unused.clone() {
        linker.remove(module, import.item.whole.clone());
    }
    for (id, module) in outline.modules.iter().enumerate() {
        match &module.parent {
            Some((_, item)) if !linker.reach.kept[id] => linker.remove(id, item.whole.clone()),
            _ => linker.adapt(id),
        }
    }
    macros::relink(&mut linker);
    linker.finish()
}

fn wrapper<'a>(outline: &'a Outline<'a>) -> Option<String> {
    let mut resolver = Resolver::new(outline);
    outline.crates[1..].iter().any(|library| resolver.has(0, library.name)).then(|| {
        let mut name = "bundled".to_owned();
        while outline.crates[0].tokens.text.contains(&name) {
            name.push('_');
        }
        name
    })
}

impl<'a> Linker<'a> {
    /// The path of a library's module from the bundle's root.
    pub fn home(&self, library: &str) -> String {
        self.wrapper.as_ref().map_or(library.to_owned(), |wrapper| format!("{wrapper}::{library}"))
    }

    pub fn replace(&mut self, module: ModuleId, tokens: Range<usize>, text: String) {
        let range = self.outline.tokens(module).span(tokens);
        self.edits[self.outline.modules[module].krate].replace(range, text);
    }

    pub fn remove(&mut self, module: ModuleId, tokens: Range<usize>) {
        let all = self.outline.tokens(module);
        self.edits[self.outline.modules[module].krate].remove(all.text, all.span(tokens));
    }

    fn adapt(&mut self, id: ModuleId) {
        let (outline, tokens) = (self.outline, self.outline.tokens(id));
        let module = &outline.modules[id];
        for (head, library) in references(outline, id, |name| outline.library(name).is_some()) {
            let start = head - usize::from(is_global(tokens, head));
            let is_in_sight = id == 0 && self.wrapper.is_none() && !tokens.in_macro(head);
            if is_in_sight && start == head && tokens.name(head) == library {
                continue;
            }
            let mut path = format!("crate::{}", self.home(library));
            if tokens.name(head) != library && !matches!(tokens.at(head + 1), "::" | "as") {
                path = format!("{path} as {}", tokens.at(head));
            }
            // In `impl::algo::Trait`, the path must not fuse with the keyword.
            if start < head && tokens.is(start.wrapping_sub(1), Kind::Word) {
                path.insert(0, ' ');
            }
            self.replace(id, start..head + 1, path);
        }
        for declared in module.items.iter().filter(|declared| declared.keyword == "crate") {
            self.adapt_extern_crate(id, declared);
        }
        if module.krate > 0 {
            self.adapt_own_paths(id);
            for word in items::inner_attributes(tokens, module.contents.start) {
                let (name, whole) = (tokens.at(word), items::whole_attribute(tokens, word));
                if HOISTED.contains(&name) {
                    self.attributes.insert(&tokens.text[tokens.span(whole.clone())]);
                }
                if HOISTED.contains(&name) || DROPPED.contains(&name) {
                    self.remove(id, whole);
                }
            }
        }
    }

    /// In a library, `crate` becomes the library's module. An exported macro's `crate` is its
    /// caller's, and stays.
    fn adapt_own_paths(&mut self, id: ModuleId) {
        let (module, krate) = (&self.outline.modules[id], self.outline.crate_of(id));
        let (tokens, home) = (&krate.tokens, self.home(krate.name));
        let exported: Vec<_> =
            module.items.iter().filter(|it| it.is_exported_macro(tokens)).collect();
        let imports = module.items.iter().filter(|it| it.keyword == "use" || it.module.is_some());
        let heads = imports
            .flat_map(|it| it.item.whole.start..it.item.body(tokens).unwrap_or(it.item.whole.end));
        for at in module.code.iter().copied().chain(heads).filter(|&at| tokens.at(at) == "crate") {
            let is_callers = || exported.iter().any(|declared| declared.item.whole.contains(&at));
            let path = match tokens.before(at, 1) {
                "extern" => continue,
                "$" => format!("crate::{home}"),
                _ if is_callers() => continue,
                "(" if tokens.before(at, 2) == "pub" && tokens.at(at + 1) == ")" => {
                    format!("in crate::{home}")
                }
                _ => format!("crate::{home}"),
            };
            self.replace(id, at..at + 1, path);
        }
    }

    fn adapt_extern_crate(&mut self, id: ModuleId, declared: &Declared<'a>) {
        let (krate, item) = (self.outline.crate_of(id), &declared.item);
        let (tokens, is_library) = (&krate.tokens, self.outline.modules[id].krate > 0);
        let name = if declared.name == "self" { krate.name } else { declared.name };
        let is_bundled = self.outline.library(name).is_some();
        let is_renamed = tokens.at(item.keyword + 2) == "as";
        if is_bundled && id == 0 && self.wrapper.is_none() && !is_renamed {
            return self.remove(id, item.whole.clone());
        }
        if is_bundled {
            self.replace(
                id,
                item.keyword - 1..item.keyword + 2,
                format!("use crate::{}", self.home(name)),
            );
        } else if is_library && id == krate.root && name == "alloc" {
            self.extern_crates.insert(name);
        }
        if let Some(word) = item.attribute(tokens, "macro_use").filter(|_| is_bundled || is_library)
        {
            self.remove(id, items::whole_attribute(tokens, word));
        }
    }

    fn finish(mut self) -> String {
        let solution = &self.outline.crates[0].tokens;
        for attribute in self.attributes.iter().filter(|&line| !solution.text.contains(line)) {
            self.edits[0].insert(solution.range(0).start, format!("{attribute}\n"));
        }
        let is_declared = |name: &str| {
            self.outline.modules[0].items.iter().any(|it| it.keyword == "crate" && it.name == name)
        };
        let mut texts = self
            .edits
            .into_iter()
            .zip(&self.outline.crates)
            .map(|(edits, krate)| edits.apply(krate.tokens.text));
        let mut bundle = texts.next().unwrap_or_default();
        for name in self.extern_crates.iter().filter(|name| !is_declared(name)) {
            bundle += &format!("\nextern crate {name};\n");
        }
        let modules = texts.zip(&self.outline.crates[1..]).map(|(text, library)| {
            format!("\n#[allow(warnings)]\npub mod {} {{\n{text}}}\n", library.name)
        });
        match self.wrapper {
            Some(wrapper) => {
                format!("{bundle}\nmod {wrapper} {{{}}}\n", modules.collect::<String>())
            }
            None => bundle + &modules.collect::<String>(),
        }
    }
}
