//! Puts together, in the cache, the folder of a program to which its problem adds files or text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::Result;
use model::{Assembly, Folder, Part, Source};

use super::cache::{self, Cache, CacheEntry};
use super::source_files::{read_source, write_new};

const FOLDER: &str = "program";

/// The folder of an assembled program, which lasts as long as this does.
#[derive(Debug)]
pub struct Assembled {
    entry: CacheEntry,
    /// The path of the source as the user knows it.
    pub origin: PathBuf,
    working_files: Vec<PathBuf>,
}

impl Assembled {
    /// Gives the folder, and the source to build in place of `source`. The folder is named by its
    /// contents, so an unchanged program keeps its build.
    pub fn new(source: &Source, assembly: &Assembly, cache: &Cache) -> Result<(Self, Source)> {
        let mut files = Vec::new();
        for (name, part) in &assembly.parts {
            let contents = match part {
                Part::File(path) => read_source(path)?,
                Part::Text(text) => text.as_bytes().to_vec(),
            };
            files.push((name.as_os_str(), contents));
        }
        let entry = cache.find_or_make(&cache::key_of(&files), |folder| {
            files
                .iter()
                .try_for_each(|(name, text)| write_new(&folder.join(FOLDER).join(name), text))
        })?;

        let path = entry.folder().join(FOLDER);
        let absolute = |names: &[PathBuf]| names.iter().map(|name| path.join(name)).collect();
        let folder = Folder {
            main: path.join(&assembly.folder.main),
            other_sources: absolute(&assembly.folder.other_sources),
            files: absolute(&assembly.folder.files),
            is_scripted: assembly.folder.is_scripted,
        };
        let origin = source.path.clone();
        let built =
            Source { path, folder: Some(Arc::new(folder)), assembly: None, ..source.clone() };
        Ok((Self { entry, origin, working_files: assembly.working_files.clone() }, built))
    }

    /// Puts the files that the program expects to find where it runs in `folder`.
    pub fn copy_working_files(&self, folder: &Path) -> Result<()> {
        self.working_files.iter().try_for_each(|name| {
            write_new(
                &folder.join(name),
                &read_source(&self.entry.folder().join(FOLDER).join(name))?,
            )
        })
    }

    /// Leaves the cache's folder out of the paths in `message`.
    pub fn shorten_paths(&self, message: &str) -> String {
        message.replace(&*self.entry.folder().join(FOLDER).join("").to_string_lossy(), "")
    }
}
