//! Starts a problem, or gives one the programs that it lacks.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::shown;
use layouts::config::{PROBLEM_FILE, ProblemFile, Workspace, quoted};
use layouts::{listing, sources};
use model::ScaffoldStep;

use super::names::place_of;
use super::plan::Plan;
use super::templates::Part;

const USUAL_LIMITS: &str = "\
# [limits]
# time = \"2s\"
# memory = \"256MiB\"
";

/// What `judge new` was asked for.
pub struct Wish<'a> {
    pub name: &'a Path,
    pub language: Option<&'a str>,
    pub site: Option<&'a str>,
    pub helpers: &'a [Part],
}

/// Returns the problem's name. Whatever is refused is refused before the first write.
pub fn new_problem(
    workspace: &Workspace,
    wish: &Wish<'_>,
    steps: &mut Vec<ScaffoldStep>,
) -> Result<PathBuf> {
    let name = place_of(workspace, wish.name)?;
    let folder = workspace.root.join("problems").join(&name);
    let settings_path = folder.join(PROBLEM_FILE);
    let (is_new, file) = (!layouts::is_problem(&folder), ProblemFile::read(&settings_path)?);
    let site = wish.site.or(file.site.as_deref()).map(|name| workspace.site(name)).transpose()?;

    let mut plan = Plan::new(workspace, &name, site, &file.io);
    let solution = match &file.solution {
        Some(own) => Some(folder.join(own)),
        None => sources::find_solution(workspace, &name)?,
    };
    let language = match (wish.language, solution.as_ref().and_then(|s| workspace.language_of(s))) {
        (None, Some(language)) => language,
        (asked, _) => workspace.language_for_new(asked)?,
    };
    if let Some(solution) = solution.as_ref().filter(|_| !is_new && wish.helpers.is_empty()) {
        let error = Error::new(format!("{} and {} already exist", shown(&folder), shown(solution)));
        return Err(error.help("choose another name, or add helpers to it with --with"));
    }
    if is_new || solution.is_none() {
        plan.solution(solution, language)?;
    }
    let files = listing::children(&folder)?;
    for &part in wish.helpers {
        plan.helper(part, sources::named(workspace, &files, Path::new(part.name()))?, language)?;
    }

    let site_line = site.map(|site| format!("site = {}\n", quoted(&site.name)));
    if !settings_path.exists() && (is_new || wish.site.is_some()) {
        plan.settings(site_line.map_or(USUAL_LIMITS.into(), |line| line + "\n" + USUAL_LIMITS));
    } else if let Some((site, line)) = site.zip(site_line)
        && !file.site.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&site.name))
    {
        let error = Error::at(&settings_path, "--site cannot change a file that exists");
        return Err(error.help(format!("write this at its top: {}", line.trim_end())));
    }
    plan.carry_out(steps)?;
    Ok(name)
}
