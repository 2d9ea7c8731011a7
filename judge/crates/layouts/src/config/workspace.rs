//! `judge.toml`: the built-in one, overlaid by the user's and then by the workspace's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, folder_of};
use etcetera::BaseStrategy;
use model::{Bytes, Language, Source};
use serde::Deserialize;

use super::file::{self, WORKSPACE_FILE};
use super::language::{self, LanguageKeys};
use super::library;
use super::settings::{CompareKeys, LimitKeys, Settings, SettingsStack};
use super::site::Site;

/// Where the user's own `judge.toml` is, if there is one.
pub fn user_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("judge"))
}

/// One `judge.toml`, as written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorkspaceFile {
    language: Option<String>,
    include: Option<Vec<PathBuf>>,
    cache_size: Option<Bytes>,
    limits: LimitKeys,
    compare: CompareKeys,
    libraries: BTreeMap<library::Name, PathBuf>,
    languages: BTreeMap<String, LanguageKeys>,
    sites: BTreeMap<String, Site>,
}

/// A folder of problems and solutions, and the settings that hold in it.
#[derive(Debug, Default)]
pub struct Workspace {
    pub root: PathBuf,
    pub cache_size: Bytes,
    /// What holds where neither a flag, the problem nor its site speaks.
    defaults: Settings,
    /// For new solutions.
    language: String,
    include: Vec<PathBuf>,
    libraries: BTreeMap<String, PathBuf>,
    languages: BTreeMap<String, Arc<Language>>,
    sites: BTreeMap<String, Site>,
}

impl Workspace {
    /// The nearest folder, going up from `path`, that holds a `judge.toml`.
    pub fn root_above(path: &Path) -> Option<&Path> {
        path.ancestors().find(|folder| paths::exists(&folder.join(WORKSPACE_FILE)))
    }

    pub fn open(root: &Path) -> Result<Self> {
        let mut workspace = Self { root: root.to_owned(), ..Self::default() };
        for built_in in [include_str!("languages.toml"), include_str!("sites.toml")] {
            let path = Path::new("built-in settings");
            workspace.overlay(file::parse(built_in, path)?, path)?;
        }
        for folder in user_folder().as_deref().into_iter().chain([root]) {
            let path = folder.join(WORKSPACE_FILE);
            workspace.overlay(file::read(&path)?, &path)?;
        }
        for language in workspace.languages.values_mut() {
            Arc::make_mut(language).include.clone_from(&workspace.include);
            Arc::make_mut(language).libraries.clone_from(&workspace.libraries);
        }
        Ok(workspace)
    }

    fn overlay(&mut self, file: WorkspaceFile, path: &Path) -> Result<()> {
        let folder = folder_of(path);
        if let Some(include) = file.include {
            self.include = include.iter().map(|headers| folder.join(headers)).collect();
        }
        let libraries = file.libraries.into_iter();
        self.libraries.extend(libraries.map(|(name, path)| (name.0, folder.join(path))));
        self.cache_size = file.cache_size.unwrap_or(self.cache_size);
        let settings = Settings { limits: file.limits, compare: file.compare };
        self.defaults = settings.checked(path)?.or(self.defaults);
        for (name, keys) in file.languages {
            self.overlay_language(name, keys.anchored(folder), path)?;
        }
        if let Some(name) = file.language {
            self.language_for_new(Some(&name)).map_err(|error| error.within(path))?;
            self.language = name;
        }
        for (name, site) in file.sites {
            let site = site.checked(path, &self.languages)?;
            let below = self.sites.remove(&name).unwrap_or_else(|| Site::called(&name));
            self.sites.insert(name, site.or(below));
        }
        Ok(())
    }

    fn overlay_language(&mut self, name: String, keys: LanguageKeys, path: &Path) -> Result<()> {
        let new = Language { name: name.clone(), ..Language::default() };
        let known = self.languages.remove(&name);
        let is_new = known.is_none();
        let language = keys.over(known.map_or(new, Arc::unwrap_or_clone));
        if is_new && (language.extensions.is_empty() || language.run.is_empty()) {
            let error = Error::at(path, format!("the new language `{name}` is incomplete"));
            let error = error.help("give it `extensions` and `run`, and `build` if it compiles");
            return Err(error.suggest(&name, self.languages.keys().map(String::as_str)));
        }
        language::check(&language, path)?;
        // An extension belongs to the language that claimed it last.
        for other in self.languages.values_mut() {
            Arc::make_mut(other).extensions.retain(|taken| !language.extensions.contains(taken));
        }
        self.languages.insert(name, Arc::new(language));
        Ok(())
    }

    /// A problem's `own` settings, over those of its site and then those of this workspace.
    pub fn settings_under(&self, own: Settings, site: Option<&Site>) -> SettingsStack {
        SettingsStack::of([own, site.map(Site::settings).unwrap_or_default(), self.defaults])
    }

    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        self.sites.values()
    }

    pub fn languages(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.languages.values()
    }

    /// The language of this name or extension, or else the workspace's choice.
    pub fn language_for_new(&self, name: Option<&str>) -> Result<&Arc<Language>> {
        let name = name.unwrap_or(&self.language);
        let named = self.languages.get(name).or_else(|| self.languages.get(&name.to_lowercase()));
        let by_extension = || self.language_of(format!("a.{}", name.to_lowercase()).as_ref());
        named.or_else(by_extension).ok_or_else(|| {
            let known = self.languages.keys().map(String::as_str);
            Error::new(format!("unknown language `{name}`")).suggest(name, known)
        })
    }

    /// The site that has the page at `url`.
    pub fn site_at(&self, url: &str) -> Option<&Site> {
        let claims = self.sites.values().filter_map(|site| Some((site.claim_on(url)?, site)));
        claims.max_by_key(|claim| claim.0).map(|claim| claim.1)
    }

    pub fn site(&self, name: &str) -> Result<&Site> {
        self.sites.get(name).or_else(|| self.sites.get(&name.to_lowercase())).ok_or_else(|| {
            let known = self.sites.keys().map(String::as_str);
            Error::new(format!("unknown site `{name}`")).suggest(name, known)
        })
    }

    /// The language that `path`'s extension names.
    pub fn language_of(&self, path: &Path) -> Option<&Arc<Language>> {
        let extension = path.extension()?;
        self.languages().find(|language| language.extensions.iter().any(|e| extension == &**e))
    }

    /// The file at `path`, to be built as `site` builds it.
    pub fn source(&self, path: &Path, site: Option<&Site>) -> Result<Source> {
        let language = self.language_of(path).ok_or_else(|| {
            let known: Vec<&str> =
                self.languages().flat_map(|l| &l.extensions).map(String::as_str).collect();
            Error::at(path, "no language has this extension").help(format!(
                "the known ones are {}; add others under [languages] in {WORKSPACE_FILE}",
                known.join(", ")
            ))
        })?;
        let language = match site {
            Some(site) => Arc::new(site.build_of(language)),
            None => Arc::clone(language),
        };
        Ok(Source::file(path.to_owned(), language))
    }
}
