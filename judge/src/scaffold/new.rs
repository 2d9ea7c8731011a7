//! Starts a problem, or gives one the programs that it lacks.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::display_path;
use layouts::config::{PROBLEM_FILE, ProblemFile, Workspace, quoted};
use layouts::{listing, sources};
use model::ScaffoldStep;

use super::names::problem_name;
use super::plan::Plan;
use super::templates::TemplateKind;

const DEFAULT_LIMITS: &str = "\
# [limits]
# time = \"2s\"
# memory = \"256MiB\"
";

const NEW_GAME: &str = "\
[game]
players = 2
";

/// What `judge new` was asked for.
pub struct NewProblem<'a> {
    pub name: &'a Path,
    pub language: Option<&'a str>,
    pub site: Option<&'a str>,
    pub helpers: &'a [TemplateKind],
}

/// Returns the problem's name. Every check is made before the first file is written.
pub fn new_problem(
    workspace: &Workspace,
    wanted: &NewProblem<'_>,
    steps: &mut Vec<ScaffoldStep>,
) -> Result<PathBuf> {
    let name = problem_name(workspace, wanted.name)?;
    let folder = workspace.root.join("problems").join(&name);
    let settings_path = folder.join(PROBLEM_FILE);
    let is_new = !layouts::is_problem(&folder);
    let file = ProblemFile::read(&settings_path)?;
    let site = wanted.site.or(file.site.as_deref()).map(|name| workspace.site(name)).transpose()?;

    let mut plan =
        Plan::new(workspace, &name, site.or(workspace.default_site(file.url.as_deref())), &file.io);
    let solution = match &file.solution {
        Some(own) => Some(folder.join(own)),
        None => sources::find_solution(workspace, &name)?,
    };
    let language = match (wanted.language, solution.as_ref().and_then(|s| workspace.language_of(s)))
    {
        (None, Some(language)) => language,
        (asked, _) => workspace.language_for_new(asked)?,
    };
    if let Some(solution) = &solution
        && !is_new
        && wanted.helpers.is_empty()
    {
        let error = Error::new(format!(
            "{} and {} already exist",
            display_path(&folder),
            display_path(solution)
        ));
        return Err(error.help("choose another name, or add helpers to it with --with"));
    }
    let files = listing::children(&folder)?;
    let is_game = wanted.helpers.contains(&TemplateKind::Referee);
    if is_game && wanted.helpers.len() > 1 {
        return Err(Error::new("a game has no helper but its referee")
            .help("for a game, give --with referee alone"));
    }
    if is_new || solution.is_none() {
        let kind = if is_game || file.game.is_some() {
            TemplateKind::Bot
        } else if wanted.helpers.contains(&TemplateKind::Interactor) {
            TemplateKind::SolutionInTurns
        } else {
            TemplateKind::Solution
        };
        plan.add_solution(kind, solution, language)?;
    }
    for &kind in wanted.helpers {
        let existing = sources::find_by_stem(workspace, &files, Path::new(kind.name()))?;
        plan.add_helper(kind, existing, language)?;
    }

    let site_line = site.map(|site| format!("site = {}\n", quoted(&site.name)));
    if !settings_path.exists() && (is_new || is_game || wanted.site.is_some()) {
        let tables = if is_game { NEW_GAME } else { DEFAULT_LIMITS };
        plan.add_settings(site_line.map_or(tables.into(), |line| line + "\n" + tables));
    } else if let Some((site, line)) = site.zip(site_line)
        && !file.site.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&site.name))
    {
        let error = Error::at(&settings_path, "--site cannot change a file that exists");
        return Err(error.help(format!("write this at its top: {}", line.trim_end())));
    }
    plan.write(steps)?;
    Ok(name)
}
