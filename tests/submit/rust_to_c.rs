//! Tests that the C generated for a site without Rust does what the Rust does.
//!
//! Each translation takes seconds, so only the ignored tests try every program in both forms.
//! `scripts/compat/old-gcc.sh` runs them all, and names its compilers in `TEST_CC` and `TEST_CXX`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Outcome, Workspace, has, repository, skip};

const NUMBERS: &str = "3 1 4 1 5\n9 26 -535 8979323846\n\n15 4\n";

#[derive(Clone, Copy)]
enum Form {
    Plain,
    Packed,
}

fn can_run() -> bool {
    let is_host = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    (is_host || skip("generated C needs x86-64 Linux")) && has("gcc") && has("g++")
}

/// Makes the problem `sum`, solved by `source`, with a size budget that leads to `form`.
fn workspace(source: &str, form: Form) -> Workspace {
    let budget = match form {
        Form::Plain => "1000KB",
        Form::Packed => "1KB",
    };
    let workspace = Workspace::sum("rs", source);
    // The judge adds a final newline to an answer, so it is this file that compares the bytes.
    let site = "[sites.uva]\ncompare.mode = 'lines'\nsource_limit = '1000KB'";
    workspace.write("judge.toml", format!("{site}\ncompiled_budget = '{budget}'"));
    workspace
}

fn submit(workspace: &Workspace, more: &[&str]) -> Outcome {
    workspace.judge(&[&["submit", "sum", "--site", "uva", "-o", "-"], more].concat())
}

/// Builds with the space-separated `arguments`, and asserts that the compiler gives no warning.
fn build(workspace: &Workspace, variable: &str, usual: &str, arguments: &str) -> PathBuf {
    let compiler = std::env::var_os(variable).unwrap_or(usual.into());
    let mut command = Command::new(compiler);
    command.args(arguments.split(' ')).args(["-o", usual]).current_dir(&workspace.root);
    let built = Outcome::of(&mut command);
    assert_eq!(built.exits(0).stderr, "");
    workspace.path(usual)
}

fn run(program: &Path, input: &Path) -> (Option<i32>, Vec<u8>) {
    let output = Command::new(program).stdin(File::open(input).unwrap()).output().unwrap();
    (output.status.code(), output.stdout)
}

/// Asserts that the source at `path` and its translation give the same output and status on each of
/// `inputs`, or on `NUMBERS` if there are none.
fn behaves_alike(path: &str, form: Form, mut inputs: Vec<PathBuf>) {
    if !can_run() {
        return;
    }
    let workspace = workspace(&fs::read_to_string(repository().join(path)).unwrap(), form);
    if inputs.is_empty() {
        inputs.push(workspace.write("numbers", NUMBERS).path("numbers"));
    }
    let rust = build(&workspace, "RUSTC", "rustc", "-O --edition=2021 solutions/sum.rs");
    let (status, answer) = run(&rust, &inputs[0]);
    assert!(!answer.is_empty(), "{path} prints nothing to compare");
    workspace.case("sum", "1", fs::read(&inputs[0]).unwrap(), answer);

    let submitted = submit(&workspace, &["--force"]);
    let text = &submitted.exits(if status == Some(0) { 0 } else { 1 }).stdout;
    assert_eq!(text.contains("mprotect"), matches!(form, Form::Packed));
    assert!(text.is_ascii() && text.lines().all(|line| line.len() < 1000));
    workspace.write("main.c", text).write("main.cpp", text);
    let c = build(&workspace, "TEST_CC", "gcc", "-O2 -pipe -ansi main.c -lm");
    let cpp = build(&workspace, "TEST_CXX", "g++", "-O2 -pipe -std=c++11 main.cpp -lm");
    for input in &inputs {
        let expected = run(&rust, input);
        for program in [&c, &cpp] {
            assert!(run(program, input) == expected, "{program:?} differs on {input:?}");
        }
    }
}

fn inputs_of(solution: &str) -> Vec<PathBuf> {
    let cases = repository().join("problems").join(solution.replace('_', "-")).join("cases");
    let files = walkdir::WalkDir::new(&cases).into_iter().map(|file| file.unwrap().into_path());
    let inputs = files.filter(|file| file.extension().is_some_and(|extension| extension == "in"));
    [cases.join("example.in")].into_iter().chain(inputs).collect()
}

/// Declares a module for each file, with a test of the first form and an ignored test of the
/// second.
macro_rules! alike {
    ($folder:literal, $inputs:expr; $($name:ident: $usual:ident, $other:ident;)*) => {$(
        mod $name {
            use super::*;

            const NAME: &str = stringify!($name);

            #[test]
            fn behaves_as_the_rust_does() {
                behaves_alike(&format!("{}/{NAME}.rs", $folder), Form::$usual, $inputs(NAME));
            }

            #[test]
            #[ignore = "slow; `make compat` runs it"]
            fn behaves_as_the_rust_does_in_the_other_form() {
                behaves_alike(&format!("{}/{NAME}.rs", $folder), Form::$other, $inputs(NAME));
            }
        }
    )*};
}

