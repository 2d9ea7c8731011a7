//! Decimal numbers under a tolerance.

use model::Tolerance;

/// How far a number is from its answer.
#[derive(Debug)]
pub struct Error {
    pub absolute: f64,
    pub relative: f64,
    pub allowed: Tolerance,
}

/// Whether `output` is close enough to `answer`; `None` unless both are decimal numbers.
/// `inf`, `nan` and hexadecimal are words.
pub fn compare(output: &[u8], answer: &[u8], allowed: Tolerance) -> Option<Result<(), Error>> {
    let (output, answer) = (str::from_utf8(output).ok()?, str::from_utf8(answer).ok()?);
    let (mut ours, mut theirs) = (parse(output)?, parse(answer)?);
    let mut absolute = (ours - theirs).abs();
    let (mut bound, mut scale) = (allowed.absolute, 0);
    if theirs.abs() > 1e290 {
        // Near and past the end of `f64`, bring both numbers to the answer's scale.
        (bound, scale) = (0.0, Decimal::new(answer)?.exponent);
        ours = Decimal::new(output)?.scaled_down(scale);
        theirs = Decimal::new(answer)?.scaled_down(scale);
    }
    let mut distance = (ours - theirs).abs();
    let bound = bound.max(allowed.relative * theirs.abs());
    // Reading rounds both numbers, which must move no error across the bound.
    let rounding = f64::EPSILON * (ours.abs() + theirs.abs());
    if distance + rounding < bound {
        return Some(Ok(()));
    }
    let (output, answer) = (Decimal::new(output)?, Decimal::new(answer)?);
    if let Some(exact) = output.distance_to(&answer) {
        (absolute, distance) = (exact.scaled_down(0), exact.scaled_down(scale));
    }
    let close = match bound == 0.0 {
        true => output == answer,
        false => distance <= bound * (1.0 + 4.0 * f64::EPSILON),
    };
    let error = Error { absolute, relative: distance / theirs.abs(), allowed };
    Some(if close { Ok(()) } else { Err(error) })
}

fn parse(token: &str) -> Option<f64> {
    let is_decimal = |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E');
    token.bytes().all(is_decimal).then(|| token.parse().ok())?
}

/// `0.digits × 10^exponent`, with no zero at either end of the digits.
#[derive(Default, PartialEq)]
struct Decimal {
    negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    /// `token` is one that [`parse`] accepts.
    fn new(token: &str) -> Option<Self> {
        let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
        let unsigned = mantissa.trim_start_matches(['+', '-']);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = format!("{whole}{fraction}");
        let digits = all.trim_start_matches('0');
        if digits.is_empty() {
            return Some(Self::default());
        }
        let point = digits.len() as i64 - fraction.len() as i64;
        Some(Self {
            negative: mantissa.starts_with('-'),
            digits: digits.trim_end_matches('0').to_owned(),
            exponent: i64::from(exponent.parse::<i32>().ok()?) + point,
        })
    }

    /// `None` if the two are so far apart that `f64` loses nothing by subtracting them.
    fn distance_to(&self, other: &Self) -> Option<Self> {
        let exponent = self.exponent.max(other.exponent);
        if self.negative != other.negative || self.exponent.abs_diff(other.exponent) > 1 {
            return None;
        }
        let length = self.digits.len().max(other.digits.len()) + 1;
        let mut aligned = [self, other].map(|number| {
            let mut digits = vec![b'0'; (exponent - number.exponent) as usize];
            digits.extend(number.digits.bytes());
            digits.resize(length, b'0');
            digits
        });
        aligned.sort();
        let [smaller, mut larger] = aligned;
        let mut borrow = 0;
        for (digit, taken) in larger.iter_mut().zip(smaller).rev() {
            let difference = *digit + 10 - taken - borrow;
            (*digit, borrow) = (b'0' + difference % 10, u8::from(difference < 10));
        }
        Self::new(&format!("0.{}e{exponent}", String::from_utf8(larger).ok()?))
    }

    fn scaled_down(&self, power: i64) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        let text = format!("{sign}0.{}0e{}", self.digits, self.exponent - power);
        text.parse().unwrap_or(f64::NAN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(output: &str, answer: &str, bound: f64) -> Option<bool> {
        let tolerance = Tolerance { absolute: bound, relative: bound };
        compare(output.as_bytes(), answer.as_bytes(), tolerance).map(|result| result.is_ok())
    }

    #[test]
    fn an_error_of_exactly_the_tolerance_passes_and_a_little_more_does_not() {
        for (edge, past, answer) in [
            ("0.300001", "0.3000010001", "0.3"),
            ("-0.000001", "-0.0000010001", "0"),
            ("1000.001", "1000.0010001", "1000"),
            ("0.999999e18", "0.9999989999e18", "1000000000000000000"),
        ] {
            assert_eq!(close(edge, answer, 1e-6), Some(true), "{edge}");
            assert_eq!(close(past, answer, 1e-6), Some(false), "{past}");
        }
    }

    #[test]
    fn an_absolute_tolerance_holds_where_it_is_near_the_rounding_of_large_numbers() {
        let tolerance = Tolerance { absolute: 1e-9, relative: 0.0 };
        for (output, answer, expected) in [
            ("10000000.000000001", "10000000.000000000", true),
            ("9999999.999999999", "1e7", true),
            ("10000000.000000002", "1e7", false),
            ("9999999.9999999989", "1e7", false),
            ("100000000.000000007", "1e8", false),
            ("1000000000000000050", "1e18", false),
            ("1000000000000000000.000000001", "1e18", true),
        ] {
            let found = compare(output.as_bytes(), answer.as_bytes(), tolerance);
            assert_eq!(found.unwrap().is_ok(), expected, "{output}");
        }
    }

    #[test]
    fn the_ends_of_the_number_line_hold() {
        for (output, answer, expected) in [
            ("-0.0", "0", true),
            ("1e-400", "0", true),
            ("1e-400", "3e-320", true),
            ("0.0000005", "1e-300", true),
            ("0.5", "1e-300", false),
            ("1.0000001e400", "1e400", true),
            ("2e400", "1e400", false),
            ("1e400", "1", false),
            ("1", "1e400", false),
            ("-1.7e308", "1.7e308", false),
        ] {
            assert_eq!(close(output, answer, 1e-6), Some(expected), "{output} for {answer}");
        }
    }

    #[test]
    fn a_tolerance_of_zero_compares_values_exactly() {
        assert_eq!(close("+1.50e1", "015", 0.0), Some(true));
        assert_eq!(close("9007199254740993", "9007199254740992", 0.0), Some(false));
    }

    #[test]
    fn words_are_not_numbers() {
        for word in ["nan", "inf", "-infinity", "0x10", "1,5", "1e", "-", ".", ""] {
            assert_eq!(close(word, "1", 0.5), None, "{word}");
            assert_eq!(close("1", word, 0.5), None, "{word}");
        }
    }
}
