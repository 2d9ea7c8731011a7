//! What every picture needs: its `INPUT OUTPUT` arguments, and an SVG card that grows downwards.
//!
//! The card is opaque, so it looks the same on a light and a dark page, and narrow, so that its
//! words can be read on a phone.

#![allow(dead_code)] // Each picture uses its own part.

use std::fmt::{self, Display};
use std::io::Write;
use std::process::ExitCode;

pub const MARGIN: i32 = 16;
/// The width between the margins.
pub const WIDTH: i32 = 448;

const STYLE: &str = "\
    svg{font-family:system-ui,sans-serif}text{fill:#1d2733}\
    .line{fill:none;stroke-linecap:round;stroke-linejoin:round}\
    .centred{text-anchor:middle}.bold{font-weight:700}.quiet{fill:#566272}.white{fill:#fff}";
pub const INK: &str = "#1d2733";
const PAPER: &str = "#fbfaf7";
pub const RED: &str = "#c4201d";
pub const PALE_RED: &str = "#fbdedb";
pub const GREEN: &str = "#17703c";

/// An x and a y, from the top left.
pub type Point = (i32, i32);

/// The `main` of a picture program. `draw` gets the input and the output, and fails on a bad input.
pub fn run(draw: impl FnOnce(&str, &[u8]) -> Result<Svg, String>) -> ExitCode {
    let outcome = read_files().and_then(|[input, output]| {
        let svg = draw(&String::from_utf8_lossy(&input), &output)
            .map_err(|reason| format!("invalid input: {reason}"))?;
        writeln!(std::io::stdout(), "{svg}").map_err(|error| format!("cannot write: {error}"))
    });
    let Err(reason) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{reason}");
    ExitCode::FAILURE
}

fn read_files() -> Result<[Vec<u8>; 2], String> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &paths[..] else { return Err("usage: picture INPUT OUTPUT".into()) };
    let read = |path| std::fs::read(path).map_err(|error| format!("cannot read {path:?}: {error}"));
    Ok([read(input)?, read(output)?])
}

/// What the input and the output show without the answer file.
pub enum Finding {
    /// Only for an output that the checker is sure to accept.
    Valid(String),
    Fault(String),
    Open(String),
}

impl Finding {
    /// For a `-1` that the picture can neither prove nor refute.
    pub fn unconfirmed_refusal() -> Self {
        Self::Open("The output is -1: no solution. Only the answer file can confirm that".into())
    }
}

pub struct Svg {
    title: String,
    body: String,
    height: i32,
}

impl Svg {
    /// A card that opens with a heading and a banner.
    pub fn new(heading: &str, finding: &Finding) -> Self {
        let (words, strong, pale) = match finding {
            Finding::Valid(words) => (format!("Valid: {words}."), GREEN, "#def2e3"),
            Finding::Fault(words) => (format!("Fault: {words}."), RED, PALE_RED),
            Finding::Open(words) => (format!("{words}."), "#566272", "#e8ebef"),
        };
        let mut svg = Self { title: format!("{heading}. {words}"), body: String::new(), height: 8 };
        svg.paragraph(heading, 17, "bold");
        let lines = wrap(&words, 54);
        let height = 20 * lines.len() as i32 + 14;
        let top = svg.reserve(height + 14) + 10;
        svg.rectangle((MARGIN, top), (WIDTH, height), pale);
        svg.rectangle((MARGIN, top), (4, height), strong);
        for (line, row) in lines.iter().zip(1..) {
            svg.text((MARGIN + 14, top + 20 * row - 3), 14, "", line);
        }
        svg
    }

    /// Lengthens the card, and returns the y where the new part starts.
    pub fn reserve(&mut self, height: i32) -> i32 {
        self.height += height;
        self.height - height
    }

    pub fn subheading(&mut self, words: &str) {
        self.reserve(8);
        self.paragraph(words, 14, "bold");
    }

    pub fn note(&mut self, words: &str) {
        self.reserve(6);
        self.paragraph(words, 13, "quiet");
    }

    fn paragraph(&mut self, words: &str, size: i32, class: &str) {
        for line in wrap(words, (WIDTH * 7 / 4 / size) as usize) {
            let top = self.reserve(size * 3 / 2);
            self.text((MARGIN, top + size), size, class, line);
        }
    }

    /// Adds markup as it stands, so it must hold no text from the input or the output.
    pub fn markup(&mut self, markup: impl Display) {
        self.body += &markup.to_string();
    }

