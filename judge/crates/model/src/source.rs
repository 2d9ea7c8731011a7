//! The source of a program: one file, or a folder of them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::expectation::{Demand, Expectation};
use crate::language::Language;

#[derive(Clone, Debug)]
pub struct Source {
    /// The absolute path of the file or the folder.
    pub path: PathBuf,
    pub language: Arc<Language>,
    /// What `path` holds, if it is a folder.
    pub folder: Option<Arc<Folder>>,
    /// If this is set, the program is built from it, and not from its files as they lie.
    pub assembly: Option<Arc<Assembly>>,
    /// The judge made this file in a folder that will soon be gone, so messages leave that out.
    pub is_temporary: bool,
}

impl Source {
    pub fn file(path: PathBuf, language: Arc<Language>) -> Self {
        Self { path, language, folder: None, assembly: None, is_temporary: false }
    }

    /// The file where the program starts.
    pub fn main_file(&self) -> &PathBuf {
        self.folder.as_ref().map_or(&self.path, |folder| &folder.main)
    }

    pub fn files(&self) -> &[PathBuf] {
        self.folder.as_ref().map_or(std::slice::from_ref(&self.path), |folder| &folder.files)
    }
}

/// A program of several files.
#[derive(Clone, Debug)]
pub struct Folder {
    pub main: PathBuf,
    /// The other files that the compiler must be given.
    pub other_sources: Vec<PathBuf>,
    /// Every file in the folder, at any depth.
    pub files: Vec<PathBuf>,
    /// Whether the folder is built and run by its own [`Folder::SCRIPTS`].
    pub is_scripted: bool,
}

impl Folder {
    pub const SCRIPTS: [&str; 2] = ["build", "run"];
    /// Where under `{out}` a scripted folder is built.
    pub const BUILD_FOLDER: &str = "program";
}

/// A folder that is put together in the cache, for a program to which its problem adds files or
/// text. Its paths are relative.
#[derive(Debug)]
pub struct Assembly {
    pub parts: BTreeMap<PathBuf, Part>,
    pub folder: Folder,
    /// The program finds a copy of each of these parts in the folder in which it runs.
    pub working_files: Vec<PathBuf>,
}

impl Assembly {
    /// The files from which its parts are copied.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.parts.values().filter_map(|part| match part {
            Part::File(path) => Some(path),
            Part::Text(_) => None,
        })
    }
}

#[derive(Clone, Debug)]
pub enum Part {
    File(PathBuf),
    Text(Arc<str>),
}

/// A solution, and the verdicts that it should get.
#[derive(Clone, Debug)]
pub struct Solution {
    pub source: Source,
    pub expectation: Expectation,
    pub demands: Vec<Demand>,
}

impl Solution {
    pub fn accepted(source: Source) -> Self {
        Self::expecting(source, Expectation::ACCEPTED)
    }

    pub fn expecting(source: Source, expectation: Expectation) -> Self {
        Self { source, expectation, demands: Vec::new() }
    }
}

/// A part of a problem that is not run.
#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
    /// What the part should get, if it is a solution.
    pub expectation: Option<Expectation>,
}

impl Skipped {
    /// A skipped part that is not a solution.
    pub fn part(path: PathBuf, reason: &str) -> Self {
        Self { path, reason: reason.to_owned(), expectation: None }
    }
}
