//! Translates the default output validator's flags into a [`Comparison`].

use model::{Comparison, Mode, Tolerance};

/// A later flag overrides an earlier one, since a legacy group's flags follow those of the whole
/// problem. The error names the flag that is wrong.
pub fn comparison(flags: &[String]) -> Result<Comparison, String> {
    let mut comparison = Comparison { mode: Mode::Tokens, ignore_case: true, ..Default::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => {
                comparison.mode = Mode::Exact;
                comparison.strict_line_ends = true;
            }
            "float_absolute_tolerance" => {
                tolerance_mut(&mut comparison).absolute = parse_bound(flag, flags.next())?;
            }
            "float_relative_tolerance" => {
                tolerance_mut(&mut comparison).relative = parse_bound(flag, flags.next())?;
            }
            "float_tolerance" => {
                let bound = parse_bound(flag, flags.next())?;
                comparison.tolerance = Some(Tolerance { absolute: bound, relative: bound });
            }
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        }
    }
    Ok(comparison)
}

fn tolerance_mut(comparison: &mut Comparison) -> &mut Tolerance {
    comparison.tolerance.get_or_insert(Tolerance { absolute: 0.0, relative: 0.0 })
}

fn parse_bound(flag: &str, value: Option<&String>) -> Result<f64, String> {
    match value.map(|value| value.parse()) {
        Some(Ok(bound @ 0.0..f64::INFINITY)) => Ok(bound),
        _ => Err(format!("`{flag}` needs a number after it, such as 1e-6")),
    }
}
