//! Everything that decides a build, known before the compiler runs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::error::Result;
use base::paths::folder_of;
use bundle::syntax;
use model::{Bytes, Language, Precompile, Profile, Source};
use runner::files::FileStamp;
use runner::{Bounds, Command};

use super::assembly::Assembled;
use super::cache::{self, Cache, Key};
use super::compilation::BuildRequest;
use super::environment;
use super::main_file::MainFile;
use super::placeholders::Placeholders;
use super::source_files::read_source;
use super::tool::{self, Tool};

pub const COMPILER_MEMORY: Bytes = Bytes::mib(4096);

#[derive(Clone, Debug)]
pub struct Recipe {
    /// For an assembled program, this is the folder in the cache.
    pub source: Source,
    pub assembled: Option<Arc<Assembled>>,
    pub language: Arc<Language>,
    pub main_file: MainFile,
    pub deadline: Duration,
    pub profile: Profile,
    hash: blake3::Hash,
    /// The tools are keyed by the names that the language's commands give them.
    pub tools: BTreeMap<String, Tool>,
}

impl Recipe {
    pub fn new(
        BuildRequest { source, profile, deadline }: &BuildRequest,
        cache: &Cache,
    ) -> Result<Self> {
        let assembly = source.assembly.as_ref().map(|it| Assembled::new(source, it, cache));
        let (assembled, copy) = assembly.transpose()?.unzip();
        let tools = find_tools(source, cache)?;
        let source = copy.as_ref().unwrap_or(source);
        let bytes = read_source(source.main_file())?;
        Ok(Self {
            source: source.clone(),
            assembled: assembled.map(Arc::new),
            language: Arc::clone(&source.language),
            main_file: MainFile::new(source, &bytes),
            deadline: *deadline,
            profile: *profile,
            hash: blake3::hash(&bytes),
            tools,
        })
    }

    /// The path of the user's own main file.
    pub fn path(&self) -> &Path {
        &self.main_file.original
    }

    /// Puts the user's own paths in a message about the build in `out`.
    pub fn restore_paths(&self, message: &str, out: &Path) -> String {
        let message = self.main_file.restore_paths(message, out);
        self.assembled.as_ref().map_or(message.clone(), |folder| folder.shorten_paths(&message))
    }

    /// Whether the source still is what this recipe was made from.
    pub fn is_current(&self) -> bool {
        read_source(self.path()).is_ok_and(|now| blake3::hash(&now) == self.hash)
    }

    pub fn key(&self) -> Key {
        let command = self.build_command(&self.placeholders(Path::new("")));
        let source = (
            self.path().as_os_str(),
            self.hash.as_bytes(),
            Vec::from_iter(self.source.files().iter().map(|file| file.as_os_str())),
            self.main_file.path(Path::new("")).into_os_string(),
            self.main_file.surroundings(),
        );
        let crates = format!("{:?}", (&self.language.libraries, &self.language.crates));
        cache::key_of(&(command, source, crates, self.toolchain()))
    }

    /// The header to precompile for this source, and the key of the result.
    pub fn header(&self) -> Option<(&Precompile, Key)> {
        let precompile = self.language.precompile.as_ref()?;
        let same_compiler = precompile.build.first() == self.language.build.first();
        let text = String::from_utf8_lossy(&self.main_file.text);
        if !same_compiler
            || !self.other_sources().is_empty()
            || !syntax::opens_with_include(&text, &precompile.header)
        {
            return None;
        }
        let placeholders =
            Placeholders { source: PathBuf::new(), ..self.placeholders(Path::new("")) };
        let command = self.command(&precompile.build, &placeholders);
        Some((precompile, cache::key_of(&(&precompile.header, command, self.toolchain()))))
    }

