//! Reads the samples and limits that the CPH editor extension keeps in `.cph/`, beside a source.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, folder_of};
use base::{escape, text};
use model::{Bytes, Case, CaseData, Io, Rules};
use serde::Deserialize;

use crate::config::{ImportedLimits, LimitKeys, Workspace};

const SIZE_LIMIT: Bytes = Bytes::mib(64);

/// The contents of one `.prob` file.
#[derive(Default)]
pub struct CphProblem {
    pub url: Option<String>,
    pub limits: LimitKeys,
    pub io: Io,
    pub tests: Vec<Test>,
}

impl CphProblem {
    pub fn cases(&self, rules: &Arc<Rules>) -> Vec<Case> {
        let inline = |text: &String| CaseData::Inline(text.as_str().into());
        let cases = (1..).zip(&self.tests).map(|(number, test)| Case {
            name: format!("cph-{number}"),
            input: inline(&test.input),
            // CPH has no way to leave an answer out but to leave it blank.
            answer: test.output.as_ref().filter(|text| !text.trim().is_empty()).map(inline),
            rules: Arc::clone(rules),
        });
        cases.collect()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProbFile {
    tests: Vec<Test>,
    url: Option<String>,
    /// The time limit in milliseconds.
    time_limit: Option<f64>,
    /// The memory limit in MiB.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
pub struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

/// Finds the `.prob` file for `source`. Its name holds a hash of the source's path, so a source
/// that has moved may have several, and the newest is the one in use.
pub fn find_file(source: &Path) -> Option<PathBuf> {
    let name = source.file_name()?.to_str()?;
    let files = folder_of(source).join(".cph").read_dir().ok()?.flatten().map(|entry| entry.path());
    files.filter(|file| source_name(file) == Some(name)).max_by_key(|file| {
        (file.metadata().and_then(|metadata| metadata.modified()).ok(), file.clone())
    })
}

/// Whether the folder of `file` also holds the `.prob` files of other sources.
pub fn has_other_sources(file: &Path) -> bool {
    let mut files =
        folder_of(file).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    files.any(|other| source_name(&other).is_some_and(|name| Some(name) != source_name(file)))
}

/// Extracts `a.cpp` from `.a.cpp_HASH.prob`.
fn source_name(file: &Path) -> Option<&str> {
    let (name, _hash) = file.file_name()?.to_str()?.strip_suffix(".prob")?.rsplit_once('_')?;
    Some(name.strip_prefix('.').unwrap_or(name))
}

pub fn read(path: &Path, workspace: &Workspace) -> Result<CphProblem> {
    let file: ProbFile =
        serde_json::from_slice(&text::decode(&text::read_limited(path, SIZE_LIMIT)?))
            .map_err(|error| Error::at(path, escape::brief(error.to_string().as_bytes(), 200)))?;
    let needs_helper = |helper: &str| {
        let error = Error::at(path, format!("this problem's samples need {helper}"));
        Err(error.help("make it a problem of the workspace, with that program in its folder"))
    };
    if file.interactive == Some(true) {
        return needs_helper("an interactor");
    }
    if file.custom_checker_path.is_some_and(|checker| !checker.trim().is_empty()) {
        return needs_helper("a checker, and CPH's are not supported");
    }
    let site = file.url.as_ref().and_then(|url| workspace.site_at(url));
    let limits = ImportedLimits {
        milliseconds: file.time_limit.filter(|&ms| ms != 0.0),
        mib: file.memory_limit.filter(|&mib| mib != 0.0),
    };
    let ImportedLimits { milliseconds, mib } =
        limits.without_placeholders(file.url.as_deref(), site);
    let time = milliseconds.map(|ms| format!("{ms}ms").parse()).transpose();
    let at = |message: String| Error::at(path, message);
    let problem = CphProblem {
        url: file.url.filter(|url| url.starts_with("http")),
        limits: LimitKeys {
            time: time.map_err(at)?.or(site.and_then(|site| site.settings().limits.time)),
            memory: mib.map(|mib| format!("{mib}MiB").parse()).transpose().map_err(at)?,
            ..LimitKeys::default()
        },
        io: Io {
            input_file: file_name(file.input).map_err(at)?,
            output_file: file_name(file.output).map_err(at)?,
            ..Io::default()
        },
        tests: file.tests,
    };
    if problem.io.input_file.is_some() && problem.io.input_file == problem.io.output_file {
        return Err(at("it names one file as both the input and the output".into()));
    }
    Ok(problem)
}

fn file_name(stream: Option<Stream>) -> Result<Option<String>, String> {
    match stream.filter(|stream| stream.r#type == "file").and_then(|stream| stream.file_name) {
        Some(name) if !paths::is_file_name(&name) => {
            Err(format!("`{}` is not a plain file name", escape::brief(name.as_bytes(), 100)))
        }
        name => Ok(name),
    }
}
