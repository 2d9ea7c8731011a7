//! The keys of the YAML file that holds the settings of a group of cases, or of one case.

use std::path::Path;
use std::rc::Rc;

use base::error::Result;

use super::format::unsupported;
use crate::yaml::{self, Entries, FromYaml, Lazy, Located, Mapping, Node, Words, mapping};

/// These values of `grading` and `grader_flags` can accept a solution that fails a case.
const UNSUPPORTED_GRADING: [&str; 4] =
    ["custom", "always_accept", "accept_if_any_accepted", "ignore_sample"];

mapping! {
    struct GroupYaml {
        args: Arguments,
        input_validator_args: Lazy<InputValidatorArguments>,
        output_validator_args: Lazy<OutputValidatorArguments>,
        input_validator_flags: Lazy<InputValidatorArguments>,
        output_validator_flags: Lazy<OutputValidatorArguments>,
        on_reject,
        grading: Located<Words>,
        grader_flags: Located<Words>,
        accept_score,
        reject_score,
        range,
        max_score,
        score_aggregation,
        scoring,
        require_pass,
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
    /// The legacy form of one validator's arguments.
    struct NamedFlags {
        name: Lazy<Rc<str>>,
        flags: Lazy<Arguments>,
    }
}

pub type Arguments = Located<Words>;

/// The arguments that one file sets. Those that are `None` are inherited.
pub struct GroupFile {
    pub solution: Option<Arguments>,
    pub input_validators: Option<Lazy<InputValidatorArguments>>,
    pub output_validator: Option<Lazy<OutputValidatorArguments>>,
}

impl GroupFile {
    pub fn read(path: &Path) -> Result<Self> {
        let file: GroupYaml = yaml::read(path)?;
        for words in [file.grading, file.grader_flags].iter().flatten() {
            check_grading(words)?;
        }
        Ok(Self {
            solution: file.args,
            input_validators: file.input_validator_args.or(file.input_validator_flags),
            output_validator: file.output_validator_args.or(file.output_validator_flags),
        })
    }
}

fn check_grading(words: &Located<Words>) -> Result<()> {
    match words.value.iter().find(|word| UNSUPPORTED_GRADING.contains(&word.as_str())) {
        Some(word) => Err(unsupported(words.error(format!("this group's grading is `{word}`")))),
        None => Ok(()),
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
