//! What `new`, `add` and `listen` did, in words.

use std::path::PathBuf;

use base::error::{Error, Result};
use base::escape;
use base::paths::display_path;
use base::text::counted;
use model::{AddOutcome, CaseFiles, SaveOutcome, ScaffoldStep, Status};

use super::style::{BAD, FAINT, GOOD, paint};
use crate::print::{print, print_notice, print_warning};

/// No more than this many ignored files are named.
const MAX_LISTED: usize = 10;

/// Prints the files on standard output, and then the notes and warnings on standard error.
pub fn print_steps(steps: &[ScaffoldStep]) -> Result<()> {
    for step in steps {
        let (style, verb, path) = match step {
            ScaffoldStep::Created(path) => (GOOD, "created", path),
            ScaffoldStep::Edited(path) => (GOOD, " edited", path),
            ScaffoldStep::Kept(path) => (FAINT, "   kept", path),
            ScaffoldStep::Note(_) | ScaffoldStep::Warning(_) => continue,
        };
        print(&format!("{} {}\n", paint(style, verb), display_path(path)))?;
    }
    for step in steps {
        match step {
            ScaffoldStep::Note(note) => print_notice(note),
            ScaffoldStep::Warning(warning) => print_warning(warning),
            _ => {}
        }
    }
    Ok(())
}

/// Tells what became of each case that `judge add` was given, and keeps count.
#[derive(Default)]
pub struct Additions {
    added: usize,
    already_there: usize,
    refused: usize,
    unpaired: usize,
}

impl Additions {
    /// `origin` is what the user knows the input by.
    pub fn print_outcome(&mut self, origin: &str, outcome: &AddOutcome) -> Result<()> {
        let answer =
            |case: &CaseFiles| case.answer.as_deref().map_or("no answer".into(), display_path);
        let (count, style, verb) = match outcome {
            AddOutcome::Valid(SaveOutcome::Added(_) | SaveOutcome::Answered(_)) => {
                (&mut self.added, GOOD, "added")
            }
            AddOutcome::Valid(SaveOutcome::Duplicate(_)) => {
                (&mut self.already_there, FAINT, "skipped")
            }
            AddOutcome::Valid(SaveOutcome::Conflict(_)) => (&mut self.refused, BAD, "refused"),
            AddOutcome::Invalid { .. } => (&mut self.refused, BAD, "invalid"),
        };
        *count += 1;
        let rest = match outcome {
            AddOutcome::Valid(SaveOutcome::Added(case)) => {
                format!("{}, with {}", display_path(&case.input), answer(case))
            }
            AddOutcome::Valid(SaveOutcome::Answered(case)) => {
                format!("{}, for the input that was there", answer(case))
            }
            AddOutcome::Valid(SaveOutcome::Duplicate(CaseFiles { name, .. })) => {
                format!("{origin}: a duplicate of the case `{name}`")
            }
            AddOutcome::Valid(SaveOutcome::Conflict(CaseFiles { name, .. })) => {
                format!("{origin}: the case `{name}` has this input, and another answer")
            }
            AddOutcome::Invalid { reason } => {
                format!("{origin}: {}", escape::block(reason.as_bytes()))
            }
        };
        print(&format!("{} {rest}\n", paint(style, format!("{verb:>8}"))))
    }

    /// Prints the files of a folder or a zip that made no case.
    pub fn print_leftovers(&mut self, unpaired: &[Error], ignored: &[PathBuf]) -> Result<()> {
        self.unpaired += unpaired.len();
        for fault in unpaired {
            let fault = escape::line(fault.message.as_bytes());
            print(&format!("{} {fault}\n", paint(BAD, "unpaired")))?;
        }
        if !ignored.is_empty() {
            let listed =
                Vec::from_iter(ignored.iter().take(MAX_LISTED).map(|path| display_path(path)));
            let more = if ignored.len() > MAX_LISTED { ", ..." } else { "" };
            let count = counted(ignored.len(), "file");
            let listed = listed.join(", ");
            print_notice(&format!("ignored {count} not named like a case: {listed}{more}"));
        }
        Ok(())
    }

    pub fn print_totals(&self) -> Result<()> {
        let others = [
            (self.already_there, "already there"),
            (self.refused, "refused"),
            (self.unpaired, "unpaired"),
        ];
        let others = others.into_iter().filter(|&(count, _)| count > 0);
        let others: String = others.map(|(count, what)| format!(", {count} {what}")).collect();
        print(&format!("{} added{others}\n", counted(self.added, "case")))
    }

    pub fn status(&self) -> Status {
        if self.refused + self.unpaired == 0 { Status::AsExpected } else { Status::Unexpected }
    }
}
