//! The lines round a mismatch, as a diff of the answer against the output.

use anstyle::{AnsiColor, Style};
use base::escape;
use base::text::counted;
use model::{Excerpt, Mismatch};
use similar::{Algorithm, DiffTag};
use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, paint};

const ANSWER: Style = AnsiColor::Green.on_default();
const OUTPUT: Style = AnsiColor::Red.on_default();

/// Characters shown on each side of the mismatch.
const REACH: usize = 40;

pub fn lines(Mismatch { spacing_only, output, answer, .. }: &Mismatch) -> Vec<String> {
    let digits = (output.line.max(answer.line) + 3).to_string().len();
    let row = |style: Style, sign: char, number: u64, text: &str| {
        paint(style, format!("{sign} {number:digits$} │ {text}"))
    };
    let spelt = |text: String| if *spacing_only { text.replace(' ', "·") } else { text };
    let whole = |line: &[u8], width| match line.strip_suffix(b"\n") {
        Some(line) if *spacing_only => spelt(escape::brief(line, width)) + "↵",
        stripped => spelt(escape::brief(stripped.unwrap_or(line), width)),
    };
    let mut rows = vec![format!("{}  {}", paint(ANSWER, "- expected"), paint(OUTPUT, "+ got"))];
    for (number, line) in (output.line - output.above.len() as u64..).zip(&output.above) {
        rows.push(row(FAINT, ' ', number, &whole(line, 2 * REACH)));
    }

    for (side, style, sign) in [(answer, ANSWER, '-'), (output, OUTPUT, '+')] {
        let lead = spelt(escape::ending(&side.line_prefix, REACH));
        let rest = match side.rest.first() {
            Some(rest) => whole(rest, 2 * REACH - lead.chars().count()),
            None => paint(FAINT, "(end)"),
        };
        rows.push(row(style, sign, side.line, &format!("{lead}{rest}")));
        if sign == '+' {
            let indent = " ".repeat(digits + 5 + lead.width());
            rows.push(format!("{indent}{}", paint(OUTPUT.bold(), '^')));
        }
    }

    // At most three lines a side, so the diff needs no deadline.
    let (expected, got) = (lines_after(answer), lines_after(output));
    for step in similar::capture_diff_slices(Algorithm::Myers, expected, got) {
        let (tag, in_answer, in_output) = step.as_tag_tuple();
        for index in in_answer.filter(|_| tag != DiffTag::Equal) {
            let number = answer.line + 1 + index as u64;
            rows.push(row(ANSWER, '-', number, &whole(&expected[index], 2 * REACH)));
        }
        let (style, sign) = if tag == DiffTag::Equal { (FAINT, ' ') } else { (OUTPUT, '+') };
        for index in in_output {
            rows.push(row(
                style,
                sign,
                output.line + 1 + index as u64,
                &whole(&got[index], 2 * REACH),
            ));
        }
    }
    if answer.hidden_lines + output.hidden_lines > 0 {
        let (expected, got) =
            (counted(answer.hidden_lines as usize, "more line"), output.hidden_lines);
        rows.push(paint(FAINT, format!("… {expected} of the answer and {got} of the output")));
    }
    rows
}

fn lines_after(side: &Excerpt) -> &[Vec<u8>] {
    side.rest.get(1..).unwrap_or_default()
}
