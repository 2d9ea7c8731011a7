//! `judge listen`.

use base::error::{Error, Result};
use base::text::counted;
use base::{escape, paths};
use model::Status;
use report::style::{STRONG, paint};
use report::{CommandPrefix, print};

use crate::scaffold::{self, Listener};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on this machine's loopback addresses; 0 is any free one
    #[arg(long, default_value_t = 10043)]
    port: u16,
}

/// Runs until it is interrupted.
pub fn listen(arguments: &Arguments, prefix: CommandPrefix) -> Result<Status> {
    // Broken settings are better found now than when the contest has begun.
    scaffold::check_template(&super::workspace::finder()?.workspace)?;
    let Listener { port, requests } = Listener::start(arguments.port)?;
    report::print_notice(&format!(
        "listening on port {port} for Competitive Companion; Ctrl-C stops"
    ));
    for request in requests {
        let task = match request {
            Ok(task) => task,
            Err(reason) => {
                report::print_warning(&format!("refused a request: {reason}"));
                continue;
            }
        };
        let title = escape::brief(task.name.as_bytes(), 80);
        let mut steps = Vec::new();
        // The settings may have changed since the last problem.
        let received = super::workspace::finder()
            .and_then(|finder| scaffold::receive(&finder.workspace, &task, &mut steps));
        report::print_steps(&steps)?;
        match received {
            Ok(received) => {
                let again = if received.is_new { "" } else { " again" };
                let noun = if received.is_new { "sample" } else { "new sample" };
                let samples = counted(received.new_samples, noun);
                let run = prefix.command(&["run", &paths::with_slashes(&received.name)]);
                print(&format!(
                    "Received {}{again}, with {samples}: {run}\n",
                    paint(STRONG, title)
                ))?;
            }
            Err(cause) => {
                let message = format!("cannot import `{title}`: {}", cause.message);
                report::print_error(&Error { message, ..cause });
            }
        }
    }
    Ok(Status::Error)
}
