//! Adds to a program's environment what every Windows program counts on.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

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
    for (name, value) in
        system.chain(own.iter().cloned()).chain(temporary).chain([own_linker_server()])
    {
        all.insert(name.to_ascii_uppercase(), (name, value));
    }
    all.into_values().collect()
}

/// Microsoft's linkers would otherwise share one server, which dies with the job that started it.
fn own_linker_server() -> (OsString, OsString) {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let name = format!("judge-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    ("_MSPDBSRV_ENDPOINT_".into(), name.into())
}
