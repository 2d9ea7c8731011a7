//! Decimal numbers of any length and magnitude, for the cases in which `f64` would round.

/// The number `0.digits × 10^exponent`. The digits have no zero at either end, so equal numbers
/// have equal fields.
#[derive(Default, PartialEq)]
pub struct Decimal {
    negative: bool,
    digits: String,
    pub exponent: i64,
}

impl Decimal {
    /// Parses `token`, which must be a valid decimal number. Returns `None` if its exponent does
    /// not fit in an `i32`.
    pub fn new(token: &str) -> Option<Self> {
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

    /// The exact distance between the numbers. Returns `None` if they are so far apart that
    /// subtracting them as `f64` loses no precision.
    pub fn distance_to(&self, other: &Self) -> Option<Self> {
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
        for (digit, subtracted) in larger.iter_mut().zip(smaller).rev() {
            let difference = *digit + 10 - subtracted - borrow;
            *digit = b'0' + difference % 10;
            borrow = u8::from(difference < 10);
        }
        Self::new(&format!("0.{}e{exponent}", String::from_utf8(larger).ok()?))
    }

    /// The number divided by `10^power`, rounded to an `f64`.
    pub fn scaled_down(&self, power: i64) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        let text = format!("{sign}0.{}0e{}", self.digits, self.exponent - power);
        text.parse().unwrap_or(f64::NAN)
    }
}
