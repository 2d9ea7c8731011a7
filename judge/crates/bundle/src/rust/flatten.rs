//! Makes one text of a crate: module files and `include!`s go in, and tests go out.

use std::ops::Range;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{folder_of, shown};
use base::text::line_at;

use super::items::{self, Item};
use super::tokens::{self, Kind, Tokens, Unreadable};
use crate::edits::Edits;
use crate::files::{DEEPEST, Files, fault_at, identity};

/// What to do about something that cannot be put in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faults {
    Refuse,
    /// Leave it as it is written, for the compiler to judge.
    Pass,
}

pub fn flatten(root: &Path, files: &mut Files, faults: Faults) -> Result<String> {
    let mut flattener = Flattener { files, faults, open: Vec::new() };
    Ok(flattener.file(root, Folders::beside(root))?.unwrap_or_default())
}

struct Flattener<'a> {
    files: &'a mut Files,
    faults: Faults,
    /// The files that are being put in, outermost first.
    open: Vec<PathBuf>,
}

/// Where a module's children are.
#[derive(Clone)]
struct Folders {
    by_name: PathBuf,
    /// For those with a `#[path]`.
    by_path: PathBuf,
}

impl Folders {
    fn at(folder: PathBuf) -> Self {
        Self { by_name: folder.clone(), by_path: folder }
    }

    fn beside(file: &Path) -> Self {
        Self::at(folder_of(file).to_owned())
    }
}

/// A file that is being flattened.
struct File<'a> {
    path: &'a Path,
    tokens: Tokens<'a>,
    edits: Edits,
}

impl File<'_> {
    fn fault(&self, token: usize, fault: &str) -> Error {
        let line = line_at(self.tokens.text.as_bytes(), self.tokens.range(token).start);
        fault_at(self.path, line, fault)
    }

    fn remove(&mut self, tokens: Range<usize>) {
        self.edits.remove(self.tokens.text, self.tokens.span(tokens));
    }
}

