//! Loads a package's programs, each a file, a folder in one language, or a folder with scripts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::{escape, text};
use model::{Bytes, Folder, Language, Skipped, Source};
use walkdir::WalkDir;

use super::format::{contents, is_ignored};
use super::metadata::{Metadata, Validation};
use crate::config::Workspace;
use crate::loaded_problem::unsupported;

const MAX_FILES: usize = 1000;
const FILE_LIMIT: Bytes = Bytes::mib(16);
const PYTHON_2: &str = "it is in Python 2";

/// A program, or the reason why it cannot be run.
pub type ProgramResult = Result<Source, String>;

pub struct ProgramLoader<'a> {
    pub package: &'a Path,
    pub workspace: &'a Workspace,
    pub metadata: &'a Metadata,
}

impl ProgramLoader<'_> {
    /// Returns the input validators that can be run, and adds the rest to `skipped`.
    pub fn input_validators(&self, skipped: &mut Vec<Skipped>) -> Result<Vec<Source>> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for path in contents(&self.package.join(folder))? {
                match self.load_validator(&path) {
                    Ok(validator) => validators.push(validator),
                    Err(reason) => skipped.push(Skipped::part(path, &reason)),
                }
            }
        }
        Ok(validators)
    }

    /// Returns the checker or the interactor, or `None` if the default validator is used.
    pub fn output_validator(&self, skipped: &mut Vec<Skipped>) -> Result<Option<Source>> {
        let mut found = self.programs_in("output_validators", skipped)?;
        let single = self.package.join("output_validator");
        match &contents(&single)?[..] {
            [] => {}
            [nested] if nested.is_dir() => found.push(nested.clone()),
            _ => found.push(single),
        }
        match (self.metadata.validation, &found[..]) {
            (Validation::Default, _) => {
                let reason = "problem.yaml does not say `validation: custom`";
                skipped.extend(found.into_iter().map(|path| Skipped::part(path, reason)));
                Ok(None)
            }
            (Validation::Unspecified, []) => Ok(None),
            (Validation::Custom, []) => Err(Error::at(
                self.package,
                "problem.yaml calls for an output validator, and there is none",
            )),
            (_, [path]) => self
                .load_validator(path)
                .map(Some)
                .map_err(|reason| unsupported(Error::at(path, reason))),
            (_, [_, second, ..]) => {
                Err(unsupported(Error::at(second, "this is a second output validator")))
            }
        }
    }

    pub fn grader(&self, skipped: &mut Vec<Skipped>) -> Result<Option<Source>> {
        if self.metadata.goal.is_none() {
            return Ok(None);
        }
        match &self.programs_in("graders", skipped)?[..] {
            [] => Ok(None),
            [path] => self
                .load_validator(path)
                .map(Some)
                .map_err(|reason| unsupported(Error::at(path, reason))),
            [_, second, ..] => Err(Error::at(second, "this is a second grader")),
        }
    }

    /// Lists a folder that should hold one program. If it does, whatever else is there is skipped.
    fn programs_in(&self, folder: &str, skipped: &mut Vec<Skipped>) -> Result<Vec<PathBuf>> {
        let all = contents(&self.package.join(folder))?;
        let (mut programs, others): (Vec<_>, Vec<_>) =
            all.iter().cloned().partition(|path| self.load_validator(path).is_ok());
        if programs.is_empty() {
            return Ok(all);
        }
        let is_secondary =
            |path: &PathBuf| self.load_validator(path).is_ok_and(|it| it.language.secondary);
        if !programs.iter().all(is_secondary) {
            let stray = programs.extract_if(.., |path| is_secondary(path));
            skipped.extend(stray.map(|path| Skipped::part(path, "another program has its job")));
        }
        skipped.extend(
            others
                .into_iter()
                .map(|path| Skipped::part(path, "it is not a program that can be run")),
        );
        Ok(programs)
    }

    /// Loads a validator. Unlike a submission, it may have its own scripts, or be a shell script or
    /// a `.ctd` file.
    fn load_validator(&self, path: &Path) -> ProgramResult {
        let scripts = Folder::SCRIPTS.map(|name| path.join(name));
        if let Some(main) = scripts.into_iter().find(|script| script.is_file()) {
            let run = format!("{{out}}/{}/run", Folder::BUILD_FOLDER);
            let folder = Folder {
                main,
                other_sources: Vec::new(),
                files: files_in(path)?,
                is_scripted: true,
            };
            return Ok(source(path, script_language(&[&run]), Some(folder)));
        }
        if path.extension().is_some_and(|extension| extension == "ctd") {
            return Ok(source(path, checktestdata(), None));
        }
        self.load(path).or_else(|reason| shell_script(path).ok_or(reason))
    }

    /// Loads a file or a folder that is built with its language's usual commands.
    pub fn load(&self, path: &Path) -> ProgramResult {
        self.load_starting_at(path, None)
    }

    /// The `entry_point` is the main file's path in the folder, with or without its extension.
    pub fn load_starting_at(&self, path: &Path, entry_point: Option<&str>) -> ProgramResult {
        let files = if path.is_dir() { files_in(path)? } else { vec![path.to_owned()] };
        if files.iter().any(|file| file.extension().is_some_and(|own| own == "py2"))
            && self.language_of("a.py2".as_ref()).is_none()
        {
            return Err(PYTHON_2.into());
        }
        let mut known = Vec::from_iter(files.iter().filter(|it| self.language_of(it).is_some()));
        self.workspace.drop_secondary(&mut known);
        let mut known = known.into_iter().filter_map(|file| Some((file, self.language_of(file)?)));
        let Some((first, language)) = known.next() else {
            return Err(match files.first().and_then(|file| file.extension()) {
                Some(extension) => {
                    let extension = escape::line(extension.as_encoded_bytes());
                    format!("no language is set up for `.{extension}`")
                }
                None => "it has no source file in a known language".into(),
            });
        };
        let mut sources = vec![first.clone()];
        for (file, other) in known {
            if other.name != language.name {
                return Err(format!("it mixes {} and {}", language.name, other.name));
            }
            sources.push(file.clone());
        }
        let named = entry_point.map(|name| path.join(name));
        let is_named = |file: &&PathBuf| {
            named.as_ref().is_some_and(|named| named == *file || *named == file.with_extension(""))
        };
        let main = (sources.iter().find(is_named).cloned())
            .or_else(|| main_file(&sources, language))
            .or_else(|| only_unnamed(&sources))
            .ok_or("it has several files, and none is the main one")?;
        if is_python2(&main) {
            return Err(PYTHON_2.into());
        }
        let language = &self.workspace.preferring_fast_runtime(language, None);
        if !path.is_dir() {
            return Ok(source(path, Arc::clone(language), None));
        }
        if language.compiles_every_file {
            sources.retain(|file| *file != main);
        } else {
            sources.clear();
        }
        let folder = Folder { main, other_sources: sources, files, is_scripted: false };
        Ok(source(path, Arc::clone(language), Some(folder)))
    }

    pub fn language_of(&self, file: &Path) -> Option<&Arc<Language>> {
        let extension = file.extension()?;
        match self.workspace.language_of(file) {
            None if extension == "py3" => self.workspace.language_of(&file.with_extension("py")),
            language => language,
        }
    }
}

