//! Words scores, for the terminal and the page alike.

use base::text::counted;
use model::{Goal, SolutionResult};

/// A score with its thousands set apart, to six significant digits or to the unit.
pub fn number(score: f64) -> String {
    let whole_digits = if score == 0.0 { 1 } else { score.abs().log10().floor() as i32 + 1 };
    let decimals = (6 - whole_digits).clamp(0, 12) as usize;
    let plain = format!("{:.decimals$}", score.abs());
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let thousands = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    let mut text = Vec::from_iter(thousands).join(",");
    let fraction = fraction.trim_end_matches('0');
    if !fraction.is_empty() {
        text = format!("{text}.{fraction}");
    }
    if score < 0.0 { format!("-{text}") } else { text }
}

/// The total and the mean of a solution to a problem with this `goal`, or why it has none.
pub fn summary(solution: &SolutionResult, goal: Goal) -> String {
    let unscored = solution.cases.iter().filter(|case| case.score.is_none()).count();
    let unscored_cases = counted(unscored, "case");
    let Some(total) = solution.score() else {
        return format!("no total, with {unscored_cases} unscored");
    };
    let mean = total / solution.cases.len() as f64;
    let mut text = format!("total {}, mean {}", number(total), number(mean));
    if unscored > 0 {
        text += &format!(", with {unscored_cases} counted as 0");
    }
    match goal {
        Goal::Max => text + " (higher is better)",
        Goal::Min => text + " (lower is better)",
        Goal::Unstated => text,
    }
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn a_number_keeps_every_whole_digit_and_no_needless_decimal() {
        let scores = [0.0, 7.0, -1520.4, 1234567890.0, 2.0 / 3.0, 0.000012345678, 999999.7];
        let written =
            ["0", "7", "-1,520.4", "1,234,567,890", "0.666667", "0.0000123457", "1,000,000"];
        assert_eq!(scores.map(number), written);
    }
}
