//! `problem.yaml`, in either version. A key of one version is honoured in the other, as real
//! packages mix them.

use std::path::Path;
use std::time::Duration;

use base::error::{Error, Result};
use model::{Bytes, Seconds};

use super::format::unsupported;
use super::yaml::{self, Node};
use crate::config::LimitKeys;

pub const FILE: &str = "problem.yaml";
pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until limits validation validator_flags grading scoring keywords \
    languages allow_file_writing constants";
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_safety_margin \
    time_resolution memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";

#[derive(Default)]
pub struct Metadata {
    pub is_legacy: bool,
    pub is_interactive: bool,
    /// Whether it has an output validator of its own, if it says.
    pub has_validator: Option<bool>,
    /// For the output validator, before those of a case's group.
    pub flags: Vec<String>,
    pub limits: LimitKeys,
    pub time_factor: f64,
    pub time_step: Duration,
    pub code_limit: Option<Bytes>,
    /// The codes of the languages that it allows, unless it allows all.
    pub languages: Option<Vec<String>>,
    constants: Vec<String>,
}

impl Metadata {
    pub fn read(package: &Path) -> Result<Self> {
        let file = Node::read(&package.join(FILE))?;
        let is_legacy = is_legacy(&file)?;
        file.with_keys(KEYS)?;
        let words = |key| file.get(key).map(Node::words).transpose();
        let constants = file.get("constants").map(Node::entries).transpose()?.unwrap_or_default();
        let mut metadata = Self {
            is_legacy,
            has_validator: is_legacy.then_some(false),
            flags: words("validator_flags")?.unwrap_or_default(),
            time_factor: if is_legacy { 5.0 } else { 2.0 },
            time_step: Duration::from_secs(1),
            languages: words("languages")?.filter(|codes| codes != &["all"]),
            constants: constants.into_iter().map(|(name, _)| name.into()).collect(),
            ..Self::default()
        };
        for node in ["validation", "type"].into_iter().filter_map(|key| file.get(key)) {
            metadata.read_kind(node)?;
        }
        if let Some(limits) = file.get("limits") {
            metadata.read_limits(limits.with_keys(LIMITS)?)?;
        }
        metadata.limits.time = metadata.limits.time.or(domjudge_time_limit(package)?);
        Ok(metadata)
    }

    fn read_kind(&mut self, node: &Node) -> Result<()> {
        for word in node.words()? {
            match word.as_str() {
                "pass-fail" => {}
                "default" => self.has_validator = Some(false),
                "custom" => self.has_validator = Some(true),
                "interactive" => (self.is_interactive, self.has_validator) = (true, Some(true)),
                "scoring" | "score" | "multi-pass" | "submit-answer" => {
                    return Err(unsupported(node.error(format!("this is a `{word}` problem"))));
                }
                _ => {
                    let known = ["pass-fail", "interactive", "default", "custom"];
                    return Err(node
                        .error(format!("unknown value `{word}`"))
                        .suggest(&word, known));
                }
            }
        }
        Ok(())
    }

    fn read_limits(&mut self, limits: &Node) -> Result<()> {
        let time = |key| limits.get(key).map(Node::parse::<Seconds>).transpose();
        let size = |key| limits.get(key).map(Node::parse::<Bytes>).transpose();
        self.limits = LimitKeys {
            time: time("time_limit")?,
            memory: size("memory")?,
            output: size("output")?,
            helper_time: time("validation_time")?,
            helper_memory: size("validation_memory")?,
            build_time: time("compilation_time")?,
        };
        self.time_step = time("time_resolution")?.map_or(self.time_step, |step| step.0);
        // This one key counts KiB.
        self.code_limit = size("code")?.map(|as_mib| Bytes(as_mib.0 >> 10));
        let margins = limits.get("time_multipliers");
        let margins =
            margins.map(|it| it.with_keys("ac_to_time_limit time_limit_to_tle")).transpose()?;
        let factor =
            margins.and_then(|it| it.get("ac_to_time_limit")).or(limits.get("time_multiplier"));
        if let Some(node) = factor {
            let factor = node.text()?.parse().ok().filter(|factor| (1.0..=1000.0).contains(factor));
            self.time_factor =
                factor.ok_or_else(|| node.error("expected a number from 1 to 1000"))?;
        }
        Ok(())
    }

    pub fn has_constants(&self) -> bool {
        !self.constants.is_empty()
    }

    /// The first of the package's constants that `text` would have filled in.
    pub fn constant_in(&self, text: &str) -> Option<&str> {
        let mut names = text.split("{{").skip(1).filter_map(|rest| rest.split(['}', '.']).next());
        names
            .find_map(|name| self.constants.iter().find(|known| *known == name))
            .map(String::as_str)
    }
}

fn is_legacy(file: &Node) -> Result<bool> {
    let Some(node) = file.get("problem_format_version") else { return Ok(true) };
    match node.text()? {
        "legacy" | "legacy-icpc" => Ok(true),
        "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => Ok(false),
        other => Err(unsupported(node.error(format!("the format's version is `{other}`")))),
    }
}

/// From the two files in which DOMjudge keeps it.
fn domjudge_time_limit(package: &Path) -> Result<Option<Seconds>> {
    let (path, mut limit) = (package.join(DOMJUDGE_FILE), None);
    for (key, value) in yaml::read_text(&path)?.lines().filter_map(|line| line.split_once('=')) {
        match (key.trim(), value.trim().trim_matches(['"', '\''])) {
            (_, "") => {}
            ("timelimit", value) => limit = Some(value.parse().map_err(|e| Error::at(&path, e))?),
            (key @ ("special_compare" | "special_run"), _) => {
                let fault = format!("`{key}` names a program that is not in the package");
                return Err(unsupported(Error::at(&path, fault)));
            }
            _ => {}
        }
    }
    let path = package.join(".timelimit");
    match yaml::read_text(&path)?.trim() {
        "" => Ok(limit),
        value => value.parse().map(Some).map_err(|fault| Error::at(&path, fault)),
    }
}
