//! Puts the user's own C and C++ headers in place of the lines that include them.
//!
//! Conditions are not evaluated, since the site's compiler has its own macros. A guarded header is
//! left out only where an earlier copy is certain to have been compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use base::text::line_at;
use model::{Profile, Source};

use super::edits::Edits;
use super::files::{DEEPEST, Files, fault_at, identity};
use crate::syntax::pieces::{self, Dialect, Kind, Piece};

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
    /// Those that are compiled at most once.
    headers: BTreeMap<PathBuf, Header>,
    /// The macros that may have been defined so far.
    defined: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Branch {
    number: usize,
    /// No site compiles it.
    is_dead: bool,
}

struct Header {
    guard: String,
    /// The branches that enclose each of its copies.
    copies: Vec<Vec<Branch>>,
}

struct Directive<'a> {
    /// What follows the `#`.
    pieces: Vec<Piece<'a>>,
    words: Vec<&'a str>,
    /// From the `#` to the last word.
    range: Range<usize>,
}

impl Inliner<'_> {
    fn expand(&mut self, path: &Path, depth: usize) -> Result<String> {
        let text = self.files.text(path)?;
        let pieces = pieces::cut(&text, Dialect::C);
        let mut directives = &directives(&pieces)[..];
        let mut edits = Edits::default();

        let once = directives.iter().find(|directive| directive.words == ["pragma", "once"]);
        if let Some(guard) = guard_of(directives, &pieces) {
            // The guard is no condition, unless something else has had the chance to define it.
            if self.headers.contains_key(&identity(path)) || !self.defined.contains(guard) {
                directives = &directives[1..directives.len() - 1];
            }
            self.note_copy(path, guard.to_owned());
            once.iter().for_each(|once| edits.remove(&text, once.range.clone()));
        } else if let Some(once) = once {
            let header = self.note_copy(path, format!("BUNDLED_HEADER_{}", self.headers.len()));
            if header.copies.iter().any(|branches| !branches.is_empty()) {
                edits.insert(0, format!("#ifndef {0}\n#define {0}\n", header.guard));
                edits.insert(text.len(), "#endif\n");
            }
            if depth > 0 {
                edits.remove(&text, once.range.clone());
            }
        }

        for directive in directives {
            self.answer_has_include(directive, path, &mut edits);
            let ["include", name] = directive.words[..] else {
                self.follow(&directive.words);
                continue;
            };
            let is_live = !self.branches.iter().any(|branch| branch.is_dead);
            let Some(header) = self.find(name, path).filter(|_| is_live) else { continue };
            if self.has_copy(&header) {
                edits.remove(&text, directive.range.clone());
            } else if depth == DEEPEST {
                let line = line_at(text.as_bytes(), directive.range.start);
                let error = fault_at(path, line, &format!("{name} includes itself without end"));
                return Err(error.help("give it `#pragma once` or an include guard"));
            } else {
                let mut inner = self.expand(&header, depth + 1)?;
                if !inner.ends_with("\\\n") {
                    inner.pop();
                }
                edits.replace(directive.range.clone(), inner);
            }
        }
        Ok(edits.apply(&text))
    }

    fn note_copy(&mut self, path: &Path, guard: String) -> &Header {
        let header = self.headers.entry(identity(path));
        let header = header.or_insert(Header { guard, copies: Vec::new() });
        header.copies.push(self.branches.clone());
        header
    }

    fn has_copy(&self, path: &Path) -> bool {
        let header = self.headers.get(&identity(path));
        header.is_some_and(|header| header.copies.iter().any(|at| self.branches.starts_with(at)))
    }

    /// Keeps track of conditions and macros.
    fn follow(&mut self, directive: &[&str]) {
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
                *name == Profile::Debug.define() && !self.defined.contains(*name)
            }
            _ => false,
        };
        self.branch_count += 1;
        self.branches.push(Branch { number: self.branch_count, is_dead });
    }

    /// The site has no such file, but the bundle has its text.
    fn answer_has_include(&self, directive: &Directive<'_>, path: &Path, edits: &mut Edits) {
        for window in directive.pieces.windows(4) {
            if window[0].text == "__has_include" && self.find(window[2].text, path).is_some() {
                edits.replace(window[0].start..window[3].range().end, "1");
            }
        }
    }

    /// The user's file that `"name"` or `<name>` means in `includer`, looked for as the build does.
    fn find(&self, name: &str, includer: &Path) -> Option<PathBuf> {
        let language = &self.source.language;
        let beside = [folder_of(includer), folder_of(&self.source.path)];
        let (name, beside) = match name.strip_prefix('"') {
            Some(rest) => (rest.strip_suffix('"')?, &beside[..]),
            None => (name.strip_prefix('<')?.strip_suffix('>')?, &[][..]),
        };
        // A local `bits/stdc++.h` stands in for the one that the site has.
        if language.precompile.as_ref().is_some_and(|precompile| precompile.header == name) {
            return None;
        }
        let folders = beside.iter().copied().chain(language.include.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|file| file.is_file())
    }
}

fn directives<'a>(pieces: &[Piece<'a>]) -> Vec<Directive<'a>> {
    let directive = |line: &[Piece<'a>]| {
        let mut code = line.iter().copied().filter(Piece::is_code);
        let hash = code.next().filter(|piece| piece.text == "#")?;
        let pieces: Vec<_> = code.collect();
        let range = hash.start..pieces.last()?.range().end;
        Some(Directive { words: pieces.iter().map(|piece| piece.text).collect(), pieces, range })
    };
    pieces.split(|piece| piece.kind == Kind::Newline).filter_map(directive).collect()
}

/// The macro of the `#ifndef`, `#define` and `#endif` that enclose all of a file's code.
fn guard_of<'a>(directives: &[Directive<'a>], pieces: &[Piece<'_>]) -> Option<&'a str> {
    let [open, define, inner @ .., close] = directives else { return None };
    let (["ifndef", guard]
    | ["if", "!", "defined", guard]
    | ["if", "!", "defined", "(", guard, ")"]) = open.words[..]
    else {
        return None;
    };
    let mut depth = 0_usize;
    for directive in inner {
        match directive.words[0] {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth = depth.checked_sub(1)?,
            word if word.starts_with("el") && depth == 0 => return None,
            _ => {}
        }
    }
    let enclosed = open.range.start..close.range.end;
    let is_whole = pieces.iter().all(|piece| !piece.is_code() || enclosed.contains(&piece.start));
    (is_whole && define.words.starts_with(&["define", guard]) && close.words[0] == "endif")
        .then_some(guard)
}
