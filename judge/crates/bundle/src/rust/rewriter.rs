//! Collects the changes that linking makes to the solution and its libraries.

use std::collections::BTreeSet;
use std::ops::Range;

use super::outline::{ModuleId, Outline, SOLUTION, SOLUTION_ROOT};
use super::resolve::Resolver;
use crate::edits::Edits;

pub struct Rewriter<'a> {
    pub outline: &'a Outline<'a>,
    /// The name of a module that holds the libraries. There is one only if the solution has another
    /// use for a library's name.
    pub wrapper: Option<String>,
    /// The edits to the text of each crate.
    pub edits: Vec<Edits>,
    /// The inner attributes that move from the libraries to the top of the solution.
    pub root_attributes: BTreeSet<&'a str>,
    /// The crates that the bundle's root must declare with `extern crate`, for the libraries' sake.
    pub root_extern_crates: BTreeSet<&'a str>,
}

impl<'a> Rewriter<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        Self {
            outline,
            wrapper: wrapper_name(outline),
            edits: outline.crates.iter().map(|_| Edits::default()).collect(),
            root_attributes: BTreeSet::new(),
            root_extern_crates: BTreeSet::new(),
        }
    }

    /// The path of a library's module from the bundle's root.
    pub fn library_path(&self, library: &str) -> String {
        match &self.wrapper {
            Some(wrapper) => format!("{wrapper}::{library}"),
            None => library.to_owned(),
        }
    }

    /// Whether the libraries' modules will be declared in `module`, and so be in scope there.
    pub fn declares_libraries(&self, module: ModuleId) -> bool {
        module == SOLUTION_ROOT && self.wrapper.is_none()
    }

    pub fn replace(&mut self, module: ModuleId, tokens: Range<usize>, text: String) {
        let range = self.outline.tokens(module).span(tokens);
        self.edits[self.outline.modules[module].krate].replace(range, text);
    }

    pub fn remove(&mut self, module: ModuleId, tokens: Range<usize>) {
        let all = self.outline.tokens(module);
        self.edits[self.outline.modules[module].krate].remove(all.text, all.span(tokens));
    }
}

fn wrapper_name<'a>(outline: &'a Outline<'a>) -> Option<String> {
    let mut resolver = Resolver::new(outline);
    let mut names = outline.libraries().iter().map(|library| library.name);
    if !names.any(|name| resolver.has_type_or_module(SOLUTION_ROOT, name)) {
        return None;
    }
    let mut name = "bundled".to_owned();
    while outline.crates[SOLUTION].tokens.text.contains(&name) {
        name.push('_');
    }
    Some(name)
}
