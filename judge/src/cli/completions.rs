//! Shell completion. The script only calls the judge back, which is how it knows problems' names.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;

use base::error::{Context, Error, Result};
use base::paths;
use clap::{Arg, CommandFactory};
use clap_complete::engine::{
    ArgValueCandidates, ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter,
};
use clap_complete::env::Shells;
use clap_complete::{CompleteEnv, Shell};
use layouts::Target;
use layouts::config::Workspace;

use super::arguments::Arguments;

/// The script sets this variable to the name of its shell.
const VARIABLE: &str = "JUDGE_COMPLETE";

pub fn print_script(shell: Shell) -> Result<()> {
    let shells = Shells::builtins();
    let shell = shells.completer(&shell.to_string());
    let shell = shell.ok_or_else(|| Error::new("there is no script for that shell"))?;
    let mut script = Vec::new();
    shell
        .write_registration(VARIABLE, "judge", "judge", "judge", &mut script)
        .and_then(|()| io::stdout().write_all(&script))
        .doing("print the script")
}

/// Prints the candidates if it was the script that started the judge, and returns whether it was.
pub fn answer_if_asked(words: &[OsString]) -> bool {
    if std::env::var_os(VARIABLE).is_none() {
        return false;
    }
    if let Some([_, folder]) = words.windows(2).rfind(|pair| pair[0] == "-C")
        && words.last() != Some(folder)
    {
        // The shell passes the words on as they were typed.
        let in_home = Path::new(folder).strip_prefix("~").ok().zip(std::env::home_dir());
        _ = std::env::set_current_dir(
            in_home.map_or(folder.into(), |(rest, home)| home.join(rest)),
        );
    }
    let command = || {
        // A command has no arguments until it is built, since they are deferred.
        let mut command = Arguments::command();
        command.build();
        command.mut_subcommands(|command| command.mut_args(with_completer))
    };
    let completion = CompleteEnv::with_factory(command).var(VARIABLE);
    completion.try_complete(words, Some(paths::current())).unwrap_or(true)
}

fn with_completer(argument: Arg) -> Arg {
    match argument.get_value_names().and_then(|names| names.first()).map(|name| name.as_str()) {
        Some("TARGET" | "PROBLEM") => argument.add(ArgValueCompleter::new(targets)),
        _ if argument.get_id() == "site" => argument.add(ArgValueCandidates::new(|| {
            names(|workspace| workspace.sites().map(|site| site.name.clone()).collect())
        })),
        _ if argument.get_id() == "language" => argument.add(ArgValueCandidates::new(|| {
            names(|workspace| workspace.languages().map(|it| it.name.clone()).collect())
        })),
        _ => argument,
    }
}

fn names(of: fn(&Workspace) -> Vec<String>) -> Vec<CompletionCandidate> {
    let names = super::workspace::finder().map(|finder| of(&finder.workspace)).unwrap_or_default();
    names.into_iter().filter(|name| needs_no_quotes(name)).map(CompletionCandidate::new).collect()
}

/// A shell inserts a candidate as it is, so one that would need quotes is left out.
fn needs_no_quotes(name: &str) -> bool {
    shlex::try_quote(name).is_ok_and(|quoted| quoted == name)
}

/// Completes problems' names. Paths are added once something is typed, or if no name matches.
fn targets(typed: &OsStr) -> Vec<CompletionCandidate> {
    let problems =
        super::workspace::finder().and_then(|finder| finder.all_problems()).unwrap_or_default();
    let names = problems.iter().map(Target::name).filter(|name| needs_no_quotes(name));
    let names = names.filter(|name| name.as_bytes().starts_with(typed.as_encoded_bytes()));
    let mut candidates: Vec<_> = names.map(CompletionCandidate::new).collect();
    if candidates.is_empty() || !typed.is_empty() {
        candidates.extend(PathCompleter::any().complete(typed));
    }
    candidates
}
