//! Reads and checks `problem.toml`.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths;
use model::Goal;
use serde::Deserialize;

use super::file;
use super::settings::{CompareKeys, LimitKeys, Settings};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemFile {
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<String>,
    pub solution: Option<PathBuf>,
    limits: LimitKeys,
    compare: CompareKeys,
    pub checker: CheckerKeys,
    pub io: IoKeys,
    pub score: Option<ScoreKeys>,
    pub game: Option<GameKeys>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameKeys {
    pub players: Option<usize>,
    pub referee: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoreKeys {
    pub goal: Goal,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckerKeys {
    pub needs_answer: Option<bool>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IoKeys {
    pub raw: bool,
    pub endless: Option<bool>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl ProblemFile {
    /// Reads the file at `path`. A missing file gives the defaults.
    pub fn read(path: &Path) -> Result<Self> {
        let file: Self = file::read(path)?;
        file.settings().checked(path)?;
        for name in [&file.io.input_file, &file.io.output_file].into_iter().flatten() {
            if !paths::is_file_name(name) {
                let error = Error::at(path, format!("`{name}` under [io] is not a file name"));
                return Err(error.help("give a plain name with no folder, like \"input.txt\""));
            }
        }
        if file.io.input_file.is_some() && file.io.input_file == file.io.output_file {
            let error = Error::at(path, "[io] names one file as both the input and the output");
            return Err(error.help("give them different names, or the input would pass for output"));
        }
        Ok(file)
    }

    pub fn settings(&self) -> Settings {
        Settings { limits: self.limits, compare: self.compare }
    }
}
