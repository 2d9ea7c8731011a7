//! The generated file, kept apart from the user's own so that it must stand alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Error, Result};
use base::paths::folder_of;
use bundle::Keep;
use engine::programs;
use engine::toolchain::Compilation;
use model::{Crates, Language, Reporter, Source, SubmitEvent};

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
        dependencies.retain(|_, dependency| dependency.is_from_site);
        let working_folder = Some(folder_of(&submission.source.path).to_owned());
        language.crates = Arc::new(Crates { dependencies, working_folder, ..Crates::default() });
        let source = Source { is_temporary: true, ..Source::file(path, Arc::new(language)) };
        Ok(Self { text, source, files })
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
    refuse_missing_crates(submission, &draft)?;
    let source = &submission.source.path;
    let other_files = draft.files.iter().filter(|file| *file != source).count();
    emit(reporter, SubmitEvent::Bundled { source, other_files, has_whole_libraries })?;
    Ok(draft)
}

/// Refuses a draft that names a dependency which the site does not provide.
fn refuse_missing_crates(submission: &Submission<'_>, draft: &Draft) -> Result<()> {
    let crates = &submission.source.language.crates;
    let mut source = draft.source.clone();
    Arc::make_mut(&mut source.language).crates = Arc::clone(crates);
    let named = bundle::crates(&source)?.into_iter().flat_map(|krate| krate.dependencies);
    let mut missing = named.filter(|key| !crates.dependencies[key].is_from_site);
    let Some(key) = missing.next() else { return Ok(()) };
    let (fault, help) = match &submission.request.problem.site {
        Some(site) => (
            format!("{site} does not provide"),
            format!(
                "do without it; or if the site has it now, list it under [sites.{site}.crates]"
            ),
        ),
        None => ("cannot be bundled".into(), "name a --site that provides it".into()),
    };
    let message = format!("it uses the crate `{key}`, which {fault}");
    Err(Error::at(&submission.source.path, message).help(help))
}

fn extension_of(source: &Path) -> &str {
    source.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}
