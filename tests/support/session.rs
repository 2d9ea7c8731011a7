//! A judge that keeps running, whose output is read as it comes.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Far beyond any wait of a passing test, on however busy a machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Session {
    pub child: Child,
    lines: Receiver<String>,
}

impl Session {
    /// Both of its streams are read as one.
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut output = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// All that it prints up to and including the next line that holds `text`.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let mut printed = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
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
