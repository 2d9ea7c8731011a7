//! The generated file, kept apart from the user's own so that it must stand alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Result};
use base::paths::folder_of;
use bundle::Libraries;
use engine::programs;
use engine::toolchain::Compilation;
use model::{Crates, Language, Reporter, Source};

use super::submission::Submission;

pub struct Draft {
    pub text: String,
    /// Where the text is on disk, and how the site builds it.
    pub source: Source,
    /// The user's files that it was made from.
    pub files: Vec<PathBuf>,
    /// The Rust libraries that the text ends with, if it is a bundle that has any.
    pub libraries: Option<Libraries>,
}

impl Draft {
    /// Saves `text`, whose language `extension` names, in a folder of its own.
    pub fn new(
        submission: &Submission<'_>,
        text: String,
        extension: &str,
        files: Vec<PathBuf>,
    ) -> Result<Self> {
        let folder = submission.engine.cache.scratch()?.new_path();
        let path = folder.join("submission").with_extension(extension);
        fs::create_dir(&folder).and_then(|()| fs::write(&path, &text)).doing_to("write", &path)?;
        // A file in the solution's own language keeps the edition of its Cargo package.
        let own = &submission.source.language;
        let mut language = if own.extensions.iter().any(|own| own == extension) {
            Language::clone(own)
        } else {
            Arc::unwrap_or_clone(
                submission.workspace.source(&path, Some(submission.site))?.language,
            )
        };
        // The site has none of the user's headers or crates.
        language.include.clear();
        language.libraries.clear();
        let mut dependencies = language.crates.dependencies.clone();
        dependencies.retain(|_, dependency| dependency.is_from_site || submission.links_crates);
        let working_folder = Some(folder_of(&submission.source.path).to_owned());
        let rest = if submission.links_crates { &*language.crates } else { &Crates::default() };
        language.crates = Arc::new(Crates { dependencies, working_folder, ..rest.clone() });
        let source = Source { is_temporary: true, ..Source::file(path, Arc::new(language)) };
        Ok(Self { text, source, files, libraries: None })
    }

    pub fn extension(&self) -> &str {
        extension_of(&self.source.path)
    }

    pub fn language_mut(&mut self) -> &mut Language {
        Arc::make_mut(&mut self.source.language)
    }

    pub fn compiles(
        &self,
        submission: &Submission<'_>,
        reporter: &mut dyn Reporter,
    ) -> Result<bool> {
        Ok(matches!(build(submission, &self.source, reporter)?, Compilation::Succeeded(())))
    }

    /// Like [`Self::compiles`], but `None` if the build did not get far enough to tell.
    pub fn compiles_if_known(
        &self,
        submission: &Submission<'_>,
        reporter: &mut dyn Reporter,
    ) -> Option<bool> {
        match build(submission, &self.source, reporter).ok()? {
            Compilation::Succeeded(()) => Some(true),
            Compilation::Failed(failure) if failure.was_cut_short => None,
            Compilation::Failed(_) => Some(false),
        }
    }
}

pub fn build(
    Submission { engine, request, .. }: &Submission<'_>,
    source: &Source,
    reporter: &mut dyn Reporter,
) -> Result<Compilation<()>> {
    let (built, _) = programs::build_solution(engine, request, source, Vec::new(), reporter)?;
    Ok(built.map(drop))
}

pub fn extension_of(source: &Path) -> &str {
    source.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}
