//! Tests the grading of trees of groups, by example and on random trees.

use fastrand::Rng;

use super::*;
use crate::case::CaseData;
use crate::grading::{FailureScore, VerdictRule};
use crate::verdict::Verdict::*;

/// A case that is named by a number is accepted with that score, and any other is wrong.
fn grade_by_name(case: &Case) -> Grade {
    let score = case.name.parse().ok();
    Grade { verdict: if score.is_some() { Accepted } else { WrongAnswer }, score }
}

fn case(name: &str) -> Case {
    let input = CaseData::Inline("".into());
    Case { name: name.into(), input, answer: None, rules: Default::default() }
}

fn group(name: &str, grading: Grading, cases: &[&str]) -> Member {
    let cases = cases.iter().map(|name| case(name));
    Member::Group(Group { name: name.into(), grading, ..Group::of_cases(cases) })
}

fn subtasks() -> Group {
    let by = Grading::scoring;
    let after_large = Grading { required_groups: vec!["large".into()], ..by(ScoreRule::Max) };
    let members = vec![
        group("sample", Grading { is_ignored: true, ..by(ScoreRule::Sum) }, &["99"]),
        group("small", by(ScoreRule::Min), &["30", "20"]),
        group("large", by(ScoreRule::AllOrNothing(50.0)), &["70", "wrong"]),
        group("mean", by(ScoreRule::Mean), &["1", "2"]),
        group("early", Grading { stops_at_failure: true, ..by(ScoreRule::Sum) }, &["4", "no", "8"]),
        group("last", after_large, &["5"]),
    ];
    Group { name: String::new(), grading: by(ScoreRule::Sum), members }
}

fn graded(root: &Group, grade_of: &dyn Fn(&Case) -> Grade) -> Vec<GroupResult> {
    root.grade(grade_of, &mut |_, _| Err("there is no grader".into()))
}

#[test]
fn each_group_combines_its_members_in_its_own_way() {
    let results = graded(&subtasks(), &grade_by_name);
    let rows = results.iter().map(|it| (&*it.name, it.grade.verdict, it.grade.score.unwrap()));
    let expected = [
        ("", WrongAnswer, 25.5),
        ("sample", Accepted, 99.0),
        ("small", Accepted, 20.0),
        ("large", WrongAnswer, 0.0),
        ("mean", Accepted, 1.5),
        ("early", WrongAnswer, 4.0),
        ("last", WrongAnswer, 0.0),
    ];
    assert_eq!(Vec::from_iter(rows), expected);
}

#[test]
fn picking_cases_keeps_their_order_and_the_points_of_whole_groups_only() {
    let picked = subtasks().filter_map(&mut |case| case.name.ends_with('0').then(|| case.clone()));
    let names = Vec::from_iter(picked.cases().into_iter().map(|case| &*case.name));
    assert_eq!(names, ["30", "20", "70"]);
    let scores = graded(&picked, &grade_by_name).into_iter().map(|it| it.grade.score);
    assert_eq!(Vec::from_iter(scores), [None, Some(20.0), None]);
}

#[test]
fn a_score_outside_the_range_is_a_judge_error() {
    let grading = Grading { range: Some(0.0..=10.0), ..Grading::scoring(ScoreRule::Sum) };
    let root = Group { grading, ..Group::of_cases(["6", "5"].map(case)) };
    assert_eq!(graded(&root, &grade_by_name)[0].grade.verdict, JudgeError);
}

/// Each case is named after its place, and is worth one more than that.
fn random_group(random: &mut Rng, depth: u32, count: &mut usize, is_strict: bool) -> Group {
    let mut members = Vec::new();
    for _ in 0..random.usize(1..4) {
        if depth > 0 && random.bool() {
            members.push(Member::Group(random_group(random, depth - 1, count, is_strict)));
        } else {
            members.push(Member::Case(case(&count.to_string())));
            *count += 1;
        }
    }
    let rules = [ScoreRule::Sum, ScoreRule::Min, ScoreRule::Max, ScoreRule::AllOrNothing(9.0)];
    let mut grading = Grading::scoring(random.choice(rules).unwrap());
    grading.stops_at_failure = random.bool();
    grading.verdict =
        random.choice([VerdictRule::FirstFailure, VerdictRule::WorstFailure]).unwrap();
    if is_strict {
        grading.on_failure = FailureScore::Zero;
    } else {
        grading.accepts_any = random.u8(..4) == 0;
        grading.is_ignored = random.u8(..6) == 0;
    }
    Group { name: format!("{depth}-{count}"), grading, members }
}

/// Calls `check` with many trees, and with a verdict for each case.
fn on_random_trees(is_strict: bool, mut check: impl FnMut(&Group, &[Verdict])) {
    let mut random = Rng::with_seed(17);
    for _ in 0..2000 {
        let mut count = 0;
        let root = random_group(&mut random, 3, &mut count, is_strict);
        let choices = [Accepted, Accepted, Accepted, Accepted, WrongAnswer, TimeLimit];
        check(&root, &Vec::from_iter((0..count).map(|_| random.choice(choices).unwrap())));
    }
}

fn root_grade(root: &Group, verdicts: &[Verdict]) -> Grade {
    let grade_of = |case: &Case| {
        let place: usize = case.name.parse().unwrap();
        let verdict = verdicts[place];
        Grade { verdict, score: Some(if verdict == Accepted { place as f64 + 1.0 } else { 0.0 }) }
    };
    graded(root, &grade_of)[0].grade
}

#[test]
fn without_lenient_rules_a_tree_is_accepted_only_if_every_case_is() {
    on_random_trees(true, |root, verdicts| {
        let all_passed = verdicts.iter().all(|&verdict| verdict == Accepted);
        assert_eq!(root_grade(root, verdicts).verdict == Accepted, all_passed, "{root:?}");
    });
}

#[test]
fn where_a_failed_group_scores_zero_nothing_beats_passing_everything() {
    on_random_trees(true, |root, verdicts| {
        let full = root_grade(root, &vec![Accepted; verdicts.len()]);
        assert!(root_grade(root, verdicts).score <= full.score, "{root:?}");
    });
}

#[test]
fn skipping_the_cases_that_a_failure_stops_changes_no_grade() {
    let mut skips = 0;
    on_random_trees(false, |root, verdicts| {
        let mut with_skips = verdicts.to_vec();
        for (place, stopped) in root.cases_stopped_by_each().into_iter().enumerate() {
            if with_skips[place].is_failure() {
                stopped.into_iter().for_each(|range| with_skips[range].fill(Skipped));
            }
        }
        skips += usize::from(with_skips != verdicts);
        assert_eq!(root_grade(root, &with_skips), root_grade(root, verdicts), "{root:?}");
    });
    assert!(skips > 500);
}
