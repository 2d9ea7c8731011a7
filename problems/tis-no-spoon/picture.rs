//! Draws the islands and their links. A board too large for digits gets a map and a close-up.

#[path = "../common/checking.rs"]
mod checking;
#[path = "../common/grid.rs"]
mod grid;
#[path = "../common/input.rs"]
mod input;
#[cfg(test)]
mod picture_tests;
mod puzzle;
mod rules;
#[path = "../common/svg.rs"]
mod svg;

use grid::Grid;
use puzzle::{Cell, Puzzle};
use rules::{Fault, Links, Place, Span};
use std::collections::BTreeSet;
use svg::{counted, polyline, Finding, Point, Svg, INK, PALE_RED, RED};

const LONGEST_WHOLE_SIDE: usize = 30;
const CLOSE_UP: (usize, usize) = (14, 9);
const MOST_DOTS_ON_A_MAP: usize = 1000;
/// The side of the patches that stand in for more dots than that.
const PATCH: usize = 4;
/// An output with more bad lines than this is read no further.
const MOST_BAD_LINES: usize = 1000;
const WATER: &str = "#e2eff7";
const LINK: &str = "#2c5d87";

fn main() -> std::process::ExitCode {
    svg::run(draw)
}

fn draw(input: &str, output: &[u8]) -> Result<Svg, String> {
    let puzzle = input::from_text(input, Puzzle::read)?;
    let (scene, finding) = Scene::judge(&puzzle, output);
    let size = (puzzle.width, puzzle.height);
    let islands = counted(puzzle.islands().count(), "island");
    let mut svg = Svg::new(&format!("{islands} on {} × {} cells", size.0, size.1), &finding);
    let whole = Grid::whole(&mut svg, size);
    if size.0.max(size.1) <= LONGEST_WHOLE_SIDE {
        scene.draw_detail(&mut svg, &whole);
    } else {
        scene.draw_map(&mut svg, &whole);
        let focus = scene.focus().or(scene.flagged.first().copied());
        if let Some(focus) = focus.or(puzzle.islands().next()) {
            svg.subheading(&format!("Near {}, framed above", rules::name(focus)));
            let window = Grid::window(&mut svg, size, focus, CLOSE_UP);
            scene.draw_detail(&mut svg, &window);
            let corner = whole.corner_of((window.columns.start, window.rows.start));
            let frame =
                (window.columns.len() as i32 * whole.side, window.rows.len() as i32 * whole.side);
            svg.stroke(&svg::rectangle(corner, frame), INK, 2);
        }
    }
    if let Some(legend) = scene.legend() {
        svg.note(&legend);
    }
    Ok(svg)
}

struct Scene<'a> {
    puzzle: &'a Puzzle,
    links: Links,
    fault: Option<Place>,
    /// The islands that are cut off, if that is the fault, or else those whose digit is not met.
    flagged: BTreeSet<Cell>,
}

impl<'a> Scene<'a> {
    fn judge(puzzle: &'a Puzzle, output: &[u8]) -> (Self, Finding) {
        let mut scene = Self { puzzle, links: Links::new(), fault: None, flagged: BTreeSet::new() };
        if rules::says_impossible(output) {
            let words = "The output is -1: no solution. Only the answer file can confirm that";
            return (scene, Finding::Open(words.into()));
        }
        let bad_lines = rules::read_links(puzzle, output, &mut scene.links).take(MOST_BAD_LINES);
        let bad_line = bad_lines.reduce(|first, _| first);
        let fault = bad_line.or_else(|| rules::check_links(puzzle, &scene.links).err());
        let Some(Fault { reason, place }) = fault else {
            let links = counted(scene.links.values().sum(), "link");
            return (scene, Finding::Valid(format!("all islands are joined, by {links}")));
        };
        scene.flagged = match &place {
            Place::CutOff(islands) => islands.iter().copied().collect(),
            _ => rules::unmet(puzzle, &scene.links).into_iter().map(|(cell, _)| cell).collect(),
        };
        scene.fault = Some(place);
        (scene, Finding::Fault(reason))
    }

    fn focus(&self) -> Option<Cell> {
        match self.fault.as_ref()? {
            Place::Text => None,
            &Place::Link(Span(cell, _)) | &Place::Crossing(cell, _) | &Place::Island(cell) => {
                Some(cell)
            }
            Place::CutOff(islands) => islands.first().copied(),
        }
    }

    fn legend(&self) -> Option<String> {
        let (mark, flaw) = match self.fault.as_ref()? {
            Place::Text => ("Bad lines are left out.", "with the wrong number of links"),
            Place::Link(_) => ("The dashed link is the fault.", "with the wrong number of links"),
            Place::CutOff(_) => ("The ring marks the fault.", "cut off from the first"),
            _ => ("The ring marks the fault.", "with the wrong number of links"),
        };
        Some(match self.flagged.len() {
            0 => mark.into(),
            count => format!("{mark} Squares show {} {flaw}.", counted(count, "island")),
        })
    }

