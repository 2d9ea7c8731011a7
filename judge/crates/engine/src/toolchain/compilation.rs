//! What a build is asked for, and how it can end.

use std::time::Duration;

use base::error::Error;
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
