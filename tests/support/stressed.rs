//! A problem to stress test, whose programs are shell scripts and so cost nothing to build.

use super::{Outcome, SHELL, Workspace};

impl Workspace {
    /// The problem `same`: print the number that you read. Its generator prints SIZE, and
    /// `solution` is run once the number is in `$n`.
    pub fn stressed(solution: &str) -> Self {
        let workspace = Self::new();
        workspace.write("judge.toml", SHELL).write("problems/same/problem.toml", "");
        workspace.write("solutions/same.sh", format!("read n\n{solution}"));
        workspace.helper("generator", "echo $2").helper("brute", "read n; echo $n");
        workspace
    }

    pub fn helper(&self, role: &str, script: &str) -> &Self {
        self.write(format!("problems/same/{role}.sh"), script)
    }

    pub fn stress(&self, flags: &str) -> Outcome {
        self.judge(&Vec::from_iter(["stress", "same"].into_iter().chain(flags.split_whitespace())))
    }

    /// The names of the files among its cases, in order.
    pub fn saved_files(&self) -> Vec<String> {
        let entries = self.path("problems/same/cases").read_dir().into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        Vec::from_iter(std::collections::BTreeSet::from_iter(names))
    }
}
