//! Writes the page when a run has finished. It overwrites nothing but an earlier report.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use base::error::{Context, Error, Result};
use base::files;
use base::paths::{self, RealPath, display_path, folder_of};
use model::{Event, ProblemResult, Reporter};

use super::page::{self, Run};
use crate::command::Rerun;
use crate::kind::ReportKind;
use crate::notice;
use crate::print::print_notice;

/// How every page begins.
const SIGNATURE: &[u8] =
    b"<!doctype html><!-- Written by `judge --report`, which may replace it. -->";

pub struct Html {
    path: PathBuf,
    run: Run,
    /// The results of earlier rounds of a watch that still hold.
    earlier: Vec<ProblemResult>,
}

impl Html {
    /// Makes sure that a page can be written at `path`, before time is spent on the run.
    pub fn prepare(path: &Path) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "html" && extension != "htm" {
            let error = Error::at(path, "the name of a report must end in .html");
            return Err(error.help("name the page, as in `--report report.html`"));
        }
        let real = writable_path(path)
            .doing_to("write", path)
            .map_err(|error| error.help("give --report another name"))?;
        let folder = folder_of(&real);
        fs::create_dir_all(folder).doing_to("create", folder)?;
        tempfile::tempfile_in(folder).map(drop).doing_to("write in", folder)
    }

    pub fn new(path: &Path, kind: ReportKind, rerun: Rerun, earlier: Vec<ProblemResult>) -> Self {
        let run = Run { kind, rerun, started: Instant::now(), notices: Vec::new() };
        Self { path: path.to_owned(), run, earlier }
    }

    fn write(&mut self, problems: &[ProblemResult]) -> io::Result<()> {
        let mut problems = Cow::Borrowed(problems);
        if !self.earlier.is_empty() {
            let all = problems.to_mut();
            all.append(&mut self.earlier);
            all.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        }
        let page = page::render(&self.run, &problems).map_err(io::Error::other)?;
        write_page(&self.path, &page)
    }
}

impl Reporter for Html {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Notice(notice) => self.run.notices.push(notice::words(notice)),
            Event::RunFinished(problems) => self.write(problems)?,
            _ => {}
        }
        Ok(())
    }
}

pub fn write_page(path: &Path, page: &str) -> io::Result<()> {
    let name = display_path(path);
    writable_path(path)
        .and_then(|real| files::replace(&real, page))
        .map_err(|cause| io::Error::new(cause.kind(), format!("{name}: {cause}")))?;
    print_notice(&format!("the report is in {name}"));
    Ok(())
}

/// Where `path` leads, if nothing would be lost by writing there.
fn writable_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.real_path().unwrap_or_else(|_| paths::absolute(path));
    match real.symlink_metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(real),
        Err(cause) => return Err(cause),
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(_) => {}
    }
    let mut start = Vec::new();
    File::open(&real)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
    if start.is_empty() || start == SIGNATURE {
        Ok(real)
    } else {
        Err(io::Error::other("it is not an earlier report, so it is never overwritten"))
    }
}
