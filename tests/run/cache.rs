//! Tests when a program is built again, and that the cache survives kills, sharing and filling up.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::{Outcome, Workspace, has};

/// This language's compiler copies the source, records each build, and waits while `hold` exists.
fn with_counting_compiler(settings: &str) -> Workspace {
    let workspace = Workspace::sum("sh", "echo 3");
    set_compiler(&workspace, "");
    configure(&workspace, settings);
    workspace
}

fn set_compiler(workspace: &Workspace, comment: &str) {
    let script = r#"
        cd "$(dirname "$0")"; : > "$2"; echo >> log
        while [ -e hold ]; do sleep 0.02; done
        cp "$1" "$2" # "#;
    workspace.write("tools/compile", format!("{script}{comment}\n")).write("tools/log", "");
}

fn configure(workspace: &Workspace, settings: &str) {
    let language = r#"
        [languages.shell]
        extensions = ["sh"]
        build = ["sh", "COMPILER", "{source}", "{binary}", "{flags}"]
        run = ["sh", "{binary}"]
        inherit_env = ["FLAVOUR"]
    "#;
    let language = language.replace("COMPILER", workspace.path("tools/compile").to_str().unwrap());
    workspace.write("judge.toml", format!("{settings}\n{language}"));
}

fn builds(workspace: &Workspace) -> usize {
    workspace.read("tools/log").len()
}

fn wait_for_builds(workspace: &Workspace, count: usize) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while builds(workspace) < count {
        assert!(Instant::now() < deadline, "the compiler never started");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn cached_files(workspace: &Workspace, name: &str) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(&workspace.cache).into_iter().map(Result::unwrap);
    files.filter(|file| file.file_name() == name).map(|file| file.into_path()).collect()
}

#[test]
fn only_what_affects_a_build_causes_another() {
    let workspace = with_counting_compiler("");
    let builds_after = |flags: &[&str]| {
        workspace.judge(flags).exits(0);
        builds(&workspace)
    };
    assert_eq!(builds_after(&[]), 1);
    workspace.write("solutions/sum.sh", "echo 3").case("sum", "2", "", "3");
    workspace.write("solutions/other.sh", "").write("problems/sum/problem.toml", "limits.time = 5");
    Outcome::of(workspace.command(&[]).env("UNRELATED", "1")).exits(0);
    assert_eq!(builds_after(&["-C", "solutions", "--memory-limit", "99"]), 1);

    workspace.write("solutions/sum.sh", "echo  3");
    assert_eq!(builds_after(&[]), 2);
    assert_eq!(builds_after(&["--debug"]), 3);
    Outcome::of(workspace.command(&[]).env("FLAVOUR", "1")).exits(0);
    assert_eq!(builds_after(&[]), 4);
    workspace.write("judge.toml", workspace.read("judge.toml") + "flags = ['-x']");
    assert_eq!(builds_after(&[]), 5);
    set_compiler(&workspace, "a new version");
    assert_eq!(builds_after(&[]), 1);
}

#[test]
fn a_change_that_keeps_a_modules_size_and_date_is_seen() {
    let workspace = Workspace::sum("rs", "mod n; fn main() { println!(\"{}\", n::N) }");
    workspace.write("solutions/n.rs", "pub const N: u8 = 3;").json(&[]).gives("AC");
    let module = workspace.path("solutions/n.rs");
    let date = module.metadata().unwrap().modified().unwrap();
    workspace.write(&module, "pub const N: u8 = 4;");
    fs::File::open(&module).unwrap().set_modified(date).unwrap();
    workspace.json(&[]).gives("WA");
}

#[test]
fn a_header_that_changes_or_is_shadowed_is_seen() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }";
    let workspace = Workspace::sum("c", source);
    workspace.write("judge.toml", "include = ['my lib']");
    workspace.write("my lib/n.h", "#define N 3").json(&[]).gives("AC");
    workspace.write("my lib/n.h", "#define N 4").json(&[]).gives("WA");
    workspace.write("solutions/n.h", "#define N 3").json(&[]).gives("AC");
}

#[test]
fn a_c_source_with_an_awkward_name_is_cached_and_its_header_watched() {
    if !has("gcc") {
        return;
    }
    let (workspace, file) = (Workspace::sum("rs", ""), "a$b: #c/d: e.c");
    workspace.write(file, "#include <stdio.h>\n#include \"n.h\"\nint main() { puts(N); }");
    let arguments = ["run", "sum", "--solution", file];
    workspace.write("a$b: #c/n.h", "#define N \"3\"").json(&arguments).gives("AC");
    assert_eq!(cached_files(&workspace, "main").len(), 1);
    workspace.write("a$b: #c/n.h", "#define N \"4\"").json(&arguments).gives("WA");
}

