//! A problem as Competitive Companion sends it.

use base::escape;
use serde::Deserialize;

const MAX_TEXT_BYTES: usize = 4096;
const MAX_SAMPLES: usize = 1000;

/// The extension calls a problem a task, and these fields have the names of its JSON.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    pub group: Option<String>,
    pub url: Option<String>,
    pub tests: Vec<Sample>,
    pub interactive: Option<bool>,
    /// The time limit, in milliseconds.
    pub time_limit: Option<f64>,
    /// The memory limit, in MiB.
    pub memory_limit: Option<f64>,
    pub input: Option<Stream>,
    pub output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    pub r#type: String,
    pub file_name: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Batch {
    size: usize,
}

impl Task {
    /// The error says what is wrong with `body`.
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let mut task: Self = serde_json::from_slice(body).map_err(|cause| {
            format!(
                "its body is not a problem: {}",
                escape::brief(cause.to_string().as_bytes(), 200)
            )
        })?;
        if task.name.len().max(task.url.as_ref().map_or(0, String::len)) > MAX_TEXT_BYTES {
            return Err(format!("its name or URL is over the limit of {MAX_TEXT_BYTES} bytes"));
        }
        if task.tests.len() > MAX_SAMPLES {
            return Err(format!("it is over the limit of {MAX_SAMPLES} samples"));
        }
        // An interactive sample shows a dialogue, and a program that merely printed it would pass.
        if task.interactive == Some(true) {
            task.tests.iter_mut().for_each(|sample| sample.output = None);
        }
        Ok(task)
    }

    pub fn is_part_of_contest(&self) -> bool {
        self.batch.as_ref().is_some_and(|batch| batch.size > 1)
    }
}
