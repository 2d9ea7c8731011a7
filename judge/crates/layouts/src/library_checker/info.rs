//! A problem's `info.toml`, as written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use model::{Expectation, Seconds, VerdictSet};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Info {
    pub timelimit: Option<Seconds>,
    pub checker: Option<PathBuf>,
    pub verifier: Option<PathBuf>,
    pub tests: Vec<Tests>,
    pub solutions: Vec<DeclaredSolution>,
    pub params: BTreeMap<String, toml::Value>,
}

#[derive(Deserialize)]
pub struct Tests {
    pub name: PathBuf,
    pub number: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DeclaredSolution {
    pub name: PathBuf,
    expect: Option<Expected>,
    allow_wa: bool,
    allow_tle: bool,
    allow_re: bool,
    /// The solution is a function, which the problem's grader calls.
    pub function: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Expected {
    Ac,
    Wa,
    Tle,
    Re,
}

impl DeclaredSolution {
    pub fn expectation(&self) -> Expectation {
        let allowances = [
            (self.allow_wa, VerdictSet::WRONG),
            (self.allow_tle, VerdictSet::SLOW),
            (self.allow_re, VerdictSet::CRASHED),
        ];
        let allowed = allowances.into_iter().filter(|row| row.0).map(|row| row.1);
        let allowed = allowed.fold(VerdictSet::default(), VerdictSet::or);
        let required = match self.expect {
            None | Some(Expected::Ac) if allowed == VerdictSet::default() => {
                return Expectation::ACCEPTED;
            }
            None | Some(Expected::Ac) => VerdictSet::ACCEPTED,
            Some(Expected::Wa) => VerdictSet::WRONG,
            Some(Expected::Tle) => VerdictSet::SLOW,
            Some(Expected::Re) => VerdictSet::CRASHED,
        };
        Expectation::of("", required).tolerating(allowed)
    }
}

/// The text of `params.h`, which defines each parameter for the problem's programs.
pub fn parameters_header(parameters: &BTreeMap<String, toml::Value>) -> Result<String, String> {
    let line = |(name, value): (&String, &toml::Value)| {
        if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(format!("{name:?} cannot be the name of a parameter"));
        }
        let value = match value {
            toml::Value::Integer(number) => format!("(long long){number}"),
            toml::Value::Float(number) => format!("{number:?}"),
            toml::Value::String(text) => {
                format!(
                    "\"{}\"",
                    String::from_iter(text.bytes().map(|byte| format!("\\{byte:03o}")))
                )
            }
            _ => return Err(format!("the parameter `{name}` is not a number or a string")),
        };
        Ok(format!("#define {name} {value}\n"))
    };
    parameters.iter().map(line).collect()
}
