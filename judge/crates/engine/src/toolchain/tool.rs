//! Finds the real program behind a command's name, past any version manager.
//!
//! rustup and pyenv put small launchers on the `PATH`. They are slow, they need files that a
//! sandbox denies, and they do not change when the toolchain does. So the language's `locate`
//! command asks for the real program, and the answer is kept until something in `chosen_by`
//! changes.

use std::cmp::Reverse;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{self, RealPath, folder_of};
use model::{Language, RuntimeChoice};
use runner::files::{FileStamp, is_program, path_from_bytes, places_of_program};
use serde::{Deserialize, Serialize};

use super::cache::{self, Cache};
use super::query::{Reply, query};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tool {
    pub path: OsString,
    pub stamp: Option<FileStamp>,
    /// The folders of the tool's installation, which a sandboxed program must be able to read.
    pub install_folders: Vec<OsString>,
}

impl Tool {
    /// The program called `name`, as it would be chosen for a source in `folder`.
    pub fn find(name: &str, language: &Language, folder: &Path, cache: &Cache) -> Result<Self> {
        let launcher = on_path(name).ok_or_else(|| missing(name, language))?;
        if language.locate.first().is_none_or(|located| located != name) {
            return Ok(Self::at(launcher, Vec::new()));
        }
        let selectors: Vec<_> =
            language.chosen_by.iter().map(|what| selector_value(what, folder)).collect();
        let stamp = FileStamp::of(&launcher);
        let key = cache::key_of(&(launcher.as_os_str(), stamp, &language.locate, selectors));
        let known = cache.read_record::<Self>(&key);
        if let Some(tool) = known.filter(|tool| tool.stamp == FileStamp::of(tool.path.as_ref())) {
            return Ok(tool);
        }

        let Reply { succeeded, text } = query(&launcher, &language.locate[1..], folder, cache)?;
        if !succeeded {
            let text = base::escape::block(text.trim_ascii());
            let Some(chooser) = chooser(language, folder) else {
                let error = Error::at(&launcher, format!("this toolchain does not work: {text}"));
                return Err(with_install_help(error, language));
            };
            let error = Error::new(format!("{chooser} chooses a `{name}` that cannot run: {text}"));
            return Err(error.help(format!("install that version, or change {chooser}")));
        }
        // The first line names the program or its installation, and any others name further
        // folders.
        let mut paths = text
            .split(|&byte| byte == b'\n')
            .map(|line| path_from_bytes(line.into()).into_os_string());
        let first = PathBuf::from(paths.next().unwrap_or_default());
        let program = if first.is_dir() {
            first.join("bin").join(launcher.file_name().unwrap_or_default())
        } else {
            first
        };
        let program =
            if program.is_absolute() && is_program(&program) { program } else { launcher };
        let tool = Self::at(program, paths.filter(|path| Path::new(path).is_absolute()).collect());
        cache.write_record(&key, &tool)?;
        Ok(tool)
    }

    /// The program called `name` in this one's installation, as `java` is in `javac`'s.
    pub fn sibling(&self, name: &str) -> Option<Self> {
        let folder = folder_of(&Path::new(&self.path).real_path().ok()?).to_owned();
        let sibling = places_of_program(name, &[folder]).into_iter().next()?;
        let is_on_path = |folder: PathBuf| folder == folder_of(&sibling);
        // Many tools share a folder on the `PATH`, so there the order of the `PATH` must decide.
        let is_shared = env::split_paths(&env::var_os("PATH")?).any(is_on_path);
        if is_shared || !is_program(&sibling) {
            return None;
        }
        Some(Self::at(sibling, Vec::new()))
    }

    fn at(path: PathBuf, mut install_folders: Vec<OsString>) -> Self {
        let real = path.real_path().unwrap_or_else(|_| path.clone());
        let bin = folder_of(&real);
        install_folders.push(if bin.ends_with("bin") { folder_of(bin) } else { bin }.into());
        Self { stamp: FileStamp::of(&path), path: path.into(), install_folders }
    }
}

/// The first line that the language's `version` command prints.
pub fn version_of(language: &Language, cache: &Cache) -> Result<String> {
    let commands = [&language.build, &language.run, &language.version];
    let mut path = OsString::new();
    for name in commands.into_iter().filter_map(|command| named_program(command)) {
        path = Tool::find(name, language, paths::current(), cache)?.path;
    }
    let [_, arguments @ ..] = &language.version[..] else {
        return Ok(paths::display_path(path.as_ref()));
    };
    let Reply { succeeded, text } = query(path.as_ref(), arguments, paths::current(), cache)?;
    let line =
        base::escape::brief(text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(b""), 100);
    if succeeded {
        Ok(line)
    } else {
        Err(with_install_help(Error::at(path.as_ref(), line), language))
    }
}

