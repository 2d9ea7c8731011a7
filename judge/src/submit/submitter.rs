//! The steps of a submission, in order.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use base::error::{Error, Result};
use engine::Engine;
use layouts::config::{Site, Workspace};
use model::{Notice, Reporter, Request, Status, SubmitEvent, SubmitWarning};

use super::clipboard::Clipboard;
use super::destination::{self, Destination};
use super::draft::Draft;
use super::rules::{self, Translation};
use super::submission::{Submission, emit, warn};
use super::{bundling, judging, saving, through_c};

/// How the user wants submissions handed over.
pub struct Delivery {
    /// The file of `--solution`, which the next steps must name too.
    pub solution: Option<PathBuf>,
    pub destination: Option<Destination>,
    pub clipboard: Option<Clipboard>,
    /// A file is delivered even if it did not pass.
    pub force: bool,
}

/// Makes one command's submissions.
pub struct Submitter<'a> {
    engine: &'a Engine<'a>,
    delivery: &'a Delivery,
    /// The files that were written so far, which a later target must not replace.
    written: Vec<PathBuf>,
}

impl<'a> Submitter<'a> {
    pub fn new(engine: &'a Engine<'a>, delivery: &'a Delivery) -> Self {
        Self { engine, delivery, written: Vec::new() }
    }

    /// The status is that of the checks, whether or not the file was forced past them.
    pub fn submit(
        &mut self,
        workspace: &Workspace,
        request: &Request,
        reporter: &mut dyn Reporter,
    ) -> Result<Status> {
        if let Some(search) = request.case_search.clone() {
            reporter.notice(Notice::CasesFound(search))?;
        }
        let site = match &request.problem.site {
            Some(name) => workspace.site(name)?,
            None => &Site::default(),
        };
        let source = &request.own_solution()?;
        let submission = Submission {
            engine: self.engine,
            workspace,
            request,
            source,
            site,
            links_crates: false,
        };

        let translation = rules::translation(&submission)?;
        // Cargo builds crates for this machine alone.
        let links_crates = matches!(translation, Translation::RustToC) && through_c::RUNS_HERE;
        let submission = &Submission { links_crates, ..submission };
        let bundled = bundling::bundled(submission, reporter)?;
        let mut draft = match translation {
            Translation::None => rules::minify_to_fit(submission, bundled, reporter)?,
            Translation::RustToC => match through_c::translate(submission, &bundled, reporter)? {
                Some(draft) => draft,
                None => return Ok(Status::Unexpected),
            },
        };
        let mut status = rules::check(submission, &mut draft, reporter)?;
        if status == Status::AsExpected || self.delivery.force {
            status = status.max(match translation {
                Translation::None => judging::judge(submission, &draft, reporter)?,
                Translation::RustToC => through_c::judge(submission, &draft, reporter)?,
            });
        }
        // A run that was stopped has not seen every case.
        if self.engine.stop.load(Ordering::Relaxed) {
            return Ok(Status::Error);
        }
        if status != Status::AsExpected {
            if !self.delivery.force {
                warn(reporter, SubmitWarning::NothingWritten)?;
                return Ok(status);
            }
            // The checks may have stopped before the build, as they do when there are no cases.
            let compiles = draft.compiles_if_known(submission, reporter);
            warn(reporter, SubmitWarning::Forced { compiles })?;
        }
        self.deliver(submission, &draft, reporter)?;
        self.report_next_steps(submission, &draft, reporter)?;
        Ok(status)
    }

    fn deliver(
        &mut self,
        submission: &Submission<'_>,
        draft: &Draft,
        reporter: &mut dyn Reporter,
    ) -> Result<()> {
        if let Some(Destination::StandardOutput) = self.delivery.destination {
            emit(reporter, SubmitEvent::Output(&draft.text))?;
        }
        if let Some(path) =
            self.delivery.destination.as_ref().and_then(|it| it.path(submission, draft))
        {
            if self.written.contains(&path) {
                let error = Error::at(&path, "an earlier target was just written there");
                return Err(error.help("submit this one by itself, with -o"));
            }
            saving::save(submission, draft, &path)?;
            if destination::is_among_package_submissions(submission, &path) {
                warn(reporter, SubmitWarning::AmongPackageSubmissions)?;
            }
            emit(reporter, SubmitEvent::Written(&path))?;
            self.written.push(path);
        }
        if let Some(clipboard) = &self.delivery.clipboard {
            emit(reporter, SubmitEvent::Copied { command: clipboard.copy(&draft.text)? })?;
        }
        Ok(())
    }

    /// Says what is left for the user to do on the site.
    fn report_next_steps(
        &self,
        Submission { site, request, .. }: &Submission<'_>,
        draft: &Draft,
        reporter: &mut dyn Reporter,
    ) -> Result<()> {
        let problem = &request.problem;
        if site.wants_answer == Some(true) {
            let solution = self.delivery.solution.as_deref();
            emit(reporter, SubmitEvent::AnswerWanted { target: &problem.target, solution })?;
        }
        if problem.site.is_some() {
            let label = site.menu_entry(&draft.source.language);
            emit(reporter, SubmitEvent::LanguageToChoose { site: &site.name, label })?;
        }
        match (&problem.url, &site.url) {
            (Some(url), _) => emit(reporter, SubmitEvent::ProblemUrl(url)),
            (None, Some(url)) => emit(reporter, SubmitEvent::SiteUrl(url)),
            (None, None) => Ok(()),
        }
    }
}
