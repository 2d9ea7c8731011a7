//! One solution that serves any number of cases: its input says what it does.

use super::Workspace;

/// Prints its input back. `hex 0d0a` prints those bytes, `exit 3` exits so, and `panic` panics; a
/// first line `log TEXT` goes to standard error.
pub const PARROT: &str = r#"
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

/// The input for which [`PARROT`] prints exactly `output`, which no cleaning of the case changes.
pub fn printing(output: impl AsRef<[u8]>) -> String {
    output.as_ref().iter().fold("hex ".to_owned(), |hex, byte| hex + &format!("{byte:02x}"))
}

impl Workspace {
    /// The problem `echo`, solved by [`PARROT`], with these inputs and answers as cases 1, 2, ...
    pub fn parrot(cases: &[(&str, &str)]) -> Self {
        let workspace = Self::new();
        workspace.write("solutions/echo.rs", PARROT);
        for (number, (input, answer)) in (1..).zip(cases) {
            workspace.case("echo", &format!("{number}"), input, answer);
        }
        workspace
    }
}
