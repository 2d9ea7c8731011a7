//! Makes a problem whose solution prints its input, so that one build can get any verdict.

use super::Workspace;

/// This program prints its input, with four exceptions. `hex 0d0a` prints those bytes, `exit 3`
/// exits with that status, `panic` panics, and a first line `log TEXT` goes to standard error.
pub const ECHO: &str = r#"
use std::io::{Read, Write};

fn main() {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input).unwrap();
    if input.starts_with(b"log ") {
        let end = input.iter().position(|&byte| byte == b'\n').unwrap();
        std::io::stderr().write_all(&input.drain(..=end).collect::<Vec<u8>>()[4..]).unwrap();
    }
    let text = String::from_utf8_lossy(&input).into_owned();
    if let Some(hex) = text.strip_prefix("hex ").map(str::trim) {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        input = (0..hex.len()).step_by(2).map(byte).collect();
    } else if let Some(status) = text.strip_prefix("exit ") {
        std::process::exit(status.trim().parse().unwrap());
    } else if text == "panic\n" {
        panic!("as asked");
    }
    std::io::stdout().write_all(&input).unwrap();
}
"#;

/// Returns an input for which [`ECHO`] prints exactly `output`, even after the judge has cleaned
/// the case file.
pub fn printing(output: impl AsRef<[u8]>) -> String {
    output.as_ref().iter().fold("hex ".to_owned(), |hex, byte| hex + &format!("{byte:02x}"))
}

impl Workspace {
    /// Makes the problem `echo`, solved by [`ECHO`], with these inputs and answers as the cases
    /// `1`, `2` and so on.
    pub fn echo(cases: &[(&str, &str)]) -> Self {
        let workspace = Self::new();
        workspace.write("solutions/echo.rs", ECHO);
        for (number, (input, answer)) in (1..).zip(cases) {
            workspace.case("echo", &format!("{number}"), input, answer);
        }
        workspace
    }
}
