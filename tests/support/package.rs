//! Makes small ICPC packages. Their programs are shell scripts, so nothing has to be compiled.

use super::{Outcome, SHELL, Workspace};

pub const LEGACY: &str = "name: Echo\n";
/// Unlike [`LEGACY`], this `problem.yaml` states a time limit.
pub const MODERN: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 5\n";

impl Workspace {
    /// Makes the package `echo`, with the case `secret/1` and an accepted submission that prints
    /// its input.
    pub fn package(metadata: &str) -> Self {
        let workspace = Self::empty();
        workspace.write("judge.toml", SHELL).write("echo/problem.yaml", metadata);
        workspace
            .submission("accepted/cat.sh", "cat")
            .package_case("secret/1", "hello\n", "hello\n");
        workspace
    }

    pub fn submission(&self, name: &str, text: &str) -> &Self {
        self.write(format!("echo/submissions/{name}"), text)
    }

    pub fn package_case(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.write(format!("echo/data/{name}.in"), input)
            .write(format!("echo/data/{name}.ans"), answer)
    }
}

impl Outcome {
    /// Asserts each submission's name and verdict. A `!` follows a verdict that is not as expected.
    #[track_caller]
    pub fn submissions(&self, expected: &[&str]) -> &Self {
        let document = self.document();
        let line = |solution: &serde_json::Value| {
            let name = solution["path"].as_str().unwrap().trim_start_matches("echo/submissions/");
            let mark = if solution["as_expected"] == true { "" } else { "!" };
            format!("{name} {}{mark}", solution["verdict"].as_str().unwrap())
        };
        let solutions = document["problems"][0]["solutions"].as_array().unwrap();
        assert_eq!(Vec::from_iter(solutions.iter().map(line)), expected, "{self}");
        self
    }

    #[track_caller]
    pub fn has_limit(&self, name: &str, value: u64) -> &Self {
        assert_eq!(self.document()["problems"][0]["limits"][name], value, "{self}");
        self
    }
}
