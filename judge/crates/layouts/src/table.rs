//! The table of layouts, which are the ways in which a problem's files can be arranged.

use std::path::Path;

use base::error::{Error, Result};
use model::Source;

use crate::config::Site;
use crate::loaded_problem::{Detection, LoadedProblem};
use crate::target::Target;
use crate::{cms, heuristic, library_checker, loose, native, package, polygon, sources};

pub struct Layout {
    /// Looks at a folder or a file, and reads as little of it as it can.
    detect: fn(&Path) -> Detection,
    /// Reads the problem. The site comes from the command line, and overrides the problem's own.
    pub load: fn(&Target, Option<&Site>) -> Result<LoadedProblem>,
    /// Loads the path as a solution to the target, to be built as the site would build it.
    pub solution: fn(&Target, &Path, Option<&Site>) -> Result<Source>,
}

/// The first layout that detects a path is the one that loads it.
static LAYOUTS: [Layout; 7] = [
    Layout { detect: package::detect, load: package::load, solution: package::solution },
    Layout { detect: polygon::detect, load: polygon::load, solution: polygon::solution },
    Layout {
        detect: library_checker::detect,
        load: library_checker::load,
        solution: library_checker::solution,
    },
    Layout { detect: heuristic::detect, load: heuristic::load, solution: source_file },
    Layout { detect: native::detect, load: native::load, solution: source_file },
    Layout { detect: cms::detect, load: cms::load, solution: source_file },
    Layout { detect: loose::detect, load: loose::load, solution: source_file },
];

fn source_file(target: &Target, path: &Path, site: Option<&Site>) -> Result<Source> {
    sources::load_source(&target.workspace, path, site)
}

pub fn layout_of(path: &Path) -> Result<&'static Layout> {
    let layout = LAYOUTS.iter().find(|layout| (layout.detect)(path) != Detection::No);
    layout.ok_or_else(|| Error::at(path, "this folder is not a problem"))
}

/// Returns the detection by the first layout that recognises `folder` as a problem.
pub fn detect_folder(folder: &Path) -> Detection {
    if !folder.is_dir() {
        return Detection::No;
    }
    let mut detections = LAYOUTS.iter().map(|layout| (layout.detect)(folder));
    detections.find(|&detection| detection != Detection::No).unwrap_or(Detection::No)
}

pub fn is_problem(folder: &Path) -> bool {
    detect_folder(folder) != Detection::No
}
