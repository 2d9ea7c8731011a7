//! Draws a tour as a path. A board too large for that gets a map and a few close-ups.

mod board;
#[path = "../common/checking.rs"]
mod checking;
mod existence;
#[path = "../common/grid.rs"]
mod grid;
#[path = "../common/input.rs"]
mod input;
mod picture_map;
#[cfg(test)]
mod picture_tests;
#[path = "../common/svg.rs"]
mod svg;
mod walk;

use board::{Board, Square, JUMPS};
use grid::Grid;
use picture_map::Coverage;
use std::ops::Range;
use svg::{counted, polyline, Finding, Point, Svg, GREEN, INK, PALE_RED, RED};
use walk::{show, Walk};

const LONGEST_WHOLE_SIDE: usize = 50;
const CLOSE_UP: (usize, usize) = (20, 10);
/// The smallest square that has room for a number.
const NUMBERED_SIDE: i32 = 34;
/// How far beyond the edge the arrow of a jump off the board may reach.
const OVERHANG: i32 = 14;
/// The path's colours, from its start to its end.
const SHADES: [&str; 6] = ["#17703c", "#12797a", "#1c70ad", "#3b5bc4", "#6349b8", "#7d3596"];

fn main() -> std::process::ExitCode {
    svg::run(draw)
}

fn draw(input: &str, output: &[u8]) -> Result<Svg, String> {
    let board = input::from_text(input, Board::read)?;
    let mut walk = Walk::new(board);
    let outcome = walk.judge(output);
    let wrong = outcome.is_err();
    let finding = match outcome {
        Err(reason) => Finding::Fault(reason),
        Ok(()) if walk.start.is_none() => Finding::Valid("-1, as this board has no tour".into()),
        Ok(()) => Finding::Valid(format!("a tour of {}", counted(board.area() - 2, "move"))),
    };
    let heading = format!("{} × {} board, hole at {}", board.height, board.width, show(board.hole));
    let mut svg = Svg::new(&heading, &finding);
    let scene = Scene { walk, wrong };
    if board.width.max(board.height) <= LONGEST_WHOLE_SIDE {
        scene.draw_whole(&mut svg);
    } else {
        scene.draw_summary(&mut svg);
    }
    svg.note(&scene.legend());
    Ok(svg)
}

struct Scene {
    walk: Walk,
    wrong: bool,
}

impl Scene {
    fn size(&self) -> (usize, usize) {
        (self.walk.board.width, self.walk.board.height)
    }

    fn legend(&self) -> String {
        let mut legend = String::from("The black square is the hole.");
        if self.walk.end.is_some() && self.walk.end != self.walk.start {
            legend += " The knight goes from S to E.";
        }
        if self.wrong && self.walk.start.is_some() {
            legend += " The ring marks the fault.";
            let (width, height) = self.size();
            if self.coverage(0..width, 0..height) != Coverage::All {
                legend += " Missed squares have a dot.";
            }
        }
        legend
    }

    fn draw_whole(&self, svg: &mut Svg) {
        let grid = Grid::whole(svg, self.size());
        self.draw_squares(svg, &grid);
        let squares = std::iter::successors(self.walk.start, |&square| self.walk.after(square));
        let points: Vec<Point> = squares.map(|square| grid.centre(square)).collect();
        let moves = points.len().saturating_sub(1);
        for (index, shade) in SHADES.iter().enumerate().filter(|_| moves > 0) {
            let part = share(index, SHADES.len(), moves);
            let path = polyline(points[part.start..=part.end].iter().copied());
            svg.stroke(&path, shade, thickness(&grid));
        }
        if grid.side >= NUMBERED_SIDE && moves > 0 {
            svg.dots(&points, "#8793a3", 24);
            svg.dots(&points, "#fff", 22);
            svg.numbers(11, points.into_iter().zip(0..));
        } else {
            // Again, since the path is dense enough to hide it.
            self.draw_hole(svg, &grid);
        }
        self.draw_marks(svg, &grid);
    }

    fn draw_summary(&self, svg: &mut Svg) {
        let Walk { board, start, end, .. } = self.walk;
        if end.is_some() {
            self.draw_map(svg);
        }
        let ending = if self.wrong { "fault" } else { "end" };
        let mut shown: Vec<Grid> = Vec::new();
        for (name, focus) in [(ending, end), ("hole", Some(board.hole)), ("start", start)] {
            let unseen = |&focus: &Square| !shown.iter().any(|grid| grid.contains(focus));
            let Some(focus) = focus.filter(unseen) else { continue };
            svg.subheading(&format!("Near the {name}, at {}", show(focus)));
            let grid = Grid::window(svg, self.size(), focus, CLOSE_UP);
            self.draw_squares(svg, &grid);
            svg.clip(grid.corner, grid.size(), |svg| {
                svg.stroke(&self.jumps_near(&grid), SHADES[2], thickness(&grid));
            });
            self.draw_marks(svg, &grid);
            shown.push(grid);
        }
    }

