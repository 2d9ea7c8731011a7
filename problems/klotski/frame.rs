//! One frame of the picture: the tray, its blocks, and an arrow for the move that comes next.

use crate::puzzle::{Block, Cell, Puzzle};
use crate::replay::Move;
use crate::svg::{self, polyline, toward, Point, Svg, INK, RED};
use std::collections::{HashMap, VecDeque};

/// The side of a cell, before a frame is scaled.
const SIDE: i32 = 40;
const INSET: i32 = 6;

pub struct Frame {
    pub layout: Vec<Cell>,
    pub action: Action,
}

pub enum Action {
    /// A legal move and its number.
    Slide(usize, Move),
    /// The same, for the first move that rules out a shortest solution.
    Detour(usize, Move),
    Fail(Option<Move>),
    /// No move, and a caption.
    Rest(&'static str),
}

/// Defines what the frames have in common, so that each only refers to it.
pub fn define_shapes(svg: &mut Svg, puzzle: &Puzzle) {
    svg.markup(r#"<defs><g id="tray">"#);
    svg.fill(&tray(puzzle), "#eee9df");
    svg.stroke(&tray(puzzle), "#b3ab9b", 2);
    svg.dashes(&outline(&puzzle.blocks[puzzle.target], puzzle.goal), "#6b4500", 3);
    svg.markup("</g>");
    for (index, block) in puzzle.blocks.iter().enumerate() {
        let colour = if index == puzzle.target { "#f7c548" } else { "currentColor" };
        svg.markup(format_args!(r#"<g id="b{index}">"#));
        svg.fill(&body(block), colour);
        svg.stroke(&body(block), colour, 7);
        let label = label(block);
        let size = if label.chars().count() > 2 { 12 } else { 20 };
        for place in anchors(block) {
            svg.text(place, size, "centred", &label);
        }
        svg.markup("</g>");
    }
    svg.markup("</defs>");
}

impl Frame {
    pub fn draw(&self, svg: &mut Svg, puzzle: &Puzzle, (left, top): Point, cell: i32) {
        let (caption, class, step) = match self.action {
            Action::Slide(number, step) => {
                (format!("{number}: {}", label(&puzzle.blocks[step.block])), "centred", Some(step))
            }
            Action::Detour(number, step) => {
                (format!("{number}: detour"), "centred bold", Some(step))
            }
            Action::Fail(attempt) => ("Fault".into(), "centred bold", attempt),
            Action::Rest(caption) => (caption.into(), "centred bold", None),
        };
        svg.text((left + cell * puzzle.columns as i32 / 2, top - 13), 13, class, caption);
        let scale = f64::from(cell) / f64::from(SIDE);
        svg.markup(format_args!(
            r##"<g transform="translate({left} {top})scale({scale})" color="#c9d1db"><use href="#tray"/>"##
        ));
        for (block, &corner) in self.layout.iter().enumerate() {
            let (x, y) = point(corner);
            let moving = step.is_some_and(|step| step.block == block);
            let colour = if moving { r##" color="#86bff0""## } else { "" };
            svg.markup(format_args!(r##"<use href="#b{block}" x="{x}" y="{y}"{colour}/>"##));
        }
        match self.action {
            Action::Slide(_, step) => {
                draw_arrow(svg, &puzzle.blocks[step.block], &self.route(puzzle, step), INK);
            }
            Action::Detour(_, step) => {
                svg.stroke(&tray(puzzle), RED, 5);
                draw_arrow(svg, &puzzle.blocks[step.block], &self.route(puzzle, step), RED);
            }
            Action::Fail(attempt) => self.draw_fault(svg, puzzle, attempt),
            Action::Rest(_) => {}
        }
        svg.markup("</g>");
    }

    fn draw_fault(&self, svg: &mut Svg, puzzle: &Puzzle, attempt: Option<Move>) {
        svg.stroke(&tray(puzzle), RED, 5);
        let Some(Move { block, from, to }) = attempt else { return };
        let (width, height) = point((puzzle.rows, puzzle.columns));
        let shape = &puzzle.blocks[block];
        svg.clip((-8, -8), (width + 16, height + 16), |svg| {
            let place = if from == self.layout[block] { to } else { from };
            svg.stroke(&outline(shape, place), RED, 2);
            draw_arrow(svg, shape, &[from, to], RED);
        });
    }

    /// The corners that a block passes on a shortest way through a legal move.
    fn route(&self, puzzle: &Puzzle, Move { block, from, to }: Move) -> Vec<Cell> {
        let open = puzzle.destinations(&self.layout, block);
        let mut previous = HashMap::new();
        let mut queue = VecDeque::from([from]);
        while let Some(corner) = queue.pop_front() {
            for &next in &open {
                if next.0.abs_diff(corner.0) + next.1.abs_diff(corner.1) == 1 {
                    previous.entry(next).or_insert_with(|| {
                        queue.push_back(next);
                        corner
                    });
                }
            }
        }
        let mut route =
            Vec::from_iter(std::iter::successors(Some(to), |at| previous.get(at).copied()));
        route.reverse();
        route
    }
}

fn draw_arrow(svg: &mut Svg, block: &Block, corners: &[Cell], colour: &str) {
    let name = anchors(block)[0];
    let mut points: Vec<Point> = corners
        .iter()
        .map(|&corner| point(corner))
        .map(|(x, y)| (x + name.0, y + name.1))
        .collect();
    points.dedup();
    let [from, next, ..] = points[..] else { return };
    // The tail starts clear of the block's name.
    let (dx, dy) = toward(from, next, 15);
    points[0] = (from.0 + dx, from.1 + dy);
    svg.arrow(&points, colour, 4);
}

fn point((row, column): Cell) -> Point {
    (column as i32 * SIDE, row as i32 * SIDE)
}

fn tray(puzzle: &Puzzle) -> String {
    let (width, height) = point((puzzle.rows, puzzle.columns));
    svg::rectangle((-2, -2), (width + 4, height + 4))
}

fn label(block: &Block) -> String {
    match block.name.chars().nth(4) {
        None => block.name.clone(),
        Some(_) => format!("{:.3}…", block.name),
    }
}

/// Where a block's name stands: in the middle of a rectangle, or else in every cell.
fn anchors(block: &Block) -> Vec<Point> {
    let size = block.size();
    if size.0 * size.1 == block.shape.len() {
        let (width, height) = point(size);
        return vec![(width / 2, height / 2)];
    }
    block.shape.iter().map(|&cell| point(cell)).map(|(x, y)| (x + SIDE / 2, y + SIDE / 2)).collect()
}

/// A block's area as overlapping rectangles, which leaves a gap round it but none inside.
fn body(block: &Block) -> String {
    let mut path = String::new();
    for &(row, column) in &block.shape {
        for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let others =
                [(row + down, column), (row, column + right), (row + down, column + right)];
            if others.iter().all(|cell| block.shape.contains(cell)) {
                let ((x, y), (width, height)) =
                    (point((row, column)), point((down + 1, right + 1)));
                path += &svg::rectangle(
                    (x + INSET, y + INSET),
                    (width - 2 * INSET, height - 2 * INSET),
                );
            }
        }
    }
    path
}

/// The sides of a block's cells that no two of them share.
fn outline(block: &Block, corner: Cell) -> String {
    let sides_of = |(row, column): Cell| {
        let (top_left, bottom_right) = ((row, column), (row + 1, column + 1));
        let (top_right, bottom_left) = ((row, column + 1), (row + 1, column));
        [
            [top_left, top_right],
            [top_left, bottom_left],
            [top_right, bottom_right],
            [bottom_left, bottom_right],
        ]
    };
    let sides: Vec<[Cell; 2]> = block.cells(corner).flat_map(sides_of).collect();
    let outer =
        sides.iter().filter(|&side| sides.iter().filter(|&other| other == side).count() == 1);
    outer.map(|side| polyline(side.map(point))).collect()
}
