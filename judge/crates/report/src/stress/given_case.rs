//! What `judge shrink` found, in words.

use std::path::Path;

use base::escape;
use base::paths::{self, display_path};
use base::text::counted;
use model::{FailingTest, Finding, NotLocated, Passage, ShrinkResult, Verdict};

use super::words::{saving, shrinking, size};
use crate::command::{Rerun, flag_words};
use crate::failure;
use crate::formatting::{WIDTH, indented, section};
use crate::style::{self, FAINT, STRONG, WARNING, paint};

/// This many lines of a test's input, answer and output are shown.
const MAX_LINES: usize = 30;

/// `site` is that of `--site`, which changes how the solution is built.
pub fn shrink_report(result: &ShrinkResult, rerun: &Rerun, site: Option<&str>) -> String {
    let ShrinkResult { name, target, case, .. } = result;
    let solution = display_path(&result.solution);
    let heading = |verdict: String, summary: String| {
        format!("{verdict} {}  {summary}\n", paint(STRONG, name))
    };
    let fails = |verdict, place: &str| {
        heading(style::verdict(verdict), format!("{solution} fails on {place}{case}"))
    };
    let on_file = |command: &str, file: &Path| {
        let flags = flag_words([
            ("--solution", rerun.names_solution.then(|| solution.clone())),
            ("--site", site.map(str::to_owned)),
            ("--input", Some(paths::with_slashes(paths::relative(file)))),
        ]);
        rerun.prefix.command(&[vec![command.into(), target.clone()], flags].concat())
    };
    match &result.finding {
        Finding::Passes => heading(
            style::verdict(Verdict::Accepted),
            format!("{solution} passes {case}, so there is nothing to shrink"),
        ),
        Finding::Interrupted => heading(paint(WARNING, "stopped"), "nothing was judged".into()),
        Finding::DoesNotCompile(failure) => {
            let summary = format!("{solution} {}", failure.summary());
            heading(style::verdict(Verdict::CompileError), summary) + &indented(&failure.output)
        }
        Finding::Shrunk(found) => {
            fails(found.result.verdict, "")
                + &failure::in_full(&found.result)
                + &section("from", [size(found.before)])
                + &section("shrunk", shrinking(found))
                + &saving(found, "the brute", |case| rerun.command(target, &result.solution, case))
        }
        Finding::Test { result: whole, test, file } => {
            let place = test.number.map_or("one test of ".into(), |at| format!("test {at} of "));
            fails(whole.verdict, &place)
                + &format!("  {}\n", failure::headline(whole))
                + &failing_test(test)
                + &section("alone", [on_file("exec", file)])
        }
        Finding::Abort { result: whole, test, file } => {
            let start = test.input.lines.start;
            let note = format!("the test starts on line {start}; where it ends is not known");
            fails(whole.verdict, &format!("test {} of ", test.number))
                + &format!("  {}\n", failure::headline(whole))
                + &section("input", passage(&test.input, "input"))
                + &section("note", [note])
                + &section("alone", [on_file("exec", file)])
                + &section("debug", [on_file("debug", file)])
        }
        Finding::WholeCase { result: whole, reason } => {
            fails(whole.verdict, "")
                + &failure::in_full(whole)
                + &section("note", reason_in_words(*reason).lines().map(str::to_owned))
        }
    }
}

fn failing_test(test: &FailingTest) -> String {
    let mut text = section("input", passage(&test.input, "input"))
        + &section("answer", passage(&test.expected, "answer"))
        + &section("output", passage(&test.got, "output"));
    if test.passes_alone {
        let note = "this test passes alone: look for state that an earlier test leaves behind";
        text += &section("note", [paint(WARNING, note)]);
    }
    text
}

fn passage(Passage { lines, text }: &Passage, whole: &str) -> Vec<String> {
    let (first, last) = (lines.start, lines.end.saturating_sub(1));
    let place = match lines.len() {
        0 => "(nothing)".to_owned(),
        1 => format!("line {first} of the {whole}"),
        _ => format!("lines {first} to {last} of the {whole}"),
    };
    let digits = last.to_string().len();
    let row = |(number, line): (usize, &[u8])| {
        format!("{} {}", paint(FAINT, format!("{number:digits$} │")), escape::brief(line, WIDTH))
    };
    let mut rows = vec![paint(FAINT, place)];
    rows.extend(lines.clone().zip(text.split(|&byte| byte == b'\n')).take(MAX_LINES).map(row));
    if lines.len() > MAX_LINES {
        rows.push(paint(FAINT, format!("… {}", counted(lines.len() - MAX_LINES, "more line"))));
    }
    rows
}

fn reason_in_words(reason: NotLocated) -> &'static str {
    match reason {
        NotLocated::NeedsValidator => {
            "the input is not edited, since there is no validator to say which others the problem \
             allows\nadd one, or use --shrink-unvalidated"
        }
        NotLocated::NoWrongLine => {
            "cannot tell which test fails: the output is not compared with the answer line by \
             line\nwith a brute and a validator or --shrink-unvalidated, the input can be shrunk"
        }
        NotLocated::NoSeparateTests => {
            "cannot tell which test fails: no parts of the input print the same by themselves\n\
             it may be a single test, or the solution may carry state from one test to the next"
        }
        NotLocated::BetweenTests => {
            "cannot tell which test fails: lines are missing or extra where one test ends and the \
             next begins"
        }
        NotLocated::Unconfirmed => {
            "cannot tell which test fails: the likely one behaves differently when it runs \
             alone\nlook for unset memory, an index out of bounds, or state left by an earlier test"
        }
        NotLocated::Stopped => {
            "cannot tell which test fails: the search was stopped; --time gives it longer"
        }
    }
}
