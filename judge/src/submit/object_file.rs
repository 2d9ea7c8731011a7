//! Has rustc make one object file of a solution and all that it uses of `std`.

use std::ffi::OsString;
use std::fs;

use base::error::{Context, Error, Result};
use engine::toolchain::{BuildRequest, BuildScripts, Builder, Compilation};
use model::Source;
use runner::Scratch;
use rust_to_c::{ENTRY, Optimised, RUNTIME};

use super::submission::Submission;

/// The runtime and the solution both get these. They follow the user's flags, and so override them.
const FLAGS: [&str; 7] = [
    "--target=x86_64-unknown-linux-gnu",
    "-Ctarget-cpu=x86-64",
    "-Cpanic=abort",
    "-Ccodegen-units=1",
    "-Crelocation-model=pie",
    "-Cdebuginfo=0",
    "--cap-lints=allow",
];

/// Runs rustc in a folder that holds the solution and the built runtime.
pub struct ObjectCompiler<'a> {
    builder: Builder<'a>,
    request: BuildRequest,
    folder: Scratch,
}

impl<'a> ObjectCompiler<'a> {
    pub fn new(
        Submission { engine, request, source, .. }: &Submission<'a>,
        rust: &str,
    ) -> Result<Self> {
        let request = BuildRequest {
            source: Source::clone(source),
            profile: engine.options.profile,
            deadline: request.limits.build_time,
        };
        let builder = Builder::new(engine.cache, 1, BuildScripts::Sandboxed)?;
        let compiler = Self { builder, request, folder: engine.cache.scratch()?.new_scratch()? };
        let solution = rust.to_owned() + ENTRY;
        for (name, text) in RUNTIME.into_iter().chain([("solution.rs", solution.as_str())]) {
            let path = compiler.folder.path().join(name);
            fs::write(&path, text).doing_to("write", &path)?;
        }
        let flags =
            ["--edition=2021", "--crate-name=judge_std", "--crate-type=rlib", "-Copt-level=s"];
        compiler.rustc(flags.into_iter().chain(FLAGS).chain(["lib.rs"]))?;
        Ok(compiler)
    }

    pub fn object(&self, optimised: Optimised) -> Result<Vec<u8>> {
        // An older rustc refuses `-O` beside `opt-level`.
        let own = self.request.source.language.flags.iter().filter(|flag| *flag != "-O");
        let rest = [
            "-C",
            optimised.option(),
            "-Clto=fat",
            "--extern=std=libjudge_std.rlib",
            // Without `link`, rustc skips LTO. A static library needs no linker.
            "--crate-type=staticlib",
            "--emit=obj,link",
            "solution.rs",
        ];
        let defines = self.request.source.language.defines_in(self.request.profile);
        let defines = defines.iter().flat_map(|define| ["--cfg", define]);
        self.rustc(own.map(String::as_str).chain(defines).chain(FLAGS).chain(rest))?;
        let path = self.folder.path().join("solution.o");
        fs::read(&path).doing_to("read", &path)
    }

    /// Every path is relative, so that the folder's name does not get into the program.
    fn rustc<'b>(&self, arguments: impl Iterator<Item = &'b str>) -> Result<()> {
        let arguments: Vec<OsString> = arguments.map(OsString::from).collect();
        match self.builder.run_compiler(&self.request, arguments, self.folder.path())? {
            Compilation::Succeeded(()) => Ok(()),
            Compilation::Failed(errors) => {
                Err(Error::new(format!("rustc cannot build it for C:\n{errors}")))
            }
        }
    }
}
