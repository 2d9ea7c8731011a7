//! One case in words: its line in a list, and all that helps to understand a failure.

use base::escape;
use base::paths::shown;
use base::text::counted;
use model::{Bytes, CaseResult, Line, Sample, Seconds, Speaker, Transcript, Verdict};

use super::diff;
use super::style::{self, FAINT, LABEL, STRONG, paint};

const WIDTH: usize = 100;
const SAMPLE_LINES: usize = 8;
/// Lines shown from each end of standard error.
const LOG_LINES: usize = 15;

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

/// What follows the headline, each line ended. `rerun` is the command that repeats the case.
pub fn details(case: &CaseResult, rerun: Option<&str>) -> String {
    let mut text = section("", clipped(case.message.split_once('\n').unwrap_or_default().1));
    if let Some(evidence) = &case.evidence {
        text += &section("input", sample(&evidence.input));
        text += &section("talk", evidence.transcript.iter().flat_map(exchange));
        match &evidence.mismatch {
            Some(mismatch) => text += &section("diff", diff::lines(mismatch)),
            None if evidence.output.size > Bytes(0) || case.verdict == Verdict::Unchecked => {
                text += &section("output", sample(&evidence.output));
            }
            None => {}
        }
    }
    text += &stderr(case);
    text += &section("hint", case.hint.clone());
    let kept = case.evidence.as_ref().filter(|evidence| evidence.output.size > Bytes(0));
    text += &section("saved", kept.and_then(|evidence| evidence.kept.as_deref()).map(shown));
    text + &section("rerun", rerun.map(str::to_owned))
}

pub fn stderr(case: &CaseResult) -> String {
    section("stderr", clipped(&case.stderr))
}

/// A compiler's errors, set in from the margin.
pub fn indented(errors: &str) -> String {
    errors.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

/// Lines under a label; nothing if there are none.
pub fn section(label: &str, lines: impl IntoIterator<Item = String>) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    let row = |(label, line): (&str, String)| {
        let label =
            if label.is_empty() { " ".repeat(6) } else { paint(LABEL, format!("{label:>6}")) };
        let row = format!("    {label} {line}");
        format!("{}\n", row.trim_end())
    };
    labels.zip(lines).map(row).collect()
}

/// An escaped message, without its middle if it is long.
pub fn clipped(message: &str) -> Vec<String> {
    let mut lines: Vec<String> = message.lines().map(|line| cut(line, 2 * WIDTH)).collect();
    if lines.len() > 2 * LOG_LINES + 1 {
        let middle = LOG_LINES..lines.len() - LOG_LINES;
        let left_out = paint(FAINT, "… more lines");
        lines.splice(middle, [left_out]);
    }
    lines
}

/// The solution's lines on the left, and the interactor's on the right.
fn exchange(transcript: &Transcript) -> Vec<String> {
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
    let (start, left_out, end) = transcript.ends(SAMPLE_LINES);
    let mut rows = vec![paint(FAINT, format!("{:COLUMN$}interactor", "solution"))];
    rows.extend(start.into_iter().map(row));
    rows.extend(
        (left_out > 0).then(|| paint(FAINT, format!("… {}", counted(left_out, "more line")))),
    );
    rows.extend(end.is_empty().then(|| paint(FAINT, "(nothing was said)")));
    rows.extend(end.into_iter().map(row).chain(transcript.caveat.clone()));
    rows
}

pub fn cut(line: &str, width: usize) -> String {
    line.char_indices().nth(width).map_or(line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

fn sample(Sample { start, size }: &Sample) -> Vec<String> {
    let text = start.strip_suffix(b"\n").unwrap_or(start);
    let all = text.split(|&byte| byte == b'\n');
    let mut lines: Vec<String> =
        all.clone().take(SAMPLE_LINES).map(|line| escape::brief(line, WIDTH)).collect();
    if start.is_empty() {
        lines = vec![paint(FAINT, "(empty)")];
    } else if size.0 > start.len() as u64 {
        lines.push(paint(FAINT, format!("… {size} in all")));
    } else if let more @ 1.. = all.count() - lines.len() {
        lines.push(paint(FAINT, format!("… {}", counted(more, "more line"))));
    }
    lines
}
