//! Holds what a command printed and how it exited. An assertion that fails shows all of it.

use std::fmt::{self, Display};
use std::process::{Command, Output};

use serde_json::Value;

pub struct Outcome {
    /// This is `None` if a signal ended the command.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, stdout, stderr } = self;
        write!(f, "\nstatus: {status:?}\n--- stdout\n{stdout:.6000}\n--- stderr\n{stderr:.6000}")
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{self}");
        self
    }

    /// Asserts that standard output contains `text`.
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "standard output lacks {text:?}{self}");
        self
    }

    /// Asserts that standard error contains `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "standard error lacks {text:?}{self}");
        self
    }

    /// Asserts that neither stream contains `text`.
    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        let found = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(!found, "{text:?} should not be there{self}");
        self
    }

    #[track_caller]
    pub fn document(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}{self}"))
    }

    /// Returns the first solution of the first problem in the JSON document.
    #[track_caller]
    pub fn solution(&self) -> Value {
        let solution = self.document()["problems"][0]["solutions"][0].take();
        assert!(solution.is_object(), "no solution was judged{self}");
        solution
    }

    /// Returns the case of this name from [`Outcome::solution`].
    #[track_caller]
    pub fn case(&self, name: &str) -> Value {
        let solution = self.solution();
        let case = solution["cases"].as_array().unwrap().iter().find(|case| case["name"] == name);
        case.unwrap_or_else(|| panic!("there is no case {name:?}{self}")).clone()
    }

    /// Asserts the verdicts of the cases of [`Outcome::solution`], in order and with spaces
    /// between.
    #[track_caller]
    pub fn gives(&self, verdicts: &str) -> &Self {
        let solution = self.solution();
        let cases = solution["cases"].as_array().unwrap().iter();
        let found: Vec<&str> = cases.map(|case| case["verdict"].as_str().unwrap()).collect();
        assert_eq!(found.join(" "), verdicts, "{self}");
        self
    }
}
