//! The keys of the YAML file that holds the settings of a group of cases, or of one case.

use std::path::Path;
use std::rc::Rc;

use base::error::Result;

use super::format::read_keys;
use super::legacy_scoring::{self, IsCustom, ScoreRange, StopsAtFailure};
use super::scoring::{self, Aggregation, MaxScore};
use crate::yaml::{Entries, FromYaml, Lazy, Located, Mapping, Node, Words, mapping};

mapping! {
    struct GroupYaml {
        args: Arguments,
        input_validator_args: Lazy<InputValidatorArguments>,
        output_validator_args: Lazy<OutputValidatorArguments>,
        input_validator_flags: Lazy<InputValidatorArguments>,
        output_validator_flags: Lazy<OutputValidatorArguments>,
        on_reject: StopsAtFailure,
        grading: Located<IsCustom>,
        grader_flags: Located<Words>,
        accept_score: f64,
        reject_score: f64,
        range: ScoreRange,
        max_score: MaxScore,
        score_aggregation: Aggregation,
        scoring: DraftScoringYaml,
        require_pass: Located<Words>,
        static_validation_score,
        static_validator_args,
        input_visualizer_args,
        output_visualizer_args,
        full_feedback,
        hint,
        description,
    }
}

mapping! {
    /// The drafts of version 2025-09 kept these keys in a map of their own.
    struct DraftScoringYaml {
        score: MaxScore,
        max_score: MaxScore,
        aggregation: Aggregation,
        require_pass: Located<Words>,
    }
}

mapping! {
    /// The legacy form of one validator's arguments.
    struct NamedFlags {
        name: Lazy<Rc<str>>,
        flags: Lazy<Arguments>,
    }
}

pub type Arguments = Located<Words>;

/// What one file sets. The arguments that are `None` are inherited.
pub struct GroupFile {
    pub solution: Option<Arguments>,
    pub input_validators: Option<Lazy<InputValidatorArguments>>,
    pub output_validator: Option<Lazy<OutputValidatorArguments>>,
    pub legacy_scoring: legacy_scoring::Keys,
    pub scoring: scoring::Keys,
}

impl GroupFile {
    pub fn read(path: &Path, warnings: &mut Vec<String>) -> Result<Self> {
        let file: GroupYaml = read_keys(path, warnings)?;
        let draft = file.scoring.map(|draft| scoring::Keys {
            max_score: draft.score.or(draft.max_score),
            aggregation: draft.aggregation,
            require_pass: draft.require_pass,
        });
        let scoring = scoring::Keys {
            max_score: file.max_score,
            aggregation: file.score_aggregation,
            require_pass: file.require_pass,
        };
        Ok(Self {
            solution: file.args,
            input_validators: file.input_validator_args.or(file.input_validator_flags),
            output_validator: file.output_validator_args.or(file.output_validator_flags),
            legacy_scoring: legacy_scoring::Keys {
                on_reject: file.on_reject,
                grading: file.grading,
                grader_flags: file.grader_flags,
                accept_score: file.accept_score,
                reject_score: file.reject_score,
                range: file.range,
            },
            scoring: scoring.or(draft.unwrap_or_default()),
        })
    }
}

pub enum InputValidatorArguments {
    ForAll(Arguments),
    ByName(Entries<Arguments>),
}

impl FromYaml for InputValidatorArguments {
    fn from_yaml(node: &Node) -> Result<Self> {
        if !node.is_map() {
            return Arguments::from_yaml(node).map(Self::ForAll);
        }
        match NamedFlags::from_entries(&node.entries()?)? {
            NamedFlags { name: Some(name), flags: Some(flags) } => {
                Ok(Self::ByName(vec![(name.get()?, flags)]))
            }
            _ => Entries::from_yaml(node).map(Self::ByName),
        }
    }
}

/// The value is `None` for a legacy map that has a `name` and no `flags`.
pub struct OutputValidatorArguments(pub Option<Arguments>);

impl FromYaml for OutputValidatorArguments {
    fn from_yaml(node: &Node) -> Result<Self> {
        if !node.is_map() {
            return Ok(Self(Some(Arguments::from_yaml(node)?)));
        }
        let flags = NamedFlags::from_yaml(node)?.flags;
        Ok(Self(flags.as_ref().map(Lazy::get).transpose()?))
    }
}
