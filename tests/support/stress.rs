//! Makes a problem for `judge stress`. Its programs are shell scripts, so nothing has to be
//! compiled.

use super::{Outcome, SHELL, Workspace};

impl Workspace {
    /// Makes the problem `same`, whose answer is the number in its input. The generator prints
    /// SIZE, and `solution` runs with the number in `$n`.
    pub fn for_stress(solution: &str) -> Self {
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

    /// Returns the sorted names of the files in the problem's `cases/`.
    pub fn saved_files(&self) -> Vec<String> {
        let entries = self.path("problems/same/cases").read_dir().into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        Vec::from_iter(std::collections::BTreeSet::from_iter(names))
    }
}
