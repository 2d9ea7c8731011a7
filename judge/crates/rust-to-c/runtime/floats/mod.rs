//! Prints and parses floats exactly as `core` does, in a tenth of its space. The code is slower, since
//! it has no tables: it works on every decimal digit of a number.

mod decimal;
mod parse;
mod print;

use std::fmt::{self, Debug, Display, Formatter, LowerExp, UpperExp};
use std::num::ParseFloatError;
use std::str::FromStr;

use print::Style;

/// The layout of an IEEE 754 binary type.
#[derive(Clone, Copy)]
struct Format {
    fraction_bits: u32,
    /// The unit of a subnormal number is two to this power.
    min_exponent: isize,
}

/// A function of `core`, and the one that is called in its place.
#[repr(C)]
pub struct Replacement(*const (), *const ());

unsafe impl Sync for Replacement {}

macro_rules! replace {
    ($($type:ident)*) => {
        $(pub mod $type {
            use super::*;

            const FORMAT: Format = Format {
                fraction_bits: <$type>::MANTISSA_DIGITS - 1,
                min_exponent: <$type>::MIN_EXP as isize - <$type>::MANTISSA_DIGITS as isize,
            };

            #[inline(never)]
            pub fn display(number: &$type, f: &mut Formatter<'_>) -> fmt::Result {
                print::print(f, (*number).into(), FORMAT, Style::Positional { min_decimals: 0 })
            }

            #[inline(never)]
            pub fn debug(number: &$type, f: &mut Formatter<'_>) -> fmt::Result {
                let size = number.abs();
                let is_extreme = size >= 1e16 || (size != 0.0 && size < 1e-4);
                let style = if is_extreme && f.precision().is_none() {
                    Style::Scientific { letter: b'e' }
                } else {
                    Style::Positional { min_decimals: 1 }
                };
                print::print(f, (*number).into(), FORMAT, style)
            }

            #[inline(never)]
            pub fn lower_exp(number: &$type, f: &mut Formatter<'_>) -> fmt::Result {
                print::print(f, (*number).into(), FORMAT, Style::Scientific { letter: b'e' })
            }

            #[inline(never)]
            pub fn upper_exp(number: &$type, f: &mut Formatter<'_>) -> fmt::Result {
                print::print(f, (*number).into(), FORMAT, Style::Scientific { letter: b'E' })
            }

            #[inline(never)]
            pub fn from_str(text: &str) -> Result<$type, ParseFloatError> {
                parse::parse(text, FORMAT).map(|number| number as $type)
            }
        })*

        /// `replacements.rs` reads this table from the compiled runtime, and so learns the symbols
        /// that the installed `core` has. It finds the table by the name of its section.
        #[link_section = ".data.judge_replacements"]
        pub static REPLACEMENTS: [[Replacement; 5]; 2] = [$([
            Replacement(<$type as Display>::fmt as _, $type::display as _),
            Replacement(<$type as Debug>::fmt as _, $type::debug as _),
            Replacement(<$type as LowerExp>::fmt as _, $type::lower_exp as _),
            Replacement(<$type as UpperExp>::fmt as _, $type::upper_exp as _),
            Replacement(
                <$type as FromStr>::from_str as _,
                if parse::CAN_MAKE_ERRORS { $type::from_str as _ } else { std::ptr::null() },
            ),
        ]),*];
    };
}

replace!(f32 f64);
