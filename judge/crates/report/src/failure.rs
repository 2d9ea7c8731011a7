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
/// The interactor's side of a transcript starts in this column.
const COLUMN: usize = 36;
/// A transcript shows this many lines of standard error in a row.
const STDERR_LINES: usize = 4;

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

/// Puts the solution's lines and its standard error on the left, and the interactor's on the right.
fn transcript_rows(transcript: &Transcript) -> Vec<String> {
    let TranscriptEnds { start, left_out, end } = transcript.ends(PREVIEW_LINES);
    let mut rows = vec![paint(FAINT, format!("{:COLUMN$}interactor", "solution"))];
    rows.extend(start.into_iter().flat_map(rows_of));
    if left_out > 0 {
        rows.push(paint(FAINT, format!("… {}", counted(left_out, "more line"))));
    }
    if end.is_empty() {
        rows.push(paint(FAINT, "(nothing was said)"));
    }
    rows.extend(end.into_iter().flat_map(rows_of).chain(transcript.caveat.clone()));
    rows
}

fn rows_of(line: &Line) -> Vec<String> {
    let mut rows =
        Vec::from_iter(line.starts_turn.map(|turn| paint(FAINT, format!("turn {turn}"))));
    let text = escape::brief(&line.text, COLUMN - 1);
    let unended = if line.is_ended { String::new() } else { paint(FAINT, " (no line feed)") };
    match line.speaker {
        Speaker::Solution => rows.push(format!("> {text}{unended}")),
        Speaker::Interactor => {
            // The turn's number goes in the solution's column, which is empty here.
            let label = line.starts_turn.map(|turn| format!("turn {turn}")).unwrap_or_default();
            let margin = paint(FAINT, format!("{label:COLUMN$}"));
            return vec![format!("{margin}{}{unended}", paint(LABEL, format!("< {text}")))];
        }
        Speaker::Stderr => {
            let texts = stderr_rows(line, STDERR_LINES, WIDTH);
            rows.extend(texts.iter().map(|text| paint(FAINT, format!("! {text}"))));
        }
    }
    rows
}

/// The first `count` lines of a transcript's piece of standard error, and a count of the rest.
pub fn stderr_rows(line: &Line, count: usize, width: usize) -> Vec<String> {
    let (shown, more) = line.stderr_lines(count);
    let texts = shown.into_iter().map(|text| escape::brief(text, width));
    let more = (more > 0).then(|| format!("… {}", counted(more, "more line")));
    texts.chain(more).collect()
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
