//! Makes the file to paste into a site: bundles it, checks the site's rules, judges the file
//! itself, and hands it over.

mod clipboard;
mod destination;
mod draft;
mod object_file;
mod rules;
mod rust_version;
mod through_c;
mod trial;

use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths::shown;
pub use clipboard::Clipboard;
pub use destination::Destination;
use draft::Draft;
use engine::schedule::Engine;
use layouts::config::{Site, Workspace};
use layouts::{Overrides, Target};
use model::{Audience, Problem, Source, Status};
use report::flag_words;
use rules::Road;

/// Makes one command's submissions.
pub struct Submitter<'a> {
    pub engine: &'a Engine<'a>,
    pub overrides: Overrides,
    pub destination: Option<Destination>,
    pub clipboard: Option<Clipboard>,
    /// A file is handed over even if it did not pass.
    pub force: bool,
    /// The files so far, which a later target must not replace.
    pub written: Vec<PathBuf>,
}

/// One solution on its way to one site.
struct Submission<'a> {
    engine: &'a Engine<'a>,
    workspace: &'a Workspace,
    /// With the site's limits, comparison and input.
    problem: &'a Problem,
    source: &'a Source,
    /// Where there is none, a nameless one that takes anything.
    site: &'a Site,
}

impl Submitter<'_> {
    /// The status is that of the checks, whether or not the file was forced past them.
    pub fn submit(&mut self, target: &Target, audience: &mut dyn Audience) -> Result<Status> {
        let problem = target.load(&self.overrides)?;
        let (workspace, anywhere) = (&*target.workspace, Site::default());
        let site = problem.site.as_ref().map_or(Ok(&anywhere), |name| workspace.site(name))?;
        let source = &problem.own_solution()?;
        let job = Submission { engine: self.engine, workspace, problem: &problem, source, site };

        let road = rules::road(&job)?;
        let bundled = draft::bundled(&job, audience)?;
        let mut draft = match road {
            Road::AsWritten => rules::fit(&job, bundled, audience)?,
            Road::ThroughC => match through_c::translate(&job, &bundled, audience)? {
                Some(draft) => draft,
                None => return Ok(Status::Unexpected),
            },
        };
        let mut status = rules::check(&job, &mut draft, audience)?;
        if status == Status::AsExpected || self.force {
            status = status.max(match road {
                Road::AsWritten => trial::judge(&job, &draft, audience)?,
                Road::ThroughC => through_c::judge(&job, &draft, audience)?,
            });
        }
        match status {
            Status::AsExpected => {}
            _ if self.force => audience.warn("it has not passed, but --force hands it over"),
            _ => {
                audience.warn("nothing was written; --force would write it all the same");
                return Ok(status);
            }
        }
        self.hand_over(&job, &draft, audience)?;
        self.directions(&job, &draft, audience).map(|()| status)
    }

    fn hand_over(
        &mut self,
        job: &Submission<'_>,
        draft: &Draft,
        audience: &mut dyn Audience,
    ) -> Result<()> {
        if let Some(Destination::Output) = self.destination {
            audience.file(&draft.text)?;
        }
        if let Some(path) = self.destination.as_ref().and_then(|place| place.path(job, draft)) {
            if self.written.contains(&path) {
                let error = Error::at(&path, "an earlier target was just written there");
                return Err(error.help("submit this one by itself, with -o"));
            }
            destination::write(job, draft, &path)?;
            if destination::is_among_a_packages_own(job, &path) {
                audience
                    .warn("it lies among the package's own submissions; -o names another place");
            }
            audience.step("Wrote", &shown(&path))?;
            self.written.push(path);
        }
        if let Some(clipboard) = &self.clipboard {
            let command = clipboard.copy(&draft.text)?;
            audience.step("Copied", &format!("to the clipboard, with {command}"))?;
        }
        Ok(())
    }

    /// What is left for the user to do on the site.
    fn directions(
        &self,
        job: &Submission<'_>,
        draft: &Draft,
        audience: &mut dyn Audience,
    ) -> Result<()> {
        let Submission { site, problem, .. } = job;
        if site.wants_answer == Some(true) {
            let solution = self.overrides.solution.as_deref().map(shown);
            let flags =
                flag_words([("--solution", solution), ("--input", Some("input.txt".into()))]);
            let mut words = vec!["exec", &problem.target];
            words.extend(flags.iter().map(String::as_str));
            let command = audience.command(&words);
            let text =
                format!("save the site's input as input.txt, and paste the output of: {command}");
            audience.step("Answer", &text)?;
        }
        let label = site.label_of(&draft.source.language.name).filter(|_| problem.site.is_some());
        if let Some(label) = label {
            audience.step("Choose", &format!("{label} as the language on {}", site.name))?;
        }
        match (&problem.url, &site.url) {
            (Some(url), _) => audience.step("Problem", url),
            (None, Some(url)) => audience.step("Site", url),
            (None, None) => Ok(()),
        }
    }
}
