//! Draws a solution move by move. A long one keeps its first and last moves, and its fault.

#[path = "../common/checking.rs"]
mod checking;
mod frame;
#[path = "../common/input.rs"]
mod input;
mod picture_search;
#[cfg(test)]
mod picture_tests;
mod puzzle;
mod replay;
#[path = "../common/svg.rs"]
mod svg;

use frame::{Action, Frame};
use picture_search::{search, Search, Shortest};
use puzzle::Puzzle;
use replay::{Fault, Move};
use svg::{counted, Finding, Svg, MARGIN, WIDTH};

/// Longer outputs are cut, to keep the picture quick.
const MOST_MOVES: usize = 10_000;
const MOST_FRAMES: usize = 84;
/// The most blocks in all frames together, which bounds the size of the picture.
const MOST_BLOCKS: usize = 1000;
const GAP: i32 = 16;
const CAPTION: i32 = 32;

fn main() -> std::process::ExitCode {
    svg::run(draw)
}

fn draw(input: &str, output: &[u8]) -> Result<Svg, String> {
    let puzzle = input::from_text(input, Puzzle::read)?;
    let (frames, finding) = judge(&puzzle, output);
    let heading = format!(
        "{} on {} × {} cells",
        counted(puzzle.blocks.len(), "block"),
        puzzle.rows,
        puzzle.columns
    );
    let mut svg = Svg::new(&heading, &finding);
    let target = checking::quoted(puzzle.blocks[puzzle.target].name.as_bytes());
    svg.note(&format!(
        "The yellow block {target} must reach the dashed goal at {}.",
        puzzle::show(puzzle.goal)
    ));
    frame::define_shapes(&mut svg, &puzzle);
    draw_story(&mut svg, &puzzle, &frames);
    Ok(svg)
}

fn judge(puzzle: &Puzzle, output: &[u8]) -> (Vec<Frame>, Finding) {
    let mut moves = Vec::new();
    let words = checking::tokens(output).take(1 + 3 * MOST_MOVES);
    let outcome = replay::replay(puzzle, words, |step| moves.push(step));
    let story = |ending| frames(puzzle, &moves, ending);
    match outcome {
        _ if moves.len() == MOST_MOVES => {
            let moves = counted(MOST_MOVES, "move");
            let words = format!("The first {moves} are legal. The picture reads no further");
            (story(Action::Rest("And so on")), Finding::Open(words))
        }
        Ok(None) => (story(Action::Rest("Start")), judge_refusal(search(puzzle))),
        Ok(Some(_)) => {
            let mut frames = story(Action::Rest("Solved"));
            let finding = judge_length(search(puzzle), &mut frames);
            (frames, finding)
        }
        Err(Fault { reason, attempt }) => (story(Action::Fail(attempt)), Finding::Fault(reason)),
    }
}

/// Whether `-1` is right.
fn judge_refusal(search: Search) -> Finding {
    match search {
        Search::Unsolvable => Finding::Valid("-1, as the goal cannot be reached".into()),
        Search::Solvable(shortest) => Finding::Fault(format!(
            "the output is -1, but {} would do",
            counted(shortest.moves(), "move")
        )),
        Search::TooLarge => Finding::unconfirmed_refusal(),
    }
}

/// Whether a legal solution is a shortest one. If not, its first detour is marked.
fn judge_length(search: Search, frames: &mut [Frame]) -> Finding {
    let moves = counted(frames.len() - 1, "move");
    let Search::Solvable(shortest) = search else {
        return Finding::Open(format!(
            "The goal is reached in {moves}. Only the answer file can tell whether fewer would do"
        ));
    };
    match mark_detour(&shortest, frames) {
        None => Finding::Valid(format!("solved in {moves}, which is the fewest")),
        Some(number) => Finding::Fault(format!(
            "it takes {moves}, but {} would do. The first detour is move {number}",
            shortest.moves()
        )),
    }
}

/// Returns the number of the move that it marks.
fn mark_detour(shortest: &Shortest, frames: &mut [Frame]) -> Option<usize> {
    let number = (1..frames.len()).find(|&done| !shortest.passes(&frames[done].layout, done))?;
    let action = &mut frames[number - 1].action;
    if let Action::Slide(_, step) = *action {
        *action = Action::Detour(number, step);
    }
    Some(number)
}

/// The layout before each move, and the last one.
fn frames(puzzle: &Puzzle, moves: &[Move], ending: Action) -> Vec<Frame> {
    let mut layout = puzzle.start.clone();
    let mut frames = Vec::new();
    for (&step, number) in moves.iter().zip(1..) {
        frames.push(Frame { layout: layout.clone(), action: Action::Slide(number, step) });
        layout[step.block] = step.to;
    }
    frames.push(Frame { layout, action: ending });
    frames
}

fn draw_story(svg: &mut Svg, puzzle: &Puzzle, frames: &[Frame]) {
    let across = match frames.len() {
        count @ 0..=3 => count,
        4..=12 => 3,
        _ if puzzle.columns > 4 => 4,
        _ => 5,
    };
    let room = MOST_FRAMES.min(MOST_BLOCKS / puzzle.blocks.len());
    let rows = (frames.len() - 1) / across + 1;
    let at_each_end = if frames.len() <= room { rows } else { (room / 2 / across).min(4) };
    let mut drawn = 0;
    for (index, row) in frames.chunks(across).enumerate() {
        let has_detour = row.iter().any(|frame| matches!(frame.action, Action::Detour(..)));
        if index < at_each_end || index + at_each_end >= rows || has_detour {
            let first = index * across;
            if drawn < first {
                svg.subheading(&format!("Moves {} to {first} are legal, and left out.", drawn + 1));
            }
            draw_row(svg, puzzle, row, across);
            drawn = first + across;
        }
    }
}

fn draw_row(svg: &mut Svg, puzzle: &Puzzle, row: &[Frame], across: usize) {
    let pitch = (WIDTH + GAP) / across as i32;
    let cell = ((pitch - GAP) / puzzle.columns as i32).min(48);
    let left = MARGIN + (pitch - GAP - cell * puzzle.columns as i32) / 2;
    let top = svg.reserve(CAPTION + cell * puzzle.rows as i32 + 4) + CAPTION;
    for (frame, place) in row.iter().zip(0..) {
        frame.draw(svg, puzzle, (left + place * pitch, top), cell);
    }
}
