//! Puts the user's own C and C++ headers in place of the lines that include them.
//!
//! Most conditions cannot be evaluated, since the site's compiler has its own macros. A guarded
//! header is left out only where an earlier copy is certain to have been compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use base::text::line_at;
use model::{Language, Source};

use crate::edits::Edits;
use crate::files::{Files, MAX_DEPTH, canonical, error_at};
use crate::syntax::conditions::{self, Macros};
use crate::syntax::directives::{self, Directive};
use crate::syntax::lexer::{self, Dialect, Token};

/// The compiler's macro for how deep the present file is included.
const LEVEL: &str = "__INCLUDE_LEVEL__";
/// This macro stands in for [`LEVEL`] inside other macros, which may be used at any depth.
const LEVEL_STAND_IN: &str = "BUNDLED_INCLUDE_LEVEL";

pub fn inline(source: &Source, files: &mut Files) -> Result<String> {
    let mut inliner = Inliner {
        source,
        files,
        branches: Vec::new(),
        branch_count: 0,
        headers: BTreeMap::new(),
        defined: BTreeSet::new(),
        certain: BTreeMap::new(),
        depth: 0,
        has_level_stand_in: false,
    };
    let text = inliner.files.text(&source.path)?;
    // A file that includes none of the user's by name means the same on the site.
    let tokens = lexer::tokenize(&text, Dialect::C);
    let mut names = directives::all(&tokens).into_iter().flat_map(|directive| directive.words);
    if !names.any(|name| inliner.find(name, &source.path).is_some()) {
        return Ok(text);
    }
    inliner.expand(&source.path, 0)
}

struct Inliner<'a> {
    source: &'a Source,
    files: &'a mut Files,
    /// The branches of `#if` that enclose the present line.
    branches: Vec<Branch>,
    branch_count: usize,
    /// The headers that have an include guard or `#pragma once`, by their canonical paths.
    headers: BTreeMap<PathBuf, GuardedHeader>,
    /// The macros that may have been defined so far.
    defined: BTreeSet<String>,
    /// For each macro that was last defined and not undefined, the branches around that line.
    certain: BTreeMap<String, Vec<usize>>,
    /// How deep the present line's file is included.
    depth: usize,
    has_level_stand_in: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Branch {
    number: usize,
    /// Whether the branch is one that no site compiles, such as `#if 0`.
    is_dead: bool,
    /// Whether this branch or an earlier one of its `#if` is certain to be taken.
    is_decided: bool,
}

struct GuardedHeader {
    guard: String,
    /// For each copy of the header in the bundle, the branches that enclose that copy.
    copies: Vec<Vec<Branch>>,
}

