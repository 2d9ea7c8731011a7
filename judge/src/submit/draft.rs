//! The generated file, kept apart from the user's own so that it must stand alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Result};
use base::paths::shown;
use base::text::counted;
use bundle::Keep;
use model::{Audience, Language, Source};

use super::Submission;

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
        job: &Submission<'_>,
        text: String,
        extension: &str,
        files: Vec<PathBuf>,
    ) -> Result<Self> {
        let folder = job.engine.cache.scratch()?.new_path();
        let path = folder.join("submission").with_extension(extension);
        fs::create_dir(&folder).and_then(|()| fs::write(&path, &text)).doing_to("write", &path)?;
        let mut draft = Self { text, source: job.workspace.source(&path, Some(job.site))?, files };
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

    /// A compiler's or a program's message, without the draft's folder, which will soon be gone.
    pub fn without_folder(&self, message: &str) -> String {
        let folder = base::paths::folder_of(&self.source.path);
        let forms = [folder.display().to_string(), shown(folder)];
        forms.iter().fold(message.to_owned(), |text, form| text.replace(&format!("{form}/"), ""))
    }

    pub fn compiles(&self, job: &Submission<'_>, audience: &mut dyn Audience) -> Result<bool> {
        let order = job.engine.solution_order(job.problem, &self.source);
        Ok(job.engine.build_one(order, audience)?.is_ok())
    }
}

/// The solution in one file, with only the modules that it reaches if those are enough.
pub fn bundled(job: &Submission<'_>, audience: &mut dyn Audience) -> Result<Draft> {
    let keeping = |keep| {
        let options = bundle::Options { java_class: job.site.java_class.as_deref(), keep };
        let bundle = bundle::bundle(job.source, options)?;
        Draft::new(job, bundle.text, extension_of(&job.source.path), bundle.files)
    };
    let (mut draft, mut remark) = (keeping(Keep::Reached)?, "");
    // A path that a macro puts together can name a module that was left out.
    if let Ok(whole) = keeping(Keep::Everything)
        && whole.text != draft.text
        && !draft.compiles(job, audience)?
    {
        (draft, remark) = (whole, ", libraries whole: the modules that it names were not enough");
    }
    let others = match draft.files.iter().filter(|file| **file != job.source.path).count() {
        0 => ", which needs no other file".to_owned(),
        count => format!(" with {}", counted(count, "other file")),
    };
    audience.step("Bundled", &format!("{}{others}{remark}", shown(&job.source.path)))?;
    Ok(draft)
}

fn extension_of(source: &Path) -> &str {
    source.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}
