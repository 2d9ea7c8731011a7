//! Precompiles the headers that a command's builds did without, once its results are out.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use engine::{Engine, WantedHeader};
use model::{Notice, Reporter};
use report::Console;

use super::interrupt;

/// The work is done when this is dropped, so it must outlive all that prints results.
pub struct PrecompileAtEnd<'a> {
    engine: &'a Engine<'a>,
    may_postpone: bool,
}

impl<'a> PrecompileAtEnd<'a> {
    /// A person reads the verdicts meanwhile. A script waits for the judge to exit and may never
    /// build again, so it pays only when it does.
    pub fn after_verdicts(engine: &'a Engine<'a>) -> Self {
        Self { engine, may_postpone: !io::stdout().is_terminal() }
    }

    pub fn always(engine: &'a Engine<'a>) -> Self {
        Self { engine, may_postpone: false }
    }
}

impl Drop for PrecompileAtEnd<'_> {
    fn drop(&mut self) {
        let engine = self.engine;
        for header in WantedHeader::take_all(engine) {
            if engine.is_stopped() || (self.may_postpone && header.postpone(engine)) {
                continue;
            }
            // Ctrl-C must leave the command's exit status as it is. It may be caught already.
            _ = interrupt::catch(Arc::clone(&engine.stop));
            _ = Console::bare().notice(Notice::Precompiling(header.name().to_owned()));
            header.precompile(engine);
        }
    }
}
