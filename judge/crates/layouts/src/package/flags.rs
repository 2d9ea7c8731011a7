//! The default output validator's flags, as a comparison.

use model::{Comparison, Mode, Tolerance};

/// The error names the flag that is wrong.
pub fn comparison(flags: &[String]) -> Result<Comparison, String> {
    let mut comparison = Comparison { mode: Mode::Tokens, ignore_case: true, ..Default::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let (is_absolute, is_relative) = match flag.as_str() {
            "case_sensitive" => {
                comparison.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                (comparison.mode, comparison.strict_line_ends) = (Mode::Exact, true);
                continue;
            }
            "float_absolute_tolerance" => (true, false),
            "float_relative_tolerance" => (false, true),
            "float_tolerance" => (true, true),
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        };
        let bound = flags.next().and_then(|bound| bound.parse().ok());
        let bound = bound.filter(|bound| (0.0..f64::INFINITY).contains(bound));
        let bound =
            bound.ok_or_else(|| format!("`{flag}` needs a number after it, such as 1e-6"))?;
        // A later flag wins, since a legacy group's flags follow those of the whole problem.
        let old = comparison.tolerance.unwrap_or(Tolerance { absolute: 0.0, relative: 0.0 });
        comparison.tolerance = Some(Tolerance {
            absolute: if is_absolute { bound } else { old.absolute },
            relative: if is_relative { bound } else { old.relative },
        });
    }
    Ok(comparison)
}
