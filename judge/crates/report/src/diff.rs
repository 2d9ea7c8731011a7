//! The lines around a mismatch, as a diff of the answer against the output.

use anstyle::{AnsiColor, Style};
use base::escape;
use base::text::counted;
use model::{Excerpt, HeadingLine, Mismatch};
use similar::{Algorithm, DiffTag};
use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, STRONG, paint};

const ANSWER: Style = AnsiColor::Green.on_default();
const OUTPUT: Style = AnsiColor::Red.on_default();

/// This many characters are shown on each side of the mismatch.
const CONTEXT_WIDTH: usize = 40;

pub fn lines(mismatch: &Mismatch) -> Vec<String> {
    let Mismatch { spacing_only, output, answer, .. } = mismatch;
    let digits = (output.line.max(answer.line) + 3).to_string().len();
    let row = |style: Style, sign: char, number: u64, text: &str| {
        paint(style, format!("{sign} {number:digits$} │ {text}"))
    };
    let with_visible_spaces =
        |text: String| if *spacing_only { text.replace(' ', "·") } else { text };
    let whole_line = |line: &[u8], width| match line.strip_suffix(b"\n") {
        Some(line) if *spacing_only => with_visible_spaces(escape::brief(line, width)) + "↵",
        stripped => with_visible_spaces(escape::brief(stripped.unwrap_or(line), width)),
    };
    let mut rows = vec![format!("{}  {}", paint(ANSWER, "- expected"), paint(OUTPUT, "+ got"))];
    if let Some(HeadingLine { line, text }) = mismatch.heading_above_excerpt() {
        rows.push(row(STRONG, ' ', *line, &escape::brief(text, 2 * CONTEXT_WIDTH)));
        if line + 1 + (answer.above.len() as u64) < answer.line {
            rows.push(paint(FAINT, format!("  {:digits$} ┆", "")));
        }
    }
    for (number, line) in (output.line - output.above.len() as u64..).zip(&output.above) {
        rows.push(row(FAINT, ' ', number, &whole_line(line, 2 * CONTEXT_WIDTH)));
    }

    for (side, style, sign) in [(answer, ANSWER, '-'), (output, OUTPUT, '+')] {
        let lead = with_visible_spaces(escape::ending(&side.line_prefix, CONTEXT_WIDTH));
        let rest = match side.rest.first() {
            Some(rest) => whole_line(rest, 2 * CONTEXT_WIDTH - lead.chars().count()),
            None => paint(FAINT, "(end)"),
        };
        rows.push(row(style, sign, side.line, &format!("{lead}{rest}")));
        if sign == '+' {
            let indent = " ".repeat(digits + 5 + lead.width());
            rows.push(format!("{indent}{}", paint(OUTPUT.bold(), '^')));
        }
    }

    // At most three lines a side, so the diff needs no deadline.
    let expected = lines_after(answer);
    let got = lines_after(output);
    for step in similar::capture_diff_slices(Algorithm::Myers, expected, got) {
        let (tag, in_answer, in_output) = step.as_tag_tuple();
        if tag != DiffTag::Equal {
            for index in in_answer {
                let number = answer.line + 1 + index as u64;
                rows.push(row(
                    ANSWER,
                    '-',
                    number,
                    &whole_line(&expected[index], 2 * CONTEXT_WIDTH),
                ));
            }
        }
        let (style, sign) = if tag == DiffTag::Equal { (FAINT, ' ') } else { (OUTPUT, '+') };
        for index in in_output {
            let number = output.line + 1 + index as u64;
            rows.push(row(style, sign, number, &whole_line(&got[index], 2 * CONTEXT_WIDTH)));
        }
    }
    let more = |lines| counted(lines as usize, "more line");
    let rest = match (answer.hidden_lines, output.hidden_lines) {
        (0, 0) => return rows,
        (0, got) => format!("… {} of the output", more(got)),
        (expected, 0) => format!("… {} of the answer", more(expected)),
        (expected, got) => format!("… {} of the answer and {got} of the output", more(expected)),
    };
    rows.push(paint(FAINT, rest));
    rows
}

fn lines_after(side: &Excerpt) -> &[Vec<u8>] {
    side.rest.get(1..).unwrap_or_default()
}
