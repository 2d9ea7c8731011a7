//! Merges the built-in settings, the user's `judge.toml` and the workspace's, in that order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use base::error::{Error, Result};
use base::paths::{self, folder_of};
use etcetera::BaseStrategy;
use model::{Bytes, Language, Library, RuntimeChoice, Source, option_in, set_option};
use serde::Deserialize;

use super::cargo::{Package, Packages};
use super::file::{self, WORKSPACE_FILE};
use super::language::{self, LanguageKeys};
use super::library;
use super::problem::ProblemFile;
use super::settings::{CompareKeys, LimitKeys, Settings, SettingsStack};
use super::site::Site;

/// These are read only when a site is needed, since they would be a tenth of a short run.
static BUILT_IN_SITES: LazyLock<BTreeMap<String, Site>> = LazyLock::new(|| {
    let file: WorkspaceFile =
        toml::from_str(include_str!("sites.toml")).expect("a test reads the built-in sites");
    let mut sites = file.sites;
    for (name, site) in &mut sites {
        site.name.clone_from(name);
    }
    sites
});

/// Returns the folder for the user's own `judge.toml`, unless the user has no home folder.
pub fn user_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("judge"))
}

/// One `judge.toml`, as written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorkspaceFile {
    language: Option<String>,
    site: Option<String>,
    find_cases: Option<PathBuf>,
    include: Option<Vec<PathBuf>>,
    cache_size: Option<Bytes>,
    limits: LimitKeys,
    compare: CompareKeys,
    libraries: BTreeMap<library::Name, PathBuf>,
    languages: BTreeMap<String, LanguageKeys>,
    debuggers: BTreeMap<String, Vec<String>>,
    sites: BTreeMap<String, Site>,
}

/// A folder of problems and solutions, and the settings that hold in it.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub root: PathBuf,
    pub cache_size: Bytes,
    /// These settings apply unless a flag, the problem or its site overrides them.
    defaults: Settings,
    /// The name of the language for new solutions.
    language: String,
    /// The name of the site for problems that name none.
    site: Option<String>,
    /// The folder in which a source's cases are looked for by its name.
    pub(crate) find_cases: Option<PathBuf>,
    include: Vec<PathBuf>,
    libraries: BTreeMap<String, Library>,
    languages: BTreeMap<String, Arc<Language>>,
    debuggers: Arc<BTreeMap<String, Vec<String>>>,
    /// With `None`, no file has a table of a site, and the built-in ones hold.
    own_sites: Option<BTreeMap<String, Site>>,
    /// The user's own `flags` for Rust name an edition, which then wins over a Cargo package's.
    has_own_edition: bool,
    packages: Packages,
}

impl Workspace {
    /// The nearest folder, going up from `path`, that holds a `judge.toml`.
    pub fn root_above(path: &Path) -> Option<&Path> {
        path.ancestors().find(|folder| paths::exists(&folder.join(WORKSPACE_FILE)))
    }

    pub fn open(root: &Path) -> Result<Self> {
        static BUILT_IN: LazyLock<Result<Workspace>> = LazyLock::new(Workspace::built_in);
        let mut workspace = Self {
            root: root.to_owned(),
            has_own_edition: false,
            packages: Packages::default(),
            ..BUILT_IN.clone()?
        };
        for folder in user_folder().as_deref().into_iter().chain([root]) {
            let path = folder.join(WORKSPACE_FILE);
            workspace.overlay(file::read(&path)?, &path)?;
        }
        for language in workspace.languages.values_mut() {
            Arc::make_mut(language).include.clone_from(&workspace.include);
            Arc::make_mut(language).libraries.clone_from(&workspace.libraries);
            Arc::make_mut(language).debugger_commands = Arc::clone(&workspace.debuggers);
        }
        Ok(workspace)
    }

    fn built_in() -> Result<Self> {
        let mut workspace = Self::default();
        for text in [
            include_str!("debuggers.toml"),
            include_str!("languages.toml"),
            if cfg!(windows) { include_str!("windows.toml") } else { "" },
        ] {
            let path = Path::new("built-in settings");
            workspace.overlay(file::parse(text, path)?, path)?;
        }
        Ok(workspace)
    }