alike! {
    "tests/fixtures/rust_to_c", |_| Vec::new();
    big_stack: Plain, Packed;
    boxed_errors: Plain, Packed;
    early_exit: Plain, Packed;
    float_sweep: Plain, Packed;
    floats: Packed, Plain;
    hash_maps: Plain, Packed;
    main_result: Plain, Packed;
    no_main: Plain, Packed;
    ordered: Plain, Packed;
    panics: Plain, Packed;
    raw_streams: Plain, Packed;
    sorting: Plain, Packed;
    strings: Plain, Packed;
    thread_locals: Plain, Packed;
    trait_objects: Plain, Packed;
    vectors: Plain, Packed;
    wide_integers: Plain, Packed;
}

alike! {
    "solutions", inputs_of;
    klotski: Plain, Packed;
    knight_min_steps: Plain, Packed;
    knights_tour: Plain, Packed;
    tis_no_spoon: Plain, Packed;
    uva_10477: Plain, Packed;
}

#[test]
fn the_uva_solution_is_within_the_budget() {
    if !can_run() {
        return;
    }
    let arguments = ["-C", repository().to_str().unwrap(), "submit", "uva-10477", "-o", "-"];
    let submitted = Workspace::empty().judge(&arguments);
    submitted.exits(0).says("ANSI C").says("AC on").omits("warning");
    assert!(submitted.stdout.starts_with("/* A Rust program"), "{submitted}");
    assert!(submitted.stdout.len() <= 27_000, "{} bytes", submitted.stdout.len());
}

