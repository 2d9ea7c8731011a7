//! What `judge shrink` found, in words.

use base::escape;
use base::paths::{self, display_path};
use base::text::counted;
use model::{Doubt, FailingTest, Finding, Passage, ShrinkResult, Verdict};

use super::words::{saving, shrinking, size};
use crate::command::{Rerun, flag_words};
use crate::failure;
use crate::formatting::{WIDTH, indented, section};
use crate::style::{self, FAINT, STRONG, WARNING, paint};

/// This many lines of a test's input, answer and output are shown.
const MAX_LINES: usize = 30;

pub fn shrink_report(result: &ShrinkResult, rerun: &Rerun) -> String {
    let ShrinkResult { name, target, case, .. } = result;
    let solution = display_path(&result.solution);
    let heading = |verdict: String, summary: String| {
        format!("{verdict} {}  {summary}\n", paint(STRONG, name))
    };
    let fails = |verdict, place: &str| {
        heading(style::verdict(verdict), format!("{solution} fails on {place}{case}"))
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
            let file = paths::relative(file).to_string_lossy().into_owned();
            let own = rerun.names_solution.then(|| solution.clone());
            let flags = flag_words([("--solution", own), ("--input", Some(file))]);
            let exec = rerun.prefix.command(&[vec!["exec".into(), target.clone()], flags].concat());
            fails(whole.verdict, &place)
                + &format!("  {}\n", failure::headline(whole))
                + &failing_test(test)
                + &section("alone", [exec])
        }
        Finding::WholeCase { result: whole, doubt } => {
            fails(whole.verdict, "")
                + &failure::in_full(whole)
                + &section("note", doubt_in_words(*doubt).lines().map(str::to_owned))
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

fn doubt_in_words(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::NeedsValidator => {
            "the input is not edited, since there is no validator to say which others the problem \
             allows\nadd one, or use --shrink-unvalidated"
        }
        Doubt::NoWrongLine => {
            "cannot tell which test fails: the output is not compared with the answer line by \
             line\nwith a brute and a validator or --shrink-unvalidated, the input can be shrunk"
        }
        Doubt::NoSeparateTests => {
            "cannot tell which test fails: no parts of the input print the same by themselves\n\
             it may be a single test, or the solution may carry state from one test to the next"
        }
        Doubt::BetweenTests => {
            "cannot tell which test fails: lines are missing or extra where one test ends and the \
             next begins"
        }
        Doubt::Unconfirmed => {
            "cannot tell which test fails: the likely one behaves differently when it runs \
             alone\nlook for unset memory, an index out of bounds, or state left by an earlier test"
        }
        Doubt::Stopped => {
            "cannot tell which test fails: the search was stopped; --time gives it longer"
        }
    }
}
