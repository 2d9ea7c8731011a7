//! One case in words: its line in a list, and all that helps to understand a failure.

use base::escape;
use base::paths::display_path;
use base::text::counted;
use model::{
    Bytes, CaseResult, Line, Preview, Seconds, Speaker, Transcript, TranscriptEnds, Verdict,
};

use super::diff;
use super::formatting::{WIDTH, clipped, cut, section};
use super::style::{self, FAINT, LABEL, STRONG, paint};

const PREVIEW_LINES: usize = 8;

/// The verdict, the name, the cost and the first line of the reason.
pub fn headline(case: &CaseResult) -> String {
    let mut line = format!("{} {}", style::verdict(case.verdict), paint(STRONG, &case.name));
    if !case.usage.wall.is_zero() {
        line += &paint(FAINT, format!(" ({}, {})", Seconds(case.usage.cpu), case.usage.memory));
    }
    match case.message.lines().next() {
        Some(reason) => format!("{line}: {}", cut(reason, 3 * WIDTH)),
        None => line,
    }
}

/// The lines that follow the headline. `rerun` is the command that repeats the case.
pub fn details(case: &CaseResult, rerun: Option<&str>) -> String {
    let mut text = section("", clipped(case.message.split_once('\n').unwrap_or_default().1));
    if let Some(evidence) = &case.evidence {
        text += &section("input", preview(&evidence.input));
        text += &section("talk", evidence.transcript.iter().flat_map(transcript_rows));
        match &evidence.mismatch {
            Some(mismatch) => text += &section("diff", diff::lines(mismatch)),
            None if evidence.output.size > Bytes(0) || case.verdict == Verdict::Unchecked => {
                text += &section("output", preview(&evidence.output));
            }
            None => {}
        }
    }
    text += &stderr(case);
    text += &section("hint", case.hint.clone());
    let kept = case.evidence.as_ref().filter(|evidence| evidence.output.size > Bytes(0));
    text += &section(
        "saved",
        kept.and_then(|evidence| evidence.output_file.as_deref()).map(display_path),
    );
    text + &section("rerun", rerun.map(str::to_owned))
}

/// The headline and the details, for a case that has no command to repeat it.
pub fn in_full(case: &CaseResult) -> String {
    format!("  {}\n{}", headline(case), details(case, None))
}

/// Whether the case failed on an input that is too long to be shown whole.
pub fn is_worth_shrinking(case: &CaseResult) -> bool {
    let is_long = |Preview { start, size }: &Preview| {
        size.0 > start.len() as u64
            || start.split_inclusive(|&byte| byte == b'\n').count() > PREVIEW_LINES
    };
    let has_failed = case.verdict.is_failure() && case.verdict != Verdict::JudgeError;
    has_failed && case.evidence.as_ref().is_some_and(|evidence| is_long(&evidence.input))
}

/// The hint of the first case that was accepted and still has one.
pub fn note_on_passes(cases: &[CaseResult]) -> String {
    let mut noted = cases.iter().filter(|case| case.has_note());
    let Some(first) = noted.next() else { return String::new() };
    let others = match noted.count() {
        0 => String::new(),
        count => format!(", and {} like it", counted(count, "more case")),
    };
    format!(
        "  {}{others}\n{}{}",
        headline(first),
        stderr(first),
        section("note", first.hint.clone())
    )
}

pub fn stderr(case: &CaseResult) -> String {
    section("stderr", clipped(&case.stderr))
}

/// Puts the solution's lines on the left, and the interactor's on the right.
fn transcript_rows(transcript: &Transcript) -> Vec<String> {
    const COLUMN: usize = 36;
    let row = |line: &Line| {
        let text = escape::brief(&line.text, COLUMN - 1);
        let unended = if line.is_ended { String::new() } else { paint(FAINT, " (no line feed)") };
        match line.speaker {
            Speaker::Solution => format!("> {text}{unended}"),
            Speaker::Interactor => {
                format!("{:COLUMN$}{}{unended}", "", paint(LABEL, format!("< {text}")))
            }
        }
    };
    let TranscriptEnds { start, left_out, end } = transcript.ends(PREVIEW_LINES);
    let mut rows = vec![paint(FAINT, format!("{:COLUMN$}interactor", "solution"))];
    rows.extend(start.into_iter().map(row));
    if left_out > 0 {
        rows.push(paint(FAINT, format!("… {}", counted(left_out, "more line"))));
    }
    if end.is_empty() {
        rows.push(paint(FAINT, "(nothing was said)"));
    }
    rows.extend(end.into_iter().map(row).chain(transcript.caveat.clone()));
    rows
}

fn preview(Preview { start, size }: &Preview) -> Vec<String> {
    let text = start.strip_suffix(b"\n").unwrap_or(start);
    let all = text.split(|&byte| byte == b'\n');
    let mut lines: Vec<String> =
        all.clone().take(PREVIEW_LINES).map(|line| escape::brief(line, WIDTH)).collect();
    if start.is_empty() {
        lines = vec![paint(FAINT, "(empty)")];
    } else if size.0 > start.len() as u64 {
        lines.push(paint(FAINT, format!("… {size} in all")));
    } else if let more @ 1.. = all.count() - lines.len() {
        lines.push(paint(FAINT, format!("… {}", counted(more, "more line"))));
    }
    lines
}