#[test]
fn the_big_header_is_precompiled_once_and_used() {
    if !has("g++") || cfg!(target_os = "macos") {
        return;
    }
    let source = |sum| format!("#include <bits/stdc++.h>\nint main() {{ std::cout << {sum}; }}");
    let workspace = Workspace::sum("cpp", &source("3"));
    // With `-H`, the compiler marks the precompiled header that it uses with `!`.
    workspace
        .write("judge.toml", "languages.cpp.flags = ['-std=c++11', '-H']")
        .json(&[])
        .gives("AC");
    // A script's first build goes without it, and its second makes it after the verdict.
    assert!(cached_files(&workspace, "stdc++.h.gch").is_empty());
    let outcome = workspace.write("solutions/sum.cpp", source("1 + 2")).json(&[]);
    outcome.gives("AC").says("precompiling <bits/stdc++.h>");
    let headers = cached_files(&workspace, "stdc++.h.gch");
    assert_eq!(headers.len(), 1);
    let outcome = workspace.write("solutions/sum.cpp", source("")).judge(&[]);
    outcome.prints(&format!("! {}", headers[0].display()));
    assert_eq!(cached_files(&workspace, "stdc++.h.gch"), headers);
}

#[test]
fn two_judges_and_a_clean_can_share_the_cache_in_mid_build() {
    let workspace = with_counting_compiler("");
    workspace.write("tools/hold", "");
    let judges = [(); 2].map(|()| workspace.command(&[]).stdout(Stdio::piped()).spawn().unwrap());
    wait_for_builds(&workspace, 2);
    workspace.judge(&["clean"]).exits(0);
    fs::remove_file(workspace.path("tools/hold")).unwrap();
    for judge in judges {
        Outcome::from(judge.wait_with_output().unwrap()).exits(0);
    }
    workspace.judge(&[]).exits(0);
    assert_eq!(builds(&workspace), 2);
}

#[test]
fn half_a_build_is_never_used_after_a_kill() {
    let workspace = with_counting_compiler("");
    let mut judge = workspace.write("tools/hold", "").command(&[]).spawn().unwrap();
    wait_for_builds(&workspace, 1);
    judge.kill().unwrap();
    judge.wait().unwrap();
    fs::remove_file(workspace.path("tools/hold")).unwrap();
    workspace.json(&[]).gives("AC");
    assert_eq!((builds(&workspace), cached_files(&workspace, "main").len()), (2, 1));
}

#[test]
fn a_source_saved_during_its_build_is_not_cached_under_its_old_text() {
    let workspace = with_counting_compiler("");
    workspace.write("solutions/sum.sh", "echo 4").write("tools/hold", "");
    let mut judge = workspace.command(&[]).stdout(Stdio::null()).spawn().unwrap();
    wait_for_builds(&workspace, 1);
    fs::remove_file(workspace.write("solutions/sum.sh", "echo 3").path("tools/hold")).unwrap();
    judge.wait().unwrap();
    workspace.write("solutions/sum.sh", "echo 4").json(&[]).gives("WA");
}

#[test]
fn the_least_recently_used_builds_go_when_the_cache_is_full() {
    let workspace = with_counting_compiler("cache_size = '25KiB'");
    for version in ["a", "b", "a", "c", "a"] {
        let source = format!("echo 3 #{}", version.repeat(10 << 10));
        workspace.write("solutions/sum.sh", source).judge(&[]).exits(0);
    }
    assert_eq!((builds(&workspace), cached_files(&workspace, "main").len()), (3, 2));
}

#[test]
fn outputs_that_grow_with_no_new_build_count_against_the_cache() {
    let workspace = with_counting_compiler("cache_size = '25KiB'");
    workspace.write("solutions/sum.sh", "read count rest; seq $count");
    for (count, kept) in [("10", 1), ("10", 1), ("10000", 0)] {
        workspace.case("sum", "1", count, "3").judge(&[]).exits(1);
        assert_eq!((builds(&workspace), cached_files(&workspace, "1.out").len()), (1, kept));
    }
}

#[test]
fn a_compiler_is_stopped_at_its_deadline() {
    let workspace = with_counting_compiler("limits.build_time = '200ms'");
    let outcome = workspace.write("tools/hold", "").judge(&[]);
    outcome.exits(1).prints("CE ").prints("did not finish within 200 ms; `build_time`");
}

