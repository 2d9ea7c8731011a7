//! The judge's own commands, ready to paste into a shell.

use std::path::Path;

use base::{escape, paths};

/// The words with which the user starts the judge.
#[derive(Clone, Debug, Default)]
pub struct CommandPrefix(pub Vec<String>);

impl CommandPrefix {
    pub fn command(&self, arguments: &[impl AsRef<str>]) -> String {
        let words = self.0.iter().map(String::as_str).chain(arguments.iter().map(AsRef::as_ref));
        let quoted = words.map(|word| shlex::try_quote(word).unwrap_or_default());
        escape::line(quoted.collect::<Vec<_>>().join(" ").as_bytes())
    }
}

/// The command-line words for those of `flags` that have a value.
pub fn flag_words<'a>(flags: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<String> {
    let words = flags.into_iter().flat_map(|(name, value)| match value {
        None => Vec::new(),
        Some(value) if value.starts_with('-') => vec![format!("{name}={value}")],
        Some(value) => vec![name.into(), value],
    });
    words.collect()
}

/// How to run one case again, with the same verdict.
#[derive(Clone, Debug, Default)]
pub struct Rerun {
    pub prefix: CommandPrefix,
    /// The flags to repeat, other than those that pick the solution and the case.
    pub flags: Vec<String>,
    /// Whether the problem alone does not say which solution is meant.
    pub names_solution: bool,
}

impl Rerun {
    pub fn command(&self, target: &str, solution: &Path, case: &str) -> String {
        self.on_case("run", target, solution, case)
    }

    /// The `command` that takes this case as `judge run` does.
    pub fn on_case(&self, command: &str, target: &str, solution: &Path, case: &str) -> String {
        let solution = paths::relative(solution).to_string_lossy().into_owned();
        let is_needed = self.names_solution && solution != target;
        let solution = if is_needed { Some(solution) } else { None };
        let words = [
            vec![command.to_owned(), target.to_owned()],
            flag_words([("--solution", solution)]),
            self.flags.clone(),
            flag_words([("--only", Some(case.to_owned()))]),
        ];
        self.prefix.command(&words.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_single_words_that_a_shell_does_not_expand() {
        let rerun = Rerun { prefix: CommandPrefix(vec!["judge".into()]), ..Rerun::default() };
        let command = rerun.command("a b", Path::new("x.rs"), "-$(rm *)");
        assert_eq!(command, "judge run 'a b' '--only=-$(rm *)'");
    }
}
