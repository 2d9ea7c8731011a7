//! Gives each group its grading by the legacy format, in which every key is inherited.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use base::error::Result;
use model::{CasePoints, FailureScore, Goal, Grading, Group, Member, ScoreRule, VerdictRule};

use crate::loaded_problem::unsupported;
use crate::yaml::{FromYaml, Located, Node, Words, one_of};

/// These flags can accept a solution that fails a case.
const LENIENT_FLAGS: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

#[derive(Clone, Default)]
pub struct Keys {
    pub on_reject: Option<StopsAtFailure>,
    pub grading: Option<Located<IsCustom>>,
    pub grader_flags: Option<Located<Words>>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range: Option<ScoreRange>,
}

#[derive(Clone, Copy)]
pub struct StopsAtFailure(bool);

#[derive(Clone, Copy)]
pub struct IsCustom(bool);

#[derive(Clone)]
pub struct ScoreRange(pub RangeInclusive<f64>);

impl FromYaml for StopsAtFailure {
    fn from_yaml(node: &Node) -> Result<Self> {
        one_of(node, &[("break", Self(true)), ("continue", Self(false))])
    }
}

impl FromYaml for IsCustom {
    fn from_yaml(node: &Node) -> Result<Self> {
        one_of(node, &[("default", Self(false)), ("custom", Self(true))])
    }
}

/// One number is a range too.
impl FromYaml for ScoreRange {
    fn from_yaml(node: &Node) -> Result<Self> {
        let numbers =
            Vec::from_iter(Words::from_yaml(node)?.iter().map(|word| word.parse::<f64>()));
        match numbers[..] {
            [Ok(only)] if only.is_finite() => Ok(Self(only..=only)),
            [Ok(low), Ok(high)] if low <= high => Ok(Self(low..=high)),
            _ => Err(node.error("expected two numbers, the lower first")),
        }
    }
}

impl Keys {
    /// Fills each unset key from `below`.
    #[must_use]
    pub fn or(self, below: Self) -> Self {
        Self {
            on_reject: self.on_reject.or(below.on_reject),
            grading: self.grading.or(below.grading),
            grader_flags: self.grader_flags.or(below.grader_flags),
            accept_score: self.accept_score.or(below.accept_score),
            reject_score: self.reject_score.or(below.reject_score),
            range: self.range.or(below.range),
        }
    }

    pub fn sets_scores(&self) -> bool {
        self.grader_flags.is_some() || self.accept_score.is_some() || self.range.is_some()
    }

    /// A problem without scores passes only if every case does, whatever its groups say.
    pub fn refuse_if_lenient(&self) -> Result<()> {
        let fault = |word| format!("this group's grading is `{word}`, in a problem without scores");
        if let Some(custom) = self.custom_grading() {
            return Err(unsupported(custom.error(fault("custom"))));
        }
        let Some(flags) = &self.grader_flags else { return Ok(()) };
        match LENIENT_FLAGS.into_iter().find(|lenient| self.has_flag(lenient)) {
            Some(flag) => Err(unsupported(flags.error(fault(flag)))),
            None => Ok(()),
        }
    }

    fn custom_grading(&self) -> Option<&Located<IsCustom>> {
        self.grading.as_ref().filter(|grading| grading.value.0)
    }

    fn flags(&self) -> &[String] {
        self.grader_flags.as_ref().map_or(&[], |flags| &flags.value)
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.flags().iter().any(|own| own == flag)
    }
}

/// `keys` has each group's keys by its name, with those that it inherits.
pub fn apply(
    root: &mut Group,
    keys: &HashMap<String, Keys>,
    goal: Goal,
    has_grader: bool,
) -> Result<()> {
    apply_to_group(root, keys, has_grader)?;
    // The format gives no score to a solution that is not accepted.
    root.grading.on_failure =
        if goal == Goal::Min { FailureScore::None } else { FailureScore::Zero };
    // A custom grader is given the sample like any other member, and may ignore it itself.
    if keys[""].has_flag("ignore_sample")
        && root.grading.grader_arguments.is_none()
        && let [Member::Group(sample), _] = &mut root.members[..]
    {
        sample.grading.is_ignored = true;
    }
    Ok(())
}

fn apply_to_group(group: &mut Group, keys: &HashMap<String, Keys>, has_grader: bool) -> Result<()> {
    let own = &keys[&group.name];
    group.grading = grading(own, has_grader)?;
    let points = CasePoints::Usual {
        accepted: own.accept_score.unwrap_or(1.0),
        failed: own.reject_score.unwrap_or(0.0),
    };
    for member in &mut group.members {
        match member {
            Member::Case(case) => Arc::make_mut(&mut case.rules).points = points,
            Member::Group(inner) => apply_to_group(inner, keys, has_grader)?,
        }
    }
    Ok(())
}

/// Of two flags that conflict, the later wins. The default grader ignores any that it does not know.
fn grading(keys: &Keys, has_grader: bool) -> Result<Grading> {
    let mut grading = Grading {
        verdict: VerdictRule::WorstFailure,
        range: keys.range.clone().map(|range| range.0),
        stops_at_failure: keys.on_reject.is_none_or(|stops| stops.0),
        ..Grading::scoring(ScoreRule::Sum)
    };
    if let Some(custom) = keys.custom_grading() {
        if !has_grader {
            return Err(custom.error("the grading is `custom`, and graders/ holds no program"));
        }
        grading.grader_arguments = Some(keys.flags().to_vec());
    }
    for flag in keys.flags() {
        match flag.as_str() {
            "worst_error" | "no_errors" => grading.verdict = VerdictRule::WorstFailure,
            "first_error" => grading.verdict = VerdictRule::FirstFailure,
            "always_accept" => grading.verdict = VerdictRule::AlwaysAccepted,
            "accept_if_any_accepted" => grading.accepts_any = true,
            "sum" => grading.score = ScoreRule::Sum,
            "avg" => grading.score = ScoreRule::Mean,
            "min" => grading.score = ScoreRule::Min,
            "max" => grading.score = ScoreRule::Max,
            _ => {}
        }
    }
    Ok(grading)
}
