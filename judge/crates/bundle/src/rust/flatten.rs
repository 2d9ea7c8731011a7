//! Makes one text of a crate: it inlines module files and `include!`s, and removes tests.

use std::ops::Range;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{display_path, folder_of};
use base::text::line_at;

use super::configure::Configuration;
use super::items::{self, Item};
use crate::edits::Edits;
use crate::files::{Files, MAX_DEPTH, canonical, error_at};
use crate::syntax::rust::{Kind, LexError, Tokens, shebang_length};

/// What to do about a module or an `include!` that cannot be inlined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    Fail,
    /// The code is left as it is written, for the compiler to report.
    Ignore,
}

pub fn flatten(
    root: &Path,
    configuration: Configuration<'_>,
    files: &mut Files,
    on_error: OnError,
) -> Result<String> {
    let mut flattener = Flattener { configuration, files, on_error, open_files: Vec::new() };
    Ok(flattener.flatten_file(root, ModuleFolders::beside(root))?.unwrap_or_default())
}

struct Flattener<'a> {
    configuration: Configuration<'a>,
    files: &'a mut Files,
    on_error: OnError,
    /// The files that are being flattened, outermost first.
    open_files: Vec<PathBuf>,
}

/// The folders that hold the files of a module's children.
#[derive(Clone)]
struct ModuleFolders {
    /// The folder for a child that is found by its name.
    by_name: PathBuf,
    /// The folder that a child's `#[path]` is relative to.
    by_path: PathBuf,
}

impl ModuleFolders {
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
    fn error(&self, token: usize, message: &str) -> Error {
        let line = line_at(self.tokens.text.as_bytes(), self.tokens.range(token).start);
        error_at(self.path, line, message)
    }

    fn module_from_macro(&self, keyword: usize) -> Error {
        let error = self.error(keyword, "cannot bundle a module whose file a macro chooses");
        error.help("declare each such module with `mod NAME;`, outside the macro")
    }

    fn is_in_macro_definition(&self, token: usize) -> bool {
        let tokens = &self.tokens;
        let mut definitions = (0..token).filter(|&at| tokens.matches_at(at, &["macro_rules", "!"]));
        definitions.any(|at| token < tokens.after(at + 3))
    }

    fn remove(&mut self, tokens: Range<usize>) {
        self.edits.remove(self.tokens.text, self.tokens.span(tokens));
    }
}

