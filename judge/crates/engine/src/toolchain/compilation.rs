//! What a build is asked for, and how it can end.

use std::path::PathBuf;
use std::time::Duration;

use base::error::Error;
use base::paths;
use model::{CompileFailure, Profile, Source};

#[derive(Clone, Debug)]
pub struct BuildRequest {
    pub source: Source,
    pub profile: Profile,
    pub deadline: Duration,
}

/// The outcome of a build that the judge was able to run.
pub enum Compilation<T> {
    Succeeded(T),
    /// A failure is never cached.
    Failed(CompileFailure),
}

impl<T> Compilation<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Compilation<U> {
        match self {
            Self::Succeeded(built) => Compilation::Succeeded(change(built)),
            Self::Failed(errors) => Compilation::Failed(errors),
        }
    }
}

/// The error for a program whose `failure` is no verdict.
pub fn does_not_compile(source: &Source, failure: &CompileFailure) -> Error {
    Error::at(&source.path, format!("it {}:\n{failure}", failure.summary()))
}

/// The files in which a compiler found its `errors`. A failed build names no others.
pub fn files_named_in(errors: &str) -> Vec<PathBuf> {
    let places = errors.lines().map(|line| line.trim_start().trim_start_matches("--> "));
    let files = places.filter_map(|place| Some(paths::current().join(place.split_once(':')?.0)));
    files.filter(|file| file.is_file()).collect()
}
