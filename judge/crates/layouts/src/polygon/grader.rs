//! Adds to a solution the resource files with which a Polygon package builds it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use model::{Assembly, Folder, Part, Source, is_header};

use super::xml::Element;

/// Returns `solution` with the package's grader, if it has one. Only C++ graders are supported.
pub fn linked(problem: Element<'_>, solution: Source) -> Result<Source> {
    let is_for_solutions = |file: &Element<'_>| {
        file.all("assets/asset").iter().any(|it| it.attribute("name") == Some("solution"))
    };
    let mut resources = problem.all("files/resources/file");
    resources.retain(is_for_solutions);
    if resources.is_empty() {
        return Ok(solution);
    }
    resources.retain(|it| it.attribute("for-types").is_some_and(|types| types.contains("cpp.")));
    if resources.is_empty() || solution.language.name != "cpp" {
        let fault = "this problem builds a solution with a grader, which is supported only for C++";
        return Err(Error::at(&solution.path, fault));
    }

    let name_of = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
    let mut parts = BTreeMap::new();
    for resource in resources {
        let path = resource.file_at(resource.attribute("path").unwrap_or_default())?;
        parts.insert(name_of(&path), Part::File(path));
    }
    let other_sources = parts.keys().filter(|name| !is_header(name)).cloned().collect();
    let main = name_of(&solution.path);
    if parts.insert(main.clone(), Part::File(solution.path.clone())).is_some() {
        return Err(
            Error::at(&solution.path, "the grader has a file of this name").help("rename it")
        );
    }
    let files = parts.keys().cloned().collect();
    let folder = Folder { main, other_sources, files, is_scripted: false };
    let assembly = Assembly { parts, folder, working_files: Vec::new() };
    Ok(Source { assembly: Some(Arc::new(assembly)), ..solution })
}
