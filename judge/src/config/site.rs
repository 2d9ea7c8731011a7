//! A `[sites.NAME]` table: how an online judge builds, feeds and compares.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::language::{self, LanguageKeys};
use super::{CompareKeys, LimitKeys, Settings};
use crate::error::{Error, Result};
use crate::model::Language;
use crate::paths::folder_of;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    pub input_stays_open: Option<bool>,
    limits: LimitKeys,
    compare: CompareKeys,
    /// Where the site's build differs from the default one.
    pub(super) languages: BTreeMap<String, LanguageKeys>,
}

impl Site {
    pub fn settings(&self) -> Settings {
        Settings { limits: self.limits, compare: self.compare }
    }

    /// Refuses what could not be used, as found in the file at `path`.
    pub(super) fn checked(
        mut self,
        path: &Path,
        known: &BTreeMap<String, Arc<Language>>,
    ) -> Result<Self> {
        self.settings().checked(path)?;
        for (name, keys) in &mut self.languages {
            let language = known.get(name).ok_or_else(|| {
                Error::at(path, format!("a site names the unknown language `{name}`"))
                    .suggest(name, known.keys().map(String::as_str))
            })?;
            *keys = keys.clone().anchored(folder_of(path));
            language::check(&keys.clone().over(Language::clone(language)), path)?;
        }
        Ok(self)
    }

    /// These keys, and those of `below` where these are silent.
    pub(super) fn or(self, mut below: Self) -> Self {
        let Settings { limits, compare } = self.settings().or(below.settings());
        for (name, keys) in self.languages {
            let keys = keys.or(below.languages.remove(&name).unwrap_or_default());
            below.languages.insert(name, keys);
        }
        Self {
            input_stays_open: self.input_stays_open.or(below.input_stays_open),
            limits,
            compare,
            languages: below.languages,
        }
    }
}
