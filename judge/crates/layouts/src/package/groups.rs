//! Turns the settings of a group or of one case into [`Rules`]. Each key is inherited separately.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths;
use model::{Comparison, Rules, Source};

use super::group_file::{Arguments, GroupFile, InputValidatorArguments};
use super::metadata::Metadata;
use super::{flags, legacy_scoring, scoring};
use crate::yaml::{Entries, Lazy};

pub const FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

type ArgumentsByValidator = BTreeMap<PathBuf, Vec<String>>;

pub struct SettingsReader<'a> {
    pub metadata: &'a Metadata,
    pub validators: &'a [Source],
    pub has_output_validator: bool,
    pub has_grader: bool,
    /// The reader adds a warning for each setting that has no effect.
    pub warnings: &'a mut Vec<String>,
}

#[derive(Clone, Default)]
pub struct GroupSettings {
    pub rules: Arc<Rules>,
    /// The input validators' own arguments. In `rules`, the solution's arguments follow them.
    validator_arguments: Arc<ArgumentsByValidator>,
    pub legacy_scoring: legacy_scoring::Keys,
    /// These keys are the group's own, and are not inherited.
    pub scoring: scoring::Keys,
}

impl SettingsReader<'_> {
    /// Returns the settings that hold unless a file under `data/` overrides them. An error is
    /// attributed to `metadata_path`.
    pub fn defaults(&self, metadata_path: &Path) -> Result<GroupSettings> {
        let checker_arguments = self.metadata.validator_flags.clone();
        let comparison = self
            .comparison(&checker_arguments)
            .map_err(|message| Error::at(metadata_path, message))?;
        let rules = Rules { comparison, checker_arguments, ..Rules::default() };
        Ok(GroupSettings { rules: Arc::new(rules), ..GroupSettings::default() })
    }

    /// Applies the settings files in `folder` on top of `parent`.
    pub fn apply_folder(&mut self, parent: &GroupSettings, folder: &Path) -> Result<GroupSettings> {
        let mut group = GroupSettings { scoring: scoring::Keys::default(), ..parent.clone() };
        for name in FILES {
            group = self.apply_file(group, &folder.join(name))?;
        }
        Ok(group)
    }

    /// Applies the file at `path`, if it exists, on top of `group`.
    pub fn apply_file(&mut self, mut group: GroupSettings, path: &Path) -> Result<GroupSettings> {
        if !paths::exists(path) {
            return Ok(group);
        }
        let file = GroupFile::read(path, self.warnings)?;
        if self.metadata.goal.is_none() {
            file.legacy_scoring.refuse_if_lenient()?;
        }
        group.legacy_scoring = file.legacy_scoring.or(group.legacy_scoring);
        group.scoring = file.scoring.or(group.scoring);
        let mut rules = Rules::clone(&group.rules);
        if let Some(arguments) = &file.solution {
            rules.solution_arguments = self.with_constants(arguments)?;
        }
        if let Some(setting) = &file.output_validator {
            rules.checker_arguments.clone_from(&self.metadata.validator_flags);
            if let Some(arguments) = setting.get()?.0 {
                rules.checker_arguments.extend(self.with_constants(&arguments)?);
            }
            rules.comparison = self
                .comparison(&rules.checker_arguments)
                .map_err(|message| setting.error(message))?;
        }
        if let Some(setting) = &file.input_validators {
            group.validator_arguments = Arc::new(self.arguments_by_validator(setting)?);
        }
        for Source { path, .. } in self.validators {
            let own = group.validator_arguments.get(path).into_iter().flatten();
            let all = own.chain(&rules.solution_arguments).cloned().collect();
            rules.validator_arguments.insert(path.clone(), all);
        }
        Ok(GroupSettings { rules: Arc::new(rules), ..group })
    }

    fn arguments_by_validator(
        &mut self,
        setting: &Lazy<InputValidatorArguments>,
    ) -> Result<ArgumentsByValidator> {
        let setting = match setting.get() {
            Ok(setting) => setting,
            // A malformed value does no harm if there is no validator to receive it.
            Err(_) if self.validators.is_empty() => return Ok(BTreeMap::new()),
            Err(error) => return Err(error),
        };
        if let InputValidatorArguments::ByName(entries) = &setting {
            self.warn_of_unknown_validators(entries);
        }
        let mut by_validator = BTreeMap::new();
        for Source { path, .. } in self.validators {
            by_validator.insert(path.clone(), self.arguments_for(path, &setting)?);
        }
        Ok(by_validator)
    }

    /// Arguments under a misspelt name never reach their validator, which would be too lenient.
    fn warn_of_unknown_validators(&mut self, entries: &Entries<Arguments>) {
        for (name, arguments) in entries {
            let has_name = |validator: &Source| {
                validator_names(&validator.path).contains(&Cow::Borrowed(name))
            };
            if self.validators.iter().any(has_name) {
                continue;
            }
            let warning =
                arguments.error(format!("no input validator that runs is called `{name}`")).message;
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    fn arguments_for(
        &self,
        validator: &Path,
        setting: &InputValidatorArguments,
    ) -> Result<Vec<String>> {
        let entries = match setting {
            InputValidatorArguments::ForAll(arguments) => return self.with_constants(arguments),
            InputValidatorArguments::ByName(entries) => entries,
        };
        for name in validator_names(validator) {
            if let Some((_, arguments)) = entries.iter().find(|(key, _)| **key == *name) {
                return self.with_constants(&arguments.get()?);
            }
        }
        Ok(Vec::new())
    }

    fn with_constants(&self, arguments: &Arguments) -> Result<Vec<String>> {
        let words = arguments.value.iter().map(|word| self.metadata.constants.substitute(word));
        words.collect::<Result<_, _>>().map_err(|fault| arguments.error(fault))
    }

    /// A package's own output validator interprets its flags itself, so they are not parsed.
    fn comparison(&self, flags: &[String]) -> Result<Comparison, String> {
        if self.has_output_validator {
            return Ok(Comparison::default());
        }
        flags::comparison(flags)
    }
}

/// A validator can be named with or without its extension. The full name takes precedence.
fn validator_names(validator: &Path) -> [Cow<'_, str>; 2] {
    [validator.file_name(), validator.file_stem()]
        .map(|name| name.unwrap_or_default().to_string_lossy())
}
