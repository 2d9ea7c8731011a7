//! Reads `problem.yaml`.
//!
//! The keys of both versions of the format are accepted in either, because real packages mix them.

use std::path::Path;
use std::time::Duration;

use base::error::Result;
use model::{Bytes, Goal, Seconds};

use super::constants::Constants;
use super::domjudge;
use super::format::read_keys;
use crate::config::LimitKeys;
use crate::loaded_problem::unsupported;
use crate::yaml::{FromYaml, Lazy, Located, Node, Words, mapping, one_of};

pub const FILE: &str = "problem.yaml";

mapping! {
    struct ProblemYaml {
        problem_format_version: Version,
        r#type: Located<Words>,
        name,
        uuid,
        version,
        author,
        credits,
        source,
        source_url,
        license,
        rights_owner,
        embargo_until,
        // An unsupported `type` is reported in preference to a mistake in the limits.
        limits: Lazy<LimitsYaml>,
        validation: Located<Words>,
        validator_flags: Words,
        // Many packages state the time limit here, where the format has no such key.
        timelimit: Seconds,
        time_limit: Seconds,
        grading: ScoringYaml,
        scoring: ScoringYaml,
        keywords,
        languages: Words,
        allow_file_writing,
        constants: Constants,
    }
}

mapping! {
    struct LimitsYaml {
        time_limit: Seconds,
        time_multiplier: Lazy<TimeFactor>,
        time_multipliers: TimeMultipliers,
        time_safety_margin,
        time_resolution: Seconds,
        memory: Bytes,
        output: Bytes,
        code: Bytes,
        compilation_time: Seconds,
        compilation_memory,
        validation_time: Seconds,
        validation_memory: Bytes,
        validation_output,
        validation_passes: Lazy<PassLimit>,
    }
}

mapping! {
    struct ScoringYaml {
        objective: Goal,
        show_test_data_groups,
    }
}

impl FromYaml for Goal {
    fn from_yaml(node: &Node) -> Result<Self> {
        one_of(node, &[("max", Self::Max), ("min", Self::Min)])
    }
}

/// The most times that a solution may be run on one case.
struct PassLimit(u32);

impl FromYaml for PassLimit {
    fn from_yaml(node: &Node) -> Result<Self> {
        match node.text()?.parse() {
            Ok(passes @ 2..=1000) => Ok(Self(passes)),
            _ => Err(node.error("expected a whole number from 2 to 1000")),
        }
    }
}

