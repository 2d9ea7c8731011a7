//! The files that a build may have wanted, when it has not said which it read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::paths::{self, folder_of};
use base::text;
use model::{Source, is_header};

use super::source_files::read_source;
use super::tree::walk;

/// The files in which a compiler found its `errors`.
pub fn files_named_in(errors: &str) -> Vec<PathBuf> {
    let places = errors.lines().map(|line| line.trim_start().trim_start_matches("--> "));
    let files = places.filter_map(|place| Some(paths::current().join(place.split_once(':')?.0)));
    files.filter(|file| file.is_file()).collect()
}

/// The folders that hold whatever `source` could include, given the files `named` in its errors.
pub fn trees(source: &Source, named: &[PathBuf]) -> Vec<PathBuf> {
    let beside = named.iter().chain([source.main_file()]).map(|file| folder_of(file));
    let include = source.language.include.iter().map(PathBuf::as_path);
    let all = beside.chain(include).chain(library_folders(source));
    let mut trees = Vec::from_iter(all.map(Path::to_owned));
    trees.sort();
    trees.dedup();
    trees
}

/// The files that could decide whether `source` compiles: those `named` in its errors, the headers
/// and libraries in reach, and any other file whose name one of these mentions.
pub fn files(source: &Source, named: &[PathBuf]) -> Vec<PathBuf> {
    let entries = trees(source, named).into_iter().flat_map(|tree| walk(&tree));
    let others = entries.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path());
    let is_source = |file: &Path| file.extension() == source.main_file().extension();
    let is_in_library = |file: &Path| library_folders(source).any(|it| file.starts_with(it));
    let (mut found, mut others): (Vec<_>, Vec<_>) = others.partition(|file| {
        is_header(file)
            || (is_in_library(file) && (is_source(file) || file.ends_with("Cargo.toml")))
    });
    found.extend(named.iter().chain(source.files()).cloned());

    let mut words = HashSet::new();
    let mut read = 0;
    while read < found.len() {
        found[read..].iter().for_each(|file| add_words(file, &mut words));
        read = found.len();
        let is_mentioned = |name: &str| words_of(name).all(|word| words.contains(word));
        found.extend(others.extract_if(.., |file| {
            // A module is named without its extension, and `mod.rs` by its folder.
            let name = match file.file_stem() {
                Some(stem) if stem == "mod" => folder_of(file).file_name(),
                stem if is_source(file) => stem,
                _ => file.file_name(),
            };
            is_mentioned(&name.unwrap_or_default().to_string_lossy())
        }));
    }
    found
}

/// The folders beside `source` that it or its `imports` mention, and so may import from.
pub fn named_folders<'a>(
    source: &'a Source,
    imports: impl Iterator<Item = &'a PathBuf>,
) -> Vec<PathBuf> {
    let mut words = HashSet::new();
    imports.chain([source.main_file()]).for_each(|file| add_words(file, &mut words));
    let beside = words.iter().map(|word| folder_of(source.main_file()).join(word));
    beside.filter(|path| path.is_dir()).collect()
}

fn library_folders(source: &Source) -> impl Iterator<Item = &Path> {
    let libraries = source.language.libraries.values();
    libraries
        .map(|it| it.path.as_path())
        .map(|path| if path.is_file() { folder_of(path) } else { path })
}

fn add_words(file: &Path, words: &mut HashSet<String>) {
    let bytes = read_source(file).unwrap_or_default();
    words.extend(words_of(&String::from_utf8_lossy(&text::decode(&bytes))).map(str::to_owned));
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
