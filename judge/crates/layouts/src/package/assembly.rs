//! Adds a package's `include/` to a solution, and its constants to any program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::paths::folder_of;
use model::{Assembly, Folder, Part, Source, is_header};

use super::constants::Constants;
use super::generators;
use super::programs::{ProgramLoader, ProgramResult, files_in, named_main, read_source};
use super::restrictions::language_code;

/// For a validator, or another of the package's own programs that takes no `include/`.
pub fn with_constants(programs: &ProgramLoader<'_>, source: Source) -> ProgramResult {
    let mut assembly = assembly_of(&source);
    let has_changed = substitute(&programs.metadata.constants, assembly.parts.values_mut())?;
    Ok(if has_changed { assembled(source, assembly) } else { source })
}

/// The constants apply to the included files, and to the solution if it `is_submission` of the package.
/// BAPCtools departs from the format there, so the submissions of its packages stay as they are.
pub fn with_included_files(
    programs: &ProgramLoader<'_>,
    source: Source,
    is_submission: bool,
) -> ProgramResult {
    let takes_constants = is_submission && !programs.package.join(generators::FILE).exists();
    let folders =
        [language_code(&source), "default"].map(|it| programs.package.join("include").join(it));
    let Some(include) = folders.iter().find(|folder| folder.is_dir()) else {
        return if takes_constants { with_constants(programs, source) } else { Ok(source) };
    };
    let constants = &programs.metadata.constants;
    let mut assembly = assembly_of(&source);
    if takes_constants {
        substitute(constants, assembly.parts.values_mut())?;
    }
    let mut included = parts_of(&files_in(include)?, include);
    substitute(constants, included.values_mut())?;

    let is_source = |name: &PathBuf| {
        programs.language_of(name).is_some_and(|it| it.name == source.language.name)
    };
    let (sources, others): (Vec<_>, Vec<_>) = included.keys().cloned().partition(is_source);
    let folder = &mut assembly.folder;
    let driver = named_main(&sources);
    let own_main = folder.main.clone();
    folder.main = driver.unwrap_or_else(|| own_main.clone());
    if source.language.compiles_every_file {
        folder.other_sources.extend(sources.into_iter().chain([own_main]));
        folder.other_sources.sort();
        folder.other_sources.dedup();
        folder.other_sources.retain(|file| *file != folder.main);
    }
    assembly.working_files = others.into_iter().filter(|file| !is_header(file)).collect();
    assembly.parts.extend(included);
    assembly.folder.files = assembly.parts.keys().cloned().collect();
    Ok(assembled(source, assembly))
}

/// The program just as it lies.
fn assembly_of(source: &Source) -> Assembly {
    let root = if source.folder.is_some() { &source.path } else { folder_of(&source.path) };
    let relative = |file: &PathBuf| file.strip_prefix(root).unwrap_or(file).to_owned();
    let own_folder = source.folder.as_deref();
    let folder = Folder {
        main: relative(source.main_file()),
        other_sources: own_folder.iter().flat_map(|it| &it.other_sources).map(relative).collect(),
        files: source.files().iter().map(relative).collect(),
        is_scripted: own_folder.is_some_and(|it| it.is_scripted),
    };
    Assembly { parts: parts_of(source.files(), root), folder, working_files: Vec::new() }
}

fn parts_of(files: &[PathBuf], root: &Path) -> BTreeMap<PathBuf, Part> {
    let part =
        |file: &PathBuf| (file.strip_prefix(root).unwrap_or(file).into(), Part::File(file.clone()));
    files.iter().map(part).collect()
}

/// Returns whether any of `parts` had a constant.
fn substitute<'p>(
    constants: &Constants,
    parts: impl Iterator<Item = &'p mut Part>,
) -> Result<bool, String> {
    if constants.is_empty() {
        return Ok(false);
    }
    let mut has_changed = false;
    for part in parts {
        let Part::File(path) = part else { continue };
        let text = read_source(path);
        let substituted = constants.substitute(&text)?;
        if substituted != text {
            *part = Part::Text(substituted.into());
            has_changed = true;
        }
    }
    Ok(has_changed)
}

fn assembled(source: Source, assembly: Assembly) -> Source {
    Source { assembly: Some(Arc::new(assembly)), ..source }
}