mapping! {
    struct TimeMultipliers {
        ac_to_time_limit: TimeFactor,
        time_limit_to_tle,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Version {
    #[default]
    Legacy,
    /// Version 2025-09 and its drafts.
    Modern,
}

impl FromYaml for Version {
    fn from_yaml(node: &Node) -> Result<Self> {
        match node.text()?.as_ref() {
            "legacy" | "legacy-icpc" => Ok(Self::Legacy),
            "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => Ok(Self::Modern),
            other => Err(unsupported(node.error(format!("the format's version is `{other}`")))),
        }
    }
}

/// The ratio of an inferred time limit to the time of the slowest submission that must pass.
struct TimeFactor(f64);

impl FromYaml for TimeFactor {
    fn from_yaml(node: &Node) -> Result<Self> {
        match node.text()?.parse() {
            Ok(factor @ 1.0..=1000.0) => Ok(Self(factor)),
            _ => Err(node.error("expected a number from 1 to 1000")),
        }
    }
}

/// Which output validator `problem.yaml` asks for.
#[derive(Clone, Copy, Default)]
pub enum Validation {
    /// The package's own validator is used if it has one.
    #[default]
    Unspecified,
    Default,
    Custom,
}

#[derive(Default)]
pub struct Metadata {
    version: Version,
    pub is_interactive: bool,
    /// There is a goal if this is a scoring problem.
    pub goal: Option<Goal>,
    /// Only a multi-pass problem has a limit on its passes.
    pub pass_limit: Option<u32>,
    pub validation: Validation,
    /// The output validator gets these flags before those of a case's group.
    pub validator_flags: Vec<String>,
    pub limits: LimitKeys,
    pub time_factor: f64,
    pub time_step: Duration,
    pub code_limit: Option<Bytes>,
    /// The codes of the allowed languages, or `None` if all are allowed.
    pub languages: Option<Vec<String>>,
    pub constants: Constants,
    pub warnings: Vec<String>,
}

impl Metadata {
    pub fn read(package: &Path) -> Result<Self> {
        let mut warnings = Vec::new();
        let file: ProblemYaml = read_keys(&package.join(FILE), &mut warnings)?;
        let version = file.problem_format_version.unwrap_or_default();
        let (validation, time_factor) = match version {
            Version::Legacy => (Validation::Default, 5.0),
            Version::Modern => (Validation::Unspecified, 2.0),
        };
        let mut metadata = Self {
            version,
            validation,
            validator_flags: file.validator_flags.unwrap_or_default(),
            time_factor,
            time_step: Duration::from_secs(1),
            languages: file.languages.filter(|codes| codes != &["all"]),
            constants: file.constants.unwrap_or_default(),
            warnings,
            ..Self::default()
        };
        for words in [file.validation, file.r#type].iter().flatten() {
            metadata.apply_type(words)?;
        }
        if let Some(limits) = file.limits {
            metadata.apply_limits(limits.get()?)?;
        }
        let stated_time = metadata.limits.time.or(file.time_limit).or(file.timelimit);
        metadata.limits.time = stated_time.or(domjudge::time_limit(package)?);
        let objective = file.scoring.or(file.grading).and_then(|scoring| scoring.objective);
        metadata.goal = metadata.goal.map(|usual| objective.unwrap_or(usual));
        Ok(metadata)
    }

    /// Applies the value of `type` or of the legacy key `validation`.
    fn apply_type(&mut self, words: &Located<Words>) -> Result<()> {
        for word in &words.value {
            match word.as_str() {
                "pass-fail" => {}
                "default" => self.validation = Validation::Default,
                "custom" => self.validation = Validation::Custom,
                "interactive" => {
                    self.is_interactive = true;
                    self.validation = Validation::Custom;
                }
                "scoring" | "score" => self.goal = Some(Goal::Max),
                "multi-pass" => {
                    self.pass_limit = Some(2);
                    self.validation = Validation::Custom;
                }
                "submit-answer" => {
                    return Err(unsupported(words.error(format!("this is a `{word}` problem"))));
                }
                _ => {
                    let known =
                        ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom"];
                    let error = words.error(format!("unknown value `{word}`"));
                    return Err(error.suggest(word, known));
                }
            }
        }
        Ok(())
    }

    fn apply_limits(&mut self, limits: LimitsYaml) -> Result<()> {
        self.limits = LimitKeys {
            time: limits.time_limit,
            memory: limits.memory,
            output: limits.output,
            helper_time: limits.validation_time,
            helper_memory: limits.validation_memory,
            build_time: limits.compilation_time,
            ..LimitKeys::default()
        };
        if let (Some(limit), Some(stated)) = (&mut self.pass_limit, limits.validation_passes) {
            *limit = stated.get()?.0;
        }
        if let Some(Seconds(step)) = limits.time_resolution {
            self.time_step = step;
        }
        // A bare number is parsed as MiB, but `code` is in KiB.
        self.code_limit = limits.code.map(|size| Bytes(size.0 >> 10));
        let factor = limits.time_multipliers.and_then(|multipliers| multipliers.ac_to_time_limit);
        if let Some(factor) = factor {
            self.time_factor = factor.0;
        } else if let Some(legacy_factor) = limits.time_multiplier {
            self.time_factor = legacy_factor.get()?.0;
        }
        Ok(())
    }

    pub fn is_legacy(&self) -> bool {
        self.version == Version::Legacy
    }
}
