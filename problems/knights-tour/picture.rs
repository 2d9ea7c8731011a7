//! Draws a tour as a path. A board too large for that gets a map and a few close-ups.

mod board;
#[path = "../common/checking.rs"]
mod checking;
mod existence;
#[path = "../common/grid.rs"]
mod grid;
#[path = "../common/input.rs"]
mod input;
#[cfg(test)]
mod picture_tests;
#[path = "../common/svg.rs"]
mod svg;
mod walk;

use board::{Board, Square, JUMPS};
use grid::Grid;
use std::ops::Range;
use svg::{counted, polyline, Finding, Point, Svg, GREEN, INK, MARGIN, PALE_RED, RED, WIDTH};
use walk::{show, Walk};

const LONGEST_WHOLE_SIDE: usize = 50;
const CLOSE_UP: (usize, usize) = (20, 10);
/// The most columns and rows of tiles in a map.
const TILES: usize = 32;
/// The smallest square that has room for a number.
const NUMBERED_SIDE: i32 = 34;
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
        if self.walk.end.is_some() {
            legend += " The knight goes from S to E.";
        }
        if self.wrong && self.walk.start.is_some() {
            legend += " The ring marks the fault. Missed squares have a dot.";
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

    /// The whole board in tiles, shaded by how much of each the knight has covered.
    fn draw_map(&self, svg: &mut Svg) {
        let (width, height) = self.size();
        let (columns, rows) = (width.min(TILES), height.min(TILES));
        let length = |side: usize| (side * 320 / width.max(height)).max(48) as i32;
        let tile = (length(width) / columns as i32, length(height) / rows as i32);
        let size = (tile.0 * columns as i32, tile.1 * rows as i32);
        let (left, top) = (MARGIN + (WIDTH - size.0) / 2, svg.reserve(size.1 + 24) + 14);
        let mut paths = [String::new(), String::new(), String::new()];
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let (xs, ys) = (share(column, columns, width), share(row, rows, height));
            let corner = (left + column as i32 * tile.0, top + row as i32 * tile.1);
            paths[self.coverage(xs, ys)] += &svg::rectangle(corner, (tile.0 - 1, tile.1 - 1));
        }
        for (path, colour) in paths.iter().zip(["#ece6df", "#a9c9e4", "#4d8fc4"]) {
            svg.fill(path, colour);
        }
        let place = |(x, y): Square| {
            let scale = |at, of, length| ((at as f64 + 0.5) / of as f64 * f64::from(length)) as i32;
            (left + scale(x, width, size.0), top + scale(y, height, size.1))
        };
        let (x, y) = place(self.walk.board.hole);
        svg.rectangle((x - 7, y - 7), (14, 14), "#fff");
        svg.rectangle((x - 5, y - 5), (10, 10), INK);
        self.draw_ends(svg, 16, |square| Some(place(square)));
        if let Some(end) = self.walk.end.filter(|_| self.wrong) {
            svg.ring(place(end), 13);
        }
        svg.note("The whole board, not to scale. The knight covers all of a dark tile, part of a light one and none of a grey one.");
    }

    /// 0, 1 or 2, as the knight has visited none, some or all of a rectangle.
    fn coverage(&self, xs: Range<usize>, ys: Range<usize>) -> usize {
        let hole = self.walk.board.hole;
        let squares =
            xs.len() * ys.len() - usize::from(xs.contains(&hole.0) && ys.contains(&hole.1));
        let in_row = |y| xs.clone().filter(|&x| self.walk.has_visited((x, y))).count();
        let visited: usize = ys.map(in_row).sum();
        usize::from(visited > 0) + usize::from(visited == squares)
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
        if grid.contains(self.walk.board.hole) {
            svg.fill(&outline(self.walk.board.hole), INK);
        }
    }

    fn draw_marks(&self, svg: &mut Svg, grid: &Grid) {
        let diameter = (grid.side * 2 / 3).clamp(15, 26);
        let radius = diameter / 2 + 4;
        let place = |square| grid.contains(square).then(|| grid.centre(square));
        if let Some(mut fault) =
            self.walk.end.or(self.walk.start).filter(|_| self.wrong).and_then(place)
        {
            if let Some(direction) = self.walk.stumble {
                let landing = landing(grid, fault, direction);
                let (dx, dy) = svg::toward(landing, fault, radius);
                let path = polyline([fault, (landing.0 + dx, landing.1 + dy)]);
                svg.stroke(&path, "#fff", 5);
                svg.dashes(&path, RED, 3);
                fault = landing;
            }
            svg.ring(fault, radius);
        }
        self.draw_ends(svg, diameter, place);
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

/// Where a jump lands, or else where it crosses the edge of the grid.
fn landing(grid: &Grid, (x, y): Point, direction: usize) -> Point {
    let ((dx, dy), (left, top), (width, height)) = (JUMPS[direction], grid.corner, grid.size());
    let along = |quarters| {
        (x + dx as i32 * grid.side * quarters / 4, y + dy as i32 * grid.side * quarters / 4)
    };
    let inside =
        |&(x, y): &Point| (left..=left + width).contains(&x) && (top..=top + height).contains(&y);
    (1..=4).rev().map(along).find(inside).unwrap_or((x, y))
}

/// One of `parts` nearly equal parts of `0..length`.
fn share(index: usize, parts: usize, length: usize) -> Range<usize> {
    index * length / parts..(index + 1) * length / parts
}

fn thickness(grid: &Grid) -> f64 {
    f64::from(grid.side.clamp(12, 36) * 2 / 3) / 10.0 + 0.25
}
