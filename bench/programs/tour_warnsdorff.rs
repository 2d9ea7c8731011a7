//! A baseline: one walk from a corner by Warnsdorff's rule, with ties broken away from the centre.
//! Each square's exits are kept up to date in one byte. Exits 1 at a dead end.

use std::io::{self, Write};

const JUMPS: [(isize, isize); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// Added to the exits of the margin, the hole and the visited squares.
const CLOSED: u8 = 64;

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let numbers: Vec<isize> = text.split_whitespace().flat_map(str::parse).collect();
    let [height, width, hole_x, hole_y] = numbers[..] else {
        return Err(io::Error::other("expected four numbers"));
    };
    let stride = width + 4;
    let cell = |x: isize, y: isize| ((y + 2) * stride + x + 2) as usize;
    let offsets = JUMPS.map(|(dx, dy)| dy * stride + dx);

    let mut open = vec![0_u8; (stride * (height + 4)) as usize];
    (0..height).for_each(|y| open[cell(0, y)..cell(width, y)].fill(1));
    open[cell(hole_x, hole_y)] = 0;
    let mut exits: Vec<u8> = open.iter().map(|&open| CLOSED * (1 - open)).collect();
    for offset in offsets {
        let first = cell(0, 0);
        let neighbours = &open[first.wrapping_add_signed(offset)..];
        exits[first..].iter_mut().zip(neighbours).for_each(|(exits, open)| *exits += open);
    }

    // A tour has an end on the other colour than the hole.
    let (mut x, mut y) = (if (hole_x + hole_y) % 2 == 1 { 0 } else { width - 1 }, 0);
    let mut line = format!("{x} {y}").into_bytes();
    line.reserve(2 * open.len());
    for _ in 2..height * width {
        let knight = cell(x, y);
        exits[knight] += CLOSED;
        let (out_x, out_y) = (2 * x + 1 - width, 2 * y + 1 - height);
        // The exits, the pull of the centre and the direction share a word, to spare branches.
        let mut best = isize::MAX;
        for (direction, (dx, dy)) in JUMPS.into_iter().enumerate() {
            let exits = &mut exits[knight.wrapping_add_signed(offsets[direction])];
            *exits -= 1;
            let inward = (1 << 30) - (out_x * dx + out_y * dy);
            best = best.min(isize::from(*exits) << 40 | inward << 3 | direction as isize);
        }
        if best >> 40 > 8 {
            return Err(io::Error::other("a dead end"));
        }
        let direction = (best & 7) as usize;
        (x, y) = (x + JUMPS[direction].0, y + JUMPS[direction].1);
        line.extend([b' ', b'0' + direction as u8]);
    }
    line.push(b'\n');
    io::stdout().write_all(&line)
}
