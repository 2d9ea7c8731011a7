//! A language as a row of data, and the two ways to build it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::crates::{Crates, Library};

/// How to build and run a language. `docs/languages.md` describes each key and placeholder.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub secondary: bool,
    pub part_extensions: Vec<String>,
    pub compiles_every_file: bool,
    pub refused_in_path: Vec<String>,
    pub fast_runtime: String,
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub build_flags: Vec<String>,
    pub debug: Vec<String>,
    pub warnings: Vec<String>,
    pub unoptimised: Vec<String>,
    pub debuggers: Vec<String>,
    pub defines: Vec<String>,
    pub fallbacks: BTreeMap<String, String>,
    pub probe: String,
    pub env: BTreeMap<String, String>,
    pub debug_env: BTreeMap<String, String>,
    pub inherit_env: Vec<String>,
    pub precompile: Option<Precompile>,
    pub version: Vec<String>,
    pub locate: Vec<String>,
    pub chosen_by: Vec<String>,
    pub tools: Vec<String>,
    pub readable: Vec<String>,
    pub uncaught: Vec<String>,
    pub uncaught_in_thread: Vec<String>,
    pub out_of_memory: Vec<String>,
    pub install: String,
    pub template: Option<PathBuf>,
    pub checker_template: Option<PathBuf>,
    pub generator_template: Option<PathBuf>,
    pub validator_template: Option<PathBuf>,
    pub brute_template: Option<PathBuf>,
    pub interactor_template: Option<PathBuf>,
    pub referee_template: Option<PathBuf>,
    /// The workspace's folders of headers.
    pub include: Vec<PathBuf>,
    /// The user's own Rust crates, by the names that code gives them.
    pub libraries: BTreeMap<String, Library>,
    /// The workspace's commands for debuggers, by name.
    pub debugger_commands: Arc<BTreeMap<String, Vec<String>>>,
    pub crates: Arc<Crates>,
    /// This is set if a site's settings have been applied to the language.
    pub on_site: Option<OnSite>,
    pub runtime: RuntimeChoice,
}

/// Whether a program is to run on its language's `fast_runtime`, as Python does on PyPy.
#[derive(Clone, Debug, Default)]
pub enum RuntimeChoice {
    #[default]
    Own,
    /// This language is to be used if it is installed.
    Prefers(Arc<Language>),
    /// This language is itself the fast runtime of the named one.
    InPlaceOf(String),
}

impl Language {
    /// A language has this define unless its settings or its site name others.
    pub const USUAL_DEFINE: &str = "ONLINE_JUDGE";
    /// A debug build has this define in place of all others.
    pub const DEBUG_DEFINE: &str = "LOCAL";

    /// Only Rust has editions, crates and Cargo packages.
    pub fn is_rust(&self) -> bool {
        self.name == "rust"
    }

    /// The macros, `cfg`s and environment variables by which a solution tells where it runs.
    pub fn defines_in(&self, profile: Profile) -> Vec<String> {
        match profile {
            Profile::Judged => self.defines.clone(),
            Profile::Debug => vec![Self::DEBUG_DEFINE.into()],
        }
    }
}

/// How a site differs from the user's own settings, in the ways that can explain a failure.
#[derive(Clone, Debug)]
pub struct OnSite {
    pub site: String,
    pub has_other_flags: bool,
    /// The user's own builds have these defines, and the site's do not.
    pub missing_defines: Vec<String>,
    /// The site has the headers whose names start with these, which the user must install.
    pub headers: Vec<String>,
    pub compares_exactly: bool,
}

/// A header that is slow enough to be compiled once, for every source that names it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Precompile {
    pub header: String,
    pub build: Vec<String>,
}

/// Whether `file` is named like a C or C++ header.
pub fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|own| ["h", "hh", "hpp", "hxx", "inc"].iter().any(|&it| own == it))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// The program is built as the site builds it.
    #[default]
    Judged,
    /// The program gets run-time checks, at the cost of speed.
    Debug,
}
