//! Reads the time limit from the files that DOMjudge adds to a package.

use std::path::Path;

use base::error::{Error, Result};
use model::Seconds;

use crate::config::read_settings_file;
use crate::loaded_problem::unsupported;

pub const INI_FILE: &str = "domjudge-problem.ini";

/// Returns the limit in `.timelimit`, or else the one in the INI file.
pub fn time_limit(package: &Path) -> Result<Option<Seconds>> {
    let ini_limit = ini_time_limit(&package.join(INI_FILE))?;
    let path = package.join(".timelimit");
    match read_settings_file(&path)?.trim() {
        "" => Ok(ini_limit),
        value => parse_seconds(value, &path).map(Some),
    }
}

/// This fails if the file names a checker or an interactor that only a DOMjudge server has.
fn ini_time_limit(path: &Path) -> Result<Option<Seconds>> {
    let mut limit = None;
    for (key, value) in read_settings_file(path)?.lines().filter_map(|line| line.split_once('=')) {
        match (key.trim(), value.trim().trim_matches(['"', '\''])) {
            (_, "") => {}
            ("timelimit", value) => limit = Some(parse_seconds(value, path)?),
            (key @ ("special_compare" | "special_run"), _) => {
                let message = format!("`{key}` names a program that is not in the package");
                return Err(unsupported(Error::at(path, message)));
            }
            _ => {}
        }
    }
    Ok(limit)
}

fn parse_seconds(value: &str, path: &Path) -> Result<Seconds> {
    value.parse().map_err(|message| Error::at(path, message))
}
