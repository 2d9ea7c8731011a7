//! The generated file, kept apart from the user's own so that it must stand alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Result};
use bundle::Keep;
use engine::programs;
use engine::toolchain::Compilation;
use model::{Language, Reporter, Source, SubmitEvent};

use super::submission::{Submission, emit};

pub struct Draft {
    pub text: String,
    /// Where the text is on disk, and how the site builds it.
    pub source: Source,
    /// The user's files that it was made from.
    pub files: Vec<PathBuf>,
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
        let source = submission.workspace.source(&path, Some(submission.site))?;
        let mut draft = Self { text, source: Source { is_temporary: true, ..source }, files };
        // The site has none of the user's headers or crates.
        draft.language_mut().include.clear();
        draft.language_mut().libraries.clear();
        Ok(draft)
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
        let Submission { engine, request, .. } = submission;
        let (built, _) =
            programs::build_solution(engine, request, &self.source, Vec::new(), reporter)?;
        Ok(matches!(built, Compilation::Succeeded(_)))
    }
}

/// The solution in one file, with only the modules that it reaches if those are enough.
pub fn bundled(submission: &Submission<'_>, reporter: &mut dyn Reporter) -> Result<Draft> {
    let keeping = |keep| {
        let options = bundle::Options { java_class: submission.site.java_class.as_deref(), keep };
        let bundle = bundle::bundle(submission.source, options)?;
        Draft::new(submission, bundle.text, extension_of(&submission.source.path), bundle.files)
    };
    let mut draft = keeping(Keep::Reachable)?;
    let mut has_whole_libraries = false;
    // A path that a macro puts together can name a module that was left out.
    if let Ok(whole) = keeping(Keep::Everything)
        && whole.text != draft.text
        && !draft.compiles(submission, reporter)?
    {
        draft = whole;
        has_whole_libraries = true;
    }
    let source = &submission.source.path;
    let other_files = draft.files.iter().filter(|file| *file != source).count();
    emit(reporter, SubmitEvent::Bundled { source, other_files, has_whole_libraries })?;
    Ok(draft)
}

fn extension_of(source: &Path) -> &str {
    source.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}
