//! Runs an installed tool to learn something from it, such as its version.

use std::collections::BTreeMap;
use std::env;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use base::error::Result;
use runner::{Bounds, Command, Confinement, Ending, Input, Launch, Output, Pool};

use super::cache::Cache;

/// These keep a version manager from downloading a toolchain that it lacks, and from burying its
/// answer in a backtrace. They also make clippy read the settings in the folder where it is run.
const OVERRIDES: [(&str, &str); 5] = [
    ("RUSTUP_AUTO_INSTALL", "0"),
    ("MISE_AUTO_INSTALL", "false"),
    ("MISE_NOT_FOUND_AUTO_INSTALL", "false"),
    ("RUST_BACKTRACE", "0"),
    ("CLIPPY_CONF_DIR", "."),
];

pub struct Reply {
    pub succeeded: bool,
    /// This is the tool's standard output, or its standard error if it failed or printed nothing.
    pub text: Vec<u8>,
}

/// Runs `program` in `folder`, with the user's environment and no sandbox.
pub fn query(program: &Path, arguments: &[String], folder: &Path, cache: &Cache) -> Result<Reply> {
    let mut environment: BTreeMap<_, _> = env::vars_os().collect();
    environment.retain(|name, _| name != "TMPDIR" && name != "PWD");
    environment.extend(OVERRIDES.map(|(name, value)| (name.into(), value.into())));
    let command = Command {
        arguments: [program.into()].into_iter().chain(arguments.iter().map(Into::into)).collect(),
        environment: environment.into_iter().collect(),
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
