//! Words scores, for the terminal and the page alike.

use base::text::counted;
use model::{Goal, GroupResult, ProblemResult, SolutionResult, Verdict};

/// A row of the table of groups.
pub struct GroupRow<'a> {
    pub verdict: Verdict,
    pub name: &'a str,
    pub score: String,
    pub message: &'a str,
}

/// The table of a scored problem that has groups: the innermost ones, any other that has something
/// to say, and the total. Any other problem has no rows.
pub fn group_rows<'a>(problem: &ProblemResult, solution: &'a SolutionResult) -> Vec<GroupRow<'a>> {
    let (Some(_), [root, groups @ ..]) = (problem.goal, &solution.groups[..]) else {
        return Vec::new();
    };
    if groups.is_empty() {
        return Vec::new();
    }
    let row = |group: &'a GroupResult| GroupRow {
        verdict: group.grade.verdict,
        name: &group.name,
        score: score_and_maximum(group),
        message: &group.message,
    };
    let mut rows = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let inner_names = format!("{}/", group.name);
        let has_inner = groups.get(index + 1).is_some_and(|it| it.name.starts_with(&inner_names));
        if !has_inner || !group.message.is_empty() {
            rows.push(row(group));
        }
    }
    if root.grade.score.is_some() || !root.message.is_empty() {
        rows.push(GroupRow { verdict: solution.verdict(), name: "total", ..row(root) });
    }
    rows
}

/// A group's score, with the most that it can score if that is known, as in `30 / 50`.
fn score_and_maximum(group: &GroupResult) -> String {
    let most = group.range.as_ref().map(|range| *range.end()).filter(|most| most.is_finite());
    match (group.grade.score, most) {
        (None, _) | (_, Some(0.0)) => String::new(),
        (Some(score), None) => number(score),
        (Some(score), Some(most)) => format!("{} / {}", number(score), number(most)),
    }
}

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
    if let [root, ..] = &solution.groups[..]
        && root.range.is_some()
    {
        return score_and_maximum(root);
    }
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
