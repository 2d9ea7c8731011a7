//! Replays a transcript: shell commands, each with what a script may rely on it to give.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use super::json;
use crate::support::{Outcome, Workspace};

#[derive(Default)]
struct Step<'a> {
    line_number: usize,
    command: &'a str,
    status: i32,
    /// Standard output must equal this. With `None`, it may be anything.
    output: Option<String>,
    present: Vec<&'a str>,
    absent: Vec<&'a str>,
    document: Option<Value>,
}

/// Runs the steps in order, and panics at the first that gives something else.
pub fn replay(transcript: &Path, workspace: &Workspace) {
    let text = fs::read_to_string(transcript).unwrap();
    let mut folder = workspace.root.clone();
    for step in parse(&text) {
        if let Some(destination) = step.command.strip_prefix("cd ") {
            folder = folder.join(destination).canonicalize().unwrap();
            continue;
        }
        let mut shell = workspace.program("/bin/sh");
        shell.args(["-ec", step.command]).current_dir(&folder).env("PATH", path_with_judge());
        let outcome = Outcome::of(&mut shell);
        if let Err(difference) = step.check(&outcome) {
            let place = format!("{}:{}", transcript.display(), step.line_number);
            panic!("{place}: {difference}\n$ {}{outcome}", step.command);
        }
    }
}

fn path_with_judge() -> std::ffi::OsString {
    let own = Path::new(env!("CARGO_BIN_EXE_judge")).parent().map(PathBuf::from);
    let others = env::var_os("PATH").unwrap_or_default();
    env::join_paths(own.into_iter().chain(env::split_paths(&others))).unwrap()
}

fn parse(text: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (mark, steps.last_mut()) {
            ("" | "#", _) => {}
            ("$", _) => steps.push(Step { line_number, command: rest, ..Step::default() }),
            ("exit", Some(step)) => step.status = rest.parse().unwrap(),
            (">", Some(step)) => *step.output.get_or_insert_default() += &format!("{rest}\n"),
            ("has", Some(step)) => step.present.push(rest),
            ("lacks", Some(step)) => step.absent.push(rest),
            ("json", Some(step)) => step.document = Some(serde_json::from_str(rest).unwrap()),
            _ => panic!("line {line_number} of the transcript is not understood: {line}"),
        }
    }
    assert!(!steps.is_empty(), "the transcript has no command");
    steps
}

impl Step<'_> {
    fn check(&self, outcome: &Outcome) -> Result<(), String> {
        if outcome.status != Some(self.status) {
            return Err(format!("the release exited with {}", self.status));
        }
        if let Some(output) = self.output.as_ref().filter(|&output| *output != outcome.stdout) {
            return Err(format!("the release printed {output:?}"));
        }
        let is_printed =
            |text: &str| outcome.stdout.contains(text) || outcome.stderr.contains(text);
        if let Some(text) = self.present.iter().find(|text| !is_printed(text)) {
            return Err(format!("the release printed {text:?}"));
        }
        if let Some(text) = self.absent.iter().find(|text| is_printed(text)) {
            return Err(format!("the release did not print {text:?}"));
        }
        let Some(released) = &self.document else { return Ok(()) };
        let current = serde_json::from_str(&outcome.stdout)
            .map_err(|error| format!("standard output is not one JSON document: {error}"))?;
        json::check_subset(released, &current)
    }
}
