//! Adds to a program's environment what every Windows program counts on.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

/// These describe the machine. Without them, programs fail to find the system's libraries, and
/// compilers fail to find Visual Studio.
const SYSTEM_VARIABLES: [&str; 13] = [
    "APPDATA",
    "ComSpec",
    "LOCALAPPDATA",
    "NUMBER_OF_PROCESSORS",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemDrive",
    "SystemRoot",
    "USERPROFILE",
    "windir",
];

/// The result is sorted, and has each name once whatever its case, as Windows requires.
pub fn complete(own: &[(OsString, OsString)], scratch: &Path) -> Vec<(OsString, OsString)> {
    let system =
        SYSTEM_VARIABLES.iter().filter_map(|name| Some((name.into(), std::env::var_os(name)?)));
    let temporary = ["TEMP", "TMP", "TMPDIR"].map(|name| (name.into(), scratch.into()));
    let mut all = BTreeMap::<OsString, (OsString, OsString)>::new();
    for (name, value) in system.chain(own.iter().cloned()).chain(temporary) {
        all.insert(name.to_ascii_uppercase(), (name, value));
    }
    all.into_values().collect()
}
