//! Shows the progress of a stress test on the terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use model::{Event, Reporter, StressProgress};

use super::words::{coverage, rate, size};
use crate::console::Console;
use crate::notice;
use crate::print::print_notice;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// A [`Console`] until the programs are built, and then one line that keeps itself up to date.
pub enum StressConsole {
    Building(Console),
    Running { line: ProgressBar, drawn: Instant },
}

impl Reporter for StressConsole {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match (&mut *self, event) {
            (Self::Building(_), Event::Stress(progress)) => {
                // The bar of the builds must go before the line takes its place.
                *self = Self::Building(Console::bare());
                let line = new_line();
                draw(&line, progress);
                *self = Self::Running { line, drawn: Instant::now() };
            }
            (Self::Building(console), _) => console.report(event)?,
            (Self::Running { line, drawn }, Event::Stress(progress)) => {
                if matches!(progress, StressProgress::Shrinking(_))
                    || drawn.elapsed() >= REDRAW_INTERVAL
                {
                    draw(line, progress);
                    *drawn = Instant::now();
                }
            }
            (Self::Running { line, .. }, Event::Notice(notice)) => {
                line.suspend(|| print_notice(&notice::words(notice)));
            }
            (Self::Running { .. }, _) => {}
        }
        Ok(())
    }
}

fn new_line() -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{prefix:>9.cyan} {msg}, {elapsed}");
    let line = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let line = line.with_style(style.expect("the template is well formed"));
    line.enable_steady_tick(REDRAW_INTERVAL);
    line
}

fn draw(line: &ProgressBar, progress: StressProgress) {
    let (activity, state) = match progress {
        StressProgress::Searching(search) => {
            ("Searching", format!("{}, {}", coverage(search), rate(search)))
        }
        StressProgress::Shrinking(best) => ("Shrinking", size(best)),
    };
    line.set_prefix(activity);
    line.set_message(state);
}
