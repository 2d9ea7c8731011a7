//! Makes a problem of what Competitive Companion sent, or adds to the one that it made before.

use std::path::{Path, PathBuf};

use base::error::Result;
use base::escape;
use base::paths::display_path;
use layouts::cases::{CaseStore, Contents};
use layouts::config::{PROBLEM_FILE, ProblemFile, Workspace};
use layouts::sources;
use model::{SaveOutcome, ScaffoldStep};

use super::companion::Task;
use super::markup::html_in;
use super::plan::Plan;
use super::settings;
use super::slug::free_name;
use super::templates::TemplateKind;

pub struct Received {
    /// The problem's path under `problems/`.
    pub name: PathBuf,
    pub is_new: bool,
    pub new_samples: usize,
}

pub fn receive(
    workspace: &Workspace,
    task: &Task,
    steps: &mut Vec<ScaffoldStep>,
) -> Result<Received> {
    let problems = workspace.root.join("problems");
    let earlier = earlier_import(&problems, task)?;
    let is_new = earlier.is_none();
    let (name, raw) = match earlier {
        Some((name, file)) => (name, file.io.raw),
        None => (create(workspace, task, free_name(&problems, task)?, steps)?, false),
    };
    let new_samples = add_samples(&problems.join(&name).join("cases"), task, raw, steps)?;
    Ok(Received { name, is_new, new_samples })
}

/// Finds the problem by its URL and its title, since a contest's page gives all its problems one
/// URL.
fn earlier_import(problems: &Path, task: &Task) -> Result<Option<(PathBuf, ProblemFile)>> {
    fn page(url: Option<&str>) -> &str {
        let url = url.unwrap_or_default();
        url.split_once("://").map_or(url, |(_, rest)| rest).trim_end_matches(['/', '#'])
    }
    let wanted = page(task.url.as_deref());
    Ok(layouts::problems_in(problems)?.into_iter().find_map(|folder| {
        let file = ProblemFile::read(&folder.join(PROBLEM_FILE)).ok()?;
        let has_title = file.title.as_ref().map_or(!wanted.is_empty(), |title| *title == task.name);
        let name = folder.strip_prefix(problems).ok()?.to_owned();
        (has_title && page(file.url.as_deref()) == wanted).then_some((name, file))
    }))
}

fn create(
    workspace: &Workspace,
    task: &Task,
    name: PathBuf,
    steps: &mut Vec<ScaffoldStep>,
) -> Result<PathBuf> {
    let site = task.url.as_deref().and_then(|url| workspace.site_at(url));
    let io = settings::io_of(task, steps);
    let mut plan = Plan::new(workspace, &name, site, &io);
    let existing = sources::find_solution(workspace, &name)?;
    plan.add_solution(TemplateKind::Solution, existing, workspace.language_for_new(None)?)?;
    plan.add_settings(settings::text_of(task, site, &io, steps));
    plan.write(steps)?;
    if task.tests.is_empty() {
        steps.push(ScaffoldStep::Note("it came with no samples; `judge add` adds cases".into()));
    }
    Ok(name)
}

/// Returns how many were new. An input that is there stays as it is, with the answer that it has.
fn add_samples(
    cases: &Path,
    task: &Task,
    raw: bool,
    steps: &mut Vec<ScaffoldStep>,
) -> Result<usize> {
    let mut case_store = CaseStore::open(cases, raw)?;
    let mut added = 0;
    for (number, sample) in (1..).zip(&task.tests) {
        let input = Contents::Bytes(sample.input.as_bytes());
        let answer = sample.output.as_ref().map(|answer| Contents::Bytes(answer.as_bytes()));
        // The user may have removed an answer that is only one of many right ones.
        if case_store.lacks_answer(input)? {
            continue;
        }
        let case = match case_store.add(&format!("sample-{number}"), input, answer)? {
            SaveOutcome::Added(case) => case,
            SaveOutcome::Answered(_) | SaveOutcome::Duplicate(_) => continue,
            SaveOutcome::Conflict(existing) => {
                steps.push(ScaffoldStep::Warning(format!(
                    "sample {number} gives another answer than the case `{}`, which is kept",
                    existing.name
                )));
                continue;
            }
        };
        let files = [
            (Some(&sample.input), Some(&case.input)),
            (sample.output.as_ref(), case.answer.as_ref()),
        ];
        for (text, path) in files.into_iter().filter_map(|(text, path)| text.zip(path)) {
            steps.push(ScaffoldStep::Created(path.clone()));
            if let Some(html) = html_in(text) {
                let path = display_path(path);
                let html = escape::brief(html.as_bytes(), 20);
                steps.push(ScaffoldStep::Warning(format!(
                    "{path} seems to hold HTML (`{html}`); check it against the page"
                )));
            }
        }
        added += 1;
    }
    Ok(added)
}
