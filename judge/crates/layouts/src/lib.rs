//! Problems on disk: turns what the user named into the model, and files new cases.

mod alternatives;
mod case_store;
mod cases;
pub mod config;
mod cph;
mod finder;
mod lookalikes;
mod loose;
mod naming;
mod native;
mod package;
mod pairing;
mod saving;
pub mod sources;
mod target;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
pub use case_store::{CaseStore, Contents};
pub use cases::{MAX_DEPTH, is_clutter, survey};
pub use finder::{Finder, is_problem, problems_in};
use model::{Case, Io, Problem, Protocol, Rulebook, Source};
pub use package::is_package;
pub use pairing::{Pairing, pair};
use target::Layout;
pub use target::Target;

use crate::config::{Settings, Site, Workspace};

/// What the command line changes about every problem that it names.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub settings: Settings,
    /// In place of the problem's own.
    pub site: Option<String>,
    /// Absolute.
    pub solution: Option<PathBuf>,
    /// Absolute.
    pub cases: Option<PathBuf>,
    /// Globs of case names. With none, every case is taken.
    pub only: Vec<String>,
}

impl Overrides {
    fn site_in<'a>(&self, workspace: &'a Workspace) -> Result<Option<&'a Site>> {
        self.site.as_deref().map(|name| workspace.site(name)).transpose()
    }
}

/// A target, or a name that stands for none and why.
pub type Found = Result<Target, (String, Error)>;

/// The problem, or its name and why it could not be loaded.
pub fn load(found: &Found, overrides: &Overrides) -> Result<Problem, (String, Error)> {
    let target = found.as_ref().map_err(Clone::clone)?;
    target.load(overrides).map_err(|error| (target.name(), error))
}

impl Target {
    /// A helper program that the user named. `path` is absolute.
    pub fn helper_at(&self, path: &Path) -> Result<Source> {
        sources::given(&self.workspace, path, None)
    }

    pub fn load(&self, overrides: &Overrides) -> Result<Problem> {
        let mut problem = match self.layout {
            Layout::Native => native::load(self, overrides),
            Layout::Package => package::load(self, overrides),
            Layout::Loose => loose::load(self, overrides),
        }?;
        problem.cases = problem.cases.and_then(|all| cases::pick(all, &overrides.only));
        Ok(problem)
    }

    /// A problem with no helpers and no alternatives, for a loader to add to.
    fn problem(
        &self,
        settings: Settings,
        site: Option<&Site>,
        solution: Result<Source>,
        cases: Result<Vec<Case>>,
    ) -> Problem {
        let input_stays_open = site.is_some_and(|site| site.input_stays_open == Some(true));
        Problem {
            name: self.name(),
            target: self.argument(),
            path: self.path.clone(),
            workspace: self.workspace.root.clone(),
            url: None,
            site: site.map(|site| site.name.clone()),
            limits: settings.limits(),
            inference: None,
            rules: Rulebook::uniform(settings.comparison()),
            io: Io { input_stays_open, ..Io::default() },
            protocol: Protocol::default(),
            checker: None,
            interactor: None,
            validators: Vec::new(),
            generator: Ok(None),
            brute: Ok(None),
            picture: Ok(None),
            solution,
            solution_is_borrowed: false,
            alternatives: Ok(Vec::new()),
            warnings: Vec::new(),
            skipped: Vec::new(),
            skips_missing_languages: false,
            cases,
            embedded: BTreeMap::new(),
            case_folder: Ok(self.path.join("cases")),
            secrets: Vec::new(),
        }
    }
}
