//! Lets a program, such as a referee, start another with that one's own environment and bounds.
//!
//! The starter gets a command of a few plain words, since it may split the command at spaces. They
//! run a script, which gives its streams to the other program and lasts as long as that does.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use base::error::{Context, Result};
use base::paths::folder_of;

use crate::command::Command;
use crate::error_log::ErrorLog;
use crate::scratch::ScratchRoot;
use crate::system::{files, shell};

/// The scripts that one worker has written, by their text. Each serves any number of starts.
pub struct StartScripts<'a> {
    root: &'a ScratchRoot,
    written: HashMap<Vec<u8>, PathBuf>,
}

/// What a program that was started by a script has left behind.
#[derive(Default)]
pub struct StartRecord {
    /// The program's process, as a [`Descendant`](crate::Descendant) of the starter names it.
    pub id: Option<u32>,
    /// The log holds standard error. The middle of a long one is left out.
    pub log: Vec<u8>,
}

impl<'a> StartScripts<'a> {
    pub fn new(root: &'a ScratchRoot) -> Self {
        Self { root, written: HashMap::new() }
    }

    /// The command line by which `starter`, in a scratch folder of the same root, runs `command`.
    /// On Unix, its bounds on CPU time and the stack hold. `record` must be in that folder.
    pub fn command_line(
        &mut self,
        starter: &Command,
        command: &Command,
        record: &Path,
    ) -> Result<OsString> {
        let script = match self.written.entry(shell::script(starter, command, record)?) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let path = self.root.new_path();
                fs::write(&path, new.key()).doing_to("write", &path)?;
                new.insert(path)
            }
        };
        let shell = shell::program(folder_of(script))?;
        let words =
            [Some(plain_word(&shell)), shell::FLAG.map(String::from), Some(plain_word(script))];
        Ok(Vec::from_iter(words.into_iter().flatten()).join(" ").into())
    }

    /// The command line for `command` with no script, if it is one plain word. The program then has
    /// the environment and the bounds of its starter.
    pub fn direct_command_line(command: &Command) -> Option<OsString> {
        let [program] = &command.arguments[..] else { return None };
        as_plain_word(program.as_ref()).map(OsString::from)
    }
}

/// A path that is not plain must be in the scratch root. The full path is preferred, since it still
/// works if the starter changes its folder.
fn plain_word(path: &Path) -> String {
    as_plain_word(path)
        .unwrap_or_else(|| format!("../{}", path.file_name().unwrap_or_default().display()))
}

/// Returns `None` unless `path` means the same to a shell as to a split at spaces.
fn as_plain_word(path: &Path) -> Option<String> {
    let word = path.to_str()?.replace(MAIN_SEPARATOR, "/");
    word.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"/:._-".contains(&byte))
        .then_some(word)
}

impl StartRecord {
    /// Reads and removes the record at `path`. There is none if the program was never started.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        let Some(file) = files::open_regular(path) else { return Ok(None) };
        let mut file = BufReader::new(file);
        let (mut id, mut log) = (Vec::new(), ErrorLog::default());
        file.read_until(b'\n', &mut id).doing_to("read", path)?;
        io::copy(&mut file, &mut log).doing_to("read", path)?;
        fs::remove_file(path).doing_to("remove", path)?;
        let id = String::from_utf8_lossy(&id).trim_end().parse().ok();
        Ok(Some(Self { id, log: log.into_bytes() }))
    }
}
