//! A built program: how to start it, and what it needs to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::paths::folder_of;
use model::{Bytes, FilesRead, Folder, Language};
use runner::Sandbox;

use super::cache::Entry;
use super::placeholders::{Values, uses};
use super::recipe::Recipe;
use super::{neighbours, tool};

/// Keeps its build in the cache for as long as it lives.
#[derive(Clone, Debug)]
pub struct Program {
    recipe: Arc<Recipe>,
    entry: Arc<Entry>,
}

impl Program {
    pub(super) fn new(recipe: Recipe, entry: Entry) -> Self {
        Self { recipe: Arc::new(recipe), entry: Arc::new(entry) }
    }

    pub fn source(&self) -> &Path {
        &self.recipe.source.path
    }

    /// Where its files are once it is built, if it is a folder.
    pub fn folder(&self) -> Option<PathBuf> {
        let is_scripted = self.recipe.source.folder.as_ref()?.is_scripted;
        Some(if is_scripted {
            self.entry.folder().join(Folder::COPY)
        } else {
            self.source().into()
        })
    }

    /// The source as it was built, made clean.
    pub fn text(&self) -> &[u8] {
        &self.recipe.stage.text
    }

    pub fn language(&self) -> &Language {
        &self.recipe.language
    }

    /// The files that the program is made of besides its source.
    pub fn files_read(&self) -> FilesRead {
        let mut files: Vec<PathBuf> = self.entry.inputs.files().collect();
        if uses(&self.language().run, "{source}") {
            files.extend(neighbours::of(self.recipe.path()));
        }
        // A build is left unpublished if one of its files changed while it ran.
        FilesRead { files, is_complete: self.entry.is_published() }
    }

    /// Whether it runs from the user's own file, and that is not what it was.
    pub fn was_edited(&self) -> bool {
        uses(&self.language().run, "{source}") && !self.recipe.is_current()
    }

    /// The command that runs it, where `memory` is its limit.
    pub fn arguments(&self, memory: Bytes) -> Vec<OsString> {
        let values = Values { memory, ..self.recipe.values(self.entry.folder()) };
        self.recipe.command(&self.language().run, &values)
    }

    pub fn environment(&self) -> Vec<(OsString, OsString)> {
        self.recipe.run_environment()
    }

    /// A sandbox in which it can run, and cannot read `secrets`.
    pub fn sandbox(&self, secrets: &[PathBuf]) -> Sandbox {
        let homes = self.recipe.tools.values().flat_map(|tool| &tool.homes).map(PathBuf::from);
        let extra = self.language().readable.iter().filter_map(|path| tool::with_variable(path));
        let mut needed: Vec<PathBuf> = homes.chain(extra).collect();
        needed.push(self.entry.folder().to_owned());
        let mut listable = Vec::new();
        if uses(&self.language().run, "{source}") {
            needed.push(self.source().to_owned());
            needed.extend(neighbours::of(self.recipe.path()));
            listable.push(folder_of(self.recipe.path()).to_owned());
        }
        Sandbox::reading_only(&needed, &listable, secrets)
    }

    /// Something that the program printed, escaped, and with the user's own paths in it.
    pub fn readable_message(&self, message: &[u8]) -> String {
        if message.is_empty() {
            return String::new();
        }
        let message = base::escape::block(message.trim_ascii_end());
        self.recipe.stage.restore_paths(&message, self.entry.folder())
    }
}
