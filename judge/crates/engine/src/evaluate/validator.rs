//! Asks a problem's validators whether an input is one that the task allows.

use std::ffi::OsString;
use std::path::Path;

use base::error::{Context, Error, Result};
use base::paths::shown;
use model::{Problem, Protocol};
use runner::{Cancel, Ending, Finished};

use super::{Runnable, Worker, checker};

impl Worker<'_> {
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
            let finished = self.again_if_lost(|worker| {
                let file = worker.stage(input, problem.io.raw)?;
                worker.lay_out_files_of(validator)?;
                let finished = worker.run_helper(validator, &arguments, Some(file), cancel)?;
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
            runner::files::link(&entry.path(), &link).doing_to("create", &link)?;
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
        (Protocol::Kattis, _, Ending::Crashed(crash)) => refused(crash.to_string()),
        _ if is_assertion(finished) => Ok(Some(said.clone())),
        (_, Err(fault), _) => Err(fault),
    }
}

/// Asserting is how many validators refuse.
fn is_assertion(finished: &Finished) -> bool {
    let says = |sign: &[u8]| memchr::memmem::find(&finished.log, sign).is_some();
    (matches!(finished.ending, Ending::Exited(_))
        || matches!(finished.ending, Ending::Crashed(crash) if crash.is_abort()))
        && (says(b"Assertion") || says(b"panicked at"))
}
