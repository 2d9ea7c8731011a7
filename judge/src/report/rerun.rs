//! The command that reruns one case, ready to paste into a shell.

use std::path::Path;

use crate::paths;

/// How the judge was called, less what picks the problem, the solution and the cases.
#[derive(Clone, Debug, Default)]
pub struct Rerun {
    /// The words before `run`.
    pub program: Vec<String>,
    pub flags: Vec<String>,
    /// Whether the problem alone does not say which solution is meant.
    pub names_solution: bool,
}

impl Rerun {
    pub fn command(&self, target: &str, solution: &Path, case: &str) -> String {
        let solution = paths::relative(solution).to_string_lossy();
        let mut words = vec!["run".to_owned(), target.to_owned()];
        if self.names_solution && solution != target {
            words.extend(option("--solution", &solution));
        }
        words.extend(self.flags.iter().cloned().chain(option("--only", case)));
        self.with_arguments(words)
    }

    /// The judge, called as it was but with other arguments.
    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = String>) -> String {
        let words: Vec<String> = self.program.iter().cloned().chain(arguments).collect();
        let quoted = words.iter().map(|word| shlex::try_quote(word).unwrap_or_default());
        crate::text::escape::line(quoted.collect::<Vec<_>>().join(" ").as_bytes())
    }

    pub fn flag(&mut self, name: &str, value: &str) {
        self.flags.extend(option(name, value));
    }
}

fn option(name: &str, value: &str) -> Vec<String> {
    if value.starts_with('-') {
        vec![format!("{name}={value}")]
    } else {
        vec![name.into(), value.into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_single_words_that_a_shell_does_not_expand() {
        let rerun = Rerun { program: vec!["judge".into()], ..Rerun::default() };
        let command = rerun.command("a b", Path::new("x.rs"), "-$(rm *)");
        assert_eq!(command, "judge run 'a b' '--only=-$(rm *)'");
    }
}