    /// The path of every jump that can touch a window.
    fn jumps_near(&self, grid: &Grid) -> String {
        let (width, height) = self.size();
        let widen =
            |range: &Range<usize>, size| range.start.saturating_sub(2)..(range.end + 2).min(size);
        let near =
            Grid { columns: widen(&grid.columns, width), rows: widen(&grid.rows, height), ..*grid };
        let jumps = near.cells().filter_map(|square| Some([square, self.walk.after(square)?]));
        jumps.map(|ends| polyline(ends.map(|square| grid.centre(square)))).collect()
    }

    fn draw_squares(&self, svg: &mut Svg, grid: &Grid) {
        let outline = |square| svg::rectangle(grid.corner_of(square), (grid.side, grid.side));
        svg.rectangle(grid.corner, grid.size(), "#f5f0e6");
        let dark: String = grid.cells().filter(|(x, y)| (x + y) % 2 == 1).map(outline).collect();
        svg.fill(&dark, "#e3dac8");
        if self.wrong && self.walk.start.is_some() {
            let missed = grid.cells().filter(|&square| !self.walk.has_visited(square));
            let centres: Vec<Point> = missed.map(|square| grid.centre(square)).collect();
            svg.dots(&centres, PALE_RED, grid.side / 2);
            svg.dots(&centres, RED, (grid.side / 6).max(2));
        }
        self.draw_hole(svg, grid);
    }

    fn draw_hole(&self, svg: &mut Svg, grid: &Grid) {
        let hole = self.walk.board.hole;
        if grid.contains(hole) {
            svg.rectangle(grid.corner_of(hole), (grid.side, grid.side), INK);
        }
    }

    fn draw_marks(&self, svg: &mut Svg, grid: &Grid) {
        let diameter = (grid.side * 2 / 3).clamp(12, 26);
        let radius = diameter / 2 + 4;
        let place = |square| grid.contains(square).then(|| grid.centre(square));
        let last = self.walk.end.or(self.walk.start).filter(|_| self.wrong);
        if let Some(last) = last.filter(|&last| grid.contains(last)) {
            self.draw_fault(svg, grid, last, radius);
        }
        self.draw_ends(svg, diameter, place);
    }

    /// A ring where a forbidden jump from `last` lands on the board, or else round `last`.
    fn draw_fault(&self, svg: &mut Svg, grid: &Grid, last: Square, radius: i32) {
        let from = grid.centre(last);
        let Some(direction) = self.walk.stumble else { return svg.ring(from, radius) };
        if let Some(landing) = self.walk.board.jump(last, direction) {
            let to = grid.centre(landing);
            let (dx, dy) = svg::toward(to, from, radius + 3);
            svg.arrow(&[from, (to.0 + dx, to.1 + dy)], RED, 3);
            svg.ring(to, radius);
        } else {
            svg.ring(from, radius);
            svg.arrow(&[from, exit(grid, from, direction)], RED, 3);
        }
    }

    fn draw_ends(&self, svg: &mut Svg, diameter: i32, place: impl Fn(Square) -> Option<Point>) {
        for (square, colour, letter) in
            [(self.walk.end, SHADES[5], 'E'), (self.walk.start, GREEN, 'S')]
        {
            if let Some(centre) = square.and_then(&place) {
                svg.badge(centre, diameter, colour, letter);
            }
        }
    }
}

/// Where a jump in this direction is `OVERHANG` beyond the edge of the grid.
fn exit(grid: &Grid, (x, y): Point, direction: usize) -> Point {
    let ((dx, dy), (left, top), (width, height)) = (JUMPS[direction], grid.corner, grid.size());
    let is_near = |&(x, y): &Point| {
        (left - OVERHANG..=left + width + OVERHANG).contains(&x)
            && (top - OVERHANG..=top + height + OVERHANG).contains(&y)
    };
    let along = (1..=2 * grid.side).map(|step| (x + dx as i32 * step, y + dy as i32 * step));
    along.take_while(is_near).last().unwrap_or((x, y))
}

/// One of `parts` nearly equal parts of `0..length`.
fn share(index: usize, parts: usize, length: usize) -> Range<usize> {
    index * length / parts..(index + 1) * length / parts
}

fn thickness(grid: &Grid) -> f64 {
    f64::from(grid.side.clamp(12, 36) * 2 / 3) / 10.0 + 0.25
}