impl Flattener<'_> {
    /// Returns the flattened text, or `None` if the whole file is only for tests.
    fn flatten_file(&mut self, path: &Path, folders: ModuleFolders) -> Result<Option<String>> {
        let text = self.configuration.apply(self.files.text(path)?);
        let tokens =
            Tokens::of(&text).map_err(|error| error_at(path, error.line, LexError::REASON))?;
        let inner = items::inner_attributes(&tokens, 0);
        if inner.iter().any(|&word| items::is_for_tests(&tokens, word)) {
            return Ok(None);
        }
        let mut file = File { path, tokens, edits: Edits::default() };
        if !self.open_files.is_empty() {
            file.edits.replace(0..shebang_length(&text), "");
        }
        self.open_files.push(canonical(path));
        let result = self.flatten_contents(&mut file, folders);
        self.open_files.pop();
        result.map(|()| Some(file.edits.apply(&text)))
    }

    fn flatten_contents(&mut self, file: &mut File<'_>, folders: ModuleFolders) -> Result<()> {
        // This stack holds the inline modules around the present token, each with its end.
        let mut modules = vec![(usize::MAX, folders)];
        let mut items = items::all(&file.tokens).into_iter().peekable();
        let mut removed_until = 0;
        for at in 0..file.tokens.len() {
            let item = items.next_if(|item| item.whole.start == at);
            if at < removed_until {
                continue;
            }
            while modules.pop_if(|(end, _)| *end <= at).is_some() {}
            let tokens = &file.tokens;
            let (_, folders) = &modules[modules.len() - 1];
            let is_test =
                |item: &Item| item.attributes.iter().any(|&w| items::is_for_tests(tokens, w));
            let result = match item {
                Some(item) if is_test(&item) && !tokens.in_macro(at) => {
                    removed_until = item.whole.end;
                    file.remove(item.whole);
                    Ok(())
                }
                Some(item) if tokens.at(item.keyword) == "mod" => {
                    let path = item.attribute(tokens, "path").and_then(|at| tokens.string(at + 2));
                    if item.body(tokens).is_some() {
                        let named = folders.by_name.join(tokens.name(item.keyword + 1));
                        let folder = path.map_or(named, |path| folders.by_path.join(path));
                        modules.push((item.whole.end, ModuleFolders::at(folder)));
                        continue;
                    }
                    self.inline_module(file, &item, path, folders)
                }
                _ if tokens.matches_at(at, &["mod", "$"]) && tokens.at(at + 3) == ";" => {
                    Err(file.module_from_macro(at))
                }
                _ => self.inline_include(file, at),
            };
            if self.on_error == OnError::Fail {
                result?;
            }
        }
        Ok(())
    }

    /// Turns `mod name;` into a module with a body. `path` is the value of its `#[path]`.
    fn inline_module(
        &mut self,
        file: &mut File<'_>,
        item: &Item,
        path: Option<String>,
        folders: &ModuleFolders,
    ) -> Result<()> {
        let tokens = &file.tokens;
        let name = tokens.name(item.keyword + 1);
        let has_conditional_path = |&word: &usize| {
            tokens.at(word) == "cfg_attr"
                && tokens.siblings(word + 2).any(|at| tokens.at(at) == "path")
        };
        if item.attributes.iter().any(has_conditional_path) {
            let error = file.error(item.keyword, "cannot bundle a `path` inside `cfg_attr`");
            return Err(
                error.help("declare the module twice, each with a `#[cfg]` and a `#[path]`")
            );
        }
        let own_folder = folders.by_name.join(name);
        let candidates = match &path {
            Some(path) => vec![folders.by_path.join(path)],
            None => vec![own_folder.with_extension("rs"), own_folder.join("mod.rs")],
        };
        let found = match candidates.iter().filter(|file| file.is_file()).collect::<Vec<_>>()[..] {
            [found] => found,
            // A missing file is no error if the compiler may never look for it.
            [] if item.attribute(tokens, "cfg").is_some() => return Ok(()),
            // The file is beside the place where the macro is called.
            [] if file.is_in_macro_definition(item.keyword) => {
                return Err(file.module_from_macro(item.keyword));
            }
            [] if tokens.in_macro(item.keyword) => return Ok(()),
            ref found => {
                let (message, conjunction) = match found {
                    [] => ("has no file: there is no", " or "),
                    _ => ("has two files:", " and "),
                };
                let files: Vec<String> = candidates.iter().map(|file| display_path(file)).collect();
                let message = format!("the module `{name}` {message} {}", files.join(conjunction));
                return Err(file.error(item.keyword, &message));
            }
        };
        let mut inner = ModuleFolders::beside(found);
        if path.is_none() {
            inner.by_name = own_folder;
        }
        let Some(body) = self.flatten_nested(file, item.keyword, found, inner)? else {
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
    fn inline_include(&mut self, file: &mut File<'_>, at: usize) -> Result<()> {
        let tokens = &file.tokens;
        let name = tokens.at(at);
        let is_call = tokens.at(at + 1) == "!" && tokens.is(at + 2, Kind::Open);
        if !is_call || !matches!(name, "include" | "include_str" | "include_bytes") {
            return Ok(());
        }
        let mut start = at;
        let mut end = tokens.after(at + 2);
        let is_doc = |opening: &[&str]| tokens.matches_at(at.wrapping_sub(opening.len()), opening);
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
            let error = file.error(at, &format!("cannot tell which file this `{name}!` reads"));
            return Err(error.help("give it a plain string"));
        };
        let path = folder_of(file.path).join(path);
        if !path.is_file() {
            return Err(file.error(at, &format!("there is no file {}", display_path(&path))));
        }
        // The bytes are not made clean, because the compiler would not do so.
        let text = match name {
            "include_bytes" => format!("b\"{}\"", self.files.bytes(&path)?.escape_ascii()),
            "include_str" => match String::from_utf8(self.files.bytes(&path)?) {
                Ok(text) => format!("{text:?}"),
                Err(_) => {
                    return Err(file.error(at, &format!("{} is not UTF-8", display_path(&path))));
                }
            },
            _ => {
                let text = self
                    .flatten_nested(file, at, &path, ModuleFolders::beside(&path))?
                    .unwrap_or_default();
                if is_expression(&text) {
                    format!("({text})")
                } else if tokens.follows_attribute(start) {
                    // Once the text was inlined, the attribute would apply only to its first item.
                    let error = file.error(at, "cannot bundle an `include!` that has an attribute");
                    return Err(
                        error.help("put the attribute on a module that holds the `include!`")
                    );
                } else {
                    if tokens.at(end) == ";" {
                        end += 1;
                    }
                    text
                }
            }
        };
        file.edits.replace(tokens.span(start..end), text);
        Ok(())
    }

    /// Flattens the file at `path`, which `file` refers to at `token`.
    fn flatten_nested(
        &mut self,
        file: &File<'_>,
        token: usize,
        path: &Path,
        folders: ModuleFolders,
    ) -> Result<Option<String>> {
        if self.open_files.contains(&canonical(path)) {
            let name = display_path(&canonical(path));
            return Err(file.error(token, &format!("this makes {name} a part of itself")));
        }
        if self.open_files.len() > MAX_DEPTH {
            return Err(file.error(token, &format!("files are nested more than {MAX_DEPTH} deep")));
        }
        self.flatten_file(path, folders)
    }
}

/// Whether an included text is an expression, and not items.
fn is_expression(text: &str) -> bool {
    Tokens::of(text).is_ok_and(|tokens| {
        tokens.len() > 0
            && Item::at(&tokens, 0).is_none()
            && !tokens.siblings(0).any(|at| matches!(tokens.at(at), ";" | "#" | "extern"))
            && !tokens.matches_at(1, &["!", "{"])
    })
}
