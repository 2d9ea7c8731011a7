//! The whole of a board that is too large for digits.

use crate::grid::Grid;
use crate::puzzle::Cell;
use crate::rules::Span;
use crate::svg::{self, Svg, INK, RED};
use crate::{step, Scene, LINK, WATER};
use std::collections::BTreeSet;

const MOST_DOTS: usize = 1000;
/// The side of the patches that stand in for more dots than that.
const PATCH: usize = 4;

impl Scene<'_> {
    /// Links as plain lines, and islands as dots where they are few enough.
    pub fn draw_map(&self, svg: &mut Svg, grid: &Grid) {
        svg.rectangle(grid.corner, grid.size(), WATER);
        let (flagged, sound) = self.centres(grid, self.puzzle.islands());
        let crowded = flagged.len() + sound.len() > MOST_DOTS;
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
}
