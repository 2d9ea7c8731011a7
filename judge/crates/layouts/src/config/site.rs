//! A `[sites.NAME]` table, which says what an online judge accepts and how it judges a solution.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::folder_of;
use model::{Language, Mode, OnSite, RustEdition, RustVersion, SourceSize, option_in, set_option};
use serde::Deserialize;

use super::cargo::Specification;
use super::language::{self, LanguageKeys, is_identifier};
use super::menu::Accepts;
use super::settings::{CompareKeys, LimitKeys, Settings};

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
    pub endless: Option<bool>,
    pub uses_fast_runtime: Option<bool>,
    limits: LimitKeys,
    compare: CompareKeys,
    defines: Option<Vec<String>>,
    headers: Option<Vec<String>>,
    crates: BTreeMap<String, Specification>,
    /// The keys in which the site's build of a language differs from the default one.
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
    pub has_32_bit_long: Option<bool>,
}

impl Site {
    pub fn settings(&self) -> Settings {
        Settings { limits: self.limits, compare: self.compare }
    }

    /// Returns the length of the site's longest host that is `url`'s host or a parent domain of it.
    pub(super) fn host_match_length(&self, url: &str) -> Option<usize> {
        let (_scheme, rest) = url.split_once("://")?;
        let authority = rest.split(['/', '\\', '?', '#']).next()?;
        let host = authority.rsplit('@').next()?.split(':').next()?;
        let dotted_host = format!(".{}", host.to_lowercase());
        let is_match = |own: &&String| dotted_host.ends_with(&format!(".{}", own.to_lowercase()));
        self.hosts.iter().flatten().filter(is_match).map(String::len).max()
    }

    /// Returns the user's `own` language as the site builds it.
    pub fn configure_language(&self, own: &Language) -> Language {
        let mut language = own.clone();
        if let Some(defines) = &self.defines {
            language.defines.clone_from(defines);
        }
        let keys = self.languages.get(&own.name).cloned().unwrap_or_default();
        // A site that sets its own flags gets none of the user's, wherever they stand.
        if keys.flags().is_some() {
            language.build_flags.clear();
        }
        let mut language = keys.apply_to(language);
        if let Some(accepts) = self.accepts.get(&own.name) {
            accepts.choose_standard(&mut language.flags, &own.flags);
        }
        if own.is_rust() {
            self.configure_rust(&mut language, own);
        }
        let headers = self.headers.clone().unwrap_or_default();
        let has_other_flags =
            language.flags != own.flags || language.build_flags != own.build_flags;
        if language.flags != own.flags {
            keep_header_folders(&mut language, &own.flags, &headers);
        }
        let on_site = defined_names(&language);
        language.on_site = Some(OnSite {
            site: self.name.clone(),
            has_other_flags,
            missing_defines: defined_names(own).difference(&on_site).cloned().collect(),
            headers,
            compares_exactly: self.compare.mode == Some(Mode::Exact),
        });
        language
    }

    /// The site's edition and its versions of its crates win. It knows nothing of the package.
    fn configure_rust(&self, rust: &mut Language, own: &Language) {
        let edition = self.rust_edition.map(|edition| edition.to_string());
        let edition = edition.as_deref().or(option_in(&rust.flags, "--edition"));
        if let Some(edition) = edition.or(option_in(&own.flags, "--edition")) {
            let option = format!("--edition={edition}");
            set_option(&mut rust.flags, &option);
        }
        let crates = Arc::make_mut(&mut rust.crates);
        crates.features.clear();
        crates.variables.clear();
        let provided = self.crates.iter().map(|(key, it)| (key.clone(), it.to_dependency(true)));
        crates.dependencies.extend(provided);
    }

    pub fn accepts(&self, language: &str) -> bool {
        match self.accepts.get(language) {
            Some(accepts) => accepts.is_accepted(),
            // A site that lists no language accepts them all.
            None => {
                self.accepts_others.unwrap_or_else(|| self.accepted_languages().next().is_none())
            }
        }
    }

    /// The entry of the site's menu that builds a program as `language` does.
    pub fn menu_entry<'a>(&'a self, language: &'a Language) -> &'a str {
        let accepts = self.accepts.get(&language.name);
        accepts.and_then(|accepts| accepts.label(&language.flags)).unwrap_or(&language.name)
    }

