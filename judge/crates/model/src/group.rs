//! The tree of groups in which a problem's cases lie, and how a group's results combine.

use serde::Serialize;

use crate::case::Case;
use crate::score::Goal;
use crate::verdict::Verdict;

/// A plain problem is one group, with an empty name, that holds all its cases.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// The group's path from the root, such as `secret/small`.
    pub name: String,
    pub grading: Grading,
    /// The members are judged in this order.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub enum Member {
    Case(Case),
    Group(Group),
}

/// How the grades of a group's members combine. The verdict is always the first failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grading {
    /// The group has no score.
    #[default]
    PassFail,
    /// The group scores the sum of its members' scores. A member with no score counts as 0.
    Sum,
    /// The group scores the lowest of its members' scores. A member with no score counts as 0.
    Min,
    /// The group scores the [total](Goal::total) of its members' scores.
    Total(Goal),
}

/// What a case or a group earned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GroupResult {
    pub name: String,
    pub grade: Grade,
}

impl Group {
    /// The root group of a plain problem.
    pub fn of_cases(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { members: cases.into_iter().map(Member::Case).collect(), ..Self::default() }
    }

    /// The cases at every depth, in the order in which they are judged.
    pub fn cases(&self) -> Vec<&Case> {
        let mut cases = Vec::new();
        for member in &self.members {
            match member {
                Member::Case(case) => cases.push(case),
                Member::Group(group) => cases.append(&mut group.cases()),
            }
        }
        cases
    }

    /// A copy with what `change` makes of each case. A group that is left empty is dropped.
    pub fn filter_map(&self, change: &mut dyn FnMut(&Case) -> Option<Case>) -> Self {
        let mut members = Vec::new();
        for member in &self.members {
            match member {
                Member::Case(case) => members.extend(change(case).map(Member::Case)),
                Member::Group(group) => {
                    let group = group.filter_map(change);
                    if !group.members.is_empty() {
                        members.push(Member::Group(group));
                    }
                }
            }
        }
        Self { name: self.name.clone(), grading: self.grading, members }
    }

    /// The result of this group, followed by those of the groups inside it.
    pub fn grade(&self, grade_of: &dyn Fn(&Case) -> Grade) -> Vec<GroupResult> {
        let mut grades = Vec::new();
        let mut results = Vec::new();
        for member in &self.members {
            match member {
                Member::Case(case) => grades.push(grade_of(case)),
                Member::Group(group) => {
                    let inner = group.grade(grade_of);
                    grades.push(inner[0].grade);
                    results.extend(inner);
                }
            }
        }
        results.insert(0, GroupResult { name: self.name.clone(), grade: self.grading.of(&grades) });
        results
    }
}

impl Grading {
    fn of(self, members: &[Grade]) -> Grade {
        let scores = members.iter().map(|member| member.score.unwrap_or(0.0));
        let score = match self {
            Self::PassFail => None,
            Self::Sum => Some(scores.sum()),
            Self::Min => scores.reduce(f64::min),
            Self::Total(goal) => goal.total(&Vec::from_iter(members.iter().map(|it| it.score))),
        };
        Grade { verdict: Verdict::of_all(members.iter().map(|member| member.verdict)), score }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::CaseData;

    /// A case that is named by a number is accepted with that score, and any other is wrong.
    fn grade_by_name(case: &Case) -> Grade {
        let score = case.name.parse().ok();
        let verdict = if score.is_some() { Verdict::Accepted } else { Verdict::WrongAnswer };
        Grade { verdict, score }
    }

    fn group(name: &str, grading: Grading, cases: &[&str]) -> Member {
        let cases = cases.iter().map(|&name| Case {
            name: name.into(),
            input: CaseData::Inline("".into()),
            answer: None,
            rules: Default::default(),
        });
        Member::Group(Group { name: name.into(), grading, ..Group::of_cases(cases) })
    }

    fn subtasks() -> Group {
        let members = vec![
            group("sample", Grading::PassFail, &["99"]),
            group("small", Grading::Min, &["30", "20"]),
            group("large", Grading::Min, &["70", "wrong"]),
            group("bonus", Grading::Sum, &["1", "2"]),
        ];
        Group { name: String::new(), grading: Grading::Sum, members }
    }

    #[test]
    fn each_group_combines_its_members_in_its_own_way() {
        let results = subtasks().grade(&grade_by_name);
        let rows = results.iter().map(|it| (&*it.name, it.grade.verdict.code(), it.grade.score));
        let expected = [
            ("", "WA", Some(23.0)),
            ("sample", "AC", None),
            ("small", "AC", Some(20.0)),
            ("large", "WA", Some(0.0)),
            ("bonus", "AC", Some(3.0)),
        ];
        assert_eq!(Vec::from_iter(rows), expected);
    }

    #[test]
    fn picking_cases_keeps_their_order_and_drops_empty_groups() {
        let picked =
            subtasks().filter_map(&mut |case| case.name.ends_with('0').then(|| case.clone()));
        let names = Vec::from_iter(picked.cases().into_iter().map(|case| &*case.name));
        assert_eq!(names, ["30", "20", "70"]);
        assert_eq!(picked.members.len(), 2);
    }
}