    fn draw_detail(&self, svg: &mut Svg, grid: &Grid) {
        svg.rectangle(grid.corner, grid.size(), WATER);
        let width = (grid.side / 14).clamp(1, 3);
        svg.clip(grid.corner, grid.size(), |svg| {
            let path = |amount| -> String {
                let links =
                    self.links.iter().filter(|&(&span, &own)| own == amount && touches(grid, span));
                links.map(|(&span, _)| straight(grid, span)).collect()
            };
            // A double link is a wide line with water down its middle.
            let doubles = path(2);
            svg.stroke(&doubles, LINK, width * 3 + 1);
            svg.stroke(&doubles, WATER, width + 1);
            svg.stroke(&path(1), LINK, width);
            self.draw_faulty_links(svg, grid);
        });
        let islands = || self.puzzle.islands().filter(|&island| grid.contains(island));
        let (flagged, sound) = self.centres(grid, islands());
        let (outer, rim) = ((grid.side * 2 / 3).max(10), if grid.side < 30 { 2 } else { 3 });
        svg.dots(&sound, INK, outer);
        svg.dots(&sound, "#fff", outer - rim);
        svg.squares(&flagged, RED, outer);
        svg.squares(&flagged, PALE_RED, outer - rim);
        let digits = islands().map(|island| (grid.centre(island), self.puzzle.digit(island)));
        svg.numbers((outer * 3 / 5).max(8), digits);
        self.draw_ring(svg, grid, outer * 3 / 4 + 2);
    }

    /// Links as plain lines, and islands as dots where they are few enough.
    fn draw_map(&self, svg: &mut Svg, grid: &Grid) {
        svg.rectangle(grid.corner, grid.size(), WATER);
        let (flagged, sound) = self.centres(grid, self.puzzle.islands());
        let crowded = flagged.len() + sound.len() > MOST_DOTS_ON_A_MAP;
        if crowded {
            svg.clip(grid.corner, grid.size(), |svg| {
                svg.fill(&self.flagged_patches(grid), "#f2aaa3")
            });
        }
        svg.stroke(&self.runs(grid), LINK, 1);
        if !crowded {
            svg.dots(&sound, INK, grid.side / 2 + 1);
            svg.squares(&flagged, RED, grid.side / 2 + 2);
        }
        self.draw_faulty_links(svg, grid);
        self.draw_ring(svg, grid, 9);
        let shading = if crowded && !flagged.is_empty() {
            " Shaded patches hold faulty islands."
        } else {
            ""
        };
        svg.note(&format!("The whole board, with double links as one line.{shading}"));
    }

    /// The path round each patch of cells that holds a flagged island.
    fn flagged_patches(&self, grid: &Grid) -> String {
        let corners: BTreeSet<Cell> =
            self.flagged.iter().map(|(x, y)| (x - x % PATCH, y - y % PATCH)).collect();
        let side = PATCH as i32 * grid.side;
        corners.into_iter().map(|cell| svg::rectangle(grid.corner_of(cell), (side, side))).collect()
    }

    /// The path of all links. Those in line are joined, and its steps are relative, to save bytes.
    fn runs(&self, grid: &Grid) -> String {
        let mut spans: Vec<Span> = self.links.keys().copied().collect();
        spans.sort_by_key(
            |&Span(from, to)| {
                if from.1 == to.1 {
                    (0, from.1, from.0)
                } else {
                    (1, from.0, from.1)
                }
            },
        );
        spans.dedup_by(|next, run| {
            let in_line = run.1 == next.0 && (run.0 .0 == next.1 .0 || run.0 .1 == next.1 .1);
            if in_line {
                run.1 = next.1;
            }
            in_line
        });
        let (mut path, mut pen) = (String::from("M0 0"), (0, 0));
        for span in spans {
            let (x, y) = grid.centre(span.0);
            path += &format!("m{} {}{}", x - pen.0, y - pen.1, step(grid, span));
            pen = grid.centre(span.1);
        }
        path
    }

    /// The centres of the flagged islands, and of the others.
    fn centres(
        &self,
        grid: &Grid,
        islands: impl Iterator<Item = Cell>,
    ) -> (Vec<Point>, Vec<Point>) {
        let (flagged, sound): (Vec<_>, Vec<_>) =
            islands.partition(|cell| self.flagged.contains(cell));
        let centres = |cells: Vec<Cell>| cells.into_iter().map(|cell| grid.centre(cell)).collect();
        (centres(flagged), centres(sound))
    }

    fn draw_faulty_links(&self, svg: &mut Svg, grid: &Grid) {
        let spans = match &self.fault {
            Some(Place::Link(span)) => std::slice::from_ref(span),
            Some(Place::Crossing(_, spans)) => spans,
            _ => &[],
        };
        for &Span(from, to) in spans {
            let path = polyline([grid.centre(from), grid.centre(to)]);
            svg.dashes(&path, RED, (grid.side / 10).clamp(2, 4));
        }
    }

    fn draw_ring(&self, svg: &mut Svg, grid: &Grid, radius: i32) {
        let cells = match self.fault {
            Some(Place::Link(Span(from, to))) => vec![from, to],
            _ => Vec::from_iter(self.focus()),
        };
        for cell in cells.into_iter().filter(|&cell| grid.contains(cell)) {
            svg.ring(grid.centre(cell), radius);
        }
    }
}

fn touches(grid: &Grid, Span(from, to): Span) -> bool {
    let (columns, rows) = (&grid.columns, &grid.rows);
    from.0 < columns.end && to.0 >= columns.start && from.1 < rows.end && to.1 >= rows.start
}

/// The path of a span that follows a row or a column.
fn straight(grid: &Grid, span: Span) -> String {
    polyline([grid.centre(span.0)]) + &step(grid, span)
}

fn step(grid: &Grid, Span(from, to): Span) -> String {
    let length = (to.0 - from.0 + to.1 - from.1) as i32 * grid.side;
    format!("{}{length}", if from.1 == to.1 { 'h' } else { 'v' })
}
