//! The keys that a flag, a problem, a site and a workspace can all set, and `problem.toml`.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths;
use model::{Bytes, Comparison, Limits, Mode, Seconds, Tolerance};
use serde::Deserialize;

use super::file;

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
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl ProblemFile {
    /// The file's contents, or the defaults if there is no such file.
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

/// What one source of settings says. Stack them with [`Settings::or`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub limits: LimitKeys,
    pub compare: CompareKeys,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitKeys {
    pub time: Option<Seconds>,
    pub memory: Option<Bytes>,
    pub output: Option<Bytes>,
    pub helper_time: Option<Seconds>,
    pub helper_memory: Option<Bytes>,
    pub build_time: Option<Seconds>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompareKeys {
    pub mode: Option<Mode>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: Option<bool>,
}

impl From<Comparison> for CompareKeys {
    fn from(Comparison { mode, tolerance, ignore_case, .. }: Comparison) -> Self {
        Self { mode: Some(mode), tolerance, ignore_case: Some(ignore_case) }
    }
}

impl CompareKeys {
    pub fn is_set(self) -> bool {
        self.mode.is_some() || self.tolerance.is_some() || self.ignore_case.is_some()
    }

    /// Whether these keys ask for a tolerance and for a mode that has none.
    pub fn contradict(self) -> bool {
        self.tolerance.is_some() && self.mode.is_some_and(|mode| mode != Mode::Tokens)
    }

    fn or(self, below: Self) -> Self {
        let mode = self.mode.or(self.tolerance.map(|_| Mode::Tokens)).or(below.mode);
        let inherited = below.tolerance.filter(|_| mode.is_none_or(|mode| mode == Mode::Tokens));
        let folds_case = below.ignore_case.filter(|_| self.mode != Some(Mode::Exact));
        Self {
            mode,
            tolerance: self.tolerance.or(inherited),
            ignore_case: self.ignore_case.or(folds_case),
        }
    }
}

impl Settings {
    pub(super) fn checked(self, path: &Path) -> Result<Self> {
        if self.compare.contradict() {
            let error = Error::at(path, "a `tolerance` works only when tokens are compared");
            return Err(error.help("remove `mode`, or set it to \"tokens\""));
        }
        Ok(self)
    }

    /// These settings, and those of `below` where these are silent.
    #[must_use]
    pub fn or(self, below: Self) -> Self {
        let (ours, theirs) = (self.limits, below.limits);
        let limits = LimitKeys {
            time: ours.time.or(theirs.time),
            memory: ours.memory.or(theirs.memory),
            output: ours.output.or(theirs.output),
            helper_time: ours.helper_time.or(theirs.helper_time),
            helper_memory: ours.helper_memory.or(theirs.helper_memory),
            build_time: ours.build_time.or(theirs.build_time),
        };
        Self { limits, compare: self.compare.or(below.compare) }
    }

    pub fn limits(self) -> Limits {
        let (keys, default) = (self.limits, Limits::default());
        Limits {
            time: keys.time.map_or(default.time, |time| time.0),
            memory: keys.memory.unwrap_or(default.memory),
            output: keys.output.unwrap_or(default.output),
            helper_time: keys.helper_time.map_or(default.helper_time, |time| time.0),
            helper_memory: keys.helper_memory.unwrap_or(default.helper_memory),
            build_time: keys.build_time.map_or(default.build_time, |time| time.0),
        }
    }

    pub fn comparison(self) -> Comparison {
        let keys = self.compare.or(CompareKeys::default());
        Comparison {
            mode: keys.mode.unwrap_or_default(),
            tolerance: keys.tolerance,
            ignore_case: keys.ignore_case.unwrap_or(false),
            strict_line_ends: false,
        }
    }
}

/// Several sources of settings, of which an earlier one wins over a later one.
///
/// They are kept apart until they are needed, since a new top can bring a lower key back into use:
/// `--compare tokens` over a site that compares lines takes the workspace's tolerance.
#[derive(Clone, Debug)]
pub struct SettingsStack(Vec<Settings>);

impl SettingsStack {
    pub fn of(sources: impl IntoIterator<Item = Settings>) -> Self {
        Self(sources.into_iter().collect())
    }

    /// This stack, with `top` winning over all of it.
    #[must_use]
    pub fn under(&self, top: Settings) -> Self {
        Self([&[top], &self.0[..]].concat())
    }

    /// This stack, with `bottom` for whatever it leaves unset.
    #[must_use]
    pub fn over(&self, bottom: Settings) -> Self {
        Self([&self.0[..], &[bottom]].concat())
    }

    pub fn merged(&self) -> Settings {
        self.0.iter().copied().reduce(Settings::or).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stacked(above: &str, below: &str) -> (Mode, bool) {
        let settings = |keys| {
            file::parse::<ProblemFile>(&format!("[compare]\n{keys}"), Path::new("")).unwrap()
        };
        let comparison = settings(above).settings().or(settings(below).settings()).comparison();
        (comparison.mode, comparison.tolerance.is_some())
    }

    #[test]
    fn a_tolerance_implies_tokens_over_a_lower_mode() {
        assert_eq!(stacked("tolerance = 1e-6", "mode = 'exact'"), (Mode::Tokens, true));
        assert_eq!(stacked("", "tolerance = 1e-6"), (Mode::Tokens, true));
    }

    #[test]
    fn a_stricter_mode_silences_a_lower_tolerance() {
        assert_eq!(stacked("mode = 'exact'", "tolerance = 1e-6"), (Mode::Exact, false));
        assert_eq!(stacked("mode = 'tokens'", "tolerance = 1e-6"), (Mode::Tokens, true));
    }
}
