//! The commands, and the parsing of the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, CommandFactory, Parser, Subcommand};

use super::{add, build, debug, exec, listen, new, run, shrink, stress, submit, versus};

/// A workbench for online-judge problems. With no command, it is `judge run`.
#[derive(Parser)]
#[command(name = "judge", version)]
pub struct Arguments {
    /// Act as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub folder: Option<PathBuf>,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Judge solutions on their cases
    #[command(
        after_help = "Examples:\n  judge run\n  judge run klotski --only 'large/*' -v\n  judge run a.cpp --cases tests --time-limit 1s"
    )]
    Run(run::Arguments),
    /// Check that every input is valid, and that each alternative gets its declared verdict
    #[command(after_help = "Example:\n  judge verify uva-10477")]
    Verify(run::Arguments),
    /// Build a solution and run it once, on your own streams and with no time limit
    #[command(after_help = "Example:\n  judge exec knights-tour --input board.txt")]
    Exec(exec::Arguments),
    /// Build a solution, and print the path of the program
    #[command(after_help = "Examples:\n  judge build klotski\n  judge build a.cpp --debug")]
    Build(build::Arguments),
    /// Run a debug build of a solution in gdb, lldb or pdb
    #[command(after_help = "Example:\n  judge debug klotski --only example")]
    Debug(debug::Arguments),
    /// Write the file to paste into a site, once it has passed as that site would judge it
    #[command(
        after_help = "Examples:\n  judge submit tis-no-spoon --copy\n  judge submit a.cpp --site codeforces -o -\n  judge submit --all"
    )]
    Submit(submit::Arguments),
    /// Look for an input on which a solution fails, shrink it, and save it as a case
    #[command(
        after_help = "Examples:\n  judge stress uva-10477 --time 10s\n  judge stress a.cpp --generator gen.py --against slow.py"
    )]
    Stress(stress::Arguments),
    /// Find the one test of a long case that fails, or shrink that case
    #[command(
        after_help = "Examples:\n  judge shrink 10189.cpp --only 10189\n  judge shrink a.cpp --input big.in --against slow.py --shrink-unvalidated"
    )]
    Shrink(shrink::Arguments),
    /// Compare versions on the same inputs, and say whether one is really better
    #[command(
        after_help = "Examples:\n  judge versus route new.rs old.rs\n  judge versus bot bot.rs bot.rs@HEAD --report versus.html\n  judge versus --merge part-*.json"
    )]
    Versus(versus::Arguments),
    /// Start a problem from templates, or add helpers to one
    #[command(
        after_help = "Examples:\n  judge new two-sum\n  judge new round-9/a --language cpp --site codeforces\n  judge new two-sum --with generator,brute"
    )]
    New(new::Arguments),
    /// Add a case to a problem, or all those in a folder or a zip
    #[command(
        after_help = "Examples:\n  judge add two-sum\n  judge add two-sum --input big.txt --solve\n  judge add two-sum --from tests.zip"
    )]
    Add(add::Arguments),
    /// Receive problems and contests from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  judge listen")]
    Listen(listen::Arguments),
    /// List the toolchains and protections that were found, and how to get the rest
    #[command(after_help = "Example:\n  judge doctor")]
    Doctor,
    /// Empty the cache of builds and kept outputs
    #[command(after_help = "Example:\n  judge clean")]
    Clean,
    /// Print a script that completes commands, flags and problems' names
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Takes `judge -v` as `judge run -v`. A bare name is only given a tip, since it may be a command
/// that was misspelt.
pub fn parse(mut words: Vec<OsString>) -> Arguments {
    let mut error = match Arguments::try_parse_from(&words) {
        Ok(arguments) => return arguments,
        Err(error) => error,
    };
    if error.kind() == ErrorKind::UnknownArgument && !names_command(&words[1..]) {
        words.insert(1, "run".into());
        return Arguments::parse_from(words);
    }
    if let Some(word) = error.get(ContextKind::InvalidSubcommand) {
        let tip = format!("to judge a problem or a file of that name: 'judge run {word}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error.exit()
}

/// Whether any of `words` is a command's name, other than as the value of one of `run`'s flags.
fn names_command(words: &[OsString]) -> bool {
    // A command has no arguments until it is built, since they are deferred.
    let mut judge = Arguments::command();
    judge.build();
    let flags = judge.find_subcommand("run").into_iter().flat_map(clap::Command::get_arguments);
    let with_values: Vec<&Arg> = flags.filter(|flag| flag.get_action().takes_values()).collect();

    let mut is_value = false;
    for word in words.iter().take_while(|word| *word != "--") {
        if !is_value && judge.find_subcommand(word).is_some() {
            return true;
        }
        is_value = awaits_value(&word.to_string_lossy(), &with_values);
    }
    false
}

/// Whether `word` ends with one of `flags`, whose value is then the next word.
fn awaits_value(word: &str, flags: &[&Arg]) -> bool {
    if let Some(long) = word.strip_prefix("--") {
        return flags.iter().any(|flag| flag.get_long() == Some(long));
    }
    // In a cluster such as `-vj4`, all that follows the first such flag is its value.
    let is_flag = |letter| flags.iter().any(|flag| flag.get_short() == Some(letter));
    let cluster = word.strip_prefix('-').unwrap_or_default();
    cluster.split_once(is_flag).is_some_and(|(_, value)| value.is_empty())
}
