//! One solution on its way to one site.

use base::error::Result;
use engine::Engine;
use layouts::config::{Site, Workspace};
use model::{Event, Reporter, Request, Source, SubmitEvent, SubmitWarning};

pub struct Submission<'a> {
    pub engine: &'a Engine<'a>,
    pub workspace: &'a Workspace,
    /// The request has the site's limits, comparison and way of giving input.
    pub request: &'a Request,
    pub source: &'a Source,
    /// If no site is set, this is one that accepts every language and size.
    pub site: &'a Site,
    /// The solution is compiled here, with the crates that Cargo builds, so none has to be bundled.
    pub links_crates: bool,
}

pub fn emit(reporter: &mut dyn Reporter, event: SubmitEvent<'_>) -> Result<()> {
    reporter.emit(Event::Submit(&event))
}

pub fn warn(reporter: &mut dyn Reporter, warning: SubmitWarning<'_>) -> Result<()> {
    emit(reporter, SubmitEvent::Warning(warning))
}
