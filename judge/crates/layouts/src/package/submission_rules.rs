//! Reads `submissions.yaml`, which says what the submissions that match each glob must get.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use base::error::Result;
use model::{CaseSet, Demand, Group, VerdictSet};

use super::format::is_harmless;
use super::globs::Glob;
use super::legacy_scoring::ScoreRange;
use crate::yaml::node::Entry;
use crate::yaml::{self, FromYaml, Mapping, Node, mapping, one_of};

pub const FILE: &str = "submissions.yaml";

/// With aliases, a short file could hold conditions without end.
const MAX_CONDITIONS: usize = 10_000;

mapping! {
    struct RulesYaml {
        permitted: VerdictSet,
        required: VerdictSet,
        score: ScoreRange,
        message: Rc<str>,
        use_for_time_limit: Timing,
        language: Rc<str>,
        entrypoint: Rc<str>,
        authors,
        model_solution,
    }
}

impl FromYaml for VerdictSet {
    fn from_yaml(node: &Node) -> Result<Self> {
        let words = [
            ("AC", Self::ACCEPTED),
            ("WA", Self::WRONG),
            ("TLE", Self::SLOW),
            ("RTE", Self::CRASHED),
        ];
        node.items().iter().try_fold(Self::default(), |set, item| Ok(set.or(one_of(item, &words)?)))
    }
}

/// What a condition has to do with the time limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Unused,
    /// The cases bound the limit from below if the condition does not permit TLE.
    AsPermitted,
    InTime,
    TooSlow,
}

impl FromYaml for Timing {
    fn from_yaml(node: &Node) -> Result<Self> {
        use Timing::*;
        let words = [
            ("false", Unused),
            ("False", Unused),
            ("true", AsPermitted),
            ("True", AsPermitted),
            ("lower", InTime),
            ("upper", TooSlow),
        ];
        one_of(node, &words)
    }
}

/// What the file says of the submissions that match one glob.
pub struct Rule {
    pub text: Rc<str>,
    pub glob: Glob,
    pub language: Option<Rc<str>>,
    pub entry_point: Option<Rc<str>>,
    /// The first condition is about all the cases.
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Default)]
pub struct Condition {
    pub cases: CaseSet,
    pub permitted: Option<VerdictSet>,
    pub required: Option<VerdictSet>,
    timing: Option<Timing>,
    /// These are the demands for a score and for a message.
    others: Vec<Demand>,
}

impl Condition {
    pub fn demands(&self) -> impl Iterator<Item = Demand> {
        let mut permitted = self.permitted;
        let mut too_slow = None;
        match self.timing {
            Some(Timing::InTime) => {
                permitted = Some(permitted.unwrap_or(VerdictSet::ANY).without(VerdictSet::SLOW));
            }
            Some(Timing::TooSlow) => too_slow = Some(VerdictSet::SLOW),
            _ => {}
        }
        let every = permitted.map(|verdicts| Demand::Every(self.cases.clone(), verdicts));
        let some = self.required.into_iter().chain(too_slow);
        let some = some.map(|verdicts| Demand::Some(self.cases.clone(), verdicts));
        every.into_iter().chain(some).chain(self.others.clone())
    }

    /// Whether the time limit must leave room for the runs on these cases.
    pub fn bounds_time_limit(&self) -> bool {
        let forbids_tle = |set: VerdictSet| set.and(VerdictSet::SLOW) == VerdictSet::default();
        match self.timing.unwrap_or(Timing::AsPermitted) {
            Timing::InTime => true,
            Timing::AsPermitted => self.permitted.is_some_and(forbids_tle),
            Timing::Unused | Timing::TooSlow => false,
        }
    }
}

/// `root` holds the package's cases, against which the globs for cases are matched.
pub fn read(path: &Path, root: &Group, warnings: &mut Vec<String>) -> Result<Vec<Rule>> {
    let file = yaml::read_tree(path)?;
    let mut rules = Vec::new();
    let mut count = 0;
    for (text, node) in file.entries()? {
        let (own, of_cases): (Vec<Entry<'_>>, _) =
            node.entries()?.into_iter().partition(|(key, _)| RulesYaml::KEYS.contains(&&***key));
        count += 1 + of_cases.len();
        if count > MAX_CONDITIONS {
            return Err(node.error(format!("over the limit of {MAX_CONDITIONS} rules")));
        }
        let keys = RulesYaml::from_entries(&own)?;
        let mut conditions = vec![condition(&keys, CaseSet::All, &[root])];
        for (key, node) in of_cases {
            match condition_on_cases(key, node, root)? {
                Some(condition) => conditions.push(condition),
                None => warnings
                    .push(node.error(format!("`{key}` is no key, and matches no case")).message),
            }
        }
        rules.push(Rule {
            text: Rc::clone(text),
            glob: Glob::new(text).map_err(|fault| node.error(fault))?,
            language: keys.language,
            entry_point: keys.entrypoint,
            conditions,
        });
    }
    Ok(rules)
}

/// There is no condition if `key` matches no case.
fn condition_on_cases(key: &str, node: &Node, root: &Group) -> Result<Option<Condition>> {
    if !node.is_map() && !is_harmless(key) {
        return Err(node
            .error(format!("unknown key `{key}`"))
            .suggest(key, RulesYaml::KEYS.to_vec()));
    }
    let glob = Glob::new(key).map_err(|fault| node.error(fault))?;
    let names = root.cases().into_iter().map(|case| &case.name);
    let names = BTreeSet::from_iter(names.filter(|name| glob.covers(Path::new(name))).cloned());
    if names.is_empty() {
        return Ok(None);
    }
    let outer = root.subgroups();
    let groups = outer.flat_map(|group| [group].into_iter().chain(group.subgroups()));
    let groups = Vec::from_iter(groups.filter(|group| glob.names(Path::new(&group.name))));
    let keys = RulesYaml::from_yaml(node)?;
    if keys.score.is_some() && groups.is_empty() {
        return Err(node.error(format!("`{key}` has a `score`, and is no group")));
    }
    let cases = CaseSet::Matching { glob: key.to_owned(), names: Arc::new(names) };
    Ok(Some(condition(&keys, cases, &groups)))
}

fn condition(keys: &RulesYaml, cases: CaseSet, groups: &[&Group]) -> Condition {
    let scores = keys.score.iter().flat_map(|ScoreRange(range)| {
        groups.iter().map(|group| Demand::GroupScore(group.name.clone(), range.clone()))
    });
    let message = keys.message.iter().map(|text| Demand::Message(cases.clone(), text.to_string()));
    Condition {
        others: scores.chain(message).collect(),
        cases,
        permitted: keys.permitted,
        required: keys.required,
        timing: keys.use_for_time_limit,
    }
}
