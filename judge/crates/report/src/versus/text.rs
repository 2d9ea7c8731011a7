//! A comparison as text for the terminal.

use base::escape;
use base::paths::display_path;
use model::{Entry, Measure, Round, VersusResult, VersusSetup};
use unicode_width::UnicodeWidthStr;

use super::words::{self, COLUMNS, Replay};
use crate::command::CommandPrefix;
use crate::formatting::{clipped, section};
use crate::style::{BAD, FAINT, GOOD, STRONG, WARNING, paint};

/// Only this column is aligned on the left.
const NAME_COLUMN: usize = 1;

pub fn render(result: &VersusResult, prefix: &CommandPrefix) -> String {
    let setup = &result.setup;
    let mut blocks = vec![words::coverage(result) + "\n"];
    if let (Some(1), [round]) = (setup.runs, &result.results[..]) {
        blocks.extend(round.matches.iter().map(|entries| one_match(setup, round, entries)));
        blocks.extend(result.input_file.iter().map(|file| section("input", [display_path(file)])));
    } else {
        blocks.push(table(result));
        blocks.push(replays(result, prefix));
        let style = if result.best.is_some() { GOOD } else { STRONG };
        let mut conclusion = paint(style, words::headline(result)) + "\n";
        for difference in result.differences.iter().filter(|_| result.rounds > 0) {
            conclusion += &format!("  {}\n", words::difference(setup, difference));
        }
        blocks.push(conclusion);
    }
    let note = |note| format!("{} {note}\n", paint(WARNING, "note:"));
    blocks.push(words::notes(result).into_iter().map(note).collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn table(result: &VersusResult) -> String {
    let rows = [vec![COLUMNS.map(String::from)], words::rows(result)].concat();
    let widths: [usize; COLUMNS.len()] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column == NAME_COLUMN { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        let line = String::from_iter(cells);
        text += &(if index == 0 { paint(FAINT, line) } else { line } + "\n");
    }
    text
}

fn replays(result: &VersusResult, prefix: &CommandPrefix) -> String {
    let lines = result.notable.iter().map(|notable| {
        let Replay { is_failure, label, what, command } = Replay::new(result, prefix, notable);
        let label = paint(if is_failure { BAD } else { WARNING }, format!("{label:4}"));
        format!("  {label} {what}\n       {}\n", paint(FAINT, command))
    });
    lines.collect()
}

/// All that is known of each entry, for a round that is being replayed.
fn one_match(setup: &VersusSetup, round: &Round, entries: &[Entry]) -> String {
    let mut text = String::new();
    for (seat, Entry { solution, value, failure, stderr }) in entries.iter().enumerate() {
        let mut name = words::name(setup, *solution);
        if setup.measure == Measure::Game && failure.is_none() {
            name += &format!(" as player {}", seat + 1);
        }
        if let Some(failure) = failure {
            let verdict = paint(BAD, format!("{:3}", escape::line(failure.verdict.as_bytes())));
            let place = words::place(round, failure.case.as_deref());
            text += &format!("{verdict} {name} on {place}\n");
            text += &section("why", clipped(&escape::block(failure.message.as_bytes())));
        } else if let Some(value) = *value {
            let value = words::value(setup.measure, value);
            text += &format!("{} {name}  {value}\n", paint(GOOD, "AC "));
        }
        text += &section("stderr", clipped(stderr));
    }
    text
}
