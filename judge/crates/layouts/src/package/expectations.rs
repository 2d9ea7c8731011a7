//! Works out what a submission must get, from its folder, `submissions.yaml` and its own comments.

use model::{CaseSet, Demand, Expectation, Group, Source, VerdictSet};

use super::metadata::Metadata;
use super::programs::read_source;
use super::submission_rules::{Condition, Rule};

pub const PARTIALLY_ACCEPTED: Expectation = Expectation::of("partially_accepted", VerdictSet::ANY);

/// The words for verdicts in the comments that DOMjudge and Kodsport's tools read.
const WORDS: [(&[&str], VerdictSet); 4] = [
    (&["AC", "ACCEPTED", "CORRECT"], VerdictSet::ACCEPTED),
    (&["WA", "WRONG_ANSWER", "NO_OUTPUT"], VerdictSet::WRONG),
    (&["TLE", "TIME_LIMIT_EXCEEDED", "TIMELIMIT"], VerdictSet::SLOW),
    (&["RTE", "RUN_TIME_ERROR", "RUN_ERROR", "OUTPUT_LIMIT"], VerdictSet::CRASHED),
];

pub struct Declared {
    pub expectation: Expectation,
    pub demands: Vec<Demand>,
    /// An inferred time limit must leave room for the submission's runs on these cases.
    pub timed_cases: Vec<CaseSet>,
}

/// `usual` is what the submission's folder declares, and `rules` are those that match it. An error
/// is the reason to skip the submission.
pub fn declared(
    metadata: &Metadata,
    root: &Group,
    source: &Source,
    usual: Expectation,
    rules: &[&Rule],
) -> Result<Declared, String> {
    let mut declared =
        if metadata.is_legacy() { legacy(metadata, usual) } else { modern(usual, rules) };
    let text = String::from_iter(source.files().iter().map(|file| read_source(file)));
    if matches!(usual.folder, "" | "rejected" | "brute_force")
        && let Some(verdicts) = verdicts_after("@EXPECTED_RESULTS@", &text)?
    {
        let any = verdicts.into_iter().fold(VerdictSet::default(), VerdictSet::or);
        declared.expectation = Expectation::of(usual.folder, any);
    }
    if usual == PARTIALLY_ACCEPTED && metadata.goal.is_none() {
        return Err("the problem has no scores".into());
    } else if usual == PARTIALLY_ACCEPTED {
        declared.demands.push(Demand::PartialScore);
    }
    if usual != Expectation::ACCEPTED
        && let Some(grades) = verdicts_after("@EXPECTED_GRADES@", &text)?
    {
        let secret = root.subgroups().filter(|group| group.name == "secret");
        let graded = secret.flat_map(Group::subgroups).zip(grades);
        declared
            .demands
            .extend(graded.map(|(it, grade)| Demand::GroupVerdict(it.name.clone(), grade)));
    }
    if metadata.is_legacy() {
        let conditions = rules.iter().flat_map(|rule| &rule.conditions);
        declared.demands.extend(conditions.flat_map(Condition::demands));
    }
    if declared.expectation == Expectation::UNDECLARED {
        if declared.demands.is_empty() {
            return Err("its folder declares no verdict".into());
        }
        declared.expectation.required = VerdictSet::ANY;
    }
    Ok(declared)
}

/// The legacy format lets a slow solution be wrong too, and one that crashes be wrong or slow. In a
/// scoring problem, the verdict that counts is the one that the groups give.
fn legacy(metadata: &Metadata, usual: Expectation) -> Declared {
    let mut demands = Vec::new();
    let tolerated = match usual.folder {
        "wrong_answer" | "time_limit_exceeded" | "run_time_error" if metadata.goal.is_some() => {
            demands.push(Demand::GroupVerdict(String::new(), usual.required));
            VerdictSet::FAILED
        }
        "time_limit_exceeded" => VerdictSet::WRONG,
        "run_time_error" => VerdictSet::FAILED,
        _ => VerdictSet::default(),
    };
    let timed_cases = if usual == Expectation::ACCEPTED { vec![CaseSet::All] } else { Vec::new() };
    Declared { expectation: usual.tolerating(tolerated), demands, timed_cases }
}

/// A rule under the folder's own name replaces its defaults. Any other adds to them.
fn modern(usual: Expectation, rules: &[&Rule]) -> Declared {
    let own_rule = rules.iter().find(|rule| rule.text.trim_end_matches('/') == usual.folder);
    let mut of_folder = own_rule.map(|rule| rule.conditions[0].clone()).unwrap_or_default();
    let all_conditions = rules.iter().flat_map(|rule| &rule.conditions);
    let demands = Vec::from_iter(all_conditions.clone().flat_map(Condition::demands));

    let mut expectation = usual;
    if usual != Expectation::UNDECLARED {
        let permitted = *of_folder.permitted.get_or_insert(usual.required.or(VerdictSet::ACCEPTED));
        let usually_required =
            if usual == Expectation::ACCEPTED { permitted } else { usual.required };
        expectation.required = of_folder.required.unwrap_or(usually_required);
        expectation = expectation.tolerating(permitted);
    } else if !demands.is_empty() {
        let permitted = all_conditions.clone().filter(|it| matches!(it.cases, CaseSet::All));
        expectation.required =
            permitted.filter_map(|it| it.permitted).fold(VerdictSet::ANY, VerdictSet::and);
    }
    let timed = all_conditions.chain([&of_folder]).filter(|it| it.bounds_time_limit());
    Declared { expectation, demands, timed_cases: timed.map(|it| it.cases.clone()).collect() }
}

/// The verdicts that follow `tag` on its line, if `text` has it.
fn verdicts_after(tag: &str, text: &str) -> Result<Option<Vec<VerdictSet>>, String> {
    let Some((_, after)) = text.split_once(tag) else { return Ok(None) };
    let line = after.lines().next().unwrap_or_default().to_ascii_uppercase().replace('-', "_");
    let words = line.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
    let verdicts = words.filter(|word| word.contains(char::is_alphabetic)).map(|word| {
        let row = WORDS.iter().find(|(words, _)| words.contains(&word));
        row.map(|row| row.1)
            .ok_or_else(|| format!("its {tag} has `{word:.40}`, which is not supported"))
    });
    verdicts.collect::<Result<_, _>>().map(Some)
}
