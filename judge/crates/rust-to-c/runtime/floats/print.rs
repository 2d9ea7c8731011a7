//! Prints a float. An `f32` arrives as the `f64` of the same value.

use std::fmt::{self, Alignment, Formatter, Write};

use super::decimal::Decimal;
use super::Format;

#[derive(Clone, Copy)]
pub enum Style {
    Positional { min_decimals: u8 },
    Scientific { letter: u8 },
}

#[inline(never)]
pub(super) fn print(
    f: &mut Formatter<'_>,
    number: f64,
    format: Format,
    style: Style,
) -> fmt::Result {
    let mut text = Text(Vec::with_capacity(32));
    let sign = if number.is_sign_negative() { b'-' } else { b'+' };
    let has_sign = !number.is_nan() && (sign == b'-' || f.sign_plus());
    if has_sign {
        text.push(sign);
    }
    if number.is_finite() {
        text.push_finite(number.abs(), format, style, f.precision());
    } else {
        for &letter in if number.is_nan() { b"NaN" } else { b"inf" } {
            text.push(letter);
        }
    }

    let padding = f.width().unwrap_or(0).saturating_sub(text.0.len());
    let (fill, before, start) = match f.align() {
        _ if f.sign_aware_zero_pad() => ('0', padding, usize::from(has_sign)),
        Some(Alignment::Left) => (f.fill(), 0, 0),
        Some(Alignment::Center) => (f.fill(), padding / 2, 0),
        _ => (f.fill(), padding, 0),
    };
    // The text is ASCII.
    let [sign, rest] = [&text.0[..start], &text.0[start..]]
        .map(|part| unsafe { std::str::from_utf8_unchecked(part) });
    if start > 0 {
        f.write_str(sign)?;
    }
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_str(rest)?;
    (before..padding).try_for_each(|_| f.write_char(fill))
}

struct Text(Vec<u8>);

impl Text {
    #[inline(never)]
    fn push(&mut self, byte: u8) {
        self.0.push(byte);
    }

    fn push_finite(&mut self, size: f64, format: Format, style: Style, precision: Option<usize>) {
        let (integer, exponent) = split(size, format);
        let mut number = Decimal::new(integer, exponent);
        // This gives the place of the digit before the point.
        let units = |number: &Decimal| match style {
            Style::Scientific { .. } if integer != 0 => number.end() - 1,
            _ => 0,
        };
        match precision {
            Some(precision) => number.round(units(&number) - precision as isize),
            None if integer != 0 => number = shortest(&number, integer, exponent, format),
            None => {}
        }
        let units = units(&number);
        let low = match (precision, style) {
            (Some(precision), _) => units - precision as isize,
            (None, Style::Positional { min_decimals }) => {
                number.low.min(-isize::from(min_decimals))
            }
            (None, Style::Scientific { .. }) => number.low,
        };
        self.push_digits(&number, units, low);
        if let Style::Scientific { letter } = style {
            self.push(letter);
            if units < 0 {
                self.push(b'-');
            }
            self.push_digits(&Decimal::new(units.unsigned_abs() as u64, 0), 0, 0);
        }
    }

    /// Writes the digits down to the place `low`, with a point after the place `units`.
    #[inline(never)]
    fn push_digits(&mut self, number: &Decimal, units: isize, low: isize) {
        for place in (low..number.end().max(units + 1)).rev() {
            if place == units - 1 {
                self.push(b'.');
            }
            self.push(b'0' + number.digit(place));
        }
    }
}

/// Splits `size` into the integer and the power of two that `format` stores for it.
fn split(size: f64, format: Format) -> (u64, isize) {
    if size == 0.0 {
        return (0, 0);
    }
    let stored_exponent = (size.to_bits() >> 52).max(1);
    let integer = size.to_bits() - ((stored_exponent - 1) << 52);
    let exponent = stored_exponent as isize - 1075;
    let unused = (52 - format.fraction_bits as isize).max(format.min_exponent - exponent);
    (integer >> unused, exponent + unused)
}

/// Finds the number of fewest digits that parses back to `exact`, and of those the nearest. As in
/// `core`, a tie goes to the larger.
fn shortest(exact: &Decimal, integer: u64, exponent: isize, format: Format) -> Decimal {
    // The bounds are halfway to the neighbours. Below a power of two, the gap is half as wide.
    let gap_below = if integer == 1 << format.fraction_bits { 1 } else { 2 };
    let below = Decimal::new(4 * integer - gap_below, exponent - 2);
    let above = Decimal::new(4 * integer + 2, exponent - 2);
    let has_bounds = integer & 1 == 0;
    let mut place = above.end();
    let [mut low, mut cut, mut high] = [0; 3];
    loop {
        place -= 1;
        low = low * 10 + u64::from(below.digit(place));
        cut = cut * 10 + u64::from(exact.digit(place));
        high = high * 10 + u64::from(above.digit(place));
        let can_round_down = cut > low || (has_bounds && below.ends_by(place));
        let can_round_up = cut + 1 < high || (cut < high && (has_bounds || !above.ends_by(place)));
        if can_round_down || can_round_up {
            let is_up = can_round_up && (!can_round_down || exact.digit(place - 1) >= 5);
            return Decimal { low: place, ..Decimal::new(cut + u64::from(is_up), 0) };
        }
    }
}