/// Returns the file's text. An unreadable file gives an empty string, and is reported when built.
pub fn read_source(file: &Path) -> String {
    let bytes = text::read_limited(file, FILE_LIMIT).unwrap_or_default();
    String::from_utf8_lossy(&text::decode(&bytes)).into_owned()
}

fn is_python2(file: &Path) -> bool {
    let text = read_source(file);
    let first_line = text.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains("python2")
}

/// Finds the only one of `files` that no other names, as a program names its modules or units.
fn only_unnamed(files: &[PathBuf]) -> Option<PathBuf> {
    let texts = Vec::from_iter(files.iter().map(|file| (file, read_source(file).to_lowercase())));
    let is_unnamed = |file: &&PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_separator = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
        let mut others = texts.iter().filter(|(other, _)| other != file);
        !others.any(|(_, text)| text.split(is_separator).any(|word| word == stem))
    };
    match Vec::from_iter(files.iter().filter(is_unnamed))[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}

/// Loads `path` if it is a `.sh` file, or a folder that holds only such a file.
fn shell_script(path: &Path) -> Option<Source> {
    let files = if path.is_dir() { contents(path).ok()? } else { vec![path.to_owned()] };
    match &files[..] {
        [file] if file.extension()? == "sh" => {
            Some(source(file, script_language(&["bash", "{source}"]), None))
        }
        _ => None,
    }
}

fn source(path: &Path, language: Arc<Language>, folder: Option<Folder>) -> Source {
    Source {
        path: path.to_owned(),
        language,
        folder: folder.map(Arc::new),
        assembly: None,
        is_temporary: false,
    }
}

fn script_language(run: &[&str]) -> Arc<Language> {
    let run = run.iter().map(|&word| word.into()).collect();
    Arc::new(Language { name: "script".into(), run, ..Language::default() })
}

/// The Python package `checktestdata` turns a `.ctd` file into a validator in the format's protocol.
fn checktestdata() -> Arc<Language> {
    let validator = "{out}/validator.py";
    let mut language = script_language(&["python3", validator]);
    Arc::make_mut(&mut language).build =
        ["pyctd", "{source}", "--convert", validator].map(Into::into).into();
    language
}

pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| !is_ignored(entry.file_name()));
    let entries: Result<Vec<_>, _> = entries.take(MAX_FILES + 1).collect();
    let entries = entries.map_err(|error| escape::line(error.to_string().as_bytes()))?;
    if entries.len() > MAX_FILES {
        return Err(format!("it is over the limit of {MAX_FILES} files"));
    }
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    Ok(files.map(walkdir::DirEntry::into_path).collect())
}

/// Chooses the file with a conventional name, the only file, or the only one that defines `main`.
fn main_file(files: &[PathBuf], language: &Language) -> Option<PathBuf> {
    if let Some(named) = named_main(files) {
        return Some(named);
    }
    // A compiler that gets every file finds `main` itself, unless the judge must name its class.
    let names_class = language.run.iter().any(|argument| argument.contains("{class}"));
    if files.len() == 1 || (language.compiles_every_file && !names_class) {
        return files.first().cloned();
    }
    let mut with_main = files.iter().filter(|file| {
        let text = read_source(file);
        text.contains(" main(") || text.contains(" main (")
    });
    match (with_main.next(), with_main.next()) {
        (Some(only), None) => Some(only.clone()),
        _ => None,
    }
}

pub fn named_main(files: &[PathBuf]) -> Option<PathBuf> {
    ["__main__", "Main", "main"].into_iter().find_map(|stem| {
        let named = files.iter().filter(|file| file.file_stem().is_some_and(|own| own == stem));
        named.min_by_key(|file| file.components().count()).cloned()
    })
}
