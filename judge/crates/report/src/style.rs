//! The colours of the terminal. `anstream` strips them where they are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use model::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const LABEL: Style = AnsiColor::Cyan.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A verdict in its colour, padded to the width of the common ones.
pub fn verdict(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Unchecked | Verdict::PresentationError => WARNING,
        Verdict::Skipped => FAINT,
        _ => BAD,
    };
    paint(style, format!("{verdict:3}"))
}
