//! Has rustc make one object file of a solution and all that it uses of `std`.

use std::ffi::OsString;
use std::fs;

use base::error::{Context, Error, Result};
use base::paths::folder_of;
use engine::toolchain::{BuildRequest, BuildScripts, Builder, Compilation};
use model::Source;
use runner::Scratch;
use rust_to_c::{Entry, Optimised, RUNTIME};

use super::draft::Draft;
use super::submission::Submission;

/// The runtime and the solution both get these. They follow the user's flags, and so override them.
const FLAGS: [&str; 8] = [
    "--target=x86_64-unknown-linux-gnu",
    "-Ctarget-cpu=x86-64",
    "-Cpanic=abort",
    "-Ccodegen-units=1",
    "-Crelocation-model=pie",
    "-Cdebuginfo=0",
    "--cap-lints=allow",
    "--emit=obj,link",
];

/// These make the solution call the runtime's smaller functions in place of those of `core`.
const REWRITE: [&str; 2] = ["-Cpasses=rewrite-symbols", "-Cllvm-args=-rewrite-map-file=rewrite"];

/// Runs rustc in a folder that holds the solution and the built runtime.
pub struct ObjectCompiler<'a> {
    builder: Builder<'a>,
    request: BuildRequest,
    folder: Scratch,
    rust: &'a str,
}

impl<'a> ObjectCompiler<'a> {
    pub fn new(
        Submission { engine, request, .. }: &Submission<'a>,
        Draft { text: rust, source, .. }: &'a Draft,
    ) -> Result<Self> {
        let request = BuildRequest {
            source: Source::clone(source),
            profile: engine.options.profile,
            deadline: request.limits.build_time,
        };
        let builder = Builder::new(engine.cache, 1, BuildScripts::Sandboxed)?;
        let folder = engine.cache.scratch()?.new_scratch()?;
        let compiler = Self { builder, request, folder, rust };
        for (name, text) in RUNTIME {
            compiler.write(name, text)?;
        }
        let flags =
            ["--edition=2021", "--crate-name=judge_std", "--crate-type=rlib", "-Copt-level=s"];
        let runtime = compiler.rustc(flags.into_iter().chain(FLAGS), "lib.rs", "judge_std.o")?;
        compiler.write("rewrite", &rust_to_c::rewrite_map(&runtime).unwrap_or_default())?;
        Ok(compiler)
    }

    pub fn object(&self, optimised: Optimised) -> Result<Vec<u8>> {
        // The attribute may be under a `cfg_attr` or in a comment, so rustc's output decides.
        if self.rust.contains("no_main") {
            let object = self.object_with(Entry::ExportedMain, optimised)?;
            if rust_to_c::exports_main(&object) {
                return Ok(object);
            }
        }
        self.object_with(Entry::RustMain, optimised)
    }

    fn object_with(&self, entry: Entry, optimised: Optimised) -> Result<Vec<u8>> {
        self.write("solution.rs", &entry.added_to(self.rust))?;
        let language = &self.request.source.language;
        // An older rustc refuses `-O` beside `opt-level`.
        let own = language.flags.iter().map(String::as_str).filter(|flag| *flag != "-O");
        let defines = language.defines_in(self.request.profile);
        let defines = defines.iter().flat_map(|define| ["--cfg", define]);
        let rest = [
            "-C",
            optimised.option(),
            "-Clto=fat",
            "--extern=std=libjudge_std.rlib",
            // Without `link`, rustc skips LTO. A static library needs no linker.
            "--crate-type=staticlib",
        ];
        let flags = own.chain(defines).chain(FLAGS).chain(rest);
        // An LLVM that lacks the pass gives a larger program that does the same.
        self.rustc(flags.clone().chain(REWRITE), "solution.rs", "solution.o")
            .or_else(|_| self.rustc(flags, "solution.rs", "solution.o"))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.path().join(name);
        let written = fs::create_dir_all(folder_of(&path)).and_then(|()| fs::write(&path, text));
        written.doing_to("write", &path)
    }

    /// Compiles `source`, and returns what `object` then holds. Every path is relative, so that the
    /// folder's name does not get into the program.
    fn rustc<'b>(
        &self,
        flags: impl Iterator<Item = &'b str>,
        source: &'b str,
        object: &str,
    ) -> Result<Vec<u8>> {
        let arguments = flags.chain([source]).map(OsString::from).collect();
        match self.builder.run_compiler(&self.request, arguments, self.folder.path())? {
            Compilation::Succeeded(()) => {
                let path = self.folder.path().join(object);
                fs::read(&path).doing_to("read", &path)
            }
            Compilation::Failed(failure) => Err(refusal(&failure.to_string())),
        }
    }
}

/// Gives rustc's first error without its place, which is in a file that the user never sees.
fn refusal(output: &str) -> Error {
    if output.contains("target may not be installed") {
        return Error::new("making C needs Rust's standard library for x86-64 Linux")
            .help("install it: `rustup target add x86_64-unknown-linux-gnu`");
    }
    let first_error = output.lines().find(|line| line.starts_with("error"));
    Error::new(format!("rustc cannot build it for C:\n{}", first_error.unwrap_or(output))).help(
        "generated C has its own `std::thread` and `std::sync`, which lack some methods, and needs `std`",
    )
}
