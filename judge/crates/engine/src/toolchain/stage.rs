//! The file that a compiler is given: the user's own, or a copy where the compiler needs one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::paths::{self, folder_of};
use base::text;
use bundle::syntax::java;
use model::Source;

use super::neighbours;
use super::placeholders::uses;
use super::source_files::write_new;

#[derive(Clone, Debug)]
pub struct Stage {
    pub original: PathBuf,
    /// The source's text, made clean.
    pub text: Vec<u8>,
    pub class: Option<java::Names>,
    /// The copy's name, if the source cannot be used as it was saved, or its path will not do.
    copy: Option<OsString>,
    is_temporary: bool,
}

impl Stage {
    pub fn new(source: &Source, bytes: &[u8]) -> Self {
        let (path, language) = (source.main_file(), &source.language);
        let text = text::decode(bytes);
        let class = uses(&language.run, "{class}");
        let class = class.then(|| java::Outline::of(&String::from_utf8_lossy(&text)).names());
        let is_utf16 = bytes.contains(&0) && !text.contains(&0);
        let extension = path.extension().unwrap_or_default();
        // A shell takes a carriage return or a byte-order mark for a part of a word.
        let upsets_shell = (extension == "sh" || extension == "bash") && !text.starts_with(bytes);
        let stem = match &class {
            Some(names) => Some(names.file.as_str()),
            None => (is_utf16 || upsets_shell || path.to_str().is_none()).then_some("solution"),
        };
        let copy = stem.map(|stem| Path::new(stem).with_extension(extension).into());
        Self { original: path.clone(), text, class, copy, is_temporary: source.is_temporary }
    }

    /// The file to compile, for a build in the folder `out`.
    pub fn path(&self, out: &Path) -> PathBuf {
        self.copy.as_ref().map_or(self.original.clone(), |name| out.join("source").join(name))
    }

    /// The files that a copy must have links to when it runs.
    pub fn imports(&self) -> Vec<PathBuf> {
        let is_linked = self.copy.is_some() && self.class.is_none();
        if is_linked { neighbours::of(&self.original) } else { Vec::new() }
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        let Some(name) = &self.copy else { return Ok(()) };
        let copy = self.path(out);
        write_new(&copy, &self.text)?;
        if self.class.is_none() {
            // The copy finds its modules through links to the original's neighbours.
            let neighbours = folder_of(&self.original).read_dir().into_iter().flatten().flatten();
            for neighbour in neighbours.filter(|neighbour| neighbour.file_name() != *name) {
                let link = copy.with_file_name(neighbour.file_name());
                runner::files::link(&neighbour.path(), &link).doing_to("create", &link)?;
            }
        }
        Ok(())
    }

    /// A compiler's or a program's message, with the user's own paths in it.
    pub fn restore_paths(&self, message: &str, out: &Path) -> String {
        let copy = self.path(out);
        let own_name = paths::shown(self.original.file_name().unwrap_or_default().as_ref());
        let folder = |path: &Path| format!("{}/", folder_of(path).display());
        let (own_path, own_folder) = if self.is_temporary {
            (own_name.clone(), String::new())
        } else {
            (paths::shown(&self.original), folder(&self.original))
        };
        let mut message = message.replace(&*copy.to_string_lossy(), &own_path);
        if let Some(names) = &self.class {
            message = message.replace(&format!("({}.java:", names.file), &format!("({own_name}:"));
        }
        paths::shorten_paths_in(&message.replace(&folder(&copy), &own_folder))
    }
}