impl Flattener<'_> {
    /// `None` if the whole file is for tests.
    fn file(&mut self, path: &Path, folders: Folders) -> Result<Option<String>> {
        let text = self.files.text(path)?;
        let tokens =
            Tokens::of(&text).map_err(|fault| fault_at(path, fault.line, Unreadable::REASON))?;
        let inner = items::inner_attributes(&tokens, 0);
        if inner.iter().any(|&word| items::is_for_tests(&tokens, word)) {
            return Ok(None);
        }
        let mut file = File { path, tokens, edits: Edits::default() };
        if !self.open.is_empty() {
            file.edits.replace(0..tokens::shebang(&text), "");
        }
        self.open.push(identity(path));
        let result = self.contents(&mut file, folders);
        self.open.pop();
        result.map(|()| Some(file.edits.apply(&text)))
    }

    fn contents(&mut self, file: &mut File<'_>, folders: Folders) -> Result<()> {
        // The modules that enclose a token, each with the token that it ends before.
        let mut modules = vec![(usize::MAX, folders)];
        let mut items = items::all(&file.tokens).into_iter().peekable();
        let mut done = 0;
        for at in 0..file.tokens.len() {
            let item = items.next_if(|item| item.whole.start == at);
            if at < done {
                continue;
            }
            while modules.pop_if(|module| module.0 <= at).is_some() {}
            let (tokens, folders) = (&file.tokens, &modules[modules.len() - 1].1);
            let is_test =
                |item: &Item| item.attributes.iter().any(|&w| items::is_for_tests(tokens, w));
            let result = match item {
                Some(item) if is_test(&item) && !tokens.in_macro(at) => {
                    done = item.whole.end;
                    file.remove(item.whole);
                    Ok(())
                }
                Some(item) if tokens.at(item.keyword) == "mod" => {
                    let path = item.attribute(tokens, "path").and_then(|at| tokens.string(at + 2));
                    if item.body(tokens).is_some() {
                        let named = folders.by_name.join(tokens.name(item.keyword + 1));
                        let folder = path.map_or(named, |path| folders.by_path.join(path));
                        modules.push((item.whole.end, Folders::at(folder)));
                        continue;
                    }
                    self.module(file, &item, path, folders)
                }
                _ => self.include(file, at),
            };
            if self.faults == Faults::Refuse {
                result?;
            }
        }
        Ok(())
    }

    /// Gives `mod name;` its body.
    fn module(
        &mut self,
        file: &mut File<'_>,
        item: &Item,
        path: Option<String>,
        folders: &Folders,
    ) -> Result<()> {
        let (tokens, name) = (&file.tokens, file.tokens.name(item.keyword + 1));
        let chooses_path = |&word: &usize| {
            tokens.at(word) == "cfg_attr"
                && tokens.siblings(word + 2).any(|at| tokens.at(at) == "path")
        };
        if item.attributes.iter().any(chooses_path) {
            let error = file.fault(item.keyword, "cannot bundle a `path` inside `cfg_attr`");
            return Err(
                error.help("declare the module twice, each with a `#[cfg]` and a `#[path]`")
            );
        }
        let own = folders.by_name.join(name);
        let candidates = match &path {
            Some(path) => vec![folders.by_path.join(path)],
            None => vec![own.with_extension("rs"), own.join("mod.rs")],
        };
        let found = match candidates.iter().filter(|file| file.is_file()).collect::<Vec<_>>()[..] {
            [found] => found,
            // The compiler may never look for it.
            [] if item.attribute(tokens, "cfg").is_some() || tokens.in_macro(item.keyword) => {
                return Ok(());
            }
            ref found => {
                let (fault, joint) = match found {
                    [] => ("has no file: there is no", " or "),
                    _ => ("has two files:", " and "),
                };
                let files: Vec<String> = candidates.iter().map(|file| shown(file)).collect();
                let fault = format!("the module `{name}` {fault} {}", files.join(joint));
                return Err(file.fault(item.keyword, &fault));
            }
        };
        let mut inner = Folders::beside(found);
        if path.is_none() {
            inner.by_name = own;
        }
        let Some(body) = self.nested(file, item.keyword, found, inner)? else {
            file.remove(item.whole.clone());
            return Ok(());
        };
        file.edits.replace(tokens.range(item.whole.end - 1), format!(" {{\n{body}}}"));
        if let Some(word) = item.attribute(tokens, "path") {
            file.remove(items::whole_attribute(&file.tokens, word));
        }
        Ok(())
    }

    /// Expands the `include!`, `include_str!` or `include_bytes!` at `at`, if there is one.
    fn include(&mut self, file: &mut File<'_>, at: usize) -> Result<()> {
        let (tokens, name) = (&file.tokens, file.tokens.at(at));
        let is_call = tokens.at(at + 1) == "!" && tokens.is(at + 2, Kind::Open);
        if !is_call || !matches!(name, "include" | "include_str" | "include_bytes") {
            return Ok(());
        }
        let (mut start, mut end) = (at, tokens.after(at + 2));
        let is_doc = |opening: &[&str]| tokens.reads(at.wrapping_sub(opening.len()), opening);
        if is_doc(&["#", "[", "doc", "="]) || is_doc(&["#", "!", "[", "doc", "="]) {
            file.remove(items::whole_attribute(tokens, at - 2));
            return Ok(());
        }
        if tokens.before(at, 1) == "::" {
            if !matches!(tokens.before(at, 2), "std" | "core") {
                return Ok(());
            }
            start -= if tokens.before(at, 3) == "::" { 3 } else { 2 };
        }
        let Some(path) = tokens.string(at + 3) else {
            let error = file.fault(at, &format!("cannot tell which file this `{name}!` reads"));
            return Err(error.help("give it a plain string"));
        };
        let path = folder_of(file.path).join(path);
        if !path.is_file() {
            return Err(file.fault(at, &format!("there is no file {}", shown(&path))));
        }
        // The bytes are not made clean, because the compiler would not do so.
        let text = match name {
            "include_bytes" => format!("b\"{}\"", self.files.bytes(&path)?.escape_ascii()),
            "include_str" => match String::from_utf8(self.files.bytes(&path)?) {
                Ok(text) => format!("{text:?}"),
                Err(_) => return Err(file.fault(at, &format!("{} is not UTF-8", shown(&path)))),
            },
            _ => {
                let text =
                    self.nested(file, at, &path, Folders::beside(&path))?.unwrap_or_default();
                if is_expression(&text) {
                    format!("({text})")
                } else if tokens.follows_attribute(start) {
                    // Spliced in, only the first item would be under the attribute.
                    let error = file.fault(at, "cannot bundle an `include!` that has an attribute");
                    return Err(
                        error.help("put the attribute on a module that holds the `include!`")
                    );
                } else {
                    end += usize::from(tokens.at(end) == ";");
                    text
                }
            }
        };
        file.edits.replace(tokens.span(start..end), text);
        Ok(())
    }

    fn nested(
        &mut self,
        file: &File<'_>,
        token: usize,
        path: &Path,
        folders: Folders,
    ) -> Result<Option<String>> {
        if self.open.contains(&identity(path)) {
            let name = shown(&identity(path));
            return Err(file.fault(token, &format!("this makes {name} a part of itself")));
        }
        if self.open.len() > DEEPEST {
            return Err(file.fault(token, &format!("files are nested more than {DEEPEST} deep")));
        }
        self.file(path, folders)
    }
}

/// Whether an included text is an expression, and not items.
fn is_expression(text: &str) -> bool {
    Tokens::of(text).is_ok_and(|tokens| {
        tokens.len() > 0
            && Item::at(&tokens, 0).is_none()
            && !tokens.siblings(0).any(|at| matches!(tokens.at(at), ";" | "#" | "extern"))
            && !(tokens.reads(1, &["!", "{"]))
    })
}
