//! Lists a Rust solution in `solutions/Cargo.toml`, for rust-analyzer, clippy and `cargo test`.

use std::fs::File;
use std::io;
use std::path::Path;

use base::error::{Context, Error, Result};
use base::files::{self, create_new};
use base::paths::{self, RealPath, display_path};
use base::text;
use layouts::config::quoted;
use model::{Bytes, ScaffoldStep};
use serde::Deserialize;

const MANIFEST: &str = "Cargo.toml";
const SIZE_LIMIT: Bytes = Bytes::mib(16);

/// Cargo keeps these names for folders of its own.
const RESERVED_BY_CARGO: [&str; 4] = ["build", "deps", "examples", "incremental"];

const ROOT_MANIFEST: &str = "\
[workspace]
members = [\"solutions\"]
resolver = \"2\"
";

const PACKAGE_MANIFEST: &str = r#"# The judge finds solutions by their names. They are listed here for clippy, rust-analyzer and `cargo test`.

[package]
name = "solutions"
version = "0.0.0"
edition = "2021"
publish = false
build = false

[lints.rust]
unexpected_cfgs = { level = "warn", check-cfg = ["cfg(ONLINE_JUDGE, LOCAL, atcoder)"] }
"#;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    bin: Vec<Binary>,
    workspace: Members,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Binary {
    name: String,
    path: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Members {
    members: Vec<String>,
}

/// Adds `solution` to the manifest, which is created if there is none.
pub fn add_solution(root: &Path, solution: &Path, steps: &mut Vec<ScaffoldStep>) -> Result<()> {
    let folder = root.join("solutions");
    let file = &match solution.strip_prefix(&folder) {
        Ok(file) if file.to_str().is_some() => paths::with_slashes(file),
        _ => return Ok(()),
    };
    // Two judges that append at once would each drop the other's entry. Windows cannot open a folder
    // in this way, and goes without the lock.
    let _lock = File::open(&folder).inspect(|folder| _ = folder.lock());

    let path = folder.join(MANIFEST);
    if !paths::exists(&path) {
        let table = if start_workspace(root, steps)? { "" } else { "\n[workspace]\n" };
        if create_new(&path, [PACKAGE_MANIFEST, table, &entry(file, &[])].concat().as_bytes())? {
            steps.push(ScaffoldStep::Created(path));
        }
        return Ok(());
    }

    let old = text::read_limited(&path, SIZE_LIMIT)?;
    let listed = parse(&old).ok_or_else(|| Error::at(&path, "this is not a valid manifest"))?.bin;
    if listed.iter().any(|binary| binary.path.trim_start_matches("./") == file) {
        return Ok(());
    }
    let line_end = if old.ends_with(b"\n") { "" } else { "\n" };
    let mut addition = line_end.to_owned() + &entry(file, &listed);
    if memchr::memmem::find(&old, b"\r\n").is_some() {
        addition = addition.replace('\n', "\r\n");
    }
    let new = [&old, addition.as_bytes()].concat();
    if parse(&new).is_none() {
        return Err(Error::at(&path, "it lists its binaries in a way that cannot be added to"));
    }
    rewrite(&path, &new).doing_to("write", &path)?;
    steps.push(ScaffoldStep::Edited(path));
    Ok(())
}

/// Saves as an editor would: a link stays a link, and a read-only file is left alone.
fn rewrite(path: &Path, text: &[u8]) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    files::replace(&path.real_path()?, text)
}

/// Creates a manifest at `root` if there is none, since editors look there first. Returns whether
/// the manifest there has `solutions/` as a member.
fn start_workspace(root: &Path, steps: &mut Vec<ScaffoldStep>) -> Result<bool> {
    let path = root.join(MANIFEST);
    let ignored = root.join(".gitignore");
    if create_new(&path, ROOT_MANIFEST.as_bytes())? {
        steps.push(ScaffoldStep::Created(path));
        if create_new(&ignored, b"/target\n")? {
            steps.push(ScaffoldStep::Created(ignored));
        }
        return Ok(true);
    }
    let members =
        parse(&text::read_limited(&path, SIZE_LIMIT)?).unwrap_or_default().workspace.members;
    let mut patterns =
        members.iter().map(|member| glob::Pattern::new(member.trim_matches(['.', '/'])));
    let is_member =
        patterns.any(|pattern| pattern.is_ok_and(|pattern| pattern.matches("solutions")));
    if !is_member {
        steps.push(ScaffoldStep::Note(format!(
            "{} does not list solutions/, so an editor may need solutions/{MANIFEST} in \
             rust-analyzer's `linkedProjects`",
            display_path(&path)
        )));
    }
    Ok(is_member)
}

fn parse(bytes: &[u8]) -> Option<Manifest> {
    toml::from_str(str::from_utf8(bytes).ok()?).ok()
}

fn entry(file: &str, listed: &[Binary]) -> String {
    let letters = file.strip_suffix(".rs").unwrap_or(file).chars();
    let stem: String = letters.map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let mut name = stem.clone();
    let mut count = 1;
    let is_taken = |name: &str| listed.iter().any(|binary| binary.name.replace('-', "_") == name);
    while RESERVED_BY_CARGO.contains(&&*name) || is_taken(&name) {
        count += 1;
        name = format!("{stem}_{count}");
    }
    format!("\n[[bin]]\nname = {}\npath = {}\n", quoted(&name), quoted(file))
}
