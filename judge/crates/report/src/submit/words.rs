//! The words for each event of `judge submit`.

use std::path::Path;

use base::paths::display_path;
use base::text::counted;
use model::{
    KeptLibrary, Limits, NewerCall, ProblemResult, RustCheck, RustTooNew, Seconds, SiteCheck,
    SubmissionForm, SubmitEvent, SubmitWarning, Usage,
};

use crate::command::{CommandPrefix, flag_words};

pub enum Line<'a> {
    /// A step has a label, such as "Bundled", and a text.
    Step(&'static str, String),
    Failure(String),
    Warning(String),
    /// This result is shown as `judge run` shows it.
    Result(&'a ProblemResult),
    /// This text goes to standard output unchanged.
    Verbatim(&'a str),
}

pub fn line_of<'a>(event: &SubmitEvent<'a>, prefix: &CommandPrefix) -> Line<'a> {
    use SubmitEvent::*;
    let (label, text) = match event {
        Rejected(result) => return Line::Result(result),
        Output(text) => return Line::Verbatim(text),
        Warning(warning) => return Line::Warning(warning_words(warning)),
        RustTooNew { site, version, reason } => {
            return Line::Failure(format!("{site} has Rust {version}, and {}", too_new(reason)));
        }
        Bundled { source, other_files, libraries, has_whole_libraries } => {
            ("Bundled", bundled(source, *other_files, libraries, *has_whole_libraries))
        }
        CratesBundled(names) => {
            ("Included", format!("{}, from source and with licence notices", names.join(", ")))
        }
        Minified { before, after, is_libraries_only } => {
            let whose = if *is_libraries_only { "the libraries' " } else { "" };
            ("Shrank", format!("{before} to {after}, by dropping {whose}comments and indentation"))
        }
        TranslatedToC { method } => {
            ("Compiled", format!("Rust to C, which is experimental: {method}"))
        }
        Measured(size) => ("Checked", format!("no site's rules, since none is named; {size}")),
        Checked(check) => ("Checked", checked(check)),
        Accepted { cases, unchecked, worst, limits } => {
            ("Judged", accepted(*cases, *unchecked, worst, limits))
        }
        AcceptedUnoptimised { worst, limits } => {
            ("Judged", format!("it unoptimised: AC; at most {}", time_used(worst, limits)))
        }
        Written(path) => ("Wrote", display_path(path)),
        Copied { command } => ("Copied", format!("to the clipboard, with {command}")),
        AnswerWanted { target, solution } => ("Answer", how_to_answer(prefix, target, *solution)),
        LanguageToChoose { site, label } => {
            ("Choose", format!("{label} as the language on {site}"))
        }
        ProblemUrl(url) => ("Problem", url.to_string()),
        SiteUrl(url) => ("Site", url.to_string()),
    };
    Line::Step(label, text)
}

fn bundled(
    source: &Path,
    other_files: usize,
    libraries: &[KeptLibrary],
    has_whole_libraries: bool,
) -> String {
    let mut contents = Vec::from_iter(libraries.iter().map(kept));
    if other_files > 0 {
        contents.insert(0, counted(other_files, "other file"));
    }
    let mut text = if contents.is_empty() {
        format!("{}, which needs no other file", display_path(source))
    } else {
        format!("{} with {}", display_path(source), contents.join(", and "))
    };
    if has_whole_libraries {
        text += ", libraries whole: the modules that it names were not enough";
    }
    text
}

fn kept(KeptLibrary { name, items, modules }: &KeptLibrary) -> String {
    const MOST_NAMED: usize = 4;
    let mut text = format!("{} of {name}", counted(*items, "item"));
    if !modules.is_empty() {
        let (named, rest) = modules.split_at(modules.len().min(MOST_NAMED));
        text += &format!(" ({}", named.join(", "));
        if !rest.is_empty() {
            text += &format!(" and {}", counted(rest.len(), "more module"));
        }
        text.push(')');
    }
    text
}

fn checked(SiteCheck { site, language, size, limit, edition, rust }: &SiteCheck<'_>) -> String {
    let mut facts = vec![language.to_string()];
    facts.push(match limit {
        Some(limit) => format!("{size} of {limit}"),
        None => format!("{size}, with no known limit"),
    });
    facts.extend(edition.map(|edition| format!("edition {edition}")));
    facts.extend(rust.map(rust_check));
    format!("for {site}: {}", facts.join("; "))
}

