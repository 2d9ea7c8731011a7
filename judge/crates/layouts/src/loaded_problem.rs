//! A problem as its layout describes it, before the command line's overrides are applied.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use model::{
    Case, CaseDestination, CasePoints, CaseSearch, Goal, Group, Helpers, Io, Problem, Protocol,
    Rules, Task,
};

use crate::cases::search::{self, FoundCases};
use crate::config::{SettingsStack, Site};
use crate::target::Target;

/// How sure a layout is that a path is one of its problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detection {
    No,
    /// The folder counts as a problem if the user names it, or if it lies under `problems/`.
    Plausible,
    Certain,
}

pub struct LoadedProblem {
    pub problem: Problem,
    /// The settings that gave the problem its limits. The command line's go on top of them.
    pub settings: SettingsStack,
    /// Whether each case has a comparison of its own, and takes none from `settings`.
    pub cases_set_comparison: bool,
    /// Finds the cases in a folder that the command line names.
    pub cases_in: fn(&Path, &Arc<Rules>) -> FoundCases,
    /// This warning holds unless the command line gives a time limit.
    pub guessed_time_limit: Option<String>,
    /// The path of the solution to judge if the command line names none.
    pub solution: Result<Option<PathBuf>>,
    /// These warnings hold whichever cases are judged.
    pub warnings: Vec<String>,
    /// These warnings hold only while the problem's own cases are judged.
    pub case_warnings: Vec<String>,
    /// What a search by the source's name has added to the problem's own cases.
    pub case_search: Option<CaseSearch>,
    /// The files that could be misnamed helpers. Only layouts that find helpers by name set this.
    pub other_files: Option<Vec<PathBuf>>,
}

impl LoadedProblem {
    /// Describes a batch problem with no helpers and no alternatives, for a layout to add to.
    pub fn new(
        target: &Target,
        site: Option<&Site>,
        settings: SettingsStack,
        cases: Result<Group>,
    ) -> Self {
        let input_stays_open = site.is_some_and(|site| site.input_stays_open == Some(true));
        let endless = site.is_some_and(|site| site.endless == Some(true));
        let problem = Problem {
            name: target.name(),
            target: target.argument(),
            path: target.path.clone(),
            workspace: target.workspace.root.clone(),
            url: None,
            site: site.map(|site| site.name.clone()),
            task: Task::Batch,
            pass_limit: 1,
            goal: None,
            io: Io { input_stays_open, endless, ..Io::default() },
            limits: settings.merged().limits(),
            time_inference: None,
            cases,
            default_rules: rules_from(&settings),
            case_folder: Ok(CaseDestination::Folder(target.path.join("cases"))),
            hidden_paths: Vec::new(),
            protocol: Protocol::Testlib,
            helpers: Helpers::default(),
            alternatives: Ok(Vec::new()),
            skipped: Vec::new(),
            skips_missing_languages: false,
        };
        Self {
            problem,
            settings,
            cases_set_comparison: false,
            cases_in: search::find,
            guessed_time_limit: None,
            solution: Ok(None),
            warnings: Vec::new(),
            case_warnings: Vec::new(),
            case_search: None,
            other_files: None,
        }
    }

    /// Has the checker or the interactor score every case. The cases must have the default rules.
    pub fn score_by_helper(&mut self, goal: Goal) {
        let problem = &mut self.problem;
        problem.goal = Some(goal);
        Arc::make_mut(&mut problem.default_rules).points = CasePoints::Awarded;
        if let Ok(root) = &mut problem.cases {
            let rules = &problem.default_rules;
            *root =
                root.filter_map(&mut |case| Some(Case { rules: rules.clone(), ..case.clone() }));
        }
    }
}

/// Makes rules that compare as `settings` say, and give no program any arguments.
pub fn rules_from(settings: &SettingsStack) -> Arc<Rules> {
    Arc::new(Rules { comparison: settings.merged().comparison(), ..Rules::default() })
}

/// The error for a case that is to be saved in someone else's `package`.
pub fn no_place_for_cases(package: &Path) -> Error {
    Error::at(package, "nothing is written into a package")
        .help("keep cases of your own in another folder, and name it with --cases")
}

/// Marks `error` as a feature of a package's format that the judge lacks.
pub fn unsupported(error: Error) -> Error {
    error.help("that is not supported, and verdicts would depend on it")
}
