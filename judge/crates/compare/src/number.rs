//! Compares two decimal numbers under a tolerance.

use model::Tolerance;

use crate::decimal::Decimal;

pub enum Closeness {
    Within,
    Outside(Deviation),
}

/// How far a number is from its answer.
#[derive(Debug)]
pub struct Deviation {
    pub absolute: f64,
    pub relative: f64,
    pub allowed: Tolerance,
}

/// Says whether `output` is within the tolerance of `answer`, or returns `None` unless both are
/// decimal numbers. `inf`, `nan` and hexadecimal do not count as numbers.
pub fn compare(output: &[u8], answer: &[u8], allowed: Tolerance) -> Option<Closeness> {
    let (output, answer) = (str::from_utf8(output).ok()?, str::from_utf8(answer).ok()?);
    let (mut got, mut expected) = (parse(output)?, parse(answer)?);
    let mut absolute = (got - expected).abs();
    let mut bound = allowed.absolute;
    let mut scale = 0;
    if expected.abs() > 1e290 {
        // An `f64` could overflow here, so both numbers are divided by the answer's power of ten.
        bound = 0.0;
        scale = Decimal::new(answer)?.exponent;
        got = Decimal::new(output)?.scaled_down(scale);
        expected = Decimal::new(answer)?.scaled_down(scale);
    }
    let mut distance = (got - expected).abs();
    let bound = bound.max(allowed.relative * expected.abs());
    // Parsing rounded both numbers, so `f64` decides only the cases that are clearly within bound.
    let rounding = f64::EPSILON * (got.abs() + expected.abs());
    if distance + rounding < bound {
        return Some(Closeness::Within);
    }
    let (output, answer) = (Decimal::new(output)?, Decimal::new(answer)?);
    if let Some(exact) = output.distance_to(&answer) {
        absolute = exact.scaled_down(0);
        distance = exact.scaled_down(scale);
    }
    let is_within = if bound == 0.0 {
        output == answer
    } else {
        distance <= bound * (1.0 + 4.0 * f64::EPSILON)
    };
    if is_within {
        return Some(Closeness::Within);
    }
    Some(Closeness::Outside(Deviation { absolute, relative: distance / expected.abs(), allowed }))
}

fn parse(token: &str) -> Option<f64> {
    let is_decimal = |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E');
    if token.bytes().all(is_decimal) { token.parse().ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(output: &str, answer: &str, bound: f64) -> Option<bool> {
        let tolerance = Tolerance { absolute: bound, relative: bound };
        compare(output.as_bytes(), answer.as_bytes(), tolerance)
            .map(|it| matches!(it, Closeness::Within))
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
            assert_eq!(matches!(found.unwrap(), Closeness::Within), expected, "{output}");
        }
    }

    #[test]
    fn numbers_too_large_or_too_small_for_f64_are_compared_correctly() {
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
