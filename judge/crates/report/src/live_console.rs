//! Shows the progress of a stress test or a comparison on the terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use model::{Event, Reporter, StressProgress};

use crate::console::Console;
use crate::notice;
use crate::print::print_notice;
use crate::stress::{coverage, rate, size};
use crate::versus;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// A [`Console`] until the programs are built, and then one line that keeps itself up to date.
pub enum LiveConsole {
    Building(Console),
    Running { line: ProgressBar, drawn: Instant },
}

impl Reporter for LiveConsole {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        let is_progress = matches!(event, Event::Stress(_) | Event::Versus(_));
        match (&mut *self, event) {
            (Self::Building(_), _) if is_progress => {
                // The bar of the builds must go before the line takes its place.
                *self = Self::Building(Console::bare());
                let line = new_line();
                draw(&line, event);
                *self = Self::Running { line, drawn: Instant::now() };
            }
            (Self::Building(console), _) => console.report(event)?,
            (Self::Running { line, .. }, Event::Notice(notice)) => {
                line.suspend(|| print_notice(&notice::words(notice)));
            }
            (Self::Running { line, drawn }, _) => {
                let is_frequent = matches!(event, Event::Stress(StressProgress::Searching(_)));
                if !is_frequent || drawn.elapsed() >= REDRAW_INTERVAL {
                    draw(line, event);
                    *drawn = Instant::now();
                }
            }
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

fn draw(line: &ProgressBar, event: Event<'_>) {
    let (activity, state) = match event {
        Event::Stress(StressProgress::Searching(search)) => {
            ("Searching", format!("{}, {}", coverage(search), rate(search)))
        }
        Event::Stress(StressProgress::Shrinking(best)) => ("Shrinking", size(best)),
        Event::Versus(progress) => ("Comparing", versus::progress(progress)),
        _ => return,
    };
    line.set_prefix(activity);
    line.set_message(state);
}
