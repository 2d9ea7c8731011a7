//! The file that a compiler is given: the user's own, or a copy where the compiler needs one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::paths::{self, folder_of};
use base::text;
use bundle::syntax::java;
use model::Source;

use super::imports;
use super::placeholders::uses;
use super::source_files::write_new;

#[derive(Clone, Debug)]
pub struct MainFile {
    pub original: PathBuf,
    /// The source's text, decoded and with LF line ends.
    pub text: Vec<u8>,
    pub class: Option<java::Names>,
    /// The copy's name. There is a copy only if the compiler cannot use the file's text or its
    /// path.
    copy: Option<OsString>,
    is_temporary: bool,
}

impl MainFile {
    pub fn new(source: &Source, bytes: &[u8]) -> Self {
        let path = source.main_file();
        let text = text::decode(bytes);
        let class = if uses(&source.language.run, "{class}") {
            Some(java::Outline::of(&String::from_utf8_lossy(&text)).names())
        } else {
            None
        };
        let is_utf16 = bytes.contains(&0) && !text.contains(&0);
        let extension = path.extension().unwrap_or_default();
        // A shell takes a carriage return or a byte-order mark for a part of a word.
        let needs_cleaning_for_shell =
            (extension == "sh" || extension == "bash") && !text.starts_with(bytes);
        let stem = match &class {
            Some(names) => Some(names.file.as_str()),
            None if is_utf16 || needs_cleaning_for_shell || path.to_str().is_none() => {
                Some("solution")
            }
            None => None,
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
        if is_linked { imports::guess(&self.original) } else { Vec::new() }
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        let Some(name) = &self.copy else { return Ok(()) };
        let copy = self.path(out);
        write_new(&copy, &self.text)?;
        if self.class.is_none() {
            // The copy finds its modules through links to the files beside the original.
            let siblings = folder_of(&self.original).read_dir().into_iter().flatten().flatten();
            for sibling in siblings.filter(|sibling| sibling.file_name() != *name) {
                let link = copy.with_file_name(sibling.file_name());
                runner::files::link(&sibling.path(), &link).doing_to("create", &link)?;
            }
        }
        Ok(())
    }

    /// Puts the user's own paths in a compiler's or a program's message, in place of the copy's.
    pub fn restore_paths(&self, message: &str, out: &Path) -> String {
        let copy = self.path(out);
        let own_name = paths::display_path(self.original.file_name().unwrap_or_default().as_ref());
        let folder = |path: &Path| format!("{}/", folder_of(path).display());
        let (own_path, own_folder) = if self.is_temporary {
            (own_name.clone(), String::new())
        } else {
            (paths::display_path(&self.original), folder(&self.original))
        };
        let mut message = message.replace(&*copy.to_string_lossy(), &own_path);
        if let Some(names) = &self.class {
            message = message.replace(&format!("({}.java:", names.file), &format!("({own_name}:"));
        }
        paths::shorten_paths_in(&message.replace(&folder(&copy), &own_folder))
    }
}