fn rust_check(check: RustCheck) -> String {
    match check {
        RustCheck::SiteVersionUnknown => {
            "its version of Rust is unknown, and was not checked".into()
        }
        RustCheck::BuiltWith(version) => format!("built with Rust {version}"),
        RustCheck::BuiltWithOlder { used, site } => {
            format!("built with Rust {used}, which is older than its {site}")
        }
        RustCheck::Linted(version) => {
            format!("no library call newer than Rust {version}, says clippy")
        }
        RustCheck::NotChecked(version) => format!(
            "Rust {version} was not checked: `rustup toolchain install {version}` would allow that"
        ),
    }
}

fn too_new(reason: &RustTooNew) -> String {
    let call = |call: &NewerCall| match call {
        NewerCall::At { line, since, code } => format!("\nline {line} needs {since}: {code}"),
        NewerCall::Reported(report) => format!("\n{report}"),
    };
    match reason {
        RustTooNew::Edition(edition) => {
            format!("edition {edition} needs {}", edition.first_release())
        }
        RustTooNew::Calls(calls) => {
            format!("these are newer:{}", String::from_iter(calls.iter().map(call)))
        }
    }
}

fn accepted(cases: usize, unchecked: usize, worst: &Usage, limits: &Limits) -> String {
    let mut cases = counted(cases, "case");
    if unchecked > 0 {
        cases += &format!(", and {unchecked} unchecked for lack of an answer");
    }
    let time = time_used(worst, limits);
    let memory = format!("{} of {}", worst.memory, limits.memory);
    format!("the generated file: AC on {cases}; at most {time}, and {memory}")
}

fn time_used(worst: &Usage, limits: &Limits) -> String {
    let in_all = format!("{} of {}", Seconds(worst.cpu), Seconds(limits.time));
    if let Some(turn) = worst.slowest_turn
        && let Some(limit) = limits.turns.of_turn(turn.number)
    {
        format!("{in_all}, {} of {} in turn {}", Seconds(turn.time), Seconds(limit), turn.number)
    } else {
        in_all
    }
}

fn how_to_answer(prefix: &CommandPrefix, target: &str, solution: Option<&Path>) -> String {
    let mut words = vec!["exec".to_owned(), target.to_owned()];
    words.extend(flag_words([
        ("--solution", solution.map(display_path)),
        ("--input", Some("input.txt".into())),
    ]));
    let command = prefix.command(&words);
    format!("save the site's input as input.txt, and paste the output of: {command}")
}

fn warning_words(warning: &SubmitWarning<'_>) -> String {
    use SubmitWarning::*;
    match warning {
        OverLimit(oversize) if oversize.form == SubmissionForm::TranslatedToC => {
            format!("{oversize}; that is unconfirmed, but the site is likely to refuse it")
        }
        OverLimit(oversize) => {
            format!("{oversize}; that limit is unconfirmed, but the site may refuse it")
        }
        COverBudget { site, size, budget } => format!(
            "as C it is {size}, over the budget of {budget}; {site} is not known to take more"
        ),
        AcceptedWithNote { case, note } => format!("on case {case}, {note}"),
        MayCountAsObfuscated { site } => {
            format!("{site} bans obfuscated code, and this may count as such")
        }
        NotRun => "the generated file was not run, since it needs x86-64 Linux".into(),
        FailsUnoptimised { site, failure } => {
            let outcome = match failure {
                Some((case, verdict)) => format!("gets {verdict} on case {case}"),
                None => "could not be judged".to_owned(),
            };
            format!("{site} may build without optimisation, and such a build {outcome}")
        }
        NarrowLong { site, line } => format!(
            "line {line} of the file uses `long`, which has 32 bits on {site} and was judged here \
             with more; `long long` has 64 on both"
        ),
        Forced { compiles } => {
            let fault = match compiles {
                Some(true) => "has not passed",
                Some(false) => "does not compile",
                None => "could not be built here",
            };
            format!("it {fault}, but --force hands it over")
        }
        NothingWritten => "nothing was written; --force would write it all the same".into(),
        AmongPackageSubmissions => {
            "it lies among the package's own submissions; -o names another place".into()
        }
    }
}