    /// The programs that take part, and the environment that they get.
    pub fn toolchain(&self) -> impl serde::Serialize {
        let stamps: Vec<_> = self.tools.values().map(|tool| tool.stamp).collect();
        let others = self.language.tools.iter().map(|name| FileStamp::of(&tool::on_path(name)?));
        (stamps, others.collect::<Vec<_>>(), environment::for_key(&self.language, self.profile))
    }

    /// The placeholders of a build in the folder `out`.
    pub fn placeholders(&self, out: &Path) -> Placeholders {
        let is_debug = self.profile == Profile::Debug;
        Placeholders {
            source: self.main_file.path(out),
            source_folder: folder_of(self.path()).to_owned(),
            out: out.to_owned(),
            binary: out.join("main").with_extension(std::env::consts::EXE_EXTENSION),
            class: self
                .main_file
                .class
                .as_ref()
                .map(|names| names.main.clone())
                .unwrap_or_default(),
            defines: self.language.defines_in(self.profile),
            memory: COMPILER_MEMORY,
            flags: self.language.flags.clone(),
            build_flags: self.language.build_flags.clone(),
            debug: if is_debug { self.language.debug.clone() } else { Vec::new() },
            warnings: if is_debug { self.language.warnings.clone() } else { Vec::new() },
            include: self.language.include.clone(),
            input: PathBuf::new(),
        }
    }

    /// One of the language's commands, filled in and with its program found.
    pub fn command(&self, template: &[String], placeholders: &Placeholders) -> Vec<OsString> {
        let mut arguments = placeholders.expand(template);
        if let Some(tool) = template.first().and_then(|name| self.tools.get(name)) {
            arguments[0].clone_from(&tool.path);
        }
        arguments
    }

    /// The language's build command, with the other files of a folder after the main one.
    pub fn build_command(&self, placeholders: &Placeholders) -> Vec<OsString> {
        let mut command = self.command(&self.language.build, placeholders);
        let mut others = self.main_file.companions.paths(&placeholders.out);
        others.extend_from_slice(self.other_sources());
        if !others.is_empty() {
            // Each file would overwrite the one depfile. Without `-MF`, gcc writes one for each.
            if let Some(at) = command.iter().position(|argument| argument == "-MF") {
                command.drain(at..command.len().min(at + 2));
            }
            let main = command.iter().position(|argument| *argument == placeholders.source);
            let after = main.map_or(command.len(), |main| main + 1);
            command.splice(after..after, others.into_iter().map(Into::into));
        }
        command
    }

    pub fn other_sources(&self) -> &[PathBuf] {
        self.source.folder.as_ref().map_or(&[], |folder| &folder.other_sources)
    }

    /// A step of the build, with a compiler's environment and bounds.
    pub fn build_step(&self, arguments: Vec<OsString>) -> Command {
        let bounds = Bounds {
            wall: Some(self.deadline),
            memory: Some(COMPILER_MEMORY.0),
            ..Bounds::default()
        };
        Command {
            arguments,
            environment: environment::for_build(&self.language, self.profile),
            bounds,
        }
    }
}

/// Finds the programs that the language's `build` and `run` commands start.
fn find_tools(source: &Source, cache: &Cache) -> Result<BTreeMap<String, Tool>> {
    let language = &source.language;
    let mut tools = BTreeMap::<String, Tool>::new();
    for command in [&language.build, &language.run] {
        let Some(name) = tool::named_program(command) else { continue };
        if tools.contains_key(name) {
            continue;
        }
        // A runtime comes from its compiler's installation, unless the language says where it is.
        let is_located = language.locate.first().is_some_and(|located| located == name);
        let beside_compiler = match tools.values().next() {
            Some(compiler) if !is_located && !name.contains(std::path::is_separator) => {
                compiler.sibling(name)
            }
            _ => None,
        };
        let tool = match beside_compiler {
            Some(tool) => tool,
            None => Tool::find(name, language, folder_of(source.main_file()), cache)?,
        };
        tools.insert(name.to_owned(), tool);
    }
    Ok(tools)
}
