//! Parses a float. An `f32` is returned as an `f64` that a cast turns into the right value.

use std::mem::{self, ManuallyDrop};
use std::num::ParseFloatError;

use super::decimal::Decimal;
use super::Format;

/// `ParseFloatError` has no constructor. It is a byte that is 0 for an empty text and 1 for an invalid
/// one, which leaves 2 for `None`. If it is laid out otherwise, `core` does the parsing.
pub const CAN_MAKE_ERRORS: bool = {
    union Bytes {
        error: ManuallyDrop<Option<ParseFloatError>>,
        first: u8,
    }
    mem::size_of::<Bytes>() == 1 && unsafe { Bytes { error: ManuallyDrop::new(None) }.first } == 2
};

#[inline(never)]
pub(super) fn parse(text: &str, format: Format) -> Result<f64, ParseFloatError> {
    let (is_negative, rest) = split_sign(text.as_bytes());
    let is = |name: &[u8]| rest.iter().map(|letter| letter | 0x20).eq(name.iter().copied());
    let size = match read_decimal(rest) {
        Some(number) => nearest(number, format),
        None if is(b"inf") || is(b"infinity") => f64::INFINITY,
        None if is(b"nan") => f64::NAN,
        None => return Err(unsafe { mem::transmute_copy(&u8::from(!text.is_empty())) }),
    };
    Ok(if is_negative { -size } else { size })
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn read_decimal(text: &[u8]) -> Option<Decimal> {
    let mut number = Decimal::new(0, 0);
    let (mut has_digit, mut has_point) = (false, false);
    for (index, &character) in text.iter().enumerate() {
        match character {
            b'0'..=b'9' => {
                has_digit = true;
                number.low -= isize::from(has_point);
                if character != b'0' || !number.digits.is_empty() {
                    number.digits.push(character - b'0');
                }
            }
            b'.' if !has_point => has_point = true,
            b'e' | b'E' => {
                number.low += read_exponent(&text[index + 1..])?;
                break;
            }
            _ => return None,
        }
    }
    number.digits.reverse();
    has_digit.then_some(number)
}

fn read_exponent(text: &[u8]) -> Option<isize> {
    /// As in `core`, an exponent stops growing once it has reached this.
    const HUGE: isize = 0x10000;
    let (is_negative, digits) = split_sign(text);
    digits.first()?;
    let mut size = 0;
    for &digit in digits {
        let digit = char::from(digit).to_digit(10)?;
        if size < HUGE {
            size = size * 10 + digit as isize;
        }
    }
    Some(if is_negative { -size } else { size })
}

/// Rounds to the nearest number of `format`, and a tie to the even one.
fn nearest(mut number: Decimal, format: Format) -> f64 {
    if number.digits.is_empty() || number.end() < -330 {
        return 0.0;
    }
    if number.end() > 310 {
        return f64::INFINITY;
    }
    // In the usual case the digits and the power of ten are exact in `format`, so that one division
    // rounds correctly. An `f64` is wide enough that rounding its quotient again to `f32` does too.
    let exact_digits = format.fraction_bits as isize * 3 / 10;
    if number.digits.len() as isize <= exact_digits && (-exact_digits..=0).contains(&number.low) {
        let divisor = (number.low..0).fold(1.0, |power, _| power * 10.0);
        return number.down_to(number.low) as i64 as f64 / divisor;
    }

    // A decimal place is worth 3.3219 bits, so this leaves from 59 to 63 bits before the point.
    let mut exponent = ((number.end() * 217_706) >> 16) - 62;
    number.shift(-exponent);
    let mut integer = number.down_to(0) | u64::from(!number.ends_by(0));
    // Two more bits than `format` has are kept. The last of them says whether any later one is set.
    while integer >> (format.fraction_bits + 3) != 0 || exponent + 2 < format.min_exponent {
        integer = integer >> 1 | integer & 1;
        exponent += 1;
    }
    let rounded = (integer + 1 + (integer >> 2 & 1)) >> 2;
    // The power of two is applied in halves, since a whole one may be out of range.
    let power = |exponent: isize| f64::from_bits(((exponent + 1023) as u64) << 52);
    let half = (exponent + 2) / 2;
    rounded as i64 as f64 * power(half) * power(exponent + 2 - half)
}
