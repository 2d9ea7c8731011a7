//! Makes a problem of what Competitive Companion sent, or adds to the one that it made before.

use std::path::{Path, PathBuf};

use base::error::Result;
use base::escape;
use base::paths::shown;
use layouts::cases::{CaseStore, Contents};
use layouts::config::{PROBLEM_FILE, ProblemFile, Workspace};
use layouts::{listing, sources};
use model::{SaveOutcome, ScaffoldStep};

use super::companion::{Task, html_in};
use super::names::RESERVED;
use super::plan::Plan;

/// In bytes.
const LONGEST_SLUG: usize = 60;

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

/// A contest's page gives all its problems one URL, so the title must agree too.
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
    let io = task.io(steps);
    let mut plan = Plan::new(workspace, &name, site, &io);
    plan.solution(sources::find_solution(workspace, &name)?, workspace.language_for_new(None)?)?;
    plan.settings(task.settings(site, &io, steps));
    plan.carry_out(steps)?;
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
    let (mut case_store, mut added) = (CaseStore::open(cases, raw)?, 0);
    for (number, sample) in (1..).zip(&task.tests) {
        let input = Contents::Bytes(sample.input.as_bytes());
        let answer = sample.output.as_ref().map(|answer| Contents::Bytes(answer.as_bytes()));
        // The user may have removed an answer that is only one of many right ones.
        if case_store.awaits_answer(input)? {
            continue;
        }
        let case = match case_store.add(&format!("sample-{number}"), input, answer)? {
            SaveOutcome::Added(case) => case,
            SaveOutcome::Answered(_) | SaveOutcome::Duplicate(_) => continue,
            SaveOutcome::Conflict(twin) => {
                steps.push(ScaffoldStep::Warning(format!(
                    "sample {number} gives another answer than the case `{}`, which is kept",
                    twin.name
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
                let (path, html) = (shown(path), escape::brief(html.as_bytes(), 20));
                steps.push(ScaffoldStep::Warning(format!(
                    "{path} seems to hold HTML (`{html}`); check it against the page"
                )));
            }
        }
        added += 1;
    }
    Ok(added)
}

/// A path under `problems` that nothing has. One problem joins its contest, if that has a folder.
fn free_name(problems: &Path, task: &Task) -> Result<PathBuf> {
    let contest = slug(task.group.as_deref().unwrap_or_default(), "contest");
    let is_for_contests = |path: &Path| path.is_dir() && !layouts::is_problem(path);
    let contest = first_free(problems, &contest, is_for_contests)?;
    let joins = task.is_of_a_contest() || problems.join(&contest).is_dir();
    let folder = if joins { PathBuf::from(contest) } else { PathBuf::new() };
    let name = first_free(&problems.join(&folder), &slug(&task.name, "problem"), |_| false)?;
    Ok(folder.join(name))
}

/// `slug`, `slug-2` and so on: the first that names nothing in `folder`, or something to `reuse`.
fn first_free(folder: &Path, slug: &str, reuse: impl Fn(&Path) -> bool) -> Result<String> {
    let children = listing::children(folder)?;
    let names = Vec::from_iter(
        children.iter().filter_map(|child| Some(child.file_name()?.to_ascii_lowercase())),
    );
    let (mut name, mut count) = (slug.to_owned(), 1);
    while RESERVED.contains(&&*name)
        || (names.iter().any(|own| sources::alike(own, &name)) && !reuse(&folder.join(&name)))
    {
        count += 1;
        name = format!("{slug}-{count}");
    }
    Ok(name)
}

/// The words of `title` in lower case, with hyphens between, or `otherwise` if it has none.
fn slug(title: &str, otherwise: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    while slug.len() > LONGEST_SLUG || slug.ends_with('-') {
        slug.pop();
    }
    if slug.is_empty() { otherwise.into() } else { slug }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_becomes_one_plain_name() {
        for (title, name) in [
            ("A. Knight's Tour", "a-knights-tour"),
            ("../../a/b", "a-b"),
            ("B. Ёлка", "b-ёлка"),
            ("-\u{202e}\0?", "problem"),
            (&"数".repeat(99), &"数".repeat(20)),
        ] {
            assert_eq!(slug(title, "problem"), name);
        }
    }
}
