//! Draws the islands and their links. A board too large for digits gets a map and a close-up.

#[path = "../common/checking.rs"]
mod checking;
#[path = "../common/grid.rs"]
mod grid;
#[path = "../common/input.rs"]
mod input;
mod picture_map;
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
/// An output is read no further than this many bad lines, to keep the picture quick.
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
    /// The first fault.
    fault: Option<Place>,
    bad_lines: usize,
    /// The islands that are cut off, if that is the fault, or else those whose digit is not met.
    flagged: BTreeSet<Cell>,
}

impl<'a> Scene<'a> {
    fn judge(puzzle: &'a Puzzle, output: &[u8]) -> (Self, Finding) {
        let mut scene = Self {
            puzzle,
            links: Links::new(),
            fault: None,
            bad_lines: 0,
            flagged: BTreeSet::new(),
        };
        if rules::says_impossible(output) {
            return (scene, Finding::unconfirmed_refusal());
        }
        let bad_lines: Vec<Fault> =
            rules::read_links(puzzle, output, &mut scene.links).take(MOST_BAD_LINES).collect();
        scene.bad_lines = bad_lines.len();
        let bad_line = bad_lines.into_iter().next();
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
        let fault = self.fault.as_ref()?;
        let mut sentences = Vec::new();
        match fault {
            Place::Text => {}
            Place::Link(_) => sentences.push("The dashed link is the first fault.".into()),
            _ => sentences.push("The ring marks the first fault.".into()),
        }
        let lines = counted(self.bad_lines, "bad line");
        match (self.bad_lines, fault) {
            (0, _) | (1, Place::Link(_)) => {}
            (MOST_BAD_LINES, _) => sentences
                .push(format!("Reading stopped after {lines}, so any later links are missing.")),
            _ => sentences.push(format!("The output has {lines}.")),
        }
        if !self.flagged.is_empty() {
            let flaw = match fault {
                Place::CutOff(_) => "cut off from the first",
                _ => "with the wrong number of links",
            };
            sentences
                .push(format!("Squares show {} {flaw}.", counted(self.flagged.len(), "island")));
        }
        Some(sentences.join(" "))
    }

    fn draw_detail(&self, svg: &mut Svg, grid: &Grid) {
        svg.rectangle(grid.corner, grid.size(), WATER);
        svg.clip(grid.corner, grid.size(), |svg| {
            let spans = self.links.keys().copied().filter(|&span| touches(grid, span));
            self.draw_links(svg, grid, &Vec::from_iter(spans), LINK);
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
        let is_crossing = matches!(self.fault, Some(Place::Crossing(..)));
        self.draw_ring(svg, grid, if is_crossing { outer / 2 } else { outer * 3 / 4 } + 2);
    }

    fn draw_links(&self, svg: &mut Svg, grid: &Grid, spans: &[Span], colour: &str) {
        let path = |amount| -> String {
            let spans = spans.iter().filter(|span| self.links[span] == amount);
            spans.map(|&span| polyline([grid.centre(span.0)]) + &step(grid, span)).collect()
        };
        // A double link is a wide line with water down its middle.
        let (doubles, width) = (path(2), (grid.side / 14).clamp(1, 3));
        svg.stroke(&doubles, colour, width * 3 + 1);
        svg.stroke(&doubles, WATER, width + 1);
        svg.stroke(&path(1), colour, width);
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
        match &self.fault {
            Some(Place::Crossing(_, spans)) => self.draw_links(svg, grid, spans, RED),
            &Some(Place::Link(Span(from, to))) => {
                let path = polyline([grid.centre(from), grid.centre(to)]);
                svg.dashes(&path, RED, (grid.side / 10).clamp(2, 4));
            }
            _ => {}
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

/// The relative path along a span that follows a row or a column.
fn step(grid: &Grid, Span(from, to): Span) -> String {
    let length = (to.0 - from.0 + to.1 - from.1) as i32 * grid.side;
    format!("{}{length}", if from.1 == to.1 { 'h' } else { 'v' })
}
