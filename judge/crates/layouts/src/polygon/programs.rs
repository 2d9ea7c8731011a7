//! Loads the programs of a Polygon package, and what each solution's tag says that it must get.

use std::collections::BTreeSet;
use std::sync::Arc;

use base::error::{Error, Result};
use model::{
    CaseSet, Demand, Expectation, Group, Skipped, Solution, Source, VerdictSet, set_option,
};

use super::grader;
use super::xml::Element;
use crate::config::Workspace;
use crate::sources;

/// Each row has a tag, and the verdicts of which some case must get one. No case may fail in another
/// way. Running out of memory can show as a crash.
const TAGS: [(&str, VerdictSet); 9] = [
    ("main", VerdictSet::ACCEPTED),
    ("accepted", VerdictSet::ACCEPTED),
    ("wrong-answer", VerdictSet::WRONG),
    ("presentation-error", VerdictSet::WRONG),
    ("time-limit-exceeded", VerdictSet::SLOW),
    ("time-limit-exceeded-or-accepted", VerdictSet::ACCEPTED.or(VerdictSet::SLOW)),
    ("time-limit-exceeded-or-memory-limit-exceeded", VerdictSet::SLOW.or(VerdictSet::CRASHED)),
    ("memory-limit-exceeded", VerdictSet::CRASHED),
    ("rejected", VerdictSet::FAILED),
];

/// Loads the program that the `<source>` in `parent` describes.
pub fn load(workspace: &Workspace, parent: Element<'_>) -> Result<Source> {
    let element = parent.one("source")?;
    let path = element.file_at(element.attribute("path").unwrap_or_default())?;
    let kind = element.attribute("type").unwrap_or_default();
    if matches!(kind, "python.2" | "python.pypy2") {
        return Err(Error::at(&path, "it is in Python 2"));
    }
    let mut source = sources::load_source(workspace, &path, None)?;
    let language = Arc::make_mut(&mut source.language);
    language.include.insert(0, element.file_at("files")?);
    if kind.ends_with("++23") {
        set_option(&mut language.flags, "-std=gnu++23");
    }
    Ok(source)
}

/// Returns the solutions that can be judged, the main one first, and adds the rest to `skipped`.
pub fn solutions(
    workspace: &Workspace,
    problem: Element<'_>,
    cases: &Group,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Solution>> {
    let mut elements = problem.all("assets/solutions/solution");
    elements.sort_by_key(|element| element.attribute("tag") != Some("main"));
    let mut solutions = Vec::new();
    for element in elements {
        let loaded = load(workspace, element).and_then(|source| grader::linked(problem, source));
        let loaded = loaded.map_err(|error| error.message);
        match loaded.and_then(|source| tagged(source, element, cases)) {
            Ok(solution) => solutions.push(solution),
            Err(reason) => {
                let path = element.one("source")?.attribute("path").unwrap_or_default();
                let expectation = Some(Expectation::UNDECLARED);
                skipped.push(Skipped { path: element.file_at(path)?, reason, expectation });
            }
        }
    }
    Ok(solutions)
}

/// A solution may have a tag of its own for each group, besides the one for all the cases.
fn tagged(source: Source, element: Element<'_>, cases: &Group) -> Result<Solution, String> {
    let required = verdicts_of(element)?;
    let mut tolerated = VerdictSet::default();
    let mut demands = Vec::new();
    for extra in element.all("extra-tags/extra-tag") {
        let name = extra.attribute("group");
        let Some(group) = cases.subgroups().find(|group| Some(&*group.name) == name) else {
            continue;
        };
        let names = BTreeSet::from_iter(group.cases().into_iter().map(|case| case.name.clone()));
        let cases =
            CaseSet::Matching { glob: format!("group {}", group.name), names: Arc::new(names) };
        let verdicts = verdicts_of(extra)?;
        tolerated = tolerated.or(verdicts);
        demands.push(Demand::Every(cases.clone(), verdicts.or(VerdictSet::ACCEPTED)));
        demands.push(Demand::Some(cases, verdicts));
    }
    let usual = if required == VerdictSet::ACCEPTED {
        Expectation::ACCEPTED
    } else {
        Expectation::of("", required)
    };
    Ok(Solution { source, expectation: usual.tolerating(tolerated), demands })
}

fn verdicts_of(element: Element<'_>) -> Result<VerdictSet, String> {
    let tag = element.attribute("tag").unwrap_or_default();
    let row = TAGS.iter().find(|row| row.0 == tag);
    row.map(|row| row.1).ok_or_else(|| format!("its tag is {tag:?}"))
}
