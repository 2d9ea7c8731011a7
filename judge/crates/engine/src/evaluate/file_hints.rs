//! Hints for a solution that seems to have failed over a file.

use model::Io;

use super::runnable::Runnable;

/// Runtimes print these when the sandbox denies them something.
const DENIAL_MESSAGES: [&str; 4] =
    ["Permission denied", "PermissionDenied", "Operation not permitted", "AccessDenied"];

/// A source that holds one of these probably opens a file.
const OPEN_CALLS: [&str; 7] =
    ["freopen", "fopen", "fstream", "File::", "open(\"", "open('", "FileReader"];

pub fn is_denial(program: &Runnable, stderr: &str) -> bool {
    program.sandbox.is_some() && DENIAL_MESSAGES.iter().any(|denial| stderr.contains(denial))
}

/// Returns a hint if `stderr` looks like a denial by the sandbox.
pub fn for_denial(solution: &Runnable, stderr: &str) -> Option<String> {
    if !is_denial(solution, stderr) {
        return None;
    }
    let hint = "this looks like a denial by the sandbox: a solution has no network, and no files \
                but those in its own empty folder. --no-sandbox turns it off";
    Some(hint.into())
}

/// Returns a hint if a solution that gave no output seems to have written it in the wrong place.
pub fn for_empty_output(solution: &Runnable, io: &Io) -> Option<String> {
    if let Some(name) = &io.output_file {
        return Some(format!("this problem takes its output from the file `{name}`"));
    }
    let is_in_source =
        |call: &&str| memchr::memmem::find(solution.program.text(), call.as_bytes()).is_some();
    if io.input_file.is_some() || !OPEN_CALLS.iter().any(is_in_source) {
        return None;
    }
    let hint = "it printed nothing, and seems to open files. It runs in an empty folder, and in a \
                sandbox; if the problem uses named files, set them under [io] in problem.toml";
    Some(hint.into())
}