    fn overlay(&mut self, file: WorkspaceFile, path: &Path) -> Result<()> {
        let folder = folder_of(path);
        if let Some(include) = file.include {
            self.include = include.iter().map(|headers| folder.join(headers)).collect();
        }
        for (name, path) in file.libraries {
            let library = Library {
                path: folder.join(path),
                edition: None,
                features: Vec::new(),
                third_party: None,
            };
            self.libraries.insert(name.0, library);
        }
        if let Some(flags) = file.languages.get("rust").and_then(LanguageKeys::flags) {
            self.has_own_edition = option_in(flags, "--edition").is_some();
        }
        self.cache_size = file.cache_size.unwrap_or(self.cache_size);
        let settings = Settings { limits: file.limits, compare: file.compare };
        self.defaults = settings.checked(path)?.or(self.defaults);
        for (name, command) in file.debuggers {
            language::check_debugger(&name, &command, path)?;
            Arc::make_mut(&mut self.debuggers).insert(name, command);
        }
        // The languages that are another's fast runtime come last, since they need no extension.
        let runtimes = Vec::from_iter(file.languages.values().filter_map(LanguageKeys::runtime));
        let mut languages = Vec::from_iter(file.languages);
        languages.sort_by_key(|(name, _)| runtimes.contains(name));
        for (name, keys) in languages {
            self.overlay_language(name, keys.resolved(folder), path)?;
        }
        if let Some(name) = runtimes.iter().find(|name| !self.languages.contains_key(*name)) {
            let error =
                Error::at(path, format!("`fast_runtime` names the unknown language `{name}`"));
            return Err(error.suggest(name, self.languages.keys().map(String::as_str)));
        }
        if let Some(name) = file.language {
            self.language_for_new(Some(&name)).map_err(|error| error.within(path))?;
            self.language = name;
        }
        for (name, site) in file.sites {
            let site = site.checked(path, &self.languages)?;
            let sites = self.own_sites.get_or_insert_with(|| BUILT_IN_SITES.clone());
            let below = sites.remove(&name).unwrap_or_else(|| Site::named(&name));
            sites.insert(name, site.or(below));
        }
        if let Some(name) = file.site {
            self.site(&name).map_err(|error| error.within(path))?;
            self.site = Some(name);
        }
        if let Some(cases) = file.find_cases {
            self.find_cases = Some(paths::absolute(&folder.join(cases)));
        }
        Ok(())
    }

    fn overlay_language(&mut self, name: String, keys: LanguageKeys, path: &Path) -> Result<()> {
        keys.check(&name, path)?;
        let is_new = !self.languages.contains_key(&name);
        let base = keys.base(&name, self.languages.remove(&name).map(Arc::unwrap_or_clone));
        let language = keys.apply_to(base);
        // A fast runtime needs no extension of its own.
        let is_runtime = self.languages().any(|other| other.fast_runtime == name);
        let is_unreachable = language.extensions.is_empty() && !is_runtime;
        if is_new && (is_unreachable || language.run.is_empty()) {
            let error = Error::at(path, format!("the new language `{name}` is incomplete"));
            let error = error.help("give it `extensions` and `run`, and `build` if it compiles");
            return Err(error.suggest(&name, self.languages.keys().map(String::as_str)));
        }
        // An extension belongs to the language that claimed it last.
        for other in self.languages.values_mut() {
            Arc::make_mut(other).extensions.retain(|taken| !language.extensions.contains(taken));
        }
        self.languages.insert(name, Arc::new(language));
        Ok(())
    }

    /// Stacks a problem's `own` settings over those of its site and then those of this workspace.
    pub fn settings_stack(&self, own: Settings, site: Option<&Site>) -> SettingsStack {
        SettingsStack::of([own, site.map(Site::settings).unwrap_or_default(), self.defaults])
    }

