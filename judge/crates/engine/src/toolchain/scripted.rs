//! Builds a folder that has its own `build` or `run` script. The script works on a copy.

use std::fs;
use std::path::Path;

use base::error::{Context, Result};
use base::text;
use model::{CompileFailure, Folder};
use runner::{Cancel, Scratch};
use walkdir::WalkDir;

use super::compilation::Compilation;
use super::compiler::Compiler;
use super::recipe::Recipe;
use super::source_files::{read_source, write_new};

/// Leaves the program in [`Folder::BUILD_FOLDER`] under `out`.
pub fn build(
    compiler: &Compiler<'_>,
    recipe: &Recipe,
    folder: &Folder,
    out: &Path,
    cancel: Cancel<'_>,
) -> Result<Compilation<()>> {
    let copy = Scratch::create(out.join(Folder::BUILD_FOLDER))?;
    for file in &folder.files {
        let target = copy.path().join(file.strip_prefix(&recipe.source.path).unwrap_or(file));
        let contents = read_source(file)?;
        write_new(&target, &contents)?;
    }
    let [build, run] = Folder::SCRIPTS.map(|name| copy.path().join(name));
    if build.is_file() {
        make_runnable(&build, copy.path())?;
        if let Compilation::Failed(failure) = compiler.run_script(recipe, &build, &copy, cancel)? {
            return Ok(Compilation::Failed(failure));
        }
    }
    if !run.is_file() {
        let failure = CompileFailure::rejected("the build script made no file called `run`");
        return Ok(Compilation::Failed(failure));
    }
    make_runnable(&run, copy.path()).map(Compilation::Succeeded)
}

/// An archive loses a file's mode, and the sandbox lets no script set one, so every file in
/// `folder` is made executable. `script` gets LF line ends, and a `#!` line if it has none.
fn make_runnable(script: &Path, folder: &Path) -> Result<()> {
    // A link is left as it is, since it could lead out of the folder.
    if !script.is_symlink() {
        let bytes = fs::read(script).doing_to("read", script)?;
        if !bytes.contains(&0) {
            let text = text::decode(&bytes);
            let interpreter = if text.starts_with(b"#!") { "" } else { "#!/bin/sh\n" };
            fs::remove_file(script).doing_to("replace", script)?;
            write_new(script, &[interpreter.as_bytes(), &text].concat())?;
        }
    }
    for file in WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        runner::files::make_executable(file.path()).doing_to("set the mode of", file.path())?;
    }
    Ok(())
}
