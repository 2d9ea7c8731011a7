//! Everything that decides a build, known before the compiler runs.

use std::collections::{BTreeMap, BTreeSet};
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

use super::cache::{self, Cache, Key};
use super::compilation::BuildRequest;
use super::placeholders::{Values, uses};
use super::source_files::read_source;
use super::stage::Stage;
use super::tool::{self, Tool};
use super::{inputs, neighbours};

pub const COMPILER_MEMORY: Bytes = Bytes::mib(4096);

/// The user's variables that every compiler gets. The rest are withheld, so that they cannot affect
/// a build without being in its key.
const PLACES: [&str; 2] = ["PATH", "HOME"];
const PLATFORM_VARIABLES: [&str; 2] = ["SDKROOT", "DEVELOPER_DIR"];

#[derive(Clone, Debug)]
pub struct Recipe {
    pub source: Source,
    pub language: Arc<Language>,
    pub stage: Stage,
    pub deadline: Duration,
    profile: Profile,
    hash: blake3::Hash,
    /// By the name that the language's commands give them.
    pub tools: BTreeMap<String, Tool>,
}

impl Recipe {
    pub fn new(
        BuildRequest { source, profile, deadline }: &BuildRequest,
        cache: &Cache,
    ) -> Result<Self> {
        let bytes = read_source(source.main_file())?;
        let language = Arc::clone(&source.language);
        let mut tools = BTreeMap::<String, Tool>::new();
        for name in
            [&language.build, &language.run].into_iter().filter_map(|c| tool::named_program(c))
        {
            if !tools.contains_key(name) {
                let is_located = language.locate.first().is_some_and(|located| located == name);
                let compiler = tools.values().next().filter(|_| !is_located && !name.contains('/'));
                let find = || Tool::find(name, &language, folder_of(source.main_file()), cache);
                let tool =
                    compiler.and_then(|compiler| compiler.sibling(name)).map_or_else(find, Ok)?;
                tools.insert(name.to_owned(), tool);
            }
        }
        let (stage, hash) = (Stage::new(source, &bytes), blake3::hash(&bytes));
        Ok(Self {
            source: source.clone(),
            language,
            stage,
            deadline: *deadline,
            profile: *profile,
            hash,
            tools,
        })
    }

    /// Of the main file.
    pub fn path(&self) -> &Path {
        &self.stage.original
    }

    /// Whether the source still is what this recipe was made from.
    pub fn is_current(&self) -> bool {
        read_source(self.path()).is_ok_and(|now| blake3::hash(&now) == self.hash)
    }

    pub fn key(&self) -> Key {
        let command = self.build_command(&self.values(Path::new("")));
        let source = (
            self.path().as_os_str(),
            self.hash.as_bytes(),
            Vec::from_iter(self.source.files().iter().map(|file| file.as_os_str())),
            self.stage.path(Path::new("")).into_os_string(),
            Vec::from_iter(self.stage.imports().into_iter().map(PathBuf::into_os_string)),
        );
        let libraries = self.language.libraries.iter().map(|(name, path)| (name, path.as_os_str()));
        cache::key_of(&(command, source, libraries.collect::<Vec<_>>(), self.toolchain()))
    }

    /// The header to precompile for this source, and the key of the result.
    pub fn header(&self) -> Option<(&Precompile, Key)> {
        let precompile = self.language.precompile.as_ref()?;
        let same_compiler = precompile.build.first() == self.language.build.first();
        let text = String::from_utf8_lossy(&self.stage.text);
        (same_compiler
            && self.companions().is_empty()
            && syntax::opens_with_include(&text, &precompile.header))
        .then(|| {
            let values = Values { source: PathBuf::new(), ..self.values(Path::new("")) };
            let command = self.command(&precompile.build, &values);
            (precompile, cache::key_of(&(&precompile.header, command, self.toolchain())))
        })
    }

    /// The programs that take part, and the environment that they get.
    pub fn toolchain(&self) -> impl serde::Serialize {
        let stamps: Vec<_> = self.tools.values().map(|tool| tool.stamp).collect();
        let others = self.language.tools.iter().map(|name| FileStamp::of(&tool::on_path(name)?));
        let mut environment = self.build_environment();
        environment.retain(|(name, _)| !PLACES.iter().any(|place| name == place));
        (stamps, others.collect::<Vec<_>>(), environment)
    }

    /// The placeholders of a build in the folder `out`.
    pub fn values(&self, out: &Path) -> Values {
        let is_debug = self.profile == Profile::Debug;
        Values {
            source: self.stage.path(out),
            source_folder: folder_of(self.path()).to_owned(),
            out: out.to_owned(),
            binary: out.join("main"),
            class: self.stage.class.as_ref().map(|names| names.main.clone()).unwrap_or_default(),
            define: self.profile.define(),
            memory: COMPILER_MEMORY,
            flags: self.language.flags.clone(),
            debug: if is_debug { self.language.debug.clone() } else { Vec::new() },
            include: self.language.include.clone(),
        }
    }