impl Inliner<'_> {
    /// Returns the text of the file at `path`, with its includes inlined.
    fn expand(&mut self, path: &Path, depth: usize) -> Result<String> {
        let text = self.files.text(path)?;
        let tokens = lexer::tokenize(&text, Dialect::C);
        let mut directives = &directives::all(&tokens)[..];
        let mut edits = Edits::default();

        let once = directives.iter().find(|directive| directive.words == ["pragma", "once"]);
        if let Some(guard) = directives::include_guard(directives, &tokens) {
            // The guard does not count as a branch, unless another file may have defined its macro.
            if self.headers.contains_key(&canonical(path)) || !self.defined.contains(guard) {
                directives = &directives[1..directives.len() - 1];
            }
            self.record_copy(path, guard.to_owned());
            if let Some(once) = once {
                edits.remove(&text, once.range.clone());
            }
        } else if let Some(once) = once {
            let header = self.record_copy(path, format!("BUNDLED_HEADER_{}", self.headers.len()));
            // A copy inside a branch may be followed by another, so the header needs a real guard.
            if header.copies.iter().any(|branches| !branches.is_empty()) {
                edits.insert(0, format!("#ifndef {0}\n#define {0}\n", header.guard));
                edits.insert(text.len(), "#endif\n");
            }
            if depth > 0 {
                edits.remove(&text, once.range.clone());
            }
        }

        replace_levels(&tokens, directives, depth, &mut edits);
        for directive in directives {
            self.depth = depth;
            if directive.words[0] == "define" && directive.words.contains(&LEVEL) {
                self.has_level_stand_in = true;
                edits.insert(directive.range.start, level_definition(depth) + "\n");
            }
            self.resolve_has_include(directive, path, &mut edits);
            let ["include", name] = directive.words[..] else {
                self.track(&directive.words);
                continue;
            };
            if self.branches.iter().any(|branch| branch.is_dead) {
                continue;
            }
            let header =
                if name == "__FILE__" { Some(path.to_owned()) } else { self.find(name, path) };
            let Some(header) = header else { continue };
            if self.is_already_included(&header) {
                edits.remove(&text, directive.range.clone());
            } else if depth == MAX_DEPTH {
                let line = line_at(text.as_bytes(), directive.range.start);
                let error = error_at(path, line, &format!("{name} includes itself without end"));
                return Err(error.help("give it `#pragma once` or an include guard"));
            } else {
                let mut inner = String::new();
                if self.has_level_stand_in {
                    inner = level_definition(depth + 1) + "\n";
                }
                inner += &self.expand(&header, depth + 1)?;
                if self.has_level_stand_in {
                    inner += &format!("\n{}\n", level_definition(depth));
                }
                // The directive's own line feed stays, so the header's last one is dropped.
                if !inner.ends_with("\\\n") {
                    inner.pop();
                }
                edits.replace(directive.range.clone(), inner);
            }
        }
        Ok(edits.apply(&text))
    }

    fn record_copy(&mut self, path: &Path, guard: String) -> &GuardedHeader {
        let header = self.headers.entry(canonical(path));
        let header = header.or_insert(GuardedHeader { guard, copies: Vec::new() });
        header.copies.push(self.branches.clone());
        header
    }

    /// Whether a copy of the header is certain to be compiled whenever the present line is.
    fn is_already_included(&self, path: &Path) -> bool {
        let header = self.headers.get(&canonical(path));
        header.is_some_and(|header| header.copies.iter().any(|at| self.branches.starts_with(at)))
    }

    /// Keeps track of conditions and macros.
    fn track(&mut self, directive: &[&str]) {
        match directive {
            ["if" | "ifdef" | "ifndef", ..] => self.enter_branch(directive, false),
            ["else" | "elif" | "elifdef" | "elifndef", ..] => {
                let is_decided = self.branches.pop().is_some_and(|branch| branch.is_decided);
                self.enter_branch(directive, is_decided);
            }
            ["endif", ..] => _ = self.branches.pop(),
            ["define", name, ..] => {
                self.defined.insert((*name).to_owned());
                self.certain.insert((*name).to_owned(), self.branch_numbers());
            }
            ["undef", name] => {
                self.headers.retain(|_, header| header.guard != *name);
                self.certain.remove(*name);
            }
            ["pragma", "pop_macro", ..] => self.certain.clear(),
            _ => {}
        }
    }

    /// `is_decided` says that an earlier branch of the same `#if` is certain to be taken.
    fn enter_branch(&mut self, condition: &[&str], is_decided: bool) {
        let holds = conditions::holds(condition, self);
        self.branch_count += 1;
        self.branches.push(Branch {
            number: self.branch_count,
            is_dead: is_decided || holds == Some(false),
            is_decided: is_decided || holds == Some(true),
        });
    }

    fn branch_numbers(&self) -> Vec<usize> {
        self.branches.iter().map(|branch| branch.number).collect()
    }

    /// Replaces `__has_include` of a user's header with `1`. The site will not have the file, but
    /// the bundle has its text.
    fn resolve_has_include(&self, directive: &Directive<'_>, path: &Path, edits: &mut Edits) {
        for window in directive.tokens.windows(4) {
            if window[0].text == "__has_include" && self.find(window[2].text, path).is_some() {
                edits.replace(window[0].start..window[3].range().end, "1");
            }
        }
    }

    /// Finds the user's file that `"name"` or `<name>` means in `includer`, as the build would.
    fn find(&self, name: &str, includer: &Path) -> Option<PathBuf> {
        let language = &self.source.language;
        let local_folders = [folder_of(includer), folder_of(&self.source.path)];
        let (name, local_folders) = match name.strip_prefix('"') {
            Some(rest) => (rest.strip_suffix('"')?, &local_folders[..]),
            None => (name.strip_prefix('<')?.strip_suffix('>')?, &[][..]),
        };
        // A local `bits/stdc++.h` stands in for the one that the site has.
        if language.precompile.as_ref().is_some_and(|precompile| precompile.header == name) {
            return None;
        }
        let folders =
            local_folders.iter().copied().chain(language.include.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|file| file.is_file())
    }
}

impl Macros for Inliner<'_> {
    fn is_defined(&self, name: &str) -> Option<bool> {
        let is_certain = |branches: &Vec<usize>| self.branch_numbers().starts_with(branches);
        if name == LEVEL || self.certain.get(name).is_some_and(is_certain) {
            Some(true)
        } else if name == Language::DEBUG_DEFINE && !self.defined.contains(name) {
            Some(false)
        } else {
            None
        }
    }

    fn value(&self, name: &str) -> Option<i64> {
        match name {
            LEVEL => self.depth.try_into().ok(),
            _ if self.is_defined(name) == Some(false) => Some(0),
            _ => None,
        }
    }
}

/// Gives [`LEVEL`] the value that it had before its file was inlined.
fn replace_levels(
    tokens: &[Token<'_>],
    directives: &[Directive<'_>],
    depth: usize,
    edits: &mut Edits,
) {
    for token in tokens.iter().filter(|token| token.text == LEVEL) {
        let directive = directives.iter().find(|directive| directive.range.contains(&token.start));
        let before =
            directive.iter().flat_map(|it| &it.tokens).take_while(|it| it.start < token.start);
        match Vec::from_iter(before.map(|it| it.text))[..] {
            ["define", _, ..] => edits.replace(token.range(), LEVEL_STAND_IN),
            ["ifdef" | "ifndef" | "elifdef" | "elifndef" | "define" | "undef"]
            | [.., "defined"]
            | [.., "defined", "("] => {}
            _ if depth > 0 => edits.replace(token.range(), depth.to_string()),
            _ => {}
        }
    }
}

fn level_definition(depth: usize) -> String {
    format!("#undef {LEVEL_STAND_IN}\n#define {LEVEL_STAND_IN} {depth}")
}
