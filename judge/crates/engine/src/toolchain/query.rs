//! Runs an installed tool to learn something from it, such as its version.

use std::env;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use base::error::Result;
use runner::{Bounds, Command, Confinement, Ending, Input, Launch, Output, Pool};

use super::cache::Cache;

pub struct Reply {
    pub succeeded: bool,
    /// This is the tool's standard output, or its standard error if it failed or printed nothing.
    pub text: Vec<u8>,
}

/// Runs `program` in `folder`, with the user's environment and no sandbox.
pub fn query(program: &Path, arguments: &[String], folder: &Path, cache: &Cache) -> Result<Reply> {
    let command = Command {
        arguments: [program.into()].into_iter().chain(arguments.iter().map(Into::into)).collect(),
        environment: env::vars_os().filter(|(name, _)| name != "TMPDIR" && name != "PWD").collect(),
        bounds: Bounds { wall: Some(Duration::from_secs(60)), ..Bounds::default() },
    };
    let pool = Pool::new(1, Confinement::Unconfined)?;
    let scratch = cache.scratch()?.new_scratch()?;
    let mut running = pool.start(Launch {
        command: &command,
        scratch: &scratch,
        folder: Some(folder),
        sandbox: None,
        input: Input::Empty,
        output: Output::Piped,
        cancel: &|| false,
    })?;
    let mut output = Vec::new();
    _ = (&mut running).take(64 << 10).read_to_end(&mut output);
    let finished = running.finish()?;
    let succeeded = finished.ending == Ending::Exited(0);
    let text = if succeeded && !output.is_empty() { output } else { finished.log };
    Ok(Reply { succeeded, text })
}
