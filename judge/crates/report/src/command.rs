//! The judge's own commands, ready to paste into a shell.

use std::path::Path;

use base::{escape, paths};

/// The words with which the user starts the judge.
#[derive(Clone, Debug, Default)]
pub struct CommandPrefix(pub Vec<String>);

impl CommandPrefix {
    pub fn command(&self, arguments: &[impl AsRef<str>]) -> String {
        let words = self.0.iter().map(String::as_str).chain(arguments.iter().map(AsRef::as_ref));
        let line = if cfg!(windows) { for_powershell(words) } else { for_posix_shell(words) };
        escape::line(line.as_bytes())
    }
}

fn for_posix_shell<'a>(words: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(words.map(|word| shlex::try_quote(word).unwrap_or_default())).join(" ")
}

fn for_powershell<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let quoted = words.map(|word| {
        // PowerShell splits an option at a dot or a colon, and takes curly quotes for straight ones.
        let marks = if word.starts_with('-') { "-_=" } else { "-_=./\\:+" };
        if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || marks.contains(it)) {
            return word.to_owned();
        }
        let doubled = |text: String, mark: char| text.replace(mark, &format!("{mark}{mark}"));
        format!("'{}'", "'‘’‚‛".chars().fold(word.to_owned(), doubled))
    });
    let line = Vec::from_iter(quoted).join(" ");
    // A line that opens with a string is only a value, unless it is called.
    if line.starts_with('\'') { format!("& {line}") } else { line }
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
        let solution = paths::with_slashes(paths::relative(solution));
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

    #[test]
    fn powershell_gets_its_own_quotes() {
        let words = [r"C:\my tools\judge", "run", r"a\b.rs", "it's", "$x", "a,b", "", "-x=1.5"];
        let expected = r"& 'C:\my tools\judge' run a\b.rs 'it''s' '$x' 'a,b' '' '-x=1.5'";
        assert_eq!(for_powershell(words.into_iter()), expected);
    }
}
