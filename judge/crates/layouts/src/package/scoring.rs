//! Gives each group its grading by version 2025-09 of the format, in which no key is inherited.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use base::error::{Error, Result};
use model::{CasePoints, Grading, Group, Member, ScoreRule};

use crate::yaml::{FromYaml, Located, Node, Words, one_of};

const SECRET_MAX_SCORE: f64 = 100.0;

#[derive(Clone, Default)]
pub struct Keys {
    pub max_score: Option<MaxScore>,
    pub aggregation: Option<Aggregation>,
    pub require_pass: Option<Located<Words>>,
}

/// An unbounded score has an infinite maximum.
#[derive(Clone, Copy)]
pub struct MaxScore(f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

impl FromYaml for MaxScore {
    fn from_yaml(node: &Node) -> Result<Self> {
        match (&**node.text()?, f64::from_yaml(node)) {
            ("unbounded", _) => Ok(Self(f64::INFINITY)),
            (_, Ok(most @ 0.0..)) => Ok(Self(most)),
            _ => Err(node.error("expected a number from 0 up, or `unbounded`")),
        }
    }
}

impl FromYaml for Aggregation {
    fn from_yaml(node: &Node) -> Result<Self> {
        one_of(node, &[("pass-fail", Self::PassFail), ("sum", Self::Sum), ("min", Self::Min)])
    }
}

impl Keys {
    /// Fills each unset key from `below`.
    #[must_use]
    pub fn or(self, below: Self) -> Self {
        Self {
            max_score: self.max_score.or(below.max_score),
            aggregation: self.aggregation.or(below.aggregation),
            require_pass: self.require_pass.or(below.require_pass),
        }
    }

    pub fn is_set(&self) -> bool {
        self.max_score.is_some() || self.aggregation.is_some() || self.require_pass.is_some()
    }
}

/// `keys` has the keys of each folder under `data` by its name.
pub fn apply(root: &mut Group, keys: &HashMap<String, Keys>, data: &Path) -> Result<()> {
    let mut scorer = Scorer { keys, data, earlier: Vec::new() };
    for member in &mut root.members {
        let Member::Group(group) = member else { continue };
        if group.name == "sample" {
            group.grading.is_ignored = true;
            scorer.earlier.push(group.name.clone());
        } else {
            scorer.score(group, SECRET_MAX_SCORE, Aggregation::Sum)?;
            root.grading = Grading::scoring(ScoreRule::Sum);
            root.grading.range.clone_from(&group.grading.range);
        }
    }
    Ok(())
}

struct Scorer<'a> {
    keys: &'a HashMap<String, Keys>,
    data: &'a Path,
    /// The names of the groups that are done, which a later one may require.
    earlier: Vec<String>,
}

impl Scorer<'_> {
    fn score(&mut self, group: &mut Group, usual_most: f64, usual: Aggregation) -> Result<()> {
        let keys = &self.keys[&group.name];
        let most = keys.max_score.map_or(usual_most, |most| most.0);
        let (rule, points) = match keys.aggregation.unwrap_or(usual) {
            Aggregation::PassFail if most.is_infinite() => {
                let error =
                    Error::at(&self.data.join(&group.name), "this group has no `max_score`");
                return Err(error.help("set one in its test_group.yaml"));
            }
            Aggregation::PassFail => (ScoreRule::AllOrNothing(most), CasePoints::Unscored),
            Aggregation::Sum => {
                (ScoreRule::Sum, CasePoints::UpTo(most / group.cases().len() as f64))
            }
            Aggregation::Min => (ScoreRule::Min, CasePoints::UpTo(most)),
        };
        group.grading = Grading {
            range: Some(0.0..=most),
            required_groups: self.required_groups(keys)?,
            ..Grading::scoring(rule)
        };

        if group.subgroups().any(|inner| self.keys[&inner.name].is_set()) {
            for member in &mut group.members {
                match member {
                    Member::Group(inner) => {
                        self.score(inner, f64::INFINITY, Aggregation::PassFail)?
                    }
                    Member::Case(case) => {
                        let fault =
                            format!("the case {} lies beside groups with scores", case.name);
                        return Err(Error::at(self.data, fault).help("move it into one of them"));
                    }
                }
            }
        } else {
            // Any other folder only sorts the group's cases.
            let mut cases = Vec::from_iter(group.cases().into_iter().cloned());
            cases.iter_mut().for_each(|case| Arc::make_mut(&mut case.rules).points = points);
            group.members = Group::of_cases(cases).members;
        }
        self.earlier.push(group.name.clone());
        Ok(())
    }

    fn required_groups(&self, keys: &Keys) -> Result<Vec<String>> {
        let Some(names) = &keys.require_pass else { return Ok(Vec::new()) };
        match names.value.iter().find(|name| !self.earlier.contains(name)) {
            Some(name) => Err(names
                .error(format!("no earlier group is called `{name}`"))
                .suggest(name, self.earlier.iter().map(String::as_str))),
            None => Ok(names.value.clone()),
        }
    }
}
