//! Draws a solution move by move. A long one keeps its first and last moves.

#[path = "../common/checking.rs"]
mod checking;
mod frame;
#[path = "../common/input.rs"]
mod input;
#[cfg(test)]
mod picture_tests;
mod puzzle;
mod replay;
#[path = "../common/svg.rs"]
mod svg;

use frame::{Action, Frame};
use puzzle::Puzzle;
use replay::{Fault, Move};
use svg::{counted, Finding, Svg, MARGIN, WIDTH};

/// Longer outputs are cut, to keep the picture quick.
const MOST_MOVES: usize = 10_000;
const MOST_FRAMES: usize = 84;
/// The most blocks in all frames together, which bounds the size of the picture.
const MOST_BLOCKS: usize = 1000;
const GAP: i32 = 12;
const CAPTION: i32 = 32;

fn main() -> std::process::ExitCode {
    svg::run(draw)
}

fn draw(input: &str, output: &[u8]) -> Result<Svg, String> {
    let puzzle = input::from_text(input, Puzzle::read)?;
    let mut moves = Vec::new();
    let words = checking::tokens(output).take(1 + 3 * MOST_MOVES);
    let (finding, ending) = match replay::replay(&puzzle, words, |step| moves.push(step)) {
        _ if moves.len() == MOST_MOVES => {
            let words = format!(
                "The first {} are legal. The picture reads no further",
                counted(MOST_MOVES, "move")
            );
            (Finding::Open(words), Action::Rest("And so on"))
        }
        Ok(None) => {
            let words = "The output is -1: no solution. Only the answer file can confirm that";
            (Finding::Open(words.into()), Action::Rest("Start"))
        }
        Ok(Some(count)) => {
            let words = format!(
                "solved in {}. Only the answer file can tell whether fewer would do",
                counted(count, "move")
            );
            (Finding::Valid(words), Action::Rest("Solved"))
        }
        Err(Fault { reason, attempt }) => (Finding::Fault(reason), Action::Fail(attempt)),
    };
    let heading = format!(
        "{} on {} × {} cells",
        counted(puzzle.blocks.len(), "block"),
        puzzle.rows,
        puzzle.columns
    );
    let mut svg = Svg::new(&heading, &finding);
    let target = checking::quoted(puzzle.blocks[puzzle.target].name.as_bytes());
    svg.note(&format!(
        "The target {target} is yellow, and its goal at {} is dashed.",
        puzzle::show(puzzle.goal)
    ));
    frame::define_shapes(&mut svg, &puzzle);
    draw_story(&mut svg, &puzzle, &frames(&puzzle, &moves, ending));
    Ok(svg)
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
    if frames.len() <= room {
        return draw_rows(svg, puzzle, frames, across);
    }
    let kept = (room / 2 / across).min(4) * across;
    let resumed = frames.len() - kept;
    draw_rows(svg, puzzle, &frames[..kept], across);
    svg.subheading(&format!("Moves {} to {resumed} are legal, and left out.", kept + 1));
    draw_rows(svg, puzzle, &frames[resumed..], across);
}

fn draw_rows(svg: &mut Svg, puzzle: &Puzzle, frames: &[Frame], across: usize) {
    let pitch = (WIDTH + GAP) / across as i32;
    let cell = ((pitch - GAP) / puzzle.columns as i32).min(48);
    let left = MARGIN + (pitch - GAP - cell * puzzle.columns as i32) / 2;
    for row in frames.chunks(across) {
        let top = svg.reserve(CAPTION + cell * puzzle.rows as i32 + 4) + CAPTION;
        for (frame, place) in row.iter().zip(0..) {
            frame.draw(svg, puzzle, (left + place * pitch, top), cell);
        }
    }
}
