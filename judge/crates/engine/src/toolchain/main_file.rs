//! The file that a compiler is given: the user's own, or a copy where the compiler needs one.

use std::ffi::{OsStr, OsString};
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::paths::{self, folder_of};
use base::text;
use bundle::syntax::{Syntax, java};
use model::Source;
use runner::files::{HAS_LINKS, is_usable_in_place};

use super::companions::Companions;
use super::imports;
use super::placeholders::uses;
use super::source_files::{read_source, write_new};

#[derive(Clone, Debug)]
pub struct MainFile {
    pub original: PathBuf,
    /// The source's text, decoded and with LF line ends.
    pub text: Vec<u8>,
    pub class: Option<java::Names>,
    pub companions: Companions,
    /// The Python files beside the original that would hide a standard module from it.
    namesakes: Vec<PathBuf>,
    /// The copy's name. There is a copy only if the compiler cannot use the file's text, its path
    /// or its neighbours.
    copy: Option<OsString>,
    part_extensions: Vec<String>,
    /// The files that go with the copy as copies themselves, where links to them would not do.
    copied_files: Option<Vec<PathBuf>>,
    is_temporary: bool,
}

impl MainFile {
    pub fn new(source: &Source, bytes: &[u8]) -> Self {
        let path = source.main_file();
        let text = text::decode(bytes);
        let lossy = String::from_utf8_lossy(&text);
        let own_stem = path.file_stem().and_then(OsStr::to_str);
        let class = if uses(&source.language.run, "{class}") {
            Some(java::Outline::of(&lossy).names(own_stem.unwrap_or_default()))
        } else {
            None
        };
        // A folder is a program as it stands, so nothing is added to it or left out of it.
        let syntax =
            if source.folder.is_none() { Syntax::of(&source.language) } else { Syntax::Unknown };
        let mut companions = Companions::default();
        let mut namesakes = Vec::new();
        match syntax {
            Syntax::Java if class.is_some() => companions = Companions::of(source, &lossy),
            Syntax::Python => namesakes = bundle::namesakes_of_standard_modules(path, &lossy),
            _ => {}
        }
        let is_utf16 = bytes.contains(&0) && !text.contains(&0);
        let extension = path.extension().unwrap_or_default();
        // A shell takes a carriage return or a byte-order mark for a part of a word.
        let needs_cleaning_for_shell =
            (extension == "sh" || extension == "bash") && !text.starts_with(bytes);
        let is_refused = |text: &String| paths::with_slashes(path).contains(text);
        let has_unusable_path = path.to_str().is_none()
            || (source.folder.is_none() && source.language.refused_in_path.iter().any(is_refused));
        let is_out_of_reach = uses(&source.language.run, "{source}") && !is_usable_in_place(path);
        let stem = match &class {
            Some(names) => Some(names.file.as_str()),
            None if is_utf16 || needs_cleaning_for_shell || has_unusable_path => Some("solution"),
            None if namesakes.contains(path) => Some("__solution__"),
            None if !namesakes.is_empty() || is_out_of_reach => own_stem,
            None => None,
        };
        let copy = stem.map(|stem| [stem.as_ref(), extension].join(OsStr::new(".")));
        let needs_copies = copy.is_some() && class.is_none() && (is_out_of_reach || !HAS_LINKS);
        let mut main_file = Self {
            original: path.clone(),
            text,
            class,
            companions,
            namesakes,
            copy,
            copied_files: None,
            part_extensions: source.language.part_extensions.clone(),
            is_temporary: source.is_temporary,
        };
        if needs_copies {
            let mut files = [&main_file.imports(), source.files()].concat();
            files.retain(|file| file != path);
            main_file.copied_files = Some(files);
        }
        main_file
    }

    /// The file to compile, for a build in the folder `out`.
    pub fn path(&self, out: &Path) -> PathBuf {
        self.copy.as_ref().map_or(self.original.clone(), |name| out.join("source").join(name))
    }

    /// The user's files that the source may import.
    pub fn imports(&self) -> Vec<PathBuf> {
        imports::guess(&self.original, &self.part_extensions, &self.namesakes)
    }

    /// What the build's folder holds besides the source's text, for the key of the build.
    pub fn surroundings(&self) -> impl serde::Serialize {
        let is_linked = self.copy.is_some() && self.class.is_none();
        let links = if is_linked { self.imports() } else { Vec::new() };
        let paths = |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(OsString::from));
        let hash = |file: &PathBuf| read_source(file).ok().map(|it| *blake3::hash(&it).as_bytes());
        let copies = Vec::from_iter(self.copied_files.iter().flatten().map(hash));
        (paths(&links), paths(&self.namesakes), self.companions.key(), copies)
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        if self.copy.is_none() {
            return Ok(());
        }
        let copy = self.path(out);
        write_new(&copy, &self.text)?;
        self.companions.write(out)?;
        for file in self.copied_files.iter().flatten() {
            if let Ok(inside) = file.strip_prefix(folder_of(&self.original)) {
                write_new(&folder_of(&copy).join(inside), &read_source(file)?)?;
            }
        }
        if self.class.is_none() && HAS_LINKS {
            // The copy finds its modules through links to the files beside the original.
            let siblings = folder_of(&self.original).read_dir().into_iter().flatten().flatten();
            let imports = self.imports();
            let is_wanted = |sibling: &DirEntry| {
                let path = sibling.path();
                // Among many solutions, links from each to all the others would cost too much.
                let is_other_solution = (!self.namesakes.is_empty() || self.copied_files.is_some())
                    && path.extension() == self.original.extension()
                    && !imports.contains(&path);
                !paths::exists(&copy.with_file_name(sibling.file_name()))
                    && !self.namesakes.contains(&path)
                    && !is_other_solution
            };
            for sibling in siblings.filter(is_wanted) {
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
        let folder = |path: &Path| folder_of(path).join("").display().to_string();
        let (own_path, own_folder) = if self.is_temporary {
            (own_name.clone(), String::new())
        } else {
            (paths::display_path(&self.original), folder(&self.original))
        };
        let message = self.companions.restore_paths(message, out);
        let mut message = message.replace(&*copy.to_string_lossy(), &own_path);
        if let Some(names) = &self.class {
            message = message.replace(&format!("({}.java:", names.file), &format!("({own_name}:"));
        }
        paths::shorten_paths_in(&message.replace(&folder(&copy), &own_folder))
    }
}
