//! A built program: how to start it, and what it needs to read.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::Result;
use base::paths::folder_of;
use model::{Bytes, Folder, Language, Profile};
use runner::{Command, Sandbox};

use super::cache::CacheEntry;
use super::inputs::Inputs;
use super::placeholders::{Placeholders, uses};
use super::recipe::Recipe;
use super::source_files::read_source;
use super::{debugger, environment, tool};

/// A source that holds one of these may use POSIX semaphores or shared memory.
const SIGNS_OF_SHARED_MEMORY: [&str; 4] =
    ["multiprocessing", "ProcessPool", "sem_open", "shm_open"];

/// A debug build keeps what its compiler printed in this file, for the runs that find it cached.
pub(super) const WARNINGS_FILE: &str = "warnings.txt";

/// A program keeps its build in the cache for as long as it lives.
#[derive(Clone, Debug)]
pub struct Program {
    recipe: Arc<Recipe>,
    entry: Arc<CacheEntry>,
}

impl Program {
    pub(super) fn new(recipe: Recipe, entry: CacheEntry) -> Self {
        Self { recipe: Arc::new(recipe), entry: Arc::new(entry) }
    }

    pub fn source(&self) -> &Path {
        self.recipe.assembled.as_ref().map_or(&self.recipe.source.path, |folder| &folder.origin)
    }

    /// This differs between any two programs that may behave differently.
    pub fn identity(&self) -> &OsStr {
        self.entry.folder().as_os_str()
    }

    /// Puts the files that the program expects to find where it runs in `folder`.
    pub fn copy_working_files(&self, folder: &Path) -> Result<()> {
        self.recipe.assembled.iter().try_for_each(|it| it.copy_working_files(folder))
    }

    /// If the program is a folder, this is where its files are once it is built.
    pub fn folder(&self) -> Option<PathBuf> {
        let is_scripted = self.recipe.source.folder.as_ref()?.is_scripted;
        Some(if is_scripted {
            self.entry.folder().join(Folder::BUILD_FOLDER)
        } else {
            self.recipe.source.path.clone()
        })
    }

    /// The text of the main file as it was built, decoded and with LF line ends.
    pub fn text(&self) -> &[u8] {
        &self.recipe.main_file.text
    }

    pub fn language(&self) -> &Language {
        &self.recipe.language
    }

    /// What the build read. It is unknown if one of those files changed while the build ran.
    pub(super) fn inputs(&self) -> Option<Arc<Inputs>> {
        self.entry.is_published().then(|| Arc::clone(&self.entry.inputs))
    }

    /// The other files that the program's source includes or imports, as far as they are known.
    pub fn files_used(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.entry.inputs.files());
        files.extend(self.recipe.source.folder.iter().flat_map(|folder| folder.files.clone()));
        if uses(&self.language().run, "{source}") {
            files.extend(self.recipe.main_file.imports());
        }
        files.retain(|file| file.is_file());
        files
    }

    /// Whether the program runs from the user's own file, and that has changed since the build.
    pub fn was_edited(&self) -> bool {
        uses(&self.language().run, "{source}") && !self.recipe.is_current()
    }

    /// The command that runs the program under this `memory` limit.
    pub fn arguments(&self, memory: Bytes) -> Vec<OsString> {
        let placeholders = Placeholders { memory, ..self.recipe.placeholders(self.entry.folder()) };
        self.recipe.command(&self.language().run, &placeholders)
    }

    /// The command that runs the program in a debugger, and the variables that the debugger reads.
    pub fn under_debugger(&self, memory: Bytes, input: Option<&Path>) -> Result<Command> {
        let input = input.map(PathBuf::from).unwrap_or_default();
        let built = self.recipe.placeholders(self.entry.folder());
        debugger::command(&self.recipe, &Placeholders { memory, input, ..built })
    }

    /// The binary or the script that is run. If there is neither, as in Java, it is the folder that
    /// the build filled.
    pub fn path(&self) -> PathBuf {
        let Placeholders { binary, source, out, .. } =
            self.recipe.placeholders(self.entry.folder());
        let run = &self.language().run;
        if uses(run, "{binary}") {
            binary
        } else if uses(run, "{source}") {
            source
        } else {
            self.folder().unwrap_or(out)
        }
    }

    /// What the compiler printed, if this is a debug build and it printed anything.
    pub fn warnings(&self) -> Option<String> {
        if self.recipe.profile != Profile::Debug {
            return None;
        }
        let log = std::fs::read_to_string(self.entry.folder().join(WARNINGS_FILE)).ok()?;
        Some(self.recipe.restore_paths(&log, self.entry.folder()))
    }

    pub fn environment(&self) -> Vec<(OsString, OsString)> {
        environment::for_run(self.language(), self.recipe.profile)
    }

    /// A sandbox in which the program can run, and cannot read `hidden_paths`.
    pub fn sandbox(&self, hidden_paths: &[PathBuf]) -> Sandbox {
        let install_folders =
            self.recipe.tools.values().flat_map(|tool| &tool.install_folders).map(PathBuf::from);
        let extra = self.language().readable.iter().filter_map(|path| tool::expand_variable(path));
        let mut needed: Vec<PathBuf> = install_folders.chain(extra).collect();
        needed.push(self.entry.folder().to_owned());
        let mut listable = Vec::new();
        if uses(&self.language().run, "{source}") {
            needed.push(self.recipe.source.path.clone());
            // A file in a program's folder may be a link to one outside it.
            needed.extend(self.recipe.source.files().iter().filter(|it| it.is_symlink()).cloned());
            needed.extend(self.recipe.main_file.imports());
            listable.push(folder_of(self.recipe.path()).to_owned());
        }
        self.with_needs(Sandbox::reading_only(&needed, &listable, hidden_paths))
    }

    /// A sandbox in which the program can run, and can read every file.
    pub fn helper_sandbox(&self) -> Sandbox {
        self.with_needs(Sandbox::reading_anything())
    }

    /// Shared memory makes each start slower, so only a program that seems to use it gets it.
    fn with_needs(&self, sandbox: Sandbox) -> Sandbox {
        let has_sign = |text: &[u8]| {
            SIGNS_OF_SHARED_MEMORY
                .iter()
                .any(|sign| memchr::memmem::find(text, sign.as_bytes()).is_some())
        };
        let is_script = uses(&self.language().run, "{source}");
        let imports = if is_script { self.recipe.main_file.imports() } else { Vec::new() };
        if has_sign(self.text())
            || imports.iter().any(|file| read_source(file).is_ok_and(|text| has_sign(&text)))
        {
            sandbox.with_shared_memory(&[self.source(), self.entry.folder()])
        } else {
            sandbox
        }
    }

    /// Escapes something that the program printed, and puts the user's own paths in it.
    pub fn readable_message(&self, message: &[u8]) -> String {
        if message.is_empty() {
            return String::new();
        }
        let message = base::escape::block(message.trim_ascii_end());
        self.recipe.restore_paths(&message, self.entry.folder())
    }
}
