//! The tree of groups in which a problem's cases lie, and the result of each group.

use std::ops::{Range, RangeInclusive};

use serde::Serialize;

use crate::case::Case;
use crate::grading::{Grade, Grader, Grading, ScoreRule};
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GroupResult {
    pub name: String,
    pub grade: Grade,
    /// The scores that the group can get, if the problem states them.
    pub range: Option<RangeInclusive<f64>>,
    /// Why the grade is not simply that of the group's members, if it is not.
    pub message: String,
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

    /// The groups among the members.
    pub fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Case(_) => None,
            Member::Group(group) => Some(group),
        })
    }

    /// A copy with what `change` makes of each case. A group that is left empty is dropped. One that
    /// loses some of its cases loses its points too, since the rest cannot earn them.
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
        let mut copy = Self { name: self.name.clone(), grading: Grading::default(), members };
        let is_total = matches!(self.grading.score, ScoreRule::Total(_));
        if is_total || copy.cases().len() == self.cases().len() {
            copy.grading = self.grading.clone();
        }
        copy
    }

    /// The result of this group, followed by those of the groups inside it.
    pub fn grade(
        &self,
        grade_of: &dyn Fn(&Case) -> Grade,
        grader: &mut Grader<'_>,
    ) -> Vec<GroupResult> {
        let mut results = Vec::new();
        self.add_results(grade_of, grader, &mut results);
        results
    }

    fn add_results(
        &self,
        grade_of: &dyn Fn(&Case) -> Grade,
        grader: &mut Grader<'_>,
        results: &mut Vec<GroupResult>,
    ) -> Grade {
        let start = results.len();
        let mut counted = Vec::new();
        let mut has_stopped = false;
        for member in &self.members {
            let (grade, is_ignored) = match member {
                Member::Case(case) => (grade_of(case), false),
                Member::Group(group) => {
                    (group.add_results(grade_of, grader, results), group.grading.is_ignored)
                }
            };
            if !has_stopped && !is_ignored {
                counted.push(grade);
                has_stopped = self.grading.stops_at_failure && grade.verdict.is_failure();
            }
        }
        let is_unmet = |earlier: &&GroupResult| {
            earlier.grade.verdict != Verdict::Accepted
                && self.grading.required_groups.contains(&earlier.name)
        };
        let (mut grade, mut message) = match self.grading.of(&counted, grader) {
            Ok(grade) => (grade, String::new()),
            Err(fault) => (Grade { verdict: Verdict::JudgeError, score: None }, fault),
        };
        if grade.score.is_some()
            && let Some(unmet) = results.iter().find(is_unmet)
        {
            let verdict =
                if grade.verdict.is_failure() { grade.verdict } else { unmet.grade.verdict };
            grade = Grade { verdict, score: Some(0.0) };
            message = format!("it scores only if {} passes", unmet.name);
        }
        let range = self.grading.range.clone();
        results.insert(start, GroupResult { name: self.name.clone(), grade, range, message });
        grade
    }

    /// For each case, the cases that no longer count once it has failed. All are given by their
    /// places in [`Self::cases`].
    pub fn cases_stopped_by_each(&self) -> Vec<Vec<Range<usize>>> {
        let mut stopped = Vec::new();
        self.add_stopped(&[], &mut stopped);
        stopped
    }

    /// The cases of `by_this_group` no longer count once this group has failed.
    fn add_stopped(&self, by_this_group: &[Range<usize>], stopped: &mut Vec<Vec<Range<usize>>>) {
        let end = stopped.len() + self.cases().len();
        let outer = if self.grading.fails_with_any_member() { by_this_group } else { &[] };
        for member in &self.members {
            let size = match member {
                Member::Case(_) => 1,
                Member::Group(group) => group.cases().len(),
            };
            let mut by_member = outer.to_vec();
            if self.grading.stops_at_failure {
                by_member.push(stopped.len() + size..end);
            }
            match member {
                Member::Case(_) => stopped.push(by_member),
                Member::Group(group) if group.grading.is_ignored => group.add_stopped(&[], stopped),
                Member::Group(group) => group.add_stopped(&by_member, stopped),
            }
        }
    }
}

#[cfg(test)]
mod tests;
