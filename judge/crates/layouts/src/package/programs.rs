//! A package's programs: a file, a folder of one language, or a folder with its own scripts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::escape;
use base::text::{self};
use model::{Bytes, Folder, Language, Skipped, Source};
use walkdir::WalkDir;

use super::format::{contents, is_ignored, unsupported};
use super::metadata::{Metadata, Validation};
use crate::config::Workspace;

const MAX_FILES: usize = 1000;
const FILE_LIMIT: Bytes = Bytes::mib(16);

/// A program, or why it cannot be run.
pub type Program = Result<Source, String>;

pub struct Programs<'a> {
    pub package: &'a Path,
    pub workspace: &'a Workspace,
    pub metadata: &'a Metadata,
}

impl Programs<'_> {
    /// The input validators that can be run. The rest join `left_out`.
    pub fn input_validators(&self, left_out: &mut Vec<Skipped>) -> Result<Vec<Source>> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for path in contents(&self.package.join(folder))? {
                match self.helper(&path) {
                    Ok(validator) => validators.push(validator),
                    Err(reason) => left_out.push(Skipped::part(path, &reason)),
                }
            }
        }
        Ok(validators)
    }

    /// The checker or the interactor, unless the default validator does the work.
    pub fn output_validator(&self, left_out: &mut Vec<Skipped>) -> Result<Option<Source>> {
        let mut found = contents(&self.package.join("output_validators"))?;
        let single = self.package.join("output_validator");
        match &contents(&single)?[..] {
            [] => {}
            [nested] if nested.is_dir() => found.push(nested.clone()),
            _ => found.push(single),
        }
        match (self.metadata.validation, &found[..]) {
            (Validation::Default, _) => {
                let reason = "problem.yaml does not say `validation: custom`";
                left_out.extend(found.into_iter().map(|path| Skipped::part(path, reason)));
                Ok(None)
            }
            (Validation::Unspecified, []) => Ok(None),
            (Validation::Custom, []) => Err(Error::at(
                self.package,
                "problem.yaml calls for an output validator, and there is none",
            )),
            (_, [path]) => {
                self.helper(path).map(Some).map_err(|it| unsupported(Error::at(path, it)))
            }
            (_, [_, second, ..]) => {
                Err(unsupported(Error::at(second, "this is a second output validator")))
            }
        }
    }

    fn helper(&self, path: &Path) -> Program {
        let scripts = Folder::SCRIPTS.map(|name| path.join(name));
        if let Some(main) = scripts.into_iter().find(|script| script.is_file()) {
            let run = format!("{{out}}/{}/run", Folder::COPY);
            let folder =
                Folder { main, companions: Vec::new(), files: files_in(path)?, is_scripted: true };
            return self.without_constants(source(path, script(&[&run]), Some(folder)));
        }
        let in_shell = || {
            let files = if path.is_dir() { contents(path).ok()? } else { vec![path.to_owned()] };
            let [file] = &files[..] else { return None };
            (file.extension()? == "sh").then(|| source(file, script(&["bash", "{source}"]), None))
        };
        let program = self.plain(path).or_else(|reason| in_shell().ok_or(reason))?;
        self.without_constants(program)
    }

    /// A file or a folder, built as its language is.
    pub fn plain(&self, path: &Path) -> Program {
        let files = if path.is_dir() { files_in(path)? } else { vec![path.to_owned()] };
        let mut known = files.iter().filter_map(|file| Some((file, self.language_of(file)?)));
        let Some((first, language)) = known.next() else {
            return Err(match files.first().and_then(|file| file.extension()) {
                Some(it) => {
                    format!("no language is set up for `.{}`", escape::line(it.as_encoded_bytes()))
                }
                None => "it has no source file in a known language".into(),
            });
        };
        let mut own = vec![first.clone()];
        for (file, other) in known {
            if other.name != language.name {
                return Err(format!("it mixes {} and {}", language.name, other.name));
            }
            own.push(file.clone());
        }
        let main =
            main_of(&own, language).ok_or("it has several files, and none is the main one")?;
        let text = read(&main);
        if text
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
        {
            return Err("it is in Python 2".into());
        }
        // The other languages find their modules by themselves.
        let takes_all = matches!(&*language.name, "c" | "cpp" | "java" | "go" | "kotlin");
        own.retain(|file| takes_all && *file != main);
        let folder =
            path.is_dir().then_some(Folder { main, companions: own, files, is_scripted: false });
        Ok(source(path, Arc::clone(language), folder))
    }

    pub fn without_constants(&self, source: Source) -> Program {
        let files = source.files().iter().filter(|_| self.metadata.has_constants());
        match files.into_iter().find_map(|file| self.metadata.constant_in(&read(file))) {
            Some(name) => {
                Err(format!("it uses `{}` from `constants`", escape::line(name.as_bytes())))
            }
            None => Ok(source),
        }
    }

    fn language_of(&self, file: &Path) -> Option<&Arc<Language>> {
        let is_python3 = file.extension()? == "py3";
        let as_python =
            || self.workspace.language_of(&file.with_extension("py")).filter(|_| is_python3);
        self.workspace.language_of(file).or_else(as_python)
    }
}

/// The file's text. One that cannot be read is reported when it is built.
pub fn read(file: &Path) -> String {
    let bytes = text::read_limited(file, FILE_LIMIT).unwrap_or_default();
    String::from_utf8_lossy(&text::decode(&bytes)).into_owned()
}

fn source(path: &Path, language: Arc<Language>, folder: Option<Folder>) -> Source {
    Source { path: path.to_owned(), language, folder: folder.map(Arc::new), is_temporary: false }
}

fn script(run: &[&str]) -> Arc<Language> {
    let run = run.iter().map(|&word| word.into()).collect();
    Arc::new(Language { name: "script".into(), run, ..Language::default() })
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| !is_ignored(entry.file_name()));
    let entries: Result<Vec<_>, _> = entries.take(MAX_FILES + 1).collect();
    let entries = entries.map_err(|fault| escape::line(fault.to_string().as_bytes()))?;
    if entries.len() > MAX_FILES {
        return Err(format!("it is over the limit of {MAX_FILES} files"));
    }
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    Ok(files.map(walkdir::DirEntry::into_path).collect())
}

/// The only file, or the one with the format's name for it, or the one that defines `main`.
fn main_of(files: &[PathBuf], language: &Language) -> Option<PathBuf> {
    let called = |stem: &str| {
        let named = files.iter().filter(|file| file.file_stem().is_some_and(|own| own == stem));
        named.min_by_key(|file| file.components().count())
    };
    let defines_main = |file: &&PathBuf| {
        let text = read(file);
        text.contains(" main(") || text.contains(" main (")
    };
    let links_all = matches!(&*language.name, "c" | "cpp");
    let named = ["__main__", "Main", "main"].into_iter().find_map(called);
    let mut definers = files.iter().filter(defines_main);
    let first = files.first().filter(|_| files.len() == 1 || links_all);
    named.or(first).or_else(|| definers.next().filter(|_| definers.next().is_none())).cloned()
}
