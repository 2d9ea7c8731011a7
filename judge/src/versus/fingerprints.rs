//! Hashes what a comparison ran, so that parts made from different files are never merged.
//!
//! Only contents go in, with clean line ends, since each part may come from another machine.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::paths::folder_of;
use base::text;
use engine::evaluate::Runnable;
use model::{Role, Task};

use super::contender::Contender;
use super::worker::Programs;

const DIGITS: usize = 16;

pub fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    blake3::hash(bytes.as_ref()).to_hex()[..DIGITS].to_owned()
}

/// Each key names what was hashed, in words that follow "the".
pub fn fingerprints(
    programs: &Programs<'_>,
    contenders: &[Contender],
    roles: impl IntoIterator<Item = Role>,
) -> Result<BTreeMap<String, String>> {
    let mut hashes = BTreeMap::new();
    for (contender, built) in contenders.iter().zip(&programs.contenders) {
        hashes.insert(format!("code of {}", contender.name), of_programs(programs, [built])?);
    }
    for role in roles {
        hashes.insert(role.to_string(), of_programs(programs, programs.helpers.all(role))?);
    }
    let (problem, limits) = (programs.problem, programs.contenders[0].limits);
    let settings = (limits, &problem.io, &problem.site, programs.rules.comparison);
    hashes.insert("limits or other settings".into(), short_hash(format!("{settings:?}")));
    if let Task::Game { players, .. } = problem.task {
        hashes.insert("number of players".into(), players.to_string());
    }
    let mut cases = String::new();
    for case in &programs.cases {
        cases += &case.name;
        for file in [&case.input].into_iter().chain(&case.answer) {
            cases += &of_file(file)?;
        }
    }
    hashes.insert("cases".into(), short_hash(cases));
    Ok(hashes)
}

/// The compiler's own headers are left out, so only files in the user's folders count.
fn of_programs<'a>(
    all: &Programs<'_>,
    programs: impl IntoIterator<Item = &'a Runnable>,
) -> Result<String> {
    let mut hashes = BTreeSet::new();
    for Runnable { program, .. } in programs {
        hashes.insert(short_hash(program.text()));
        let language = program.language();
        hashes.insert(short_hash(language.flags.join(" ")));
        let libraries = language.libraries.values().map(|library| &library.path);
        let folders = language.include.iter().chain(libraries).chain([&all.problem.workspace]);
        let mut own = Vec::from_iter(folders.map(PathBuf::as_path));
        // A path such as `../common.h` starts with this folder too.
        own.push(folder_of(program.source()));
        for file in program.files_used() {
            if own.iter().any(|folder| file.starts_with(folder)) {
                hashes.insert(of_file(&file)?);
            }
        }
    }
    Ok(short_hash(String::from_iter(hashes)))
}

fn of_file(path: &Path) -> Result<String> {
    let mut contents = Vec::new();
    let file = text::open_case_file(path, false);
    file.and_then(|mut file| file.read_to_end(&mut contents)).doing_to("read", path)?;
    Ok(short_hash(contents))
}
