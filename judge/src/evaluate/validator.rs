//! Asks a problem's validators whether an input is one that the task allows.

use std::ffi::OsString;
use std::path::Path;

use super::{Runnable, Station, checker};
use crate::error::{Context, Error, Result};
use crate::model::{Problem, Protocol};
use crate::paths::shown;
use crate::process::{Cancel, Ending, Finished, describe_signal};

impl Station<'_> {
    /// Why the first validator that refuses `input` does so, if there is one.
    pub fn validate(
        &mut self,
        problem: &Problem,
        validators: &[Runnable],
        input: &Path,
        cancel: Cancel<'_>,
    ) -> Result<Option<String>> {
        for validator in validators {
            let path = validator.program.source();
            let arguments = problem.rules.for_input(input).validator_arguments.get(path);
            let arguments: Vec<OsString> =
                arguments.into_iter().flatten().map(Into::into).collect();
            let finished = self.again_if_lost(|station| {
                let file = station.stage(input, problem.io.raw)?;
                station.lay_out_files_of(validator)?;
                let finished = station.run_helper(validator, &arguments, Some(file), cancel)?;
                Ok((finished.ending != Ending::Lost).then_some(finished))
            })?;
            let refusal = refusal(problem.protocol, validator, &finished).map_err(|fault| {
                Error::at(path, format!("on {}, the validator {fault}", shown(input)))
            })?;
            match refusal {
                None => {}
                Some(reason) if validators.len() == 1 => return Ok(Some(reason)),
                Some(reason) => return Ok(Some(checker::followed_by(shown(path), &reason))),
            }
        }
        Ok(None)
    }

    /// A validator that is a folder finds that folder's files where it runs.
    fn lay_out_files_of(&mut self, validator: &Runnable) -> Result<()> {
        self.scratch.make_empty()?;
        let Some(home) = validator.program.folder() else { return Ok(()) };
        for entry in home.read_dir().doing_to("read", &home)?.flatten() {
            let link = self.scratch.path().join(entry.file_name());
            std::os::unix::fs::symlink(entry.path(), &link).doing_to("create", &link)?;
        }
        Ok(())
    }
}

/// The error says how the validator itself failed.
fn refusal(
    protocol: Protocol,
    validator: &Runnable,
    finished: &Finished,
) -> Result<Option<String>, String> {
    let said = validator.program.readable_message(&finished.log);
    let refused = |ending: String| Ok(Some(if said.is_empty() { ending } else { said.clone() }));
    match (protocol, checker::own_status(protocol, validator, finished), finished.ending) {
        (_, Ok(status), _) if status == protocol.approval() => Ok(None),
        (Protocol::Testlib, Ok(status), _) => refused(format!("status {status}")),
        (Protocol::Kattis, Ok(status), _) => refused(format!("status {status}, and not 42")),
        (Protocol::Kattis, _, Ending::Signalled(signal)) => refused(describe_signal(signal)),
        _ if is_assertion(finished) => Ok(Some(said.clone())),
        (_, Err(fault), _) => Err(fault),
    }
}

/// Asserting is how many validators refuse.
fn is_assertion(finished: &Finished) -> bool {
    let says = |sign: &[u8]| memchr::memmem::find(&finished.log, sign).is_some();
    matches!(finished.ending, Ending::Exited(_) | Ending::Signalled(libc::SIGABRT))
        && (says(b"Assertion") || says(b"panicked at"))
}
