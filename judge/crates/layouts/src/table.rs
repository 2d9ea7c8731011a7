//! The table of layouts: the ways in which a problem can lie on disk.

use std::path::Path;

use base::error::{Error, Result};
use model::Source;

use crate::config::Site;
use crate::description::{Description, Detection};
use crate::target::Target;
use crate::{loose, native, package, sources};

pub struct Layout {
    /// Looks at a folder or a file, and reads as little of it as it can.
    detect: fn(&Path) -> Detection,
    /// The site is the one that the command line names, and comes before the problem's own.
    pub load: fn(&Target, Option<&Site>) -> Result<Description>,
    /// Takes the path as a solution to the target, to be built as the site builds it.
    pub solution: fn(&Target, &Path, Option<&Site>) -> Result<Source>,
}

/// The first layout that detects a path is the one that loads it.
static LAYOUTS: [Layout; 3] = [
    Layout { detect: package::detect, load: package::load, solution: package::solution },
    Layout { detect: native::detect, load: native::load, solution: source_file },
    Layout { detect: loose::detect, load: loose::load, solution: source_file },
];

fn source_file(target: &Target, path: &Path, site: Option<&Site>) -> Result<Source> {
    sources::given(&target.workspace, path, site)
}

pub fn layout_of(path: &Path) -> Result<&'static Layout> {
    let layout = LAYOUTS.iter().find(|layout| (layout.detect)(path) != Detection::No);
    layout.ok_or_else(|| Error::at(path, "this folder is no problem"))
}

/// How sure it is that `folder` is the folder of a problem, in any layout.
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
