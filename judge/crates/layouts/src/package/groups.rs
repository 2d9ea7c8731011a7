//! The settings of a group of cases, or of one case, inherited key by key.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths;
use model::{Comparison, Rules, Source};

use super::flags;
use super::format::unsupported;
use super::metadata::Metadata;
use super::yaml::Node;

pub const FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

const KEYS: &str = "args input_validator_args output_validator_args input_validator_flags \
    output_validator_flags on_reject grading grader_flags accept_score reject_score range max_score \
    score_aggregation scoring require_pass static_validation_score static_validator_args \
    input_visualizer_args output_visualizer_args full_feedback hint description";

/// The default grader's flags under which a failing case can be part of an accepted whole.
const FORGIVING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

/// What turns a group's settings into rules.
pub struct SettingsReader<'a> {
    pub metadata: &'a Metadata,
    pub validators: &'a [Source],
    pub has_output_validator: bool,
    /// Gains one for each setting that has no effect.
    pub warnings: &'a mut Vec<String>,
}

#[derive(Clone, Default)]
pub struct GroupSettings {
    pub rules: Arc<Rules>,
    /// The validators' own arguments, which the solution's then follow.
    for_validators: Arc<BTreeMap<PathBuf, Vec<String>>>,
}

impl SettingsReader<'_> {
    /// What holds where no file under `data/` speaks. `source` is the file that gave the flags.
    pub fn top(&self, source: &Path) -> Result<GroupSettings> {
        let checker_arguments = self.metadata.flags.clone();
        let comparison = self.comparison(&checker_arguments).map_err(|e| Error::at(source, e))?;
        let rules = Rules { comparison, checker_arguments, ..Rules::default() };
        Ok(GroupSettings { rules: Arc::new(rules), ..GroupSettings::default() })
    }

    /// `parent`, as the settings in `folder` change it.
    pub fn in_folder(&mut self, parent: &GroupSettings, folder: &Path) -> Result<GroupSettings> {
        FILES.iter().try_fold(parent.clone(), |group, name| self.read(group, &folder.join(name)))
    }

    /// `group`, as the file at `path` changes it, if there is one.
    pub fn read(&mut self, mut group: GroupSettings, path: &Path) -> Result<GroupSettings> {
        if !paths::exists(path) {
            return Ok(group);
        }
        let file = Node::read(path)?;
        refuse_grading(file.with_keys(KEYS)?)?;
        let mut rules = Rules::clone(&group.rules);
        if let Some(node) = file.get("args") {
            rules.solution_arguments = self.arguments(node)?;
        }
        if let Some(node) = file.get("output_validator_args").or(file.get("output_validator_flags"))
        {
            let own =
                if node.is_map() { node.with_keys("name flags")?.get("flags") } else { Some(node) };
            let own = own.map(|own| self.arguments(own)).transpose()?.unwrap_or_default();
            rules.checker_arguments = [self.metadata.flags.clone(), own].concat();
            rules.comparison =
                self.comparison(&rules.checker_arguments).map_err(|e| node.error(e))?;
        }
        if let Some(node) = file.get("input_validator_args").or(file.get("input_validator_flags")) {
            self.note_unknown_validators(node);
            let of = |it: &Source| Ok((it.path.clone(), self.validator_arguments(node, &it.path)?));
            group.for_validators = Arc::new(self.validators.iter().map(of).collect::<Result<_>>()?);
        }
        for Source { path, .. } in self.validators {
            let own = group.for_validators.get(path).into_iter().flatten();
            let all = own.chain(&rules.solution_arguments).cloned().collect();
            rules.validator_arguments.insert(path.clone(), all);
        }
        Ok(GroupSettings { rules: Arc::new(rules), ..group })
    }

    /// An argument under a wrong name would leave its validator too lenient.
    fn note_unknown_validators(&mut self, node: &Node) {
        for (name, node) in by_validator(node).unwrap_or_default() {
            let is_known =
                self.validators.iter().any(|it| names_of(&it.path).contains(&name.into()));
            let warning =
                node.error(format!("no input validator that runs is called `{name}`")).message;
            if !is_known && !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    /// `node` is for every validator, or is a map that names some.
    fn validator_arguments(&self, node: &Node, validator: &Path) -> Result<Vec<String>> {
        if !node.is_map() {
            return self.arguments(node);
        }
        let named = by_validator(node)?;
        let own =
            names_of(validator).into_iter().find_map(|name| named.iter().find(|it| it.0 == name));
        own.map_or(Ok(Vec::new()), |(_, own)| self.arguments(own))
    }

    fn arguments(&self, node: &Node) -> Result<Vec<String>> {
        let words = node.words()?;
        match words.iter().find_map(|word| self.metadata.constant_in(word)) {
            Some(name) => {
                Err(unsupported(node.error(format!("this uses `{name}` from `constants`"))))
            }
            None => Ok(words),
        }
    }

    fn comparison(&self, flags: &[String]) -> Result<Comparison, String> {
        if self.has_output_validator {
            return Ok(Comparison::default());
        }
        flags::comparison(flags)
    }
}

/// The validators that a map names, with their arguments. Legacy's has the keys `name` and `flags`.
fn by_validator(map: &Node) -> Result<Vec<(&str, &Node)>> {
    match map.get("name").zip(map.get("flags")) {
        Some((name, flags)) => Ok(vec![(name.text()?, flags)]),
        None => map.entries(),
    }
}

fn names_of(validator: &Path) -> [Cow<'_, str>; 2] {
    [validator.file_name(), validator.file_stem()]
        .map(|it| it.unwrap_or_default().to_string_lossy())
}

fn refuse_grading(file: &Node) -> Result<()> {
    for node in ["grading", "grader_flags"].into_iter().filter_map(|key| file.get(key)) {
        let words = node.words()?;
        if let Some(word) =
            words.iter().find(|it| *it == "custom" || FORGIVING.contains(&it.as_str()))
        {
            return Err(unsupported(node.error(format!("this group's grading is `{word}`"))));
        }
    }
    Ok(())
}
