//! Indents, labels and shortens lines of text for the terminal.

use crate::style::{FAINT, LABEL, paint};

pub const WIDTH: usize = 100;
/// This many lines are shown from each end of a long message.
const LINES_AT_EACH_END: usize = 15;

/// Indents each line of a compiler's errors.
pub fn indented(errors: &str) -> String {
    errors.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

/// Puts `label` beside the first of `lines`. If there are none, the label is left out too.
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

/// The lines of an escaped message, without its middle if it is long.
pub fn clipped(message: &str) -> Vec<String> {
    let mut lines: Vec<String> = message.lines().map(|line| cut(line, 2 * WIDTH)).collect();
    if lines.len() > 2 * LINES_AT_EACH_END + 1 {
        let middle = LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END;
        let left_out = paint(FAINT, "… more lines");
        lines.splice(middle, [left_out]);
    }
    lines
}

/// The first `width` characters of `line`, with an ellipsis if it has more.
pub fn cut(line: &str, width: usize) -> String {
    line.char_indices().nth(width).map_or(line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}
