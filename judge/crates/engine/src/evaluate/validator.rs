//! Asks a problem's validators whether it allows an input.

use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::paths::display_path;
use model::{Problem, Role};
use runner::{Cancel, Ending, Finished, Input, Output};

use super::case::CaseOnDisk;
use super::helper::{self, HelperExit};
use super::judgement::followed_by;
use super::protocol::{ProtocolSpec, spec_of};
use super::runnable::{BuiltHelpers, Runnable};
use super::worker::Worker;

pub enum Validation {
    Valid,
    Invalid {
        reason: String,
    },
    /// A validator itself failed. `fault` continues "the validator ...".
    Undecided {
        validator: PathBuf,
        fault: String,
    },
}

impl Validation {
    /// Why the file at `input` is invalid, if it is. A validator's failure becomes an error.
    pub fn invalid_reason(self, input: &Path) -> Result<Option<String>> {
        match self {
            Self::Valid => Ok(None),
            Self::Invalid { reason } => Ok(Some(reason)),
            Self::Undecided { validator, fault } => Err(Error::at(
                &validator,
                format!("on {}, the validator {fault}", display_path(input)),
            )),
        }
    }
}

/// Runs the validators among `helpers` in turn, until one does not accept the input of `case`.
pub fn validate(
    worker: &mut Worker<'_>,
    problem: &Problem,
    helpers: &BuiltHelpers,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Validation> {
    let has_several = helpers.all(Role::Validator).count() > 1;
    for validator in helpers.all(Role::Validator) {
        let command = validator.command(&case.rules, Vec::new());
        let finished = worker.retry_if_runner_died(|worker| {
            let input = Input::File(worker.staging.open_input(&case.input, problem.io.raw)?);
            prepare_folder(worker, validator)?;
            let finished =
                worker.start(validator, &command, input, Output::Logged, cancel)?.finish()?;
            Ok(if finished.ending == Ending::RunnerDied { None } else { Some(finished) })
        })?;
        match reply_of(spec_of(problem.protocol), validator, &finished) {
            Validation::Valid => {}
            Validation::Invalid { reason } if has_several => {
                let reason = followed_by(&display_path(validator.program.source()), &reason);
                return Ok(Validation::Invalid { reason });
            }
            reply => return Ok(reply),
        }
    }
    Ok(Validation::Valid)
}

/// A validator that is a folder expects to find that folder's files where it runs.
fn prepare_folder(worker: &mut Worker<'_>, validator: &Runnable) -> Result<()> {
    worker.scratch.make_empty()?;
    let Some(folder) = validator.program.folder() else { return Ok(()) };
    for entry in folder.read_dir().doing_to("read", &folder)?.flatten() {
        let link = worker.scratch.path().join(entry.file_name());
        runner::files::link_or_copy(&entry.path(), &link).doing_to("create", &link)?;
    }
    Ok(())
}

fn reply_of(spec: &ProtocolSpec, validator: &Runnable, finished: &Finished) -> Validation {
    let said = validator.program.readable_message(&finished.log);
    let how_it_ended = match (helper::exit_of(spec, validator, finished), finished.ending) {
        (HelperExit::Status(status), _) if status == spec.valid_status => {
            return Validation::Valid;
        }
        (HelperExit::Status(status), _) => (spec.describe_invalid)(status),
        (_, Ending::Crashed(crash)) if spec.crash_means_invalid => crash.to_string(),
        _ if is_failed_assertion(finished) => String::new(),
        (HelperExit::Failed(fault), _) => {
            return Validation::Undecided { validator: validator.program.source().into(), fault };
        }
    };
    Validation::Invalid { reason: if said.is_empty() { how_it_ended } else { said } }
}

/// Many validators refuse an input by failing an assertion.
fn is_failed_assertion(finished: &Finished) -> bool {
    let says = |sign: &[u8]| memchr::memmem::find(&finished.log, sign).is_some();
    let could_be = match finished.ending {
        Ending::Exited(_) => true,
        Ending::Crashed(crash) => crash.is_abort(),
        _ => false,
    };
    could_be && (says(b"Assertion") || says(b"panicked at"))
}
