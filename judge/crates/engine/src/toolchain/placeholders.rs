//! Fills in the placeholders of a language's commands. No shell is involved.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use model::Bytes;

/// The most stack that the JVM takes.
const LARGEST_STACK: Bytes = Bytes::mib(1024);

#[derive(Clone, Debug)]
pub struct Placeholders {
    /// The file that the compiler gets, which may be a copy.
    pub source: PathBuf,
    /// The folder of the user's own file.
    pub source_folder: PathBuf,
    pub out: PathBuf,
    pub binary: PathBuf,
    pub class: String,
    pub define: &'static str,
    pub memory: Bytes,
    pub flags: Vec<String>,
    pub debug: Vec<String>,
    pub include: Vec<PathBuf>,
}

impl Placeholders {
    pub fn depfile(&self) -> PathBuf {
        self.out.join("main.d")
    }

    /// `{flags}` and `{debug}` stand for any number of arguments, and an argument that holds
    /// `{include}` is repeated for each folder.
    pub fn expand(&self, command: &[String]) -> Vec<OsString> {
        let spliced = command.iter().flat_map(|argument| match argument.as_str() {
            "{flags}" => &self.flags[..],
            "{debug}" => &self.debug[..],
            _ => std::slice::from_ref(argument),
        });
        let mut arguments = Vec::new();
        for argument in spliced {
            if argument.contains("{include}") {
                let folders = self.include.iter().map(|folder| folder.as_os_str());
                arguments.extend(folders.map(|folder| self.fill(argument, folder)));
            } else {
                arguments.push(self.fill(argument, OsStr::new("")));
            }
        }
        arguments
    }

    /// Fills `argument` in one pass, so that braces in a path stay as they are.
    fn fill(&self, argument: &str, include: &OsStr) -> OsString {
        let mib = |size: Bytes| OsString::from(size.0.div_ceil(1 << 20).to_string());
        let mut pieces = argument.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or_default();
            let value: OsString = match name {
                "source" => self.source.clone().into(),
                "source_folder" => self.source_folder.clone().into(),
                "out" => self.out.clone().into(),
                "binary" => self.binary.clone().into(),
                "depfile" => self.depfile().into(),
                "class" => self.class.clone().into(),
                "define" => self.define.into(),
                "memory" => mib(self.memory),
                "stack" => mib(self.memory.min(LARGEST_STACK)),
                "include" => include.into(),
                _ => {
                    filled.push(format!("{{{piece}"));
                    continue;
                }
            };
            filled.push(value);
            filled.push(rest);
        }
        filled
    }
}

/// Whether any argument holds `placeholder`.
pub fn uses(command: &[String], placeholder: &str) -> bool {
    command.iter().any(|argument| argument.contains(placeholder))
}
