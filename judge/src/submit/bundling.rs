//! Makes the first draft: the smallest bundle of the solution that compiles.

use base::error::Result;
use bundle::Keep;
use engine::toolchain::{Compilation, does_not_compile};
use model::{Reporter, SubmitEvent};

use super::crates::CarriedCrates;
use super::draft::{Draft, build, extension_of};
use super::edition;
use super::submission::{Submission, emit};

/// The solution in one file, with as little of its libraries as compiles.
pub fn bundled(submission: &Submission<'_>, reporter: &mut dyn Reporter) -> Result<Draft> {
    let carried = CarriedCrates::of(submission)?;
    let keeping = |keep| {
        let options = bundle::Options { java_class: submission.site.java_class.as_deref(), keep };
        let bundle = bundle::bundle(&carried.source, options)?;
        let extension = extension_of(&submission.source.path);
        let draft = Draft::new(submission, bundle.text, extension, bundle.files)?;
        Result::Ok(Draft { libraries: bundle.libraries, ..draft })
    };
    let mut draft = keeping(Keep::Items)?;
    let mut has_whole_libraries = false;
    // A name that a macro puts together can be that of something that was left out.
    let mut fallbacks = [Keep::Modules, Keep::Everything].into_iter();
    while draft.libraries.is_some() && !draft.compiles(submission, reporter)? {
        if let Some(migrated) = edition::migrated(submission, &carried.source, &draft)? {
            draft = migrated;
            if draft.compiles(submission, reporter)? {
                break;
            }
        }
        let Some(keep) = fallbacks.next() else { break };
        let larger = keeping(keep)?;
        has_whole_libraries = keep == Keep::Everything && larger.text.len() > draft.text.len();
        draft = larger;
    }
    if !carried.names.is_empty()
        && let Compilation::Failed(failure) = build(submission, &draft.source, reporter)?
    {
        return Err(match build(submission, submission.source, reporter)? {
            Compilation::Succeeded(()) => carried.refusal(&failure),
            Compilation::Failed(own) => does_not_compile(submission.source, &own),
        });
    }
    let source = &submission.source.path;
    let library_files = draft.libraries.as_ref().map_or(0, |it| it.files);
    let other_files = draft.files.iter().filter(|file| *file != source).count() - library_files;
    let libraries = draft.libraries.as_ref().map_or(&[][..], |it| &it.kept);
    emit(reporter, SubmitEvent::Bundled { source, other_files, libraries, has_whole_libraries })?;
    if !carried.names.is_empty() {
        emit(reporter, SubmitEvent::CratesBundled(&carried.names))?;
    }
    Ok(draft)
}
