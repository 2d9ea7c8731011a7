//! Puts the user's own C and C++ headers in place of the lines that include them.
//!
//! Conditions are not evaluated, since the site's compiler has its own macros. A guarded header is
//! left out only where an earlier copy is certain to have been compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use base::text::line_at;
use model::{Language, Source};

use crate::edits::Edits;
use crate::files::{Files, MAX_DEPTH, canonical, error_at};
use crate::syntax::directives::{self, Directive};
use crate::syntax::lexer::{self, Dialect};

pub fn inline(source: &Source, files: &mut Files) -> Result<String> {
    let mut inliner = Inliner {
        source,
        files,
        branches: Vec::new(),
        branch_count: 0,
        headers: BTreeMap::new(),
        defined: BTreeSet::new(),
    };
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Branch {
    number: usize,
    /// Whether the branch is one that no site compiles, such as `#if 0`.
    is_dead: bool,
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

        for directive in directives {
            self.resolve_has_include(directive, path, &mut edits);
            let ["include", name] = directive.words[..] else {
                self.track(&directive.words);
                continue;
            };
            if self.branches.iter().any(|branch| branch.is_dead) {
                continue;
            }
            let Some(header) = self.find(name, path) else { continue };
            if self.is_already_included(&header) {
                edits.remove(&text, directive.range.clone());
            } else if depth == MAX_DEPTH {
                let line = line_at(text.as_bytes(), directive.range.start);
                let error = error_at(path, line, &format!("{name} includes itself without end"));
                return Err(error.help("give it `#pragma once` or an include guard"));
            } else {
                let mut inner = self.expand(&header, depth + 1)?;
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
            ["if" | "ifdef" | "ifndef", ..] => self.enter_branch(directive),
            ["else" | "elif" | "elifdef" | "elifndef", ..] => {
                self.branches.pop();
                self.enter_branch(directive);
            }
            ["endif", ..] => _ = self.branches.pop(),
            ["define", name, ..] => _ = self.defined.insert((*name).to_owned()),
            ["undef", name] => self.headers.retain(|_, header| header.guard != *name),
            _ => {}
        }
    }

    fn enter_branch(&mut self, condition: &[&str]) {
        let is_dead = match condition {
            ["if", "0"] => true,
            ["ifdef" | "if", name]
            | ["if", "defined", name]
            | ["if", "defined", "(", name, ")"] => {
                *name == Language::DEBUG_DEFINE && !self.defined.contains(*name)
            }
            _ => false,
        };
        self.branch_count += 1;
        self.branches.push(Branch { number: self.branch_count, is_dead });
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
