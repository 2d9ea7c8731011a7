//! Fills in the placeholders of a language's commands. No shell is involved.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use model::Bytes;

/// The most stack that the JVM takes.
const LARGEST_STACK: Bytes = Bytes::mib(1024);

/// An argument that cannot be left out gets this name where there is no define.
const NO_DEFINE: &str = "NO_DEFINE";

#[derive(Clone, Debug)]
pub struct Placeholders {
    /// The file that the compiler gets, which may be a copy.
    pub source: PathBuf,
    /// The folder of the user's own file.
    pub source_folder: PathBuf,
    pub out: PathBuf,
    pub binary: PathBuf,
    pub class: String,
    pub defines: Vec<String>,
    pub memory: Bytes,
    pub flags: Vec<String>,
    pub build_flags: Vec<String>,
    pub debug: Vec<String>,
    pub warnings: Vec<String>,
    pub include: Vec<PathBuf>,
    /// This is empty, unless a debugger is to give the program this file as its standard input.
    pub input: PathBuf,
}

impl Placeholders {
    pub fn depfile(&self) -> PathBuf {
        self.out.join("main.d")
    }

    pub fn spare_headers(&self) -> PathBuf {
        self.out.join("spare-headers")
    }

    /// `{flags}`, `{build_flags}`, `{debug}` and `{warnings}` stand for any number of arguments. An
    /// argument that holds `{include}` is repeated for each folder, and an option that holds
    /// `{define}` for each define.
    pub fn expand(&self, command: &[String]) -> Vec<OsString> {
        let spliced = command.iter().flat_map(|argument| match argument.as_str() {
            "{flags}" => &self.flags[..],
            "{build_flags}" => &self.build_flags[..],
            "{debug}" => &self.debug[..],
            "{warnings}" => &self.warnings[..],
            _ => std::slice::from_ref(argument),
        });
        let mut arguments = Vec::new();
        let first_define = self.defines.first().map_or(NO_DEFINE, String::as_str);
        let no_folder = OsStr::new("");
        for argument in spliced {
            let is_option = argument.starts_with('-') && !argument.contains(' ');
            if argument.contains("{include}") {
                let folders = self.include.iter().map(|folder| folder.as_os_str());
                arguments.extend(folders.map(|folder| self.fill(argument, folder, first_define)));
            } else if is_option && argument.contains("{define}") {
                let defines = self.defines.iter();
                arguments.extend(defines.map(|define| self.fill(argument, no_folder, define)));
            } else {
                arguments.push(self.fill(argument, no_folder, first_define));
            }
        }
        arguments
    }

    /// Fills `argument` in one pass, so that braces in a path stay as they are.
    fn fill(&self, argument: &str, include: &OsStr, define: &str) -> OsString {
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
                "spare_headers" => self.spare_headers().into(),
                "class" => self.class.clone().into(),
                "define" => define.into(),
                "memory" => mib(self.memory),
                "stack" => mib(self.memory.min(LARGEST_STACK)),
                "input" => self.input.clone().into(),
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
