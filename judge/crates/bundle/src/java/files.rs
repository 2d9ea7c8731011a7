//! Looks for the user's Java files, and keeps those that a program uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base::paths::folder_of;
use base::text;
use model::Source;

use crate::files::{MAX_TOTAL_SIZE, canonical};
use crate::syntax::java::Outline;

pub struct File {
    pub path: PathBuf,
    /// The decoded text, which may not be valid UTF-8.
    pub bytes: Vec<u8>,
    pub outline: Outline,
}

/// A class, by its file's index among those that are used, and its own index in that file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClassId {
    pub file: usize,
    pub class: usize,
}

pub struct SourceFiles {
    /// The files that the program uses, the solution first.
    pub used: Vec<Rc<File>>,
    /// The folders under which a package's name is its path.
    roots: Vec<PathBuf>,
    /// What was found at each path that has been looked at.
    seen: BTreeMap<PathBuf, Option<Rc<File>>>,
    /// The text of every Java file in each folder that has been searched.
    searched: BTreeMap<PathBuf, Vec<(PathBuf, Vec<u8>)>>,
}

impl SourceFiles {
    pub fn new(source: &Source, text: &str) -> Self {
        let outline = Outline::of(text);
        let folder = folder_of(&source.path);
        let package = path_of(&outline.package);
        let depth = if folder.ends_with(&package) { package.iter().count() } else { 0 };
        let mut roots = Vec::from_iter(folder.ancestors().nth(depth).map(Path::to_owned));
        roots.extend_from_slice(&source.language.include);
        let solution = Rc::new(File { path: source.path.clone(), bytes: text.into(), outline });
        Self { used: vec![solution], roots, seen: BTreeMap::new(), searched: BTreeMap::new() }
    }

    /// The folders that may hold the classes of `package`. A file's own folder counts for its
    /// package, whatever that folder is called.
    pub fn folders_of(&self, package: &str) -> Vec<PathBuf> {
        let in_package = self.used.iter().filter(|file| file.outline.package == package);
        let mut folders = Vec::from_iter(in_package.map(|file| folder_of(&file.path).to_owned()));
        if package.split('.').next() != Some("java") {
            folders.extend(self.roots.iter().map(|root| root.join(path_of(package))));
        }
        let mut distinct = BTreeSet::new();
        folders.retain(|folder| distinct.insert(folder.clone()));
        folders
    }

    /// The top-level class of this name among the files that are already used.
    pub fn used_class(&self, package: &str, name: &str) -> Option<ClassId> {
        let mut files =
            self.used.iter().enumerate().filter(|(_, it)| it.outline.package == package);
        files
            .find_map(|(file, it)| Some(ClassId { file, class: it.outline.top_level_named(name)? }))
    }

    /// The file that is named after the class `name`, if it does declare that class.
    pub fn named_after(&mut self, package: &str, name: &str) -> Option<Rc<File>> {
        let mut folders = self.folders_of(package).into_iter();
        folders
            .find_map(|folder| self.declaring(folder.join(format!("{name}.java")), package, name))
    }

    /// Every file of `package` that declares the class `name`, whatever the file is called.
    pub fn search(&mut self, package: &str, name: &str) -> Vec<Rc<File>> {
        let mut paths = Vec::new();
        for folder in self.folders_of(package) {
            let texts = self.searched.entry(folder).or_insert_with_key(|folder| read_all(folder));
            let mentions = |text: &[u8]| memchr::memmem::find(text, name.as_bytes()).is_some();
            paths.extend(texts.iter().filter(|it| mentions(&it.1)).map(|it| it.0.clone()));
        }
        paths.into_iter().filter_map(|path| self.declaring(path, package, name)).collect()
    }

    fn declaring(&mut self, path: PathBuf, package: &str, name: &str) -> Option<Rc<File>> {
        let file = self.seen.entry(path).or_insert_with_key(|path| {
            let bytes = read(path)?;
            let outline = Outline::of(&String::from_utf8_lossy(&bytes));
            Some(Rc::new(File { path: path.clone(), bytes, outline }))
        });
        let declares = |it: &Rc<File>| {
            it.outline.package == package && it.outline.top_level_named(name).is_some()
        };
        file.clone().filter(declares)
    }

    /// Makes `file` a part of the program, and returns its top-level class `name`.
    pub fn take(&mut self, file: Rc<File>, name: &str) -> Option<ClassId> {
        let class = file.outline.top_level_named(name)?;
        let path = canonical(&file.path);
        let index = self.used.iter().position(|used| canonical(&used.path) == path);
        if index.is_some() {
            // The solution was saved again after it was read.
            return None;
        }
        self.used.push(file);
        Some(ClassId { file: self.used.len() - 1, class })
    }

    /// The paths that were looked at, and are not used.
    pub fn passed_over(&self) -> Vec<PathBuf> {
        let is_unused = |path: &&PathBuf| self.used.iter().all(|file| file.path != **path);
        let searched = self.searched.values().flatten().map(|(path, _)| path);
        self.seen.keys().chain(searched).filter(is_unused).cloned().collect()
    }
}

fn path_of(package: &str) -> PathBuf {
    package.split('.').filter(|part| !part.is_empty() && !part.contains('/')).collect()
}

fn read(path: &Path) -> Option<Vec<u8>> {
    if !path.is_file() {
        return None;
    }
    Some(text::decode(&text::read_limited(path, MAX_TOTAL_SIZE).ok()?))
}

fn read_all(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "java"));
    paths.sort();
    paths.into_iter().filter_map(|path| Some((path.clone(), read(&path)?))).collect()
}