#[test]
fn a_build_that_is_cut_short_is_not_said_to_be_wrong_and_is_not_cached() {
    let workspace = with_counting_compiler("limits.build_time = '200ms'");
    workspace.write("tools/hold", "").judge(&[]).prints("sum.sh did not finish compiling");
    workspace.judge(&["exec", "sum"]).exits(1).says("it did not finish compiling");
    workspace.write("problems/sum/checker.sh", "exit 0");
    workspace.judge(&[]).exits(2).says("checker.sh: it did not finish").says("`build_time`");
    fs::remove_file(workspace.path("tools/hold")).unwrap();
    configure(&workspace, "");
    workspace.json(&[]).gives("AC");

    for (compiler, cause) in [
        ("kill -9 $$", "the compiler was killed"),
        ("echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1", "was killed"),
        ("echo 'virtual memory exhausted: Cannot allocate memory'; exit 1", "ran out of memory"),
    ] {
        let workspace = with_counting_compiler("");
        let outcome = workspace.write("tools/compile", compiler).judge(&[]);
        outcome.exits(1).prints("did not finish compiling").prints(cause);
    }
}

#[test]
fn a_damaged_program_or_record_is_built_again() {
    let damages: [fn(&Path); 5] = [
        |file| fs::write(file, "").unwrap(),
        |file| fs::write(file, &fs::read(file).unwrap()[..9]).unwrap(),
        |file| fs::write(file, vec![0; fs::read(file).unwrap().len()]).unwrap(),
        |file| fs::remove_file(file).unwrap(),
        |file| fs::set_permissions(file, fs::Permissions::from_mode(0o600)).unwrap(),
    ];
    let workspace = Workspace::sum("prog", "#!/bin/sh\necho 3");
    let language = "extensions = ['prog']\nbuild = ['install', '{source}', '{binary}']";
    workspace.write("judge.toml", format!("[languages.prog]\n{language}\nrun = ['{{binary}}']"));
    workspace.write("problems/sum/checker.prog", "#!/bin/sh\nexit 0").json(&[]).gives("AC");
    for damage in damages {
        let programs = cached_files(&workspace, "main").into_iter();
        programs.filter(|file| file.metadata().unwrap().len() > 9).for_each(|file| damage(&file));
        workspace.json(&[]).gives("AC");
        for record in workspace.cache.join("records").read_dir().unwrap() {
            damage(&record.unwrap().path());
        }
        workspace.json(&[]).gives("AC");
    }
}

#[test]
fn a_damaged_library_is_built_again() {
    let source = |extra| format!("fn main() {{ println!(\"{{}}\", own::N + {extra}) }}");
    let workspace = Workspace::sum("rs", &source(1));
    workspace
        .write("judge.toml", "libraries.own = 'own.rs'")
        .write("own.rs", "pub const N: u8 = 3;");
    workspace.json(&[]).gives("WA");
    fs::write(&cached_files(&workspace, "libown.rlib")[0], "").unwrap();
    workspace.write("solutions/sum.rs", source(0)).json(&[]).gives("AC");
}

#[test]
fn a_program_with_a_new_stamp_and_the_same_contents_is_kept() {
    let workspace = with_counting_compiler("");
    workspace.json(&[]).gives("AC");
    let program = &cached_files(&workspace, "main")[0];
    fs::write(program, fs::read(program).unwrap()).unwrap();
    workspace.json(&[]).gives("AC");
    assert_eq!(builds(&workspace), 1);
}

#[test]
fn a_toolchain_that_is_not_installed_is_blamed_on_what_chose_it_and_not_downloaded() {
    let workspace = Workspace::sum("rs", "");
    let rustup = "#!/bin/sh\necho \"not installed; downloads: $RUSTUP_AUTO_INSTALL\" >&2; exit 1";
    workspace.script("bin/rustc", rustup);
    workspace.write("rust-toolchain.toml", "toolchain.channel = '1.61.0'");
    let mut command = workspace.command(&[]);
    command.env("PATH", workspace.path("bin")).env("RUSTUP_AUTO_INSTALL", "1");
    let outcome = Outcome::of(command.env_remove("RUSTUP_TOOLCHAIN"));
    outcome.exits(2).says("rust-toolchain.toml chooses").says("not installed; downloads: 0");
    Outcome::of(command.env("RUSTUP_TOOLCHAIN", "1.61.0")).says("or change $RUSTUP_TOOLCHAIN");
}

#[test]
fn a_header_is_precompiled_first_when_enough_builds_repay_it() {
    let workspace = Workspace::new();
    let language = r#"
        [languages.headed]
        extensions = ["headed"]
        build = ["sh", "-c", 'echo build >> "$0/log"', "{source_folder}"]
        run = ["sh", "{source}"]
        precompile.header = "slow.h"
        precompile.build = [
            "sh", "-c", 'echo header >> "$0/log"; echo "x: " > "$1"', "{source_folder}", "{depfile}",
        ]
    "#;
    workspace.write("judge.toml", language);
    for name in ["a", "b", "c", "d"] {
        workspace.write(format!("solutions/{name}.headed"), "#include <slow.h>\necho 3");
        workspace.case(name, "1", "", "3");
    }
    workspace.judge(&["run", "-j1"]).exits(0);
    assert_eq!(workspace.read("solutions/log"), format!("header\n{}", "build\n".repeat(4)));
}
