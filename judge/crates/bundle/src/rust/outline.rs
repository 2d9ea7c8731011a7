//! The modules of flattened crates, with what each declares, imports and mentions.

use std::collections::BTreeMap;
use std::ops::Range;

use super::items::{self, Item};
use super::paths::{self, Leaf, Path};
use super::tokens::{Kind, Tokens};

/// An index into [`Outline::modules`].
pub type ModuleId = usize;

/// The solution is the first crate, and the rest are libraries.
#[derive(Default)]
pub struct Outline<'a> {
    pub crates: Vec<Crate<'a>>,
    pub modules: Vec<Module<'a>>,
}

pub struct Crate<'a> {
    pub name: &'a str,
    pub tokens: Tokens<'a>,
    pub root: ModuleId,
    /// The crate behind each `extern crate ... as NAME`.
    pub aliases: BTreeMap<&'a str, &'a str>,
}

#[derive(Default)]
pub struct Module<'a> {
    pub krate: usize,
    /// With the `mod` item that it has there.
    pub parent: Option<(ModuleId, Item)>,
    pub contents: Range<usize>,
    /// At any depth, but not those of the modules inside it.
    pub items: Vec<Declared<'a>>,
    /// Its own tokens, but for those of its `use` and `mod` items.
    pub code: Vec<usize>,
    pub paths: Vec<Path<'a>>,
}

pub struct Declared<'a> {
    pub item: Item,
    pub keyword: &'a str,
    /// Empty for `impl` and `use`.
    pub name: &'a str,
    /// The tokens of the block that it is in. `None` directly in a module.
    pub block: Option<Range<usize>>,
    pub leaves: Vec<Leaf<'a>>,
    /// For a `mod`.
    pub module: Option<ModuleId>,
}

impl Declared<'_> {
    /// Whether a path can go on through it.
    pub fn is_type(&self) -> bool {
        matches!(self.keyword, "mod" | "struct" | "enum" | "union" | "trait" | "type")
    }

    pub fn is_exported_macro(&self, tokens: &Tokens<'_>) -> bool {
        self.keyword == "macro_rules" && self.item.attribute(tokens, "macro_export").is_some()
    }
}

impl<'a> Outline<'a> {
    pub fn add(&mut self, name: &'a str, tokens: Tokens<'a>) {
        let (krate, root) = (self.crates.len(), self.modules.len());
        self.modules.push(Module { krate, contents: 0..tokens.len(), ..Module::default() });
        let mut aliases = BTreeMap::new();
        let mut items = items::all(&tokens).into_iter().peekable();
        let (mut module, mut groups, mut code_resumes) = (root, Vec::<Range<usize>>::new(), 0);
        for at in 0..tokens.len() {
            if let Some((parent, _)) = self.modules[module].parent
                && self.modules[module].contents.end == at
            {
                module = parent;
            }
            groups.pop_if(|group| group.end == at);
            if let Some(item) = items.next_if(|item| item.whole.start == at) {
                let block = groups.last().filter(|&group| *group != self.modules[module].contents);
                let mut declared = declared(&tokens, item.clone(), block.cloned());
                let (keyword, name) = (declared.keyword, declared.name);
                let body = item.body(&tokens).filter(|_| keyword == "mod" && !tokens.in_macro(at));
                declared.module = body.map(|_| self.modules.len());
                self.modules[module].items.push(declared);
                if let Some(body) = body {
                    let (contents, parent) = (body + 1..item.whole.end - 1, Some((module, item)));
                    (module, code_resumes) = (self.modules.len(), body);
                    self.modules.push(Module { krate, parent, contents, ..Module::default() });
                } else if keyword == "use" {
                    code_resumes = item.whole.end;
                } else if keyword == "crate" && tokens.at(item.keyword + 2) == "as" {
                    aliases.insert(tokens.name(item.keyword + 3), name);
                }
            }
            if tokens.is(at, Kind::Open) {
                groups.push(at + 1..tokens.after(at) - 1);
            }
            if at >= code_resumes {
                self.modules[module].code.push(at);
                self.modules[module].paths.extend(Path::at(&tokens, at));
            }
        }
        self.crates.push(Crate { name, tokens, root, aliases });
    }

    pub fn crate_of(&self, module: ModuleId) -> &Crate<'a> {
        &self.crates[self.modules[module].krate]
    }

    pub fn tokens(&self, module: ModuleId) -> &Tokens<'a> {
        &self.crate_of(module).tokens
    }

    pub fn modules_of(&self, krate: usize) -> Range<ModuleId> {
        let next = self.crates.get(krate + 1);
        self.crates[krate].root..next.map_or(self.modules.len(), |next| next.root)
    }

    /// `module` and those that enclose it, from the inside out.
    pub fn ancestry(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| Some(self.modules[module].parent.as_ref()?.0))
    }

    pub fn library(&self, name: &str) -> Option<&Crate<'a>> {
        self.crates[1..].iter().find(|library| library.name == name)
    }
}

fn declared<'a>(tokens: &Tokens<'a>, item: Item, block: Option<Range<usize>>) -> Declared<'a> {
    let keyword = tokens.at(item.keyword);
    let name = match keyword {
        "impl" | "use" => "",
        "macro_rules" => tokens.name(item.keyword + 2),
        _ => tokens.name(item.keyword + 1 + usize::from(tokens.at(item.keyword + 1) == "mut")),
    };
    let leaves = match keyword {
        "use" => paths::leaves(tokens, item.keyword, item.whole.end - 1),
        _ => Vec::new(),
    };
    Declared { item, keyword, name, block, leaves, module: None }
}
