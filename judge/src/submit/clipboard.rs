//! The platform's clipboard, by way of its own command.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use base::error::{Error, Result};
use base::escape;
use engine::toolchain::on_path;
use model::Seconds;
use wait_timeout::ChildExt;

/// These serve macOS, Wayland, X11 (two of them), and Windows, with or without WSL. `clip.exe`
/// comes last, since it leaves a byte-order mark before text that is not ASCII.
const COMMANDS: [&[&str]; 6] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &[
        "powershell.exe",
        "-NoProfile",
        "-Command",
        "Set-Clipboard ([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())",
    ],
    &["clip.exe"],
];

const TIMEOUT: Duration = Duration::from_secs(10);

/// The commands that are installed. Which of them works depends on the display.
pub struct Clipboard(Vec<&'static [&'static str]>);

impl Clipboard {
    pub fn find() -> Result<Self> {
        let installed = Vec::from_iter(COMMANDS.into_iter().filter(|c| on_path(c[0]).is_some()));
        if installed.is_empty() {
            let names = COMMANDS.map(|command| command[0]).join(", ");
            let error = Error::new(format!("--copy needs one of these on the PATH: {names}"));
            return Err(error.help("install one, or leave out --copy to get a file"));
        }
        Ok(Self(installed))
    }

    /// Returns the name of the command that took `text`.
    pub(super) fn copy(&self, text: &str) -> Result<&'static str> {
        let mut message = "cannot copy to the clipboard:".to_owned();
        for command in &self.0 {
            match run_with_input(command, text) {
                Ok(()) => return Ok(command[0]),
                Err(cause) => message += &format!("\n  {}: {cause}", command[0]),
            }
        }
        Err(Error::new(message).help("leave out --copy to get a file"))
    }
}

/// On Linux the command leaves a process behind to serve the clipboard. A runner would end that
/// process, and a pipe would stay open in it, so the command is started directly and on files.
fn run_with_input(command: &[&str], text: &str) -> io::Result<()> {
    let mut input = tempfile::tempfile()?;
    let mut log = tempfile::tempfile()?;
    if command[0] == "clip.exe" && !text.is_ascii() {
        // `clip.exe` reads anything but UTF-16 in the console's code page.
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        input.write_all(&units.flat_map(u16::to_le_bytes).collect::<Vec<_>>())?;
    } else {
        input.write_all(text.as_bytes())?;
    }
    input.rewind()?;
    let mut child = (Command::new(command[0]).args(&command[1..]))
        .env("LC_CTYPE", if command[0] == "pbcopy" { "UTF-8" } else { "C.UTF-8" })
        .stdin(input)
        .stdout(Stdio::null())
        .stderr(log.try_clone()?)
        .spawn()?;

    let Some(status) = child.wait_timeout(TIMEOUT)? else {
        child.kill()?;
        child.wait()?;
        return Err(io::Error::other(format!("no answer in {}", Seconds(TIMEOUT))));
    };
    if status.success() {
        return Ok(());
    }
    let mut message = Vec::new();
    log.rewind()?;
    log.take(1 << 10).read_to_end(&mut message)?;
    Err(io::Error::other(format!("{} ({status})", escape::brief(message.trim_ascii(), 200))))
}
