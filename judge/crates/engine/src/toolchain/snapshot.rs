//! All that one build depended on, so that a watch can tell when it would come out differently.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use base::error::Result;
use base::paths::folder_of;
use model::Source;
use runner::files::FileStamp;

use super::cache::{Cache, Key};
use super::compilation::{BuildRequest, Compilation};
use super::inputs::Inputs;
use super::main_file::MainFile;
use super::placeholders::uses;
use super::program::Program;
use super::recipe::Recipe;
use super::{suspects, tool};

/// A snapshot has the key and the inputs by which the cache decides to build again. It adds only
/// what the cache has no need of: the files of a failed build, and those read at run time.
pub struct BuildSnapshot {
    request: BuildRequest,
    started: SystemTime,
    /// There is no key if the source or its toolchain cannot be found.
    key: Result<Key>,
    recipe: Option<Recipe>,
    /// A build that failed does not tell what it read.
    inputs: Option<Arc<Inputs>>,
    named_in_errors: Vec<PathBuf>,
    other_files: Stamps,
    was_overtaken: bool,
}

type Stamps = BTreeMap<PathBuf, Option<FileStamp>>;

/// Where a change could matter. None of the paths need exist.
#[derive(Default)]
pub struct Places {
    pub files: Vec<PathBuf>,
    /// Any file directly in these could matter.
    pub folders: Vec<PathBuf>,
    /// Any file under these could matter.
    pub trees: Vec<PathBuf>,
}

impl BuildSnapshot {
    /// Starts a snapshot, before the cache or the compiler has been asked for the program.
    pub(crate) fn before(request: &BuildRequest, cache: &Cache) -> Self {
        let started = SystemTime::now();
        let recipe = Recipe::new(request, cache);
        Self {
            request: request.clone(),
            started,
            key: recipe.as_ref().map(Recipe::key).map_err(Clone::clone),
            recipe: recipe.ok(),
            inputs: None,
            named_in_errors: Vec::new(),
            other_files: Stamps::new(),
            was_overtaken: false,
        }
    }

    pub(crate) fn with_outcome(mut self, outcome: &Result<Compilation<Program>>) -> Self {
        match outcome {
            Ok(Compilation::Succeeded(program)) => self.inputs = program.inputs(),
            Ok(Compilation::Failed(failure)) => {
                self.named_in_errors = suspects::files_named_in(&failure.output);
            }
            Err(_) => {}
        }
        self.other_files = self.stamp_other_files();
        let build = self.started..=SystemTime::now();
        let mut stamps = self.other_files.values().flatten();
        self.was_overtaken = stamps.any(|stamp| build.contains(&stamp.changed_at()));
        self
    }

    pub fn source(&self) -> &Source {
        &self.request.source
    }

    pub fn is_of_same_build(&self, other: &Self) -> bool {
        self.key == other.key && self.source().path == other.source().path
    }

    /// Whether a new run would get the same program, or the same failure.
    pub fn is_current(&self, cache: &Cache) -> bool {
        !self.was_overtaken
            && Recipe::new(&self.request, cache).map(|recipe| recipe.key()) == self.key
            && self.inputs.as_ref().is_none_or(|inputs| inputs.are_unchanged())
            && self.stamp_other_files() == self.other_files
    }

    /// Where a change could make [`Self::is_current`] false.
    pub fn places(&self) -> Places {
        let source = self.source();
        let folder = folder_of(source.main_file());
        let mut files = tool::files_that_choose(&source.language, folder);
        let tools = self.recipe.iter().flat_map(|recipe| recipe.tools.values());
        files.extend(tools.map(|tool| PathBuf::from(&tool.path)));
        files.extend(self.other_files.keys().cloned());
        if let Some(Recipe { main_file: MainFile { companions, .. }, .. }) = &self.recipe {
            files.extend(companions.originals().chain(companions.passed_over().iter().cloned()));
        }
        let mut places = Places { files, folders: vec![folder.to_owned()], trees: Vec::new() };
        match &self.inputs {
            Some(inputs) => {
                places.files.extend(inputs.files());
                places.folders.extend(inputs.folders());
                places.trees.extend(inputs.trees().map(Into::into));
            }
            None => places.trees = suspects::trees(source, &self.named_in_errors),
        }
        if !uses(&source.language.build, "{depfile}") {
            places.trees.extend(suspects::named_folders(source, self.other_files.keys()));
        }
        places
    }

    fn stamp_other_files(&self) -> Stamps {
        let source = self.source();
        let Some(Recipe { main_file, .. }) = &self.recipe else { return Stamps::new() };
        let mut files = Vec::new();
        if self.inputs.is_none() {
            files.extend(suspects::files(source, &self.named_in_errors));
        }
        if uses(&source.language.run, "{source}") {
            files.extend(main_file.imports());
        }
        files.into_iter().map(|file| (file.clone(), FileStamp::of(&file))).collect()
    }
}