/// A program that `language` needs, and that is not installed.
pub fn missing_tool(language: &Language) -> Option<&str> {
    if matches!(&language.runtime, RuntimeChoice::Prefers(fast) if missing_tool(fast).is_none()) {
        return None;
    }
    let mut needed =
        [&language.build, &language.run].into_iter().filter_map(|it| named_program(it));
    let name = needed.next()?;
    let Some(compiler) = on_path(name) else { return Some(name) };
    let is_beside = |name| Tool::at(compiler.clone(), Vec::new()).sibling(name).is_some();
    needed.find(|runtime| on_path(runtime).is_none() && !is_beside(runtime))
}

/// The program that `command` starts, unless that is what the build made.
pub fn named_program(command: &[String]) -> Option<&str> {
    command.first().map(String::as_str).filter(|program| !program.starts_with('{'))
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    places_of(name).into_iter().find(|path| is_program(path))
}

/// Where the program called `name` is looked for, in order.
fn places_of(name: &str) -> Vec<PathBuf> {
    if name.contains(std::path::is_separator) {
        return places_of_program(name, &[paths::current().to_owned()]);
    }
    let Some(folders) = env::var_os("PATH") else { return Vec::new() };
    let folders = env::split_paths(&folders).map(|folder| paths::current().join(folder));
    places_of_program(name, &Vec::from_iter(folders))
}

/// The files, present or not, that decide which programs build and run a source in `folder`.
pub fn files_that_choose(language: &Language, folder: &Path) -> Vec<PathBuf> {
    let programs = [&language.build, &language.run].into_iter().filter_map(|it| named_program(it));
    let programs = programs.chain(language.tools.iter().map(String::as_str)).flat_map(places_of);
    programs.chain(language.chosen_by.iter().flat_map(|it| selector_files(it, folder))).collect()
}

fn missing(name: &str, language: &Language) -> Error {
    let message =
        format!("`{name}` is not installed or not on the PATH, and {} needs it", language.name);
    with_install_help(Error::new(message), language)
}

fn with_install_help(error: Error, Language { name, install, .. }: &Language) -> Error {
    if install.is_empty() {
        error.help(format!("install it, or correct [languages.{name}] in judge.toml"))
    } else {
        error.help(install)
    }
}

/// Replaces a leading `$VARIABLE` in `path`. Returns `None` if that variable is not set.
pub fn expand_variable(path: &str) -> Option<PathBuf> {
    let Some(rest) = path.strip_prefix('$') else { return Some(path.into()) };
    Some(match rest.split_once('/') {
        Some(("HOME", rest)) if cfg!(windows) => env::home_dir()?.join(rest),
        Some((variable, rest)) => PathBuf::from(env::var_os(variable)?).join(rest),
        None => env::var_os(rest)?.into(),
    })
}

/// The present value of one thing in `chosen_by`: a variable, a file under one, or the nearest file
/// of that name above `folder`.
fn selector_value(what: &str, folder: &Path) -> Option<Vec<u8>> {
    if is_variable(what) {
        return Some(expand_variable(what)?.into_os_string().into_encoded_bytes());
    }
    let file = selector_files(what, folder).find(|file| file.is_file())?;
    base::text::read_limited(&file, model::Bytes::mib(1)).ok()
}

fn is_variable(what: &str) -> bool {
    what.starts_with('$') && !what.contains('/')
}

/// The places where one thing in `chosen_by` is looked for, nearest first.
fn selector_files(what: &str, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let name = if is_variable(what) { None } else { expand_variable(what) };
    name.into_iter().flat_map(|name| folder.ancestors().map(move |folder| folder.join(&name)))
}

/// Names what decides the version for a source in `folder`. Version managers prefer a variable to a
/// project's file, and that to the user's own.
fn chooser(language: &Language, folder: &Path) -> Option<String> {
    let all = || language.chosen_by.iter();
    let is_home = |what: &str| all().any(|other| other.starts_with(&format!("{what}/")));
    let is_set = |what: &str| selector_value(what, folder).is_some_and(|value| !value.is_empty());
    if let Some(variable) = all().find(|what| is_variable(what) && !is_home(what) && is_set(what)) {
        return Some(variable.clone());
    }
    let files = all().filter_map(|what| {
        let file = selector_files(what, folder).find(|file| file.is_file())?;
        Some(((what.starts_with('$'), Reverse(file.components().count())), file))
    });
    files.min_by_key(|(rank, _)| *rank).map(|(_, file)| paths::display_path(&file))
}