    /// One of the language's commands, filled in and with its program found.
    pub fn command(&self, template: &[String], values: &Values) -> Vec<OsString> {
        let mut arguments = values.expand(template);
        if let Some(tool) = template.first().and_then(|name| self.tools.get(name)) {
            arguments[0].clone_from(&tool.path);
        }
        arguments
    }

    /// The language's build command, with the other files of a folder after the main one.
    pub fn build_command(&self, values: &Values) -> Vec<OsString> {
        let mut command = self.command(&self.language.build, values);
        if !self.companions().is_empty() {
            // Each file would overwrite the one list of headers. Left alone, gcc names a list for each.
            if let Some(at) = command.iter().position(|argument| argument == "-MF") {
                command.drain(at..command.len().min(at + 2));
            }
            let main = command.iter().position(|argument| *argument == values.source);
            let after = main.map_or(command.len(), |main| main + 1);
            command.splice(after..after, self.companions().iter().map(Into::into));
        }
        command
    }

    fn companions(&self) -> &[PathBuf] {
        self.source.folder.as_ref().map_or(&[], |folder| &folder.companions)
    }

    /// A step of the build, with a compiler's environment and bounds.
    pub fn bounded(&self, arguments: Vec<OsString>) -> Command {
        let (wall, memory) = (Some(self.deadline), Some(COMPILER_MEMORY.0));
        let bounds = Bounds { wall, memory, ..Bounds::default() };
        Command { arguments, environment: self.build_environment(), bounds }
    }

    fn build_environment(&self) -> Vec<(OsString, OsString)> {
        let own = self.language.inherit_env.iter().map(String::as_str);
        self.environment(PLACES.into_iter().chain(PLATFORM_VARIABLES).chain(own))
    }

    pub fn run_environment(&self) -> Vec<(OsString, OsString)> {
        let own = self.language.inherit_env.iter().map(String::as_str);
        self.environment(["PATH"].into_iter().chain(own))
    }

    fn environment<'a>(
        &self,
        inherited: impl Iterator<Item = &'a str>,
    ) -> Vec<(OsString, OsString)> {
        let inherited = inherited.filter_map(|name| Some((name, std::env::var_os(name)?)));
        let mut all: BTreeMap<&str, OsString> = inherited.collect();
        all.extend([("LANG", "C.UTF-8".into()), (self.profile.define(), "1".into())]);
        let debug = self.language.debug_env.iter().filter(|_| self.profile == Profile::Debug);
        all.extend(
            self.language.env.iter().chain(debug).map(|(name, value)| (&**name, value.into())),
        );
        all.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    /// What a finished build read besides its source, if that can be known.
    pub fn files_read(&self, depfile: &Path) -> Option<Vec<PathBuf>> {
        let mut files = if uses(&self.language.build, "{depfile}") {
            match self.companions().len() {
                0 => inputs::read_depfile(depfile)?,
                others => inputs::read_depfiles(folder_of(depfile), others + 1)?,
            }
        } else if self.stage.class.is_some() || uses(&self.language.run, "{source}") {
            Vec::new()
        } else {
            neighbours::of(self.path())
        };
        files.extend_from_slice(self.source.files());
        files.retain(|file| *file != self.source.path);
        // A build script is an input like any other.
        let arguments = self.language.build.iter().skip(1).map(PathBuf::from);
        files.extend(arguments.filter(|argument| argument.is_absolute() && argument.is_file()));
        Some(files)
    }

    /// Where the compiler looks for files before it looks in the system's folders.
    pub fn search_folders(&self, read: &[PathBuf]) -> Vec<PathBuf> {
        let include =
            self.language.include.iter().filter(|_| uses(&self.language.build, "{include}"));
        let given = Vec::from_iter(include.map(PathBuf::as_path).chain([folder_of(self.path())]));
        // A header's own includes are looked for beside it first.
        let homes = Vec::from_iter(self.tools.values().flat_map(|tool| &tool.homes));
        let is_the_users = |file: &&PathBuf| {
            given.iter().any(|folder| file.starts_with(folder))
                || !homes.iter().any(|home| file.starts_with(home))
        };
        let beside = read.iter().filter(is_the_users).map(|file| folder_of(file));
        let all: BTreeSet<&Path> = given.iter().copied().chain(beside).collect();
        all.into_iter().map(Path::to_owned).collect()
    }

    /// Whether the user's code asks which headers exist, of which no list of files read tells.
    pub fn probes_for_headers(&self, read: &[PathBuf], searched: &[PathBuf]) -> bool {
        let asks = |text: &[u8]| {
            let mut calls = memchr::memmem::find_iter(text, b"__has_include");
            // A name in angle brackets is the system's, unless the user has folders of headers.
            let is_local =
                |at: usize| text[at..].iter().find(|byte| b"\"<".contains(byte)) != Some(&b'<');
            calls.any(|at| is_local(at) || !self.language.include.is_empty())
        };
        let own =
            read.iter().filter(|file| searched.iter().any(|folder| folder == folder_of(file)));
        asks(&self.stage.text)
            || own.filter_map(|file| std::fs::read(file).ok()).any(|text| asks(&text))
    }
}
