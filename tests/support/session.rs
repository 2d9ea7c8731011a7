//! Reads the output of a judge that keeps running, line by line.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// No passing test waits this long, however busy the machine is.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Session {
    pub child: Child,
    lines: Receiver<String>,
}

impl Session {
    /// Starts the command, and reads its standard output and standard error as one stream.
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut output = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Returns all that the judge prints, up to and including the next line that contains `text`.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let mut printed = String::new();
        while let Ok(line) = self.lines.recv_timeout(TIMEOUT) {
            printed += &line;
            printed.push('\n');
            if line.contains(text) {
                return printed;
            }
        }
        panic!("{text:?} never came, only:\n{printed}");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
