//! Runs Cargo on a package that holds nothing but the dependencies to be built.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use base::error::{Context, Error, Result};
use base::escape;
use base::paths::folder_of;
use model::Crates;
use runner::{Bounds, Cancel, Command, Confinement, Ending, Input, Launch, Output, Pool, Scratch};

use crate::toolchain::cache::Cache;
use crate::toolchain::query::query;
use crate::toolchain::recipe::Recipe;
use crate::toolchain::tool::on_path;

/// A first build of large crates on a slow network takes far longer than any solution's.
const DEADLINE: Duration = Duration::from_secs(30 * 60);

pub struct Cargo<'a> {
    program: PathBuf,
    rustc: OsString,
    /// The name of this machine's platform, such as `x86_64-unknown-linux-gnu`.
    pub host: String,
    /// The crates that are wanted, for messages.
    pub names: String,
    /// Cargo runs in this folder of the user's, and so obeys the `.cargo/config.toml` above it.
    folder: &'a Path,
    package: Scratch,
    pool: Pool,
    cancel: Cancel<'a>,
}

/// What Cargo printed on its standard output if it succeeded, and else its errors.
pub type Printed = std::result::Result<Vec<u8>, String>;

/// The text of a manifest that depends on the crates with these `keys`.
pub fn manifest_for(crates: &Crates, keys: &BTreeSet<String>) -> String {
    let mut text = crates.patches.as_ref().map_or(String::new(), |it| format!("patch = {it}\n"));
    text += "workspace = {}\nlib.path = 'lib.rs'\n\
             package = { name = 'your-solution', version = '0.0.0', edition = '2021' }\n\
             [dependencies]\n";
    for key in keys {
        text += &format!("{key:?} = {}\n", crates.dependencies[key].specification);
    }
    text
}

impl<'a> Cargo<'a> {
    pub fn new(
        recipe: &'a Recipe,
        keys: &BTreeSet<String>,
        cache: &Cache,
        cancel: Cancel<'a>,
    ) -> Result<Self> {
        let crates = &recipe.language.crates;
        let compiler = recipe.language.build.first().and_then(|name| recipe.tools.get(name));
        let rustc = compiler.map_or("rustc".into(), |compiler| compiler.path.clone());
        let beside = Path::new(&rustc).with_file_name(format!("cargo{}", env::consts::EXE_SUFFIX));
        let beside = Some(beside).filter(|path| path.is_file());
        let program = beside.or_else(|| on_path("cargo")).ok_or_else(|| {
            Error::at(recipe.path(), "it uses crates, and `cargo` is not installed")
                .help(&recipe.language.install)
        })?;
        let folder = crates.working_folder.as_deref().unwrap_or(folder_of(recipe.path()));
        let version = query(rustc.as_ref(), &["-vV".into()], folder, cache)?.text;
        let version = String::from_utf8_lossy(&version);
        let host =
            version.lines().find_map(|line| line.strip_prefix("host: ")).ok_or_else(|| {
                Error::at(rustc.as_ref(), "Cargo cannot build crates with this compiler")
                    .help("make rustc the first word of `build` under [languages.rust]")
            })?;

        let package = cache.scratch()?.new_scratch()?;
        for (name, text) in [("Cargo.toml", manifest_for(crates, keys)), ("lib.rs", String::new())]
        {
            let path = package.path().join(name);
            fs::write(&path, text).doing_to("write", &path)?;
        }
        // With a copy of the lock file, Cargo picks the user's versions and leaves theirs alone.
        if let Some(lock_file) = &crates.lock_file {
            let text = fs::read(lock_file).doing_to("read", lock_file)?;
            fs::write(package.path().join("Cargo.lock"), text).doing_to("copy", lock_file)?;
        }
        let pool = Pool::new(1, Confinement::Unconfined)?;
        let names = Vec::from_iter(keys.iter().map(|key| format!("`{key}`"))).join(", ");
        Ok(Self { program, rustc, host: host.to_owned(), names, folder, package, pool, cancel })
    }

    /// Runs one of Cargo's commands on the package, with `target` as its folder of builds.
    pub fn run(&self, arguments: &[&str], target: &Path) -> Result<Printed> {
        let mut all: Vec<OsString> = vec![self.program.clone().into()];
        all.extend(arguments.iter().map(OsString::from));
        all.extend(["--quiet", "--color=never", "--manifest-path"].map(OsString::from));
        all.push(self.package.path().join("Cargo.toml").into());
        let bounds = Bounds { wall: Some(DEADLINE), ..Bounds::default() };
        let command = Command { arguments: all, environment: self.environment(target), bounds };
        let mut running = self.pool.start(Launch {
            command: &command,
            scratch: &self.package,
            folder: Some(self.folder),
            sandbox: None,
            input: Input::Empty,
            output: Output::Piped,
            cancel: self.cancel,
        })?;
        let mut output = Vec::new();
        _ = running.read_to_end(&mut output);
        let finished = running.finish()?;
        let log = escape::block(finished.log.trim_ascii());
        match finished.ending {
            Ending::Exited(0) => Ok(Ok(output)),
            Ending::Exited(_) => Ok(Err(log)),
            _ => Err(Error::new(format!("Cargo was stopped before it had finished\n{log}"))),
        }
    }

    /// Cargo keeps the user's variables, for registries and proxies, but not those that change
    /// code.
    fn environment(&self, target: &Path) -> Vec<(OsString, OsString)> {
        let mut all: BTreeMap<OsString, OsString> = env::vars_os().collect();
        all.retain(|name, _| {
            let name = name.to_string_lossy();
            !["TMPDIR", "PWD"].contains(&&*name) && !name.starts_with("CARGO_PROFILE_")
        });
        let own = [
            ("RUSTC", self.rustc.clone()),
            ("CARGO_TARGET_DIR", target.into()),
            ("CARGO_BUILD_BUILD_DIR", target.into()),
            ("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback".into()),
            ("RUSTUP_AUTO_INSTALL", "0".into()),
            // The bitcode lets a solution be built with link-time optimisation.
            ("CARGO_ENCODED_RUSTFLAGS", "-Cembed-bitcode=yes".into()),
        ];
        all.extend(own.map(|(name, value)| (name.into(), value)));
        all.into_iter().collect()
    }
}
