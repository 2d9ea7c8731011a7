//! Finds a release's frozen folder, and makes a working copy of its files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Workspace, repository};

/// This suffix hides a file that git or Cargo would otherwise obey, such as a `.gitignore`.
const INERT_SUFFIX: &str = ".frozen";

pub struct Release {
    folder: PathBuf,
}

impl Release {
    pub fn version(number: u32) -> Self {
        Self { folder: repository().join(format!("tests/compatibility/version-{number}")) }
    }

    /// Returns every release, from the first to the latest.
    pub fn all() -> Vec<Self> {
        (1..).map(Self::version).take_while(|release| release.folder.is_dir()).collect()
    }

    pub fn transcript(&self, name: &str) -> PathBuf {
        self.folder.join(format!("transcripts/{name}.txt"))
    }

    pub fn transcript_names(&self) -> Vec<String> {
        let entries = self.folder.join("transcripts").read_dir().unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
    }

    /// Makes a copy of the release's `files/`, with an empty cache.
    pub fn workspace(&self) -> Workspace {
        let workspace = Workspace::empty();
        copy_folder(&self.folder.join("files"), &workspace.root);
        workspace
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let copy = to.join(name.strip_suffix(INERT_SUFFIX).unwrap_or(name));
        if path.is_dir() {
            copy_folder(&path, &copy);
        } else {
            fs::copy(&path, copy).unwrap();
        }
    }
}
