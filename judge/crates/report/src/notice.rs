//! The words for each notice.

use std::path::PathBuf;

use base::paths::display_path;
use base::text::counted;
use model::{CaseSearch, MatchedBy, Notice, ReplacedFlag, SandboxGap, Seconds, Verdict};

pub fn words(notice: &Notice) -> String {
    match notice {
        Notice::DebugBuild => {
            "this is a debug build: its times and memory do not count, and its limits are raised"
                .into()
        }
        Notice::SandboxIncomplete(gap) => sandbox_gap(*gap).into(),
        Notice::StrayFile(path) => format!(
            "{} belongs to no problem; a problem's folder has cases/, problem.toml or problem.yaml \
             in it",
            display_path(path)
        ),
        Notice::CasesFound(CaseSearch { source, matched_by, inputs }) => {
            let reason = match matched_by {
                MatchedBy::Name => "its name".into(),
                MatchedBy::Number(number) => format!("its number, {number}"),
            };
            format!("{} takes {}, by {reason}", display_path(source), first_few(inputs))
        }
        Notice::CasesFoundForMany { by_name, by_number } => format!(
            "found the cases of {} sources, {by_name} by name and {by_number} by number; \
             --verbose says which",
            by_name + by_number
        ),
        Notice::SourcesWithoutCases(sources) => format!(
            "not judged, for lack of cases: {} ({})",
            counted(sources.len(), "source"),
            first_few(sources)
        ),
        Notice::ComparisonUnused => {
            "--compare and --tolerance do nothing for a problem that has a checker".into()
        }
        Notice::JudgingAlternative(path) => {
            format!(
                "judging the problem's own {}; --solution FILE judges yours",
                display_path(path)
            )
        }
        Notice::TimeLimitInferred { problem, limit, factor, slowest } => format!(
            "{problem} states no time limit, so it is {}: {factor} times the {} that its own \
             solutions need, rounded up",
            Seconds(*limit),
            Seconds(*slowest)
        ),
        Notice::TimedSolutionFailed { solution, verdict } => format!(
            "{} got {verdict} while it was timed, so the time limit may be too low, and is \
             measured again each time; --time-limit sets one",
            display_path(solution)
        ),
        Notice::CompilerWarnings { source, output } => {
            format!("{} compiled with warnings:\n{output}", display_path(source))
        }
        Notice::FlagReplaced(ReplacedFlag { site, language, flag, replacement }) => {
            let instead = match replacement {
                Some(replacement) => format!("{replacement} is used"),
                None => "it is left out".into(),
            };
            format!(
                "{site} builds {language} with {flag}, which your compiler refuses here, so {instead}"
            )
        }
        Notice::BuildingCrates(names) => {
            format!("Cargo is building {}, for this and later runs", names.join(", "))
        }
        Notice::NoPictures { problem, error } => format!("{problem} gets no pictures: {error}"),
        Notice::Precompiling(header) => {
            format!("precompiling <{header}> once, to make later builds quicker; Ctrl-C skips it")
        }

        Notice::TestedAgainstItself => {
            "the solution is held against itself, so no wrong answer can be found".into()
        }
        Notice::GeneratorNeverVaries => {
            "the generator ignores its seed, and printed the same input each time; it is given SEED \
             and SIZE as its arguments"
                .into()
        }
        Notice::GeneratorIgnoresSeed => {
            "the generator ignores its seed, or seems to: other seeds changed nothing; seed its \
             random numbers with its first argument"
                .into()
        }
        Notice::GeneratorLacksBrute => {
            "there is no brute to answer the generator's inputs, so the cases are used".into()
        }
        Notice::FewerCasesThanRuns(cases) => format!(
            "each case counts once, so there are {} only; a generator gives any number",
            counted(*cases as usize, "round")
        ),
        Notice::GeneratorIsUnrepeatable => {
            "the generator ignores its seed, or uses the clock or chance as well: the same seed and \
             size gave different inputs, so this search cannot be repeated; seed its random numbers \
             with its first argument alone"
                .into()
        }
        Notice::BruteTimedOut { size, new_max_size: Some(max) } => {
            format!("the brute timed out at size {size}; going on with sizes up to {max}")
        }
        Notice::BruteTimedOut { size, new_max_size: None } => {
            format!("the brute timed out at size {size}, so that input was skipped")
        }
        Notice::ShrinkingStarted { run, verdict } => {
            format!("run {run} got {verdict}; shrinking its input (Ctrl-C keeps the best so far)")
        }

        Notice::LastFailureJudged { problem, case, verdict } => {
            let is = if *verdict == Verdict::Accepted { "is now" } else { "is" };
            format!("case {case} of {problem}, which failed last, {is} {verdict}")
        }
        // The blank line sets one round apart from the next.
        Notice::WaitingForChanges => "watching for changes; Ctrl-C ends it\n".into(),
    }
}

fn first_few(paths: &[PathBuf]) -> String {
    const SHOWN: usize = 3;
    let shown = Vec::from_iter(paths.iter().take(SHOWN).map(|path| display_path(path))).join(", ");
    match paths.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

fn sandbox_gap(gap: SandboxGap) -> &'static str {
    match gap {
        SandboxGap::Network => {
            "this system has no seccomp, so the sandbox does not stop the network"
        }
        SandboxGap::Files => "this system has no Landlock, so the sandbox does not protect files",
        SandboxGap::Everything => "this system has no sandbox, so programs can do all that you can",
    }
}
