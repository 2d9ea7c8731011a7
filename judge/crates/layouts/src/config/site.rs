//! A `[sites.NAME]` table: what an online judge takes, and how it builds, feeds and compares.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::folder_of;
use model::{Language, RustEdition, RustVersion, SourceSize};
use serde::Deserialize;

use super::language::{self, LanguageKeys};
use super::settings::{CompareKeys, LimitKeys, Settings};

/// A built-in site accepts these, though the judge builds them only once a user has said how.
const NOT_BUILT_IN: [&str; 1] = ["pascal"];

/// One language in a site's `accepts`.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected the language's name in the site's menu, true or false")]
enum Accepts {
    Labelled(String),
    Plainly(bool),
}

/// What `submit` does with a file that is over the site's size limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OverLimit {
    #[default]
    Refuse,
    /// The limit is a guess, so a larger file only gets a warning.
    Warn,
}

/// `docs/sites.md` describes each key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    pub url: Option<String>,
    hosts: Option<Vec<String>>,
    pub imports_memory_limit: Option<bool>,
    pub input_stays_open: Option<bool>,
    limits: LimitKeys,
    compare: CompareKeys,
    /// Where the site's build differs from the default one.
    languages: BTreeMap<String, LanguageKeys>,

    accepts: BTreeMap<String, Accepts>,
    accepts_others: Option<bool>,
    pub source_limit: Option<SourceSize>,
    pub over_limit: Option<OverLimit>,
    pub compiled_budget: Option<SourceSize>,
    pub rust_version: Option<RustVersion>,
    pub rust_edition: Option<RustEdition>,
    pub java_class: Option<String>,
    pub bans_compiled_code: Option<bool>,
    pub bans_obfuscated_code: Option<bool>,
    pub may_not_optimise: Option<bool>,
    pub wants_answer: Option<bool>,
}

impl Site {
    pub fn settings(&self) -> Settings {
        Settings { limits: self.limits, compare: self.compare }
    }

    /// The length of the longest of its hosts that `url` is at or under.
    pub(super) fn claim_on(&self, url: &str) -> Option<usize> {
        let authority = url.split_once("://")?.1.split(['/', '\\', '?', '#']).next()?;
        let host = format!(".{}", authority.rsplit('@').next()?.split(':').next()?.to_lowercase());
        let own = self.hosts.iter().flatten();
        own.filter(|own| host.ends_with(&format!(".{}", own.to_lowercase()))).map(String::len).max()
    }

    /// `language`, as the site builds it.
    pub fn build_of(&self, language: &Language) -> Language {
        let keys = self.languages.get(&language.name).cloned().unwrap_or_default();
        let mut language = keys.over(language.clone());
        if let Some(edition) = self.rust_edition.filter(|_| language.name == "rust") {
            edition.put_in(&mut language.flags);
        }
        language
    }

    /// What the site's menu calls `language`, if it takes that language.
    pub fn label_of<'a>(&'a self, language: &'a str) -> Option<&'a str> {
        match self.accepts.get(language) {
            Some(Accepts::Labelled(label)) => Some(label),
            Some(Accepts::Plainly(is_taken)) => is_taken.then_some(language),
            None => {
                let lists_none = || self.listed().next().is_none();
                self.accepts_others.unwrap_or_else(lists_none).then_some(language)
            }
        }
    }

    /// The languages that it is known to take.
    pub fn listed(&self) -> impl Iterator<Item = &str> {
        let taken = self.accepts.iter().filter(|entry| !matches!(entry.1, Accepts::Plainly(false)));
        taken.map(|(language, _)| language.as_str())
    }

    /// Refuses what could not be used, as found in the file at `path`.
    pub(super) fn checked(
        mut self,
        path: &Path,
        known: &BTreeMap<String, Arc<Language>>,
    ) -> Result<Self> {
        self.settings().checked(path)?;
        let language_called = |name: &String| {
            known.get(name).ok_or_else(|| {
                Error::at(path, format!("a site names the unknown language `{name}`"))
                    .suggest(name, known.keys().map(String::as_str))
            })
        };
        for (name, keys) in &mut self.languages {
            let language = language_called(name)?;
            *keys = keys.clone().anchored(folder_of(path));
            language::check(&keys.clone().over(Language::clone(language)), path)?;
        }
        for name in self.accepts.keys().filter(|name| !NOT_BUILT_IN.contains(&name.as_str())) {
            language_called(name)?;
        }
        if let Some(class) = self.java_class.as_ref().filter(|class| !is_identifier(class)) {
            return Err(Error::at(path, format!("`{class}` cannot be the name of a Java class")));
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
        below.accepts.extend(self.accepts);
        Self {
            name: below.name,
            url: self.url.or(below.url),
            hosts: self.hosts.or(below.hosts),
            imports_memory_limit: self.imports_memory_limit.or(below.imports_memory_limit),
            input_stays_open: self.input_stays_open.or(below.input_stays_open),
            limits,
            compare,
            languages: below.languages,
            accepts: below.accepts,
            accepts_others: self.accepts_others.or(below.accepts_others),
            source_limit: self.source_limit.or(below.source_limit),
            over_limit: self.over_limit.or(below.over_limit),
            compiled_budget: self.compiled_budget.or(below.compiled_budget),
            rust_version: self.rust_version.or(below.rust_version),
            rust_edition: self.rust_edition.or(below.rust_edition),
            java_class: self.java_class.or(below.java_class),
            bans_compiled_code: self.bans_compiled_code.or(below.bans_compiled_code),
            bans_obfuscated_code: self.bans_obfuscated_code.or(below.bans_obfuscated_code),
            may_not_optimise: self.may_not_optimise.or(below.may_not_optimise),
            wants_answer: self.wants_answer.or(below.wants_answer),
        }
    }

    /// A site of which only the name is known.
    pub(super) fn called(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_numeric())
        && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}
