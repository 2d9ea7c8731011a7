//! The other files that a Java source uses, which `javac` is given as clean copies.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::display_path;
use bundle::JavaSources;
use model::Source;

use super::source_files::write_new;

#[derive(Clone, Debug, Default)]
pub struct Companions(JavaSources);

impl Companions {
    pub fn of(source: &Source, text: &str) -> Self {
        Self(bundle::java_sources(source, text))
    }

    /// The user's own files.
    pub fn originals(&self) -> impl Iterator<Item = PathBuf> {
        self.0.files.iter().map(|file| file.path.clone())
    }

    /// The paths at which a new or changed file could become a companion.
    pub fn passed_over(&self) -> &[PathBuf] {
        &self.0.passed_over
    }

    /// The files to compile, for a build in the folder `out`.
    pub fn paths(&self, out: &Path) -> Vec<PathBuf> {
        let names = self.0.files.iter().map(|file| &*file.name);
        let names = names.chain(self.0.unused_packages.iter().map(|_| "Unused"));
        let path = |(index, name)| out.join(format!("companion-{index}/{name}.java"));
        names.enumerate().map(path).collect()
    }

    pub fn key(&self) -> impl serde::Serialize {
        let files = self.0.files.iter();
        let hashes = files.map(|it| (OsString::from(&it.path), *blake3::hash(&it.text).as_bytes()));
        (Vec::from_iter(hashes), &self.0.unused_packages)
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        // A package cannot be imported unless it has a class.
        let stand_in = |package| format!("package {package}; class Unused$ {{}}").into_bytes();
        let texts = self.0.files.iter().map(|file| file.text.clone());
        let texts = texts.chain(self.0.unused_packages.iter().map(stand_in));
        self.paths(out).iter().zip(texts).try_for_each(|(path, text)| write_new(path, &text))
    }

    /// Puts the user's own paths in a compiler's message, in place of the copies'.
    pub fn restore_paths(&self, message: &str, out: &Path) -> String {
        let copies = self.paths(out).into_iter().zip(self.originals());
        copies.fold(message.to_owned(), |message, (copy, original)| {
            message.replace(&*copy.to_string_lossy(), &display_path(&original))
        })
    }
}