    /// A line of text, whose middle is at the height of the point.
    pub fn text(&mut self, (x, y): Point, size: i32, class: &str, words: impl Display) {
        let (y, words) = (y + (size * 7 + 10) / 20, escape(&words.to_string()));
        self.markup(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" class="{class}">{words}</text>"#
        ));
    }

    /// Many centred numbers, in half the bytes that `text` would take.
    pub fn numbers(&mut self, size: i32, numbers: impl IntoIterator<Item = (Point, usize)>) {
        self.markup(format_args!(r#"<g class="centred" font-size="{size}">"#));
        for ((x, y), number) in numbers {
            let y = y + (size * 7 + 10) / 20;
            self.markup(format_args!(r#"<text x="{x}" y="{y}">{number}</text>"#));
        }
        self.markup("</g>");
    }

    pub fn rectangle(&mut self, corner: Point, size: Point, colour: &str) {
        self.fill(&rectangle(corner, size), colour);
    }

    pub fn fill(&mut self, path: &str, colour: &str) {
        self.markup(format_args!(r#"<path fill="{colour}" d="{path}"/>"#));
    }

    pub fn stroke(&mut self, path: &str, colour: &str, width: impl Display) {
        self.markup(format_args!(
            r#"<path class="line" stroke="{colour}" stroke-width="{width}" d="{path}"/>"#
        ));
    }

    pub fn dashes(&mut self, path: &str, colour: &str, width: i32) {
        self.markup(format_args!(r#"<g stroke-dasharray="{} {0}">"#, width * 2));
        self.stroke(path, colour, width);
        self.markup("</g>");
    }

    /// An arrow through some points, edged in white to stand out from what it crosses.
    pub fn arrow(&mut self, points: &[Point], colour: &str, width: i32) {
        let &[.., before, (x, y)] = points else { return };
        let (dx, dy) = toward((x, y), before, 2 * width);
        let head = [(x + dx - dy, y + dy + dx), (x, y), (x + dx + dy, y + dy - dx)];
        let path = polyline(points.iter().copied()) + &polyline(head);
        self.stroke(&path, "#fff", width + 3);
        self.stroke(&path, colour, width);
    }

    /// Discs, as lines of no length with round ends.
    pub fn dots(&mut self, centres: &[Point], colour: &str, diameter: i32) {
        let path: Vec<String> = centres.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
        self.stroke(&path.concat(), colour, diameter);
    }

    /// Squares, as very short lines with square ends. Not every viewer draws those of no length.
    pub fn squares(&mut self, centres: &[Point], colour: &str, side: i32) {
        let path: Vec<String> = centres.iter().map(|(x, y)| format!("M{x} {y}h.1")).collect();
        self.markup(format_args!(
            r#"<path stroke-linecap="square" stroke="{colour}" stroke-width="{side}" d="{}"/>"#,
            path.concat()
        ));
    }

    /// A white letter on a disc.
    pub fn badge(&mut self, centre: Point, diameter: i32, colour: &str, letter: char) {
        self.dots(&[centre], "#fff", diameter + 3);
        self.dots(&[centre], colour, diameter);
        self.text(centre, diameter * 2 / 3, "centred bold white", letter);
    }

    /// The mark of a fault, which leaves what is at `centre` in view.
    pub fn ring(&mut self, (x, y): Point, radius: i32) {
        for (colour, width) in [("#fff", 6), (RED, 3)] {
            self.markup(format_args!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" class="line" stroke="{colour}" stroke-width="{width}"/>"#
            ));
        }
    }

    /// Shows only that part of a drawing which lies in a rectangle.
    pub fn clip(&mut self, (x, y): Point, (width, height): Point, draw: impl FnOnce(&mut Self)) {
        self.markup(format_args!(
            r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#
        ));
        draw(self);
        self.markup("</svg>");
    }
}

impl Display for Svg {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (width, height) = (WIDTH + 2 * MARGIN, self.height + MARGIN);
        write!(
            formatter,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"><title>{}</title><style>{STYLE}</style><rect x=".5" y=".5" width="{}" height="{}" rx="10" fill="{PAPER}" stroke="#c5cad1"/>{}</svg>"##,
            escape(&self.title),
            width - 1,
            height - 1,
            self.body
        )
    }
}

/// The path round a rectangle.
pub fn rectangle((x, y): Point, (width, height): Point) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

/// The path through some points.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let points: Vec<String> = points.into_iter().map(|(x, y)| format!("{x} {y}")).collect();
    format!("M{}", points.join(" "))
}

/// A step of `length` from one point in the direction of another.
pub fn toward(from: Point, to: Point, length: i32) -> Point {
    let (dx, dy) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let scale = f64::from(length) / dx.hypot(dy).max(1.0);
    ((dx * scale).round() as i32, (dy * scale).round() as i32)
}

/// A count and its noun, such as "1 move" or "24,999,998 moves".
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

fn escape(text: &str) -> String {
    // XML cannot hold these, even as entities.
    let forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Lines of at most `columns` letters, broken between words where possible.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(columns) {
            match lines.last_mut() {
                Some(line) if line.len() + piece.len() < columns => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(piece.to_vec()),
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}
