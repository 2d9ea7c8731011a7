//! A comparison as `versus.html` shows it.

use askama::Template;
use model::VersusResult;

use super::chart::Chart;
use super::words::{self, COLUMNS, Replay};
use crate::command::CommandPrefix;

#[derive(Template)]
#[template(path = "versus.html", whitespace = "suppress")]
struct Page<'a> {
    result: &'a VersusResult,
    charts: Vec<Chart>,
    /// The differences that have no chart, in words.
    other_pairs: Vec<String>,
    replays: Vec<Replay>,
}

pub fn render(result: &VersusResult, prefix: &CommandPrefix) -> askama::Result<String> {
    let (plotted, others): (Vec<_>, Vec<_>) =
        result.differences.iter().partition(|difference| !difference.advantages.is_empty());
    let page = Page {
        result,
        charts: plotted.into_iter().map(|it| Chart::new(result, it)).collect(),
        other_pairs: others.into_iter().map(|it| words::difference(&result.setup, it)).collect(),
        replays: result.notable.iter().map(|it| Replay::new(result, prefix, it)).collect(),
    };
    page.render()
}
