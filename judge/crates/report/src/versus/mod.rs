//! Reports a comparison: as text, as JSON, and as a web page.

mod chart;
mod page;
mod text;
mod words;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use base::error::{Context, Error, Result};
use model::{Round, VersusResult};
use serde::Serialize;

pub use words::progress;

use crate::command::CommandPrefix;
use crate::html::write_page;

pub struct VersusReport<'a> {
    pub result: &'a VersusResult,
    pub prefix: &'a CommandPrefix,
}

/// Its fields may be added to, and never changed.
#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    #[serde(flatten)]
    result: &'a VersusResult,
}

impl VersusReport<'_> {
    pub fn text(&self) -> String {
        text::render(self.result, self.prefix)
    }

    pub fn print_json(&self) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written =
            serde_json::to_writer(&mut out, &Document { version: 1, result: self.result });
        written.map_err(io::Error::from).and_then(|()| writeln!(out)).doing("print")?;
        out.flush().doing("print")
    }

    pub fn write_html(&self, path: &Path) -> Result<()> {
        let page = page::render(self.result, self.prefix).map_err(io::Error::other);
        page.and_then(|page| write_page(path, &page)).doing("write the report")
    }

    /// Adds to the `error` that cut `round` short where it happened, and how to see it again.
    pub fn explain(&self, error: Error, round: &Round) -> Error {
        if round.seed.is_none() && round.case.is_none() {
            return error;
        }
        let command = words::replay(&self.result.setup, self.prefix, round, None);
        let replay = format!("replay it with {command}");
        let help = error.help.map_or(replay.clone(), |help| format!("{help}\n{replay}"));
        Error::new(format!("on {}: {}", words::place(round, None), error.message)).help(help)
    }
}
