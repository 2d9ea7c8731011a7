//! A `[languages.NAME]` table, which defines a language or overrides some of its keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use model::{Language, Precompile};
use serde::Deserialize;

/// The names that may appear between braces in a command.
pub(super) const PLACEHOLDERS: [&str; 16] = [
    "source",
    "source_folder",
    "binary",
    "out",
    "depfile",
    "class",
    "define",
    "memory",
    "stack",
    "flags",
    "build_flags",
    "debug",
    "warnings",
    "include",
    "spare_headers",
    "input",
];

/// Declares each key once, for reading it, stacking it and applying it.
macro_rules! language_keys {
    ($($key:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct LanguageKeys {
            $($key: Option<$type>,)*
        }

        impl LanguageKeys {
            /// Fills each unset key from `below`.
            pub fn or(self, below: Self) -> Self {
                Self { $($key: self.$key.or(below.$key),)* }
            }

            /// Overrides `language` with the keys that are set.
            pub fn apply_to(self, language: Language) -> Language {
                Language { $($key: self.$key.unwrap_or(language.$key),)* ..language }
            }
        }
    };
}

language_keys! {
    extensions: Vec<String>,
    secondary: bool,
    part_extensions: Vec<String>,
    compiles_every_file: bool,
    refused_in_path: Vec<String>,
    fast_runtime: String,
    build: Vec<String>,
    run: Vec<String>,
    flags: Vec<String>,
    build_flags: Vec<String>,
    debug: Vec<String>,
    warnings: Vec<String>,
    unoptimised: Vec<String>,
    debuggers: Vec<String>,
    defines: Vec<String>,
    fallbacks: BTreeMap<String, String>,
    probe: String,
    env: BTreeMap<String, String>,
    debug_env: BTreeMap<String, String>,
    inherit_env: Vec<String>,
    precompile: Option<Precompile>,
    version: Vec<String>,
    locate: Vec<String>,
    chosen_by: Vec<String>,
    tools: Vec<String>,
    readable: Vec<String>,
    uncaught: Vec<String>,
    uncaught_in_thread: Vec<String>,
    out_of_memory: Vec<String>,
    install: String,
    template: Option<PathBuf>,
    checker_template: Option<PathBuf>,
    generator_template: Option<PathBuf>,
    validator_template: Option<PathBuf>,
    brute_template: Option<PathBuf>,
    interactor_template: Option<PathBuf>,
    referee_template: Option<PathBuf>,
}

impl LanguageKeys {
    pub fn flags(&self) -> Option<&[String]> {
        self.flags.as_deref()
    }

    /// The language that the table names as the fast runtime.
    pub fn runtime(&self) -> Option<String> {
        self.fast_runtime.clone().filter(|name| !name.is_empty())
    }

    /// Returns what the table is applied to, given the language that has its `name` so far.
    pub fn base(&self, name: &str, known: Option<Language>) -> Language {
        let blank = Language {
            name: name.to_owned(),
            defines: vec![Language::USUAL_DEFINE.into()],
            ..Language::default()
        };
        let Some(mut known) = known else { return blank };
        // A whole definition may be for another toolchain, which the other keys would not suit.
        if known.secondary && self.extensions.is_some() && self.run.is_some() {
            return Language { compiles_every_file: known.compiles_every_file, ..blank };
        }
        // Whoever claims an extension, or chooses a runtime, wants it everywhere.
        known.secondary &= self.extensions.is_none();
        if self.run.is_some() {
            known.fast_runtime.clear();
        }
        known
    }

    /// Resolves the relative paths of programs and templates against `folder`, and removes the
    /// leading dot from an extension such as `.go`.
    pub fn resolved(mut self, folder: &Path) -> Self {
        let commands = [&mut self.build, &mut self.run, &mut self.version, &mut self.locate];
        for program in commands.into_iter().flatten().filter_map(|command| command.first_mut()) {
            if program.contains(std::path::is_separator) && !program.starts_with('{') {
                *program = folder.join(&*program).to_string_lossy().into_owned();
            }
        }
        let templates = [
            &mut self.template,
            &mut self.checker_template,
            &mut self.generator_template,
            &mut self.validator_template,
            &mut self.brute_template,
            &mut self.interactor_template,
            &mut self.referee_template,
        ];
        for path in templates.into_iter().flatten().flatten() {
            *path = folder.join(&*path);
        }
        for extension in self.extensions.iter_mut().chain(&mut self.part_extensions).flatten() {
            *extension = extension.trim_start_matches('.').to_owned();
        }
        self
    }

    /// Refuses keys that leave the language `name` unable to run, or hold a misspelt placeholder.
    pub fn check(&self, name: &str, path: &Path) -> Result<()> {
        if self.run.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::at(path, format!("`run` of the language `{name}` is empty")));
        }
        check_defines(self.defines.as_deref().unwrap_or_default(), path)?;
        let Self { build, run, flags, build_flags, debug, warnings, unoptimised, .. } = self;
        let commands = [build, run, flags, build_flags, debug, warnings, unoptimised];
        let arguments = commands.into_iter().flatten().flatten();
        check_placeholders(arguments, &format!("the language `{name}`"), path)
    }
}

/// Refuses a debugger's command that is empty, or holds a misspelt placeholder.
pub fn check_debugger(name: &str, command: &[String], path: &Path) -> Result<()> {
    if command.is_empty() {
        return Err(Error::at(path, format!("the command of the debugger `{name}` is empty")));
    }
    check_placeholders(command.iter(), &format!("the debugger `{name}`"), path)
}

fn check_placeholders<'a>(
    arguments: impl Iterator<Item = &'a String>,
    owner: &str,
    path: &Path,
) -> Result<()> {
    for argument in arguments {
        // An argument with spaces is a script, whose braces are not placeholders.
        if argument.contains(' ') {
            continue;
        }
        if let Some(word) = placeholders_in(argument).find(|word| !PLACEHOLDERS.contains(word)) {
            let message = format!("unknown placeholder `{{{word}}}` in {owner}");
            return Err(Error::at(path, message).suggest(word, PLACEHOLDERS));
        }
    }
    Ok(())
}

pub fn check_defines(defines: &[String], path: &Path) -> Result<()> {
    match defines.iter().find(|define| !is_identifier(define)) {
        Some(define) => Err(Error::at(path, format!("`{define}` cannot be the name of a define"))
            .help("give only its name here, or put the whole option in `flags`")),
        None => Ok(()),
    }
}

pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_numeric())
        && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Finds the words in braces that are spelt like a placeholder.
fn placeholders_in(argument: &str) -> impl Iterator<Item = &str> {
    let in_braces = argument.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    in_braces.filter(|word| {
        word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    })
}