    /// The languages that the site is known to accept.
    pub fn accepted_languages(&self) -> impl Iterator<Item = &str> {
        let accepted = self.accepts.iter().filter(|(_, accepts)| accepts.is_accepted());
        accepted.map(|(language, _)| language.as_str())
    }

    /// Validates the table, and resolves its relative paths against the file at `path`.
    pub(super) fn checked(
        mut self,
        path: &Path,
        known: &BTreeMap<String, Arc<Language>>,
    ) -> Result<Self> {
        self.settings().checked(path)?;
        language::check_defines(self.defines.as_deref().unwrap_or_default(), path)?;
        let find_language = |name: &String| {
            known.get(name).ok_or_else(|| {
                Error::at(path, format!("a site names the unknown language `{name}`"))
                    .suggest(name, known.keys().map(String::as_str))
            })
        };
        for (name, keys) in &mut self.languages {
            find_language(name)?;
            *keys = take(keys).resolved(folder_of(path));
            keys.check(name, path)?;
        }
        for specification in self.crates.values_mut() {
            *specification = specification.clone().resolved(folder_of(path));
        }
        for name in self.accepts.keys() {
            find_language(name)?;
        }
        if let Some(class) = self.java_class.as_ref().filter(|class| !is_identifier(class)) {
            return Err(Error::at(path, format!("`{class}` cannot be the name of a Java class")));
        }
        Ok(self)
    }

    /// Fills each unset key from `below`.
    pub(super) fn or(self, mut below: Self) -> Self {
        let Settings { limits, compare } = self.settings().or(below.settings());
        for (name, keys) in self.languages {
            let keys = keys.or(below.languages.remove(&name).unwrap_or_default());
            below.languages.insert(name, keys);
        }
        for (name, accepts) in self.accepts {
            let accepts = accepts.over(below.accepts.remove(&name));
            below.accepts.insert(name, accepts);
        }
        below.crates.extend(self.crates);
        Self {
            name: below.name,
            url: self.url.or(below.url),
            hosts: self.hosts.or(below.hosts),
            imports_memory_limit: self.imports_memory_limit.or(below.imports_memory_limit),
            input_stays_open: self.input_stays_open.or(below.input_stays_open),
            endless: self.endless.or(below.endless),
            uses_fast_runtime: self.uses_fast_runtime.or(below.uses_fast_runtime),
            limits,
            compare,
            defines: self.defines.or(below.defines),
            headers: self.headers.or(below.headers),
            crates: below.crates,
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
            has_32_bit_long: self.has_32_bit_long.or(below.has_32_bit_long),
        }
    }

    /// Makes a site with no key set.
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// Keeps the folders of headers that the user's `own` flags name. One with headers that the site
/// has too stays a flag. Any other joins `include`, so that a submission gets copies of its
/// headers.
fn keep_header_folders(language: &mut Language, own: &[String], provided: &[String]) {
    for (at, flag) in own.iter().enumerate() {
        let folder = match flag.strip_prefix("-I").or(flag.strip_prefix("-isystem")) {
            Some("") => own.get(at + 1).map(String::as_str),
            folder => folder,
        };
        let Some(folder) = folder else { continue };
        let precompiled = language.precompile.as_ref().map(|precompile| &precompile.header);
        if provided.iter().chain(precompiled).any(|it| Path::new(folder).join(it).exists()) {
            language.flags.push(format!("-I{folder}"));
        } else {
            language.include.push(folder.into());
        }
    }
}

/// All that a source can test for, as it would spell it: defines, `-D` and `--cfg` options, and
/// features.
fn defined_names(language: &Language) -> BTreeSet<String> {
    let flags = [&language.flags[..], &language.build_flags].concat();
    let mut names = BTreeSet::from_iter(language.defines.iter().cloned());
    for (at, flag) in flags.iter().enumerate() {
        let value = match flag.strip_prefix("-D").or(flag.strip_prefix("--cfg")) {
            Some("") => flags.get(at + 1).map(String::as_str),
            value => value,
        };
        let name = value.and_then(|value| value.trim_start_matches('=').split('=').next());
        names.extend(name.filter(|name| is_identifier(name)).map(str::to_owned));
    }
    names.extend(language.crates.features.iter().map(|name| format!("feature = {name:?}")));
    names
}
