//! Lists the modules of flattened crates, with what each declares, imports and mentions.

use std::collections::BTreeMap;
use std::ops::Range;

use super::items::{self, Item};
use super::paths::{self, Import, Path};
use crate::syntax::rust::{Kind, Tokens};

/// An index into [`Outline::modules`].
pub type ModuleId = usize;

/// The index of the solution in [`Outline::crates`].
pub const SOLUTION: usize = 0;
pub const SOLUTION_ROOT: ModuleId = 0;

/// The solution is the first crate, and the rest are libraries.
#[derive(Default)]
pub struct Outline<'a> {
    pub crates: Vec<CrateOutline<'a>>,
    pub modules: Vec<Module<'a>>,
}

pub struct CrateOutline<'a> {
    pub name: &'a str,
    pub tokens: Tokens<'a>,
    pub root: ModuleId,
    /// The crate behind each `extern crate ... as NAME`.
    pub aliases: BTreeMap<&'a str, &'a str>,
}

#[derive(Default)]
pub struct Module<'a> {
    /// An index into [`Outline::crates`].
    pub krate: usize,
    /// The parent module, and the `mod` item that declares this module there.
    pub parent: Option<(ModuleId, Item)>,
    /// The tokens between the module's braces, or all the tokens for a crate's root.
    pub contents: Range<usize>,
    /// The module's items, including those inside functions but not those of its submodules.
    pub items: Vec<Declaration<'a>>,
    /// The module's own tokens, except those of its `use` and `mod` items.
    pub code: Vec<usize>,
    /// The paths that begin in `code`.
    pub paths: Vec<Path<'a>>,
}

pub struct Declaration<'a> {
    pub item: Item,
    pub keyword: &'a str,
    /// The declared name. This is empty for `impl` and `use`.
    pub name: &'a str,
    /// The tokens of the enclosing block, or `None` if the item is directly in a module.
    pub block: Option<Range<usize>>,
    /// What the item imports, if it is a `use`.
    pub imports: Vec<Import<'a>>,
    /// The module that the item declares, if it is a `mod` with a body.
    pub module: Option<ModuleId>,
}

impl<'a> Module<'a> {
    pub fn is_in_library(&self) -> bool {
        self.krate != SOLUTION
    }

    /// The items that are directly in the module, and not in a block.
    pub fn top_level_items(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.items.iter().filter(|declared| declared.block.is_none())
    }

    pub fn extern_crates(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.items.iter().filter(|declared| declared.keyword == "crate")
    }

    pub fn imports(&self) -> impl Iterator<Item = &Import<'a>> {
        self.items.iter().flat_map(|declared| &declared.imports)
    }
}

impl Declaration<'_> {
    /// Whether the name is in the type namespace, so that a path can continue after it.
    pub fn is_type(&self) -> bool {
        matches!(self.keyword, "mod" | "struct" | "enum" | "union" | "trait" | "type")
    }

    pub fn is_exported_macro(&self, tokens: &Tokens<'_>) -> bool {
        self.keyword == "macro_rules" && self.item.attribute(tokens, "macro_export").is_some()
    }
}

impl<'a> Outline<'a> {
    /// Adds a crate and all its modules.
    pub fn add(&mut self, name: &'a str, tokens: Tokens<'a>) {
        let krate = self.crates.len();
        let root = self.modules.len();
        self.modules.push(Module { krate, contents: 0..tokens.len(), ..Module::default() });
        let mut aliases = BTreeMap::new();
        let mut items = items::all(&tokens).into_iter().peekable();
        let mut module = root;
        // This stack holds the contents of the brackets around the present token.
        let mut groups = Vec::<Range<usize>>::new();
        // The tokens before this one belong to a `use` or to a `mod`'s header, and are not code.
        let mut code_resumes = 0;
        for at in 0..tokens.len() {
            if let Some((parent, _)) = self.modules[module].parent
                && self.modules[module].contents.end == at
            {
                module = parent;
            }
            groups.pop_if(|group| group.end == at);
            if let Some(item) = items.next_if(|item| item.whole.start == at) {
                let block = groups.last().filter(|&group| *group != self.modules[module].contents);
                let mut declared = declaration(&tokens, item.clone(), block.cloned());
                let (keyword, name) = (declared.keyword, declared.name);
                let is_module = keyword == "mod" && !tokens.in_macro(at);
                let body = if is_module { item.body(&tokens) } else { None };
                declared.module = body.map(|_| self.modules.len());
                self.modules[module].items.push(declared);
                if let Some(body) = body {
                    let contents = body + 1..item.whole.end - 1;
                    let parent = Some((module, item));
                    module = self.modules.len();
                    code_resumes = body;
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
        self.crates.push(CrateOutline { name, tokens, root, aliases });
    }

    pub fn crate_of(&self, module: ModuleId) -> &CrateOutline<'a> {
        &self.crates[self.modules[module].krate]
    }

    pub fn tokens(&self, module: ModuleId) -> &Tokens<'a> {
        &self.crate_of(module).tokens
    }

    pub fn modules_of(&self, krate: usize) -> Range<ModuleId> {
        let next = self.crates.get(krate + 1);
        self.crates[krate].root..next.map_or(self.modules.len(), |next| next.root)
    }

    /// Yields `module`, and then the modules that enclose it, from the inside out.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| Some(self.modules[module].parent.as_ref()?.0))
    }

    pub fn libraries(&self) -> &[CrateOutline<'a>] {
        &self.crates[SOLUTION + 1..]
    }

    pub fn library(&self, name: &str) -> Option<&CrateOutline<'a>> {
        self.libraries().iter().find(|library| library.name == name)
    }
}

fn declaration<'a>(
    tokens: &Tokens<'a>,
    item: Item,
    block: Option<Range<usize>>,
) -> Declaration<'a> {
    let keyword = tokens.at(item.keyword);
    let name = match keyword {
        "impl" | "use" => "",
        "macro_rules" => tokens.name(item.keyword + 2),
        _ if tokens.at(item.keyword + 1) == "mut" => tokens.name(item.keyword + 2),
        _ => tokens.name(item.keyword + 1),
    };
    let imports = match keyword {
        "use" => paths::imports(tokens, item.keyword, item.whole.end - 1),
        _ => Vec::new(),
    };
    Declaration { item, keyword, name, block, imports, module: None }
}
