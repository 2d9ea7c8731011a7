//! Exact decimal numbers of any length. A digit's place is the power of ten that it counts.

pub struct Decimal {
    /// The lowest digit comes first, and the last is not zero. Zero has no digits.
    pub digits: Vec<u8>,
    /// The place of the first of `digits`.
    pub low: isize,
}

impl Decimal {
    /// Makes `integer` times two to the power `exponent`.
    #[inline(never)]
    pub fn new(integer: u64, exponent: isize) -> Self {
        let mut number = Self { digits: Vec::with_capacity(96), low: 0 };
        number.multiply_add(1, integer);
        number.shift(exponent);
        number
    }

    /// The place just above the highest digit.
    pub fn end(&self) -> isize {
        self.low + self.digits.len() as isize
    }

    pub fn digit(&self, place: isize) -> u8 {
        self.digits.get((place - self.low) as usize).copied().unwrap_or(0)
    }

    /// Whether all digits below `place` are zero.
    #[inline(never)]
    pub fn ends_by(&self, place: isize) -> bool {
        self.digits.iter().take((place - self.low).max(0) as usize).all(|&digit| digit == 0)
    }

    /// The integer that the digits from `place` up spell. It must fit.
    #[inline(never)]
    pub fn down_to(&self, place: isize) -> u64 {
        (place..self.end()).rev().fold(0, |sum, place| sum * 10 + u64::from(self.digit(place)))
    }

    /// Multiplies by two to the power `exponent`. To halve is to take five tenths.
    #[inline(never)]
    pub fn shift(&mut self, exponent: isize) {
        const MAX_FACTOR: u64 = 1 << 58;
        let base = if exponent < 0 { 5 } else { 2 };
        self.low += exponent.min(0);
        let mut factor = 1;
        for left in (0..exponent.unsigned_abs()).rev() {
            factor *= base;
            if left == 0 || factor >= MAX_FACTOR {
                self.multiply_add(factor, 0);
                factor = 1;
            }
        }
    }

    /// Rounds to the nearest multiple of ten to the power `place`, and a tie to the even one.
    pub fn round(&mut self, place: isize) {
        if place <= self.low {
            return;
        }
        let breaks_tie = self.digit(place) % 2 == 1 || !self.ends_by(place - 1);
        let is_up = self.digit(place - 1) + u8::from(breaks_tie) > 5;
        let kept = (self.end() - place).max(0) as usize;
        let dropped = self.digits.len() - kept;
        self.digits.copy_within(dropped.., 0);
        self.digits.truncate(kept);
        self.low = place;
        self.multiply_add(1, is_up.into());
    }

    /// Multiplies by `factor`, whose tenfold must fit, and adds `carry` in the lowest place.
    #[inline(never)]
    fn multiply_add(&mut self, factor: u64, mut carry: u64) {
        for digit in &mut self.digits {
            carry += u64::from(*digit) * factor;
            *digit = (carry % 10) as u8;
            carry /= 10;
        }
        while carry > 0 {
            self.digits.push((carry % 10) as u8);
            carry /= 10;
        }
    }
}