    fn sites_by_name(&self) -> &BTreeMap<String, Site> {
        self.own_sites.as_ref().unwrap_or_else(|| &BUILT_IN_SITES)
    }

    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        self.sites_by_name().values()
    }

    pub fn languages(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.languages.values()
    }

    /// Finds a language by its name or extension. `None` selects the workspace's default.
    pub fn language_for_new(&self, name: Option<&str>) -> Result<&Arc<Language>> {
        let name = name.unwrap_or(&self.language);
        let named = self.languages.get(name).or_else(|| self.languages.get(&name.to_lowercase()));
        let by_extension = || self.language_of(format!("a.{}", name.to_lowercase()).as_ref());
        if let Some(language) = named.filter(|language| language.extensions.is_empty()) {
            return by_extension().ok_or_else(|| {
                let name = &language.name;
                Error::new(format!("the language `{name}` has no extension")).help(format!(
                    "give it `extensions` under [languages.{name}] in {WORKSPACE_FILE}"
                ))
            });
        }
        named.or_else(by_extension).ok_or_else(|| {
            let known = self.languages.keys().map(String::as_str);
            Error::new(format!("unknown language `{name}`")).suggest(name, known)
        })
    }

    /// Finds the site that serves `url`. The most specific host wins.
    pub fn site_at(&self, url: &str) -> Option<&Site> {
        let matches = self.sites().filter_map(|site| Some((site.host_match_length(url)?, site)));
        matches.max_by_key(|&(length, _)| length).map(|(_, site)| site)
    }

    /// The site for a problem that names none. It does not hold if `url` is on another site.
    pub fn default_site(&self, url: Option<&str>) -> Option<&Site> {
        let site = self.site(self.site.as_ref()?).ok()?;
        let other = url.and_then(|url| self.site_at(url));
        if other.is_some_and(|other| other.name != site.name) { None } else { Some(site) }
    }

    /// The site of the problem whose settings `file` is at `path`. One that is `given` wins.
    pub fn site_of_problem<'a>(
        &'a self,
        given: Option<&'a Site>,
        file: &ProblemFile,
        path: &Path,
    ) -> Result<Option<&'a Site>> {
        let own = file.site.as_deref().map(|name| self.site(name)).transpose();
        let own = own.map_err(|error| error.within(path))?;
        Ok(given.or(own).or_else(|| self.default_site(file.url.as_deref())))
    }

    pub fn site(&self, name: &str) -> Result<&Site> {
        let sites = self.sites_by_name();
        sites.get(name).or_else(|| sites.get(&name.to_lowercase())).ok_or_else(|| {
            let known = sites.keys().map(String::as_str);
            Error::new(format!("unknown site `{name}`")).suggest(name, known)
        })
    }

    /// The language that `path`'s extension names.
    pub fn language_of(&self, path: &Path) -> Option<&Arc<Language>> {
        let extension = path.extension()?;
        self.languages()
            .find(|language| language.extensions.iter().any(|own| extension == own.as_str()))
    }

    /// Whether `path` is in a language that gives way to the others. Such a file often lies among
    /// solutions for another purpose, as a visualiser's script does.
    pub fn is_secondary(&self, path: &Path) -> bool {
        self.language_of(path).is_some_and(|language| language.secondary)
    }

    /// Removes the secondary ones from rival `sources`, unless there are no others.
    pub fn drop_secondary<P: AsRef<Path>>(&self, sources: &mut Vec<P>) {
        if !sources.iter().all(|path| self.is_secondary(path.as_ref())) {
            sources.retain(|path| !self.is_secondary(path.as_ref()));
        }
    }

    /// Has `own` run on its fast runtime, as `site` builds that, wherever that is installed.
    pub fn preferring_fast_runtime(
        &self,
        own: &Arc<Language>,
        site: Option<&Site>,
    ) -> Arc<Language> {
        let Some(fast) = self.languages.get(&own.fast_runtime) else { return Arc::clone(own) };
        let fast = Language {
            extensions: own.extensions.clone(),
            runtime: RuntimeChoice::InPlaceOf(own.name.clone()),
            ..site.map_or_else(|| Language::clone(fast), |site| site.configure_language(fast))
        };
        let runtime = RuntimeChoice::Prefers(Arc::new(fast));
        Arc::new(Language { runtime, ..Language::clone(own) })
    }

    /// Describes the file at `path` as a source that is built as `site` would build it.
    pub fn source(&self, path: &Path, site: Option<&Site>) -> Result<Source> {
        let language = self.language_of(path).ok_or_else(|| {
            let known: Vec<&str> = self
                .languages()
                .flat_map(|language| &language.extensions)
                .map(String::as_str)
                .collect();
            Error::at(path, "no language has this extension").help(format!(
                "the known ones are {}; add others under [languages] in {WORKSPACE_FILE}",
                known.join(", ")
            ))
        })?;
        let mut language = Arc::clone(language);
        if language.is_rust()
            && let Some(package) = self.packages.of(path)?
        {
            self.apply_package(&package, Arc::make_mut(&mut language));
        }
        if let Some(site) = site {
            language = Arc::new(site.configure_language(&language));
        }
        if site.is_some_and(|site| site.uses_fast_runtime == Some(true)) {
            language = self.preferring_fast_runtime(&language, site);
        }
        Ok(Source::file(path.to_owned(), language))
    }

    fn apply_package(&self, package: &Package, rust: &mut Language) {
        if !self.has_own_edition {
            set_option(&mut rust.flags, &format!("--edition={}", package.edition));
        }
        for (name, library) in &package.libraries {
            rust.libraries.entry(name.clone()).or_insert_with(|| library.clone());
        }
        rust.crates = Arc::clone(&package.crates);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_sites_pass_the_checks_that_a_users_must() {
        let workspace = Workspace::built_in().unwrap();
        assert_eq!(workspace.site("uva").unwrap().name, "uva");
        for site in workspace.sites() {
            site.clone().checked(Path::new("sites.toml"), &workspace.languages).unwrap();
        }
    }
}