#[test]
fn floats_a_sort_a_map_and_a_boxed_error_together_are_within_the_budget() {
    if !can_run() {
        return;
    }
    let source = "use std::collections::BTreeMap; use std::io::Read;
        fn main() -> Result<(), Box<dyn std::error::Error>> {
            let mut text = String::new();
            std::io::stdin().read_to_string(&mut text)?;
            let mut xs = text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
            xs.sort_by(f64::total_cmp);
            let mut counts = BTreeMap::new();
            xs.iter().for_each(|x| *counts.entry(*x as i64).or_insert(0) += 1);
            println!(\"{:.3} {}\", &xs[xs.len() / 2], counts.len());
            Ok(())
        }";
    let workspace = Workspace::sum("rs", source);
    workspace.case("sum", "1", "2.0625 -1 2.5", "2.062 2\n");
    let submitted = submit(&workspace, &[]);
    submitted.exits(0).says("AC on").omits("warning");
    assert!(submitted.stdout.len() <= 27_000, "{} bytes", submitted.stdout.len());
}

/// Asserts that the C for a solution with these `dependencies` prints 3 under the compilers in
/// test.
fn passes_with_crates(workspace: &Workspace, dependencies: &str) {
    let manifest = format!("edition = '2021'\n[dependencies]\n{dependencies}");
    let submitted = submit(workspace.cargo_package("solutions", &manifest), &[]);
    submitted.exits(0).says("AC on").omits("warning");
    workspace.write("main.c", &submitted.stdout).write("input", "1 2\n");
    let c = build(workspace, "TEST_CC", "gcc", "-O2 -pipe -ansi main.c -lm");
    assert_eq!(run(&c, &workspace.path("input")), (Some(0), b"3\n".to_vec()));
}

#[test]
fn crates_are_linked_in_with_their_build_scripts_and_procedural_macros() {
    if !can_run() {
        return;
    }
    let workspace =
        Workspace::sum("rs", "fn main() { println!(\"{}\", outer::two() + one::one!()) }");
    let one = "use proc_macro::TokenStream;
        #[proc_macro] pub fn one(_: TokenStream) -> TokenStream { \"::unnamed::ONE\".parse().unwrap() }";
    workspace
        .publish("one", "1.0.0", "[lib]\nproc-macro = true", one)
        .publish("unnamed", "1.0.0", "", "pub const ONE: u32 = 1;")
        .publish("outer", "1.0.0", "", "#[cfg(built)] #[inline(never)] pub fn two() -> u32 { 2 }")
        .write(
            "registry/outer-1.0.0/build.rs",
            "fn main() { println!(\"cargo:rustc-cfg=built\") }",
        );
    passes_with_crates(&workspace, "one = '1'\nouter = '1'\nunnamed = '1'");
}

#[test]
#[ignore = "downloads crates; `make compat` runs it"]
fn proconio_and_the_atcoder_library_are_linked_in() {
    if !can_run() {
        return;
    }
    let source = "use ac_library::{Dsu, ModInt998244353 as Mint};
        use proconio::{derive_readable, fastout, input};
        #[derive_readable] struct Pair { a: u32, b: f64 }
        #[fastout]
        fn main() {
            input! { pair: Pair }
            let mut sets = Dsu::new(3);
            sets.merge(0, pair.a as usize);
            println!(\"{}\", Mint::new(pair.b as u32 * 3) / sets.size(0));
        }";
    let dependencies =
        "ac-library-rs = '=0.2.0'\nproconio = { version = '=0.5.0', features = ['derive'] }";
    passes_with_crates(&Workspace::sum("rs", source), dependencies);
}

#[test]
fn the_words_no_main_in_a_comment_change_nothing() {
    if can_run() {
        let source = "// #![no_main]\nfn main() { print!(\"3\") }";
        submit(&workspace(source, Form::Plain), &[]).exits(0).says("AC on");
    }
}

#[test]
fn a_main_may_never_return() {
    if can_run() {
        let source = "fn main() -> ! { print!(\"3\"); std::process::exit(0) }";
        submit(&workspace(source, Form::Plain), &[]).exits(0).says("AC on");
    }
}

#[test]
fn what_the_runtime_lacks_is_named_without_a_place_in_generated_code() {
    if can_run() {
        let source = "fn main() { std::thread::Builder::new().spawn(|| ()).unwrap().thread(); }";
        let submitted = submit(&workspace(source, Form::Plain), &["--force"]);
        submitted.exits(2).says("no method named `thread`").omits("solution.rs");
    }
}

#[test]
fn a_source_gives_the_same_bytes_in_any_folder_and_is_carried_in_them() {
    if !can_run() {
        return;
    }
    let source = "fn main() { println!(\"{}\", file!().len().min(3)); } // no final newline";
    let [first, second] = [(); 2].map(|()| submit(&workspace(source, Form::Plain), &[]));
    first.exits(0).says("plain, at opt-level=3, with the Rust source").prints(source);
    assert!(first.stdout == second.stdout);
}

#[test]
fn rust_that_does_not_compile_is_a_compile_error() {
    let submitted = submit(&workspace("fn main() { missing() }", Form::Plain), &["--force"]);
    assert_eq!(submitted.exits(1).says("CE").says("cannot find function").stdout, "");
}

/// Asserts that a `main` with this body is refused, even with `--force`.
fn is_refused(body: &str, name: &str) {
    if can_run() {
        let source = format!("use std::*; fn main() {{ {body}; }}");
        let submitted = submit(&workspace(&source, Form::Plain), &["--force"]);
        assert_eq!(submitted.exits(2).says("solutions/sum.rs: it uses").says(name).stdout, "");
    }
}

#[test]
fn files_are_refused_by_name() {
    is_refused("fs::File::open(\"input.txt\").unwrap()", "files (`std::fs`)");
}

#[test]
fn real_threads_are_refused_by_name() {
    is_refused("thread::spawn(|| println!()).join().unwrap()", "`std::thread::spawn`");
}

#[test]
#[ignore = "slow; `make compat` runs it"]
fn all_else_that_cannot_work_is_refused_by_name() {
    for (body, name) in [
        ("thread::scope(|scope| drop(scope.spawn(|| println!())))", "`std::thread::Scope::spawn`"),
        ("sync::mpsc::channel::<u8>().1.recv().unwrap()", "`std::sync::mpsc`"),
        ("sync::Condvar::new().notify_all()", "`std::sync::Condvar`"),
        ("sync::Barrier::new(2).wait()", "`std::sync::Barrier`"),
        ("thread::park()", "`std::thread::park`"),
        ("panic::catch_unwind(|| println!()).unwrap()", "`std::panic::catch_unwind`"),
        ("process::Command::new(\"true\").status().unwrap()", "`std::process::Command`"),
        ("os::unix::net::UnixDatagram::unbound().unwrap()", "the network"),
        ("println!(\"{}\", env::vars().count())", "`std::env::vars`"),
        ("extern \"C\" { fn rand() -> i32; } unsafe { rand() }", "`rand` from the C library"),
    ] {
        is_refused(body, name);
    }
}

#[test]
#[ignore = "slow; `make compat` runs it"]
fn a_file_over_the_budget_is_written_with_a_warning_that_grows_past_the_limit() {
    if !can_run() {
        return;
    }
    let workspace = workspace(crate::support::SUM, Form::Packed);
    let over = submit(&workspace, &[]);
    over.exits(0).says("packed, at opt-level=s").says("over the budget").omits("likely");
    workspace.write("judge.toml", "[sites.uva]\ncompiled_budget = \"1KB\"\nsource_limit = \"2KB\"");
    let far_over = submit(&workspace, &[]);
    far_over.exits(0).says("likely to refuse");
    assert!(over.stdout == far_over.stdout);
}

#[test]
#[ignore = "slow; `make compat` runs it"]
fn the_solutions_own_edition_and_flags_are_used() {
    if !can_run() {
        return;
    }
    let source = "#![forbid(unsafe_code)]\n#[cfg(all(ONLINE_JUDGE, mine))]\n\
                  fn main() { if let Some(n) = Some(3) && n > 0 { println!(\"{n}\") } }";
    let workspace = Workspace::sum("rs", source);
    workspace.write("judge.toml", "languages.rust.flags = ['-O', '--edition=2024', '--cfg=mine']");
    submit(&workspace, &[]).exits(0).says("AC on 1 case");
}
