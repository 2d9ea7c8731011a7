//! Finds the test suite that cargo-compete keeps for a binary of a Cargo package.

use std::path::{Path, PathBuf};

use base::paths::{self, folder_of};
use toml::{Table, Value};

use crate::config::read_toml;

const USUAL_TEMPLATE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

pub struct Binary {
    pub suite: PathBuf,
    pub url: Option<String>,
}

/// Returns `None` if the package's manifest does not list `source`, or if its suite is missing.
/// A fault in the manifest is left for the build to report.
pub fn find(source: &Path) -> Option<Binary> {
    source.extension().filter(|extension| *extension == "rs")?;
    let package = source.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").is_file())?;
    let manifest: Table = read_toml(&package.join("Cargo.toml")).ok()?;
    let metadata = manifest.get("package")?.get("metadata")?.get("cargo-compete")?;
    ["bin", "example"].into_iter().find_map(|kind| {
        let name = target_name(&manifest, kind, package, source)?;
        // An old manifest has the alias as the key, and the binary's name inside.
        let mut entries = metadata.get(kind)?.as_table()?.iter();
        let (key, entry) =
            entries.find(|(key, entry)| text(entry, "name").unwrap_or(key) == name)?;
        let contest = text(manifest.get("package")?, "name")?;
        let alias = text(entry, "alias").unwrap_or(key);
        let url = text(entry, "problem").or_else(|| text(entry.get("problem")?, "url"));
        let suite = suite_path(package, contest, name, alias)?;
        paths::exists(&suite).then(|| Binary { suite, url: url.map(Into::into) })
    })
}

/// The name of the binary or the example whose main file is `source`.
fn target_name<'a>(
    manifest: &'a Table,
    kind: &str,
    package: &Path,
    source: &'a Path,
) -> Option<&'a str> {
    let mut targets = manifest.get(kind).and_then(Value::as_array).into_iter().flatten();
    let declared = targets.find(|target| {
        text(target, "path").is_some_and(|path| paths::absolute(&package.join(path)) == source)
    });
    let usual_folder = package.join(if kind == "bin" { "src/bin" } else { "examples" });
    match declared {
        Some(target) => text(target, "name"),
        None if folder_of(source) == usual_folder => source.file_stem()?.to_str(),
        None => None,
    }
}

/// Fills in the `test-suite` template of the nearest `compete.toml`.
fn suite_path(package: &Path, contest: &str, name: &str, alias: &str) -> Option<PathBuf> {
    let root = package.ancestors().find(|folder| folder.join("compete.toml").is_file());
    let settings: Option<Table> = root.and_then(|root| read_toml(&root.join("compete.toml")).ok());
    let template = settings.as_ref().and_then(|settings| settings.get("test-suite")?.as_str());
    let mut parts = template.unwrap_or(USUAL_TEMPLATE).split("{{");
    let mut path = parts.next()?.to_owned();
    for part in parts {
        let (expression, after) = part.split_once("}}")?;
        let (variable, filter) = expression.split_once('|').unwrap_or((expression, ""));
        let value = match variable.trim() {
            "manifest_dir" => package.to_str()?,
            "contest" => contest,
            "bin_name" => name,
            "bin_alias" | "problem" => alias,
            _ => return None,
        };
        match filter.trim() {
            "" => path += value,
            "kebabcase" => path += &value.to_lowercase().replace('_', "-"),
            _ => return None,
        }
        path += after;
    }
    Some(paths::absolute(&root.unwrap_or(package).join(path)))
}

fn text<'a>(table: &'a Value, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}
