//! Finds which types and traits of a linked bundle's libraries an `impl` is about.

use std::collections::HashSet;
use std::ops::Range;

use super::expansion::{impl_header, is_call};
use super::outline::{Declaration, ModuleId, Outline, SOLUTION_ROOT};
use super::paths::Path;
use super::resolve::{Meaning, Resolver};
use crate::syntax::rust::Tokens;

/// A type or a trait, by the module that declares it and its name there.
pub type TypeId<'a> = (ModuleId, &'a str);

pub struct OwnTypes<'a> {
    outline: &'a Outline<'a>,
    tokens: &'a Tokens<'a>,
    /// The first token of the libraries.
    first: usize,
    pub resolver: Resolver<'a>,
    /// Every name that a macro may give to an item.
    pub written_names: HashSet<&'a str>,
}

impl<'a> OwnTypes<'a> {
    pub fn new(outline: &'a Outline<'a>, first: usize) -> Self {
        Self {
            outline,
            tokens: outline.tokens(SOLUTION_ROOT),
            first,
            resolver: Resolver::new(outline),
            written_names: HashSet::new(),
        }
    }

    /// The bundle's own types and traits without which an `impl` cannot apply.
    pub fn types_in_header(&mut self, keyword: usize, module: ModuleId) -> Vec<TypeId<'a>> {
        let tokens = self.tokens;
        let header = impl_header(tokens, keyword);
        // A projection or a macro can stand for a type that has nothing to do with those it names.
        let is_plain =
            |side: &Range<usize>| !side.clone().any(|at| matches!(tokens.at(at), "as" | "!" | "{"));
        let is_divide = |&at: &usize| tokens.at(at) == "for" && tokens.at(at + 1) != "<";
        let divide = header.clone().find(is_divide).unwrap_or(header.start);
        let sides = [header.start..divide, divide..header.end].into_iter().filter(is_plain);
        let is_parameter = |at: usize| {
            (keyword + 1..header.start).any(|it| {
                tokens.at(it) == tokens.at(at)
                    && matches!(tokens.before(it, 1), "<" | "," | "const")
            })
        };
        let is_head = |&at: &usize| is_path_head(tokens, at) && !is_parameter(at);
        sides.flatten().filter(is_head).filter_map(|at| self.type_at(at, module)).collect()
    }

    /// The bundle's own types and traits among `words`, unless one may be there in disguise.
    pub fn all_types_among(
        &mut self,
        words: impl Iterator<Item = usize>,
        module: ModuleId,
    ) -> Option<Vec<TypeId<'a>>> {
        let tokens = self.tokens;
        let mut types = Vec::new();
        for head in words.filter(|&at| tokens.is_name(at) && is_path_head(tokens, at)) {
            let path = path_at(tokens, head);
            let meanings = self.resolver.meanings(module, &path);
            if let Some(id) = self.type_at(head, module) {
                types.push(id);
            } else if meanings.iter().any(|it| *it != Meaning::Unknown)
                || path.segments.iter().any(|name| self.written_names.contains(name))
                || is_call(tokens, head)
            {
                return None;
            }
        }
        Some(types)
    }

    /// The type or the trait that the path at `head` is certain to mean. An alias is not one.
    pub fn type_at(&mut self, head: usize, module: ModuleId) -> Option<TypeId<'a>> {
        let path = self.tokens.is_name(head).then(|| path_at(self.tokens, head))?;
        let [Meaning::Type(home, name)] = Vec::from_iter(self.resolver.meanings(module, &path))[..]
        else {
            return None;
        };
        let items = self.outline.modules[home].top_level_items();
        let declared = Vec::from_iter(items.filter(|it| it.name == name && it.is_type()));
        let is_part = |it: &&Declaration<'_>| it.keyword != "type" && it.item.keyword >= self.first;
        let is_written = self.resolver.written_types.contains(&(home, name))
            && self.outline.modules[home].contents.start >= self.first;
        ((is_written || !declared.is_empty()) && declared.iter().all(is_part))
            .then_some((home, name))
    }
}

/// Whether a word is neither a later segment of a path nor a macro's variable.
fn is_path_head(tokens: &Tokens<'_>, at: usize) -> bool {
    match tokens.before(at, 1) {
        "::" => false,
        "$" => tokens.at(at) == "crate",
        _ => true,
    }
}

fn path_at<'a>(tokens: &Tokens<'a>, head: usize) -> Path<'a> {
    Path::at(tokens, head).unwrap_or_else(|| Path { head, segments: vec![tokens.name(head)] })
}
