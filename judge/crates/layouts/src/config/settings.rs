//! The limits and the comparison, which a flag, a problem, a site and a workspace can all set.

use std::path::Path;

use base::error::{Error, Result};
use model::{Bytes, Comparison, Limits, Mode, Seconds, Tolerance, TurnLimits};
use serde::Deserialize;

/// The settings from one source. Several are combined with [`Settings::or`].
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
    pub turn: Option<Seconds>,
    pub first_turn: Option<Seconds>,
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
    pub strict_line_ends: Option<bool>,
    pub optional_final_newline: Option<bool>,
}

impl From<Comparison> for CompareKeys {
    fn from(Comparison { mode, tolerance, ignore_case, .. }: Comparison) -> Self {
        Self { mode: Some(mode), tolerance, ignore_case: Some(ignore_case), ..Self::default() }
    }
}

impl CompareKeys {
    pub fn is_set(self) -> bool {
        self.mode.is_some() || self.tolerance.is_some() || self.ignore_case.is_some()
    }

    /// Whether these keys ask for a tolerance and for a mode that has none.
    pub fn is_contradictory(self) -> bool {
        self.tolerance.is_some() && self.mode.is_some_and(|mode| mode != Mode::Tokens)
    }

    fn or(self, below: Self) -> Self {
        let mut keys = self;
        // A tolerance implies tokens, even over a lower mode.
        if keys.mode.is_none() {
            keys.mode = if self.tolerance.is_some() { Some(Mode::Tokens) } else { below.mode };
        }
        if matches!(keys.mode, None | Some(Mode::Tokens)) {
            keys.tolerance = self.tolerance.or(below.tolerance);
        }
        if self.mode != Some(Mode::Exact) {
            keys.ignore_case = self.ignore_case.or(below.ignore_case);
        }
        keys.strict_line_ends = self.strict_line_ends.or(below.strict_line_ends);
        keys.optional_final_newline = self.optional_final_newline.or(below.optional_final_newline);
        keys
    }
}

impl Settings {
    pub(super) fn checked(self, path: &Path) -> Result<Self> {
        if self.compare.is_contradictory() {
            let error = Error::at(path, "a `tolerance` works only when tokens are compared");
            return Err(error.help("remove `mode`, or set it to \"tokens\""));
        }
        Ok(self)
    }

    /// Fills each unset key from `below`.
    #[must_use]
    pub fn or(self, below: Self) -> Self {
        let limits = LimitKeys {
            time: self.limits.time.or(below.limits.time),
            memory: self.limits.memory.or(below.limits.memory),
            output: self.limits.output.or(below.limits.output),
            turn: self.limits.turn.or(below.limits.turn),
            first_turn: self.limits.first_turn.or(below.limits.first_turn),
            helper_time: self.limits.helper_time.or(below.limits.helper_time),
            helper_memory: self.limits.helper_memory.or(below.limits.helper_memory),
            build_time: self.limits.build_time.or(below.limits.build_time),
        };
        Self { limits, compare: self.compare.or(below.compare) }
    }

    pub fn limits(self) -> Limits {
        let keys = self.limits;
        let default = Limits::default();
        Limits {
            time: keys.time.map_or(default.time, |time| time.0),
            memory: keys.memory.unwrap_or(default.memory),
            output: keys.output.unwrap_or(default.output),
            turns: TurnLimits {
                first: keys.first_turn.or(keys.turn).map(|time| time.0),
                later: keys.turn.map(|time| time.0),
            },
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
            strict_line_ends: keys.strict_line_ends.unwrap_or(false),
            optional_final_newline: keys.optional_final_newline.unwrap_or(false),
        }
    }
}

/// Several sources of settings, of which an earlier one wins over a later one.
///
/// The layers are merged only when they are needed, since a flag can make a lower layer matter:
/// `--compare tokens` over a site that compares lines takes the workspace's tolerance.
#[derive(Clone, Debug)]
pub struct SettingsStack(Vec<Settings>);

impl SettingsStack {
    pub fn of(sources: impl IntoIterator<Item = Settings>) -> Self {
        Self(sources.into_iter().collect())
    }

    /// Returns this stack with `top` added at the highest precedence.
    #[must_use]
    pub fn with_overrides(&self, top: Settings) -> Self {
        Self([&[top], &self.0[..]].concat())
    }

    /// Returns this stack with `bottom` added at the lowest precedence.
    #[must_use]
    pub fn with_defaults(&self, bottom: Settings) -> Self {
        Self([&self.0[..], &[bottom]].concat())
    }

    pub fn merged(&self) -> Settings {
        self.0.iter().copied().reduce(Settings::or).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{ProblemFile, file};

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
