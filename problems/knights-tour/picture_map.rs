//! The whole of a board that is too large for a path.

use crate::board::Square;
use crate::svg::{self, Svg, INK, MARGIN, WIDTH};
use crate::{share, Scene};
use std::ops::Range;

/// The most columns and rows of tiles.
const TILES: usize = 32;

/// How much of a rectangle the knight has visited.
#[derive(PartialEq)]
pub enum Coverage {
    Nothing,
    Part,
    All,
}

impl Scene {
    /// The whole board in tiles, shaded by how much of each the knight has covered.
    pub fn draw_map(&self, svg: &mut Svg) {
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
            paths[self.coverage(xs, ys) as usize] +=
                &svg::rectangle(corner, (tile.0 - 1, tile.1 - 1));
        }
        for (path, colour) in paths.iter().zip(["#ece6df", "#a9c9e4", "#4d8fc4"]) {
            svg.fill(path, colour);
        }
        let place = |(x, y): Square| {
            let scale = |at, of, length| ((at as f64 + 0.5) / of as f64 * f64::from(length)) as i32;
            (left + scale(x, width, size.0), top + scale(y, height, size.1))
        };
        let hole = place(self.walk.board.hole);
        // Larger than a badge, which may lie on it at this scale.
        svg.squares(&[hole], "#fff", 25);
        svg.squares(&[hole], INK, 22);
        self.draw_ends(svg, 16, |square| Some(place(square)));
        if let Some(end) = self.walk.end.filter(|_| self.wrong) {
            svg.ring(place(end), 13);
        }
        svg.note("The whole board, not to scale. The knight covers all of a dark tile, part of a light one and none of a grey one.");
    }

    pub fn coverage(&self, xs: Range<usize>, ys: Range<usize>) -> Coverage {
        let hole = self.walk.board.hole;
        let squares =
            xs.len() * ys.len() - usize::from(xs.contains(&hole.0) && ys.contains(&hole.1));
        let in_row = |y| xs.clone().filter(|&x| self.walk.has_visited((x, y))).count();
        match ys.map(in_row).sum::<usize>() {
            0 => Coverage::Nothing,
            visited if visited < squares => Coverage::Part,
            _ => Coverage::All,
        }
    }
}
