//! A language as a row of data, and the two ways to build it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// How to build and run a language. `docs/languages.md` describes each key and placeholder.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub debug: Vec<String>,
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
    pub out_of_memory: Vec<String>,
    pub install: String,
    pub template: Option<PathBuf>,
    pub checker_template: Option<PathBuf>,
    pub generator_template: Option<PathBuf>,
    pub validator_template: Option<PathBuf>,
    pub brute_template: Option<PathBuf>,
    /// The workspace's folders of headers.
    pub include: Vec<PathBuf>,
    /// The workspace's Rust crates, each a folder or a root file.
    pub libraries: BTreeMap<String, PathBuf>,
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

impl Profile {
    /// The macro, `cfg` and environment variable by which a solution tells the two apart.
    pub fn define(self) -> &'static str {
        match self {
            Self::Judged => "ONLINE_JUDGE",
            Self::Debug => "LOCAL",
        }
    }
}
