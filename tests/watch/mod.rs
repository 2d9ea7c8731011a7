//! Tests `judge run --watch`.

use std::fs;

use crate::support::scripted::eventually;
use crate::support::{SUM, Session, Workspace, has};

const WITH_MODULE: &str = r#"mod offset; fn main() { println!("{}", 3 + offset::OFFSET); }"#;

fn watch(workspace: &Workspace) -> Session {
    Session::start(workspace.command(&["run", "--watch", "-v", "-j2"]))
}

/// Returns what the next round prints, and asserts that it contains `text`.
#[track_caller]
fn round(session: &Session, text: &str) -> String {
    let printed = session.until("watching for changes");
    assert!(printed.contains(text), "the round lacks {text:?}:\n{printed}");
    printed
}

/// Saves a file as many editors do, by writing a new file and renaming it over the old one.
fn save(workspace: &Workspace, path: &str, contents: &str) {
    workspace.write(".draft", contents);
    fs::create_dir_all(workspace.path(path).parent().unwrap()).unwrap();
    fs::rename(workspace.path(".draft"), workspace.path(path)).unwrap();
}

#[test]
fn a_save_reruns_its_own_problem_and_no_other() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("solutions/other.rs", SUM).case("other", "1", "5\n", "5\n");
    let session = watch(&workspace);
    round(&session, "2 accepted");

    workspace.write("solutions/.sum.rs.swp", "x").write("problems/other/README.md", "x");
    for (source, verdict) in [("fn main() {}", "WA  sum"), (SUM, "AC  sum")] {
        save(&workspace, "solutions/sum.rs", source);
        assert!(!round(&session, verdict).contains("other"));
    }
}

#[test]
fn cases_settings_and_helpers_are_watched_even_through_a_fault() {
    let workspace = Workspace::sum("rs", SUM);
    let session = watch(&workspace);
    round(&session, "AC  sum");
    for (path, contents, expected) in [
        ("problems/sum/cases/1.out", "3 \n\n", "AC  sum"),
        ("problems/sum/problem.toml", "[compare]\nmdoe = 'exact'", "did you mean `mode`"),
        ("problems/sum/problem.toml", "[compare]\nmode = 'exact'", "PE  sum"),
        ("judge.toml", "[limits", "judge.toml:1"),
        ("judge.toml", "[limits]\ntime = 7", "/ 7 s"),
        ("problems/sum/checker.rs", "fn main() {}", "AC  sum"),
        ("problems/sum/checker.rs", "fn main() { std::process::exit(1) }", "WA  sum"),
        ("problems/sum/cases/new/deep/2.in", "4\n", "UNCHECKED new/deep/2"),
        ("problems/later/cases/1.in", "", "there is no solution"),
        ("solutions/later.rs", SUM, "UNCHECKED later"),
    ] {
        save(&workspace, path, contents);
        round(&session, expected);
    }
}

#[test]
fn a_module_is_watched_before_it_exists_and_while_it_is_broken() {
    let workspace = Workspace::sum("rs", WITH_MODULE);
    let session = watch(&workspace);
    round(&session, "CE  sum");
    for (offset, expected) in [("1", "WA  sum"), ("?", "CE  sum"), ("0", "AC  sum")] {
        save(&workspace, "solutions/offset.rs", &format!("pub const OFFSET: i32 = {offset};"));
        round(&session, expected);
    }
}

#[test]
fn a_library_is_watched_even_if_it_has_never_compiled() {
    let workspace = Workspace::sum("rs", &WITH_MODULE.replace("mod offset;", ""));
    workspace.write("judge.toml", "libraries.offset = 'own'").write("own/src/lib.rs", "?");
    let session = watch(&workspace);
    round(&session, "CE  sum");
    for (offset, expected) in [(1, "WA  sum"), (0, "AC  sum")] {
        save(&workspace, "own/src/lib.rs", &format!("pub const OFFSET: i32 = {offset};"));
        round(&session, expected);
    }
}

#[test]
fn a_python_import_is_watched() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", "import numbers_of_mine\nprint(numbers_of_mine.N)");
    workspace.write("solutions/numbers_of_mine.py", "N = 4");
    let session = watch(&workspace);
    round(&session, "WA  sum");
    save(&workspace, "solutions/numbers_of_mine.py", "N = 3");
    round(&session, "AC  sum");
}

/// Makes each change in turn, where `None` deletes the file, and waits for its verdict.
#[track_caller]
fn follows(workspace: &Workspace, session: &Session, changes: &[(&str, Option<&str>, &str)]) {
    for (path, contents, expected) in changes {
        match contents {
            Some(contents) => save(workspace, path, contents),
            None => fs::remove_file(workspace.path(path)).unwrap(),
        }
        round(session, expected);
    }
}

#[test]
fn a_header_that_shadows_another_or_is_tested_for_is_watched() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include \"lib/n.h\"\n\
        #if __has_include(\"local/extra\")\n#define N 5\n#endif\nint main() { printf(\"%d\", N); }";
    let workspace = Workspace::sum("c", source);
    workspace.write("judge.toml", "include = ['first', 'second']");
    workspace.write("second/lib/n.h", "#define N 3");
    let session = watch(&workspace);
    round(&session, "AC  sum");
    let changes = [
        ("first/lib/n.h", Some("#define N 4"), "WA  sum"),
        ("solutions/lib/n.h", Some("?"), "CE  sum"),
        ("solutions/lib/n.h", None, "WA  sum"),
        ("solutions/lib/n.h", Some("#define N 3"), "AC  sum"),
        ("second/local/extra", Some(""), "WA  sum"),
        ("second/local/extra", None, "AC  sum"),
    ];
    follows(&workspace, &session, &changes);
}

#[test]
fn a_second_file_for_a_module_is_watched() {
    let workspace = Workspace::sum("rs", WITH_MODULE);
    workspace.write("solutions/offset.rs", "pub const OFFSET: i32 = 0;");
    let session = watch(&workspace);
    round(&session, "AC  sum");
    let changes = [
        ("solutions/offset/mod.rs", Some("pub const OFFSET: i32 = 1;"), "CE  sum"),
        ("solutions/offset.rs", None, "WA  sum"),
    ];
    follows(&workspace, &session, &changes);
}

#[test]
fn a_new_python_neighbour_is_watched() {
    if !has("python3") {
        return;
    }
    let source = "try:\n    from mine import N\nexcept ImportError:\n    N = 3\nprint(N)";
    let workspace = Workspace::sum("py", source);
    let session = watch(&workspace);
    round(&session, "AC  sum");
    let changes = [
        ("solutions/mine.py", Some("N = 4"), "WA  sum"),
        ("solutions/mine.py", None, "AC  sum"),
        ("solutions/mine/__init__.py", Some("N = 4"), "WA  sum"),
    ];
    follows(&workspace, &session, &changes);
}

#[test]
fn the_toolchain_and_the_file_that_chooses_it_are_watched() {
    let workspace = Workspace::sum("txt", "");
    let language = "extensions = ['txt']\nrun = ['tools/launcher']\n\
        locate = ['tools/launcher']\nchosen_by = ['.version']";
    workspace.write("judge.toml", format!("[languages.text]\n{language}"));
    let launcher = "#!/bin/sh\necho \"${0%/*}/$(cat ../.version 2>/dev/null || echo old)/run\"";
    workspace.script("tools/launcher", launcher);
    workspace.script("tools/old/run", "#!/bin/sh\necho 3");
    workspace.script("tools/new/run", "#!/bin/sh\necho 4");
    let session = watch(&workspace);
    round(&session, "AC  sum");
    follows(&workspace, &session, &[(".version", Some("new"), "WA  sum")]);
    workspace.script(".draft", "#!/bin/sh\necho 3");
    fs::rename(workspace.path(".draft"), workspace.path("tools/new/run")).unwrap();
    round(&session, "AC  sum");
}

#[test]
fn a_problem_that_does_not_compile_is_left_alone_when_another_is_saved() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("solutions/broken.rs", "?").case("broken", "1", "5\n", "5\n");
    let session = watch(&workspace);
    round(&session, "CE  broken");
    save(&workspace, "solutions/sum.rs", "fn main() {}");
    assert!(!round(&session, "WA  sum").contains("broken"));
}

#[test]
fn the_last_failing_case_is_tried_first() {
    let workspace = Workspace::sum("rs", r#"fn main() { println!("3"); }"#);
    workspace.case("sum", "2", "4\n", "4\n");
    let session = watch(&workspace);
    round(&session, "WA  2");
    save(&workspace, "solutions/sum.rs", SUM);
    let printed = round(&session, "case 2 of sum, which failed last, is now AC");
    assert!(printed.find("AC  2").unwrap() < printed.find("AC  1").unwrap(), "{printed}");
}

#[test]
fn a_save_cancels_a_stale_run() {
    let hangs_on_two =
        SUM.replace("println!", r#"while text == "2\n" { std::thread::park(); } println!"#);
    let workspace = Workspace::sum("rs", &hangs_on_two);
    workspace.case("sum", "2", "2\n", "2\n").write("judge.toml", "[limits]\ntime = '1h'");
    let session = watch(&workspace);
    session.until("AC  1");
    save(&workspace, "solutions/sum.rs", SUM);
    assert!(!round(&session, "AC  sum").contains("SKIPPED"));
}

#[test]
fn an_unknown_target_is_an_error_and_no_wait() {
    Workspace::sum("rs", SUM)
        .judge(&["run", "--watch", "summ"])
        .exits(2)
        .says("did you mean `sum`");
}

/// Returns how often each of the process's threads has left a core, as lines from `/proc`.
#[cfg(target_os = "linux")]
fn context_switches(pid: u32) -> Vec<String> {
    let mut counts = Vec::new();
    for thread in fs::read_dir(format!("/proc/{pid}/task")).unwrap() {
        // A thread may end between the listing and the reading.
        let status = fs::read_to_string(thread.unwrap().path().join("status")).unwrap_or_default();
        let lines = status.lines().filter(|line| line.contains("ctxt_switches"));
        counts.extend(lines.map(str::to_owned));
    }
    assert!(!counts.is_empty(), "the kernel should count context switches");
    counts
}

/// The test waits for a stretch of `IDLE` in which no thread runs. A watcher that polls more often
/// than that never has one. A busy machine can only delay the stretch, and cannot interrupt it.
#[cfg(target_os = "linux")]
#[test]
fn an_idle_watch_never_wakes() {
    use std::time::{Duration, Instant};

    const IDLE: Duration = Duration::from_secs(5);

    let workspace = Workspace::sum("rs", SUM);
    let mut session = watch(&workspace);
    round(&session, "AC  sum");

    let mut last_counts = Vec::new();
    let mut last_change = Instant::now();
    let idle = eventually(|| {
        let unchanged_for = last_change.elapsed();
        let counts = context_switches(session.child.id());
        if counts == last_counts {
            return (unchanged_for >= IDLE).then_some(());
        }
        last_counts = counts;
        last_change = Instant::now();
        None
    });
    assert!(idle.is_some(), "the watcher never slept for {IDLE:?}");
    assert_eq!(session.child.try_wait().unwrap(), None, "the watcher should still be running");
}

#[test]
fn the_report_keeps_the_problems_that_a_round_leaves_alone_while_they_exist() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("solutions/other.rs", SUM).case("other", "1", "5\n", "5\n");
    workspace.write("problems/other/check.hs", "");
    let session = Session::start(workspace.command(&["run", "--watch", "--report", "report.html"]));
    let save_and_read = |source: &str, verdict: &str| {
        save(&workspace, "solutions/sum.rs", source);
        round(&session, verdict);
        workspace.read("report.html")
    };
    round(&session, "2 accepted");
    let page = save_and_read("fn main() {}", "WA  sum");
    assert!(page.contains("1 of 2 problems failed") && page.contains("check.hs is not used"));
    assert!(save_and_read(SUM, "AC  sum").contains("All 2 problems accepted"));

    fs::rename(workspace.path("problems/other"), workspace.path("gone")).unwrap();
    round(&session, "AC  sum");
    assert!(workspace.read("report.html").contains("sum is accepted"));
}

#[test]
fn a_java_class_that_is_used_or_comes_to_be_used_is_watched() {
    if !has("javac") {
        return;
    }
    let source = "class Sum { public static void main(String[] a) { System.out.println(Math.abs(lib.Three.N)); } }";
    let three = |value| format!("package lib; public interface Three {{ int N = {value}; }}");
    let workspace = Workspace::sum("java", source);
    workspace.write("solutions/lib/Three.java", three(3));
    let session = watch(&workspace);
    round(&session, "AC  sum");
    save(&workspace, "solutions/lib/Three.java", &three(4));
    round(&session, "WA  sum");
    save(&workspace, "solutions/Math.java", "class Math { static int abs(int n) { return 3; } }");
    round(&session, "AC  sum");
}

#[test]
fn a_cargo_manifest_above_the_source_is_watched_even_before_it_exists() {
    let workspace = Workspace::empty();
    let source = r#"fn main() { println!("{}", cfg!(feature = "on")); }"#;
    workspace.write("contest/src/bin/a.rs", source);
    workspace.write("contest/src/bin/cases/1.in", "").write("contest/src/bin/cases/1.out", "true");
    let session = Session::start(workspace.command(&["run", "--watch", "contest/src/bin/a.rs"]));
    round(&session, "WA  a");
    for (default, verdict) in [("['on']", "AC  a"), ("[]", "WA  a")] {
        let features = format!("features = {{ on = [], default = {default} }}");
        let package = "package = { name = 'contest', edition = '2021' }";
        save(&workspace, "contest/Cargo.toml", &format!("{package}\n{features}"));
        round(&session, verdict);
    }
}

#[test]
fn a_header_is_precompiled_after_the_round_and_gives_way_to_a_save() {
    let workspace = Workspace::sum("headed", "#include <slow.h>\necho 3");
    let language = r#"
        [languages.headed]
        extensions = ["headed"]
        build = ["sh", "-c", ":"]
        run = ["sh", "{source}"]
        precompile.header = "slow.h"
        precompile.build = ["sh", "-c", 'touch "$0/started"; exec sleep 1000', "{source_folder}"]
    "#;
    workspace.write("judge.toml", format!("limits.build_time = '1h'\n{language}"));
    let session = watch(&workspace);
    round(&session, "AC  sum");
    assert!(eventually(|| workspace.path("solutions/started").exists().then_some(())).is_some());
    save(&workspace, "solutions/sum.headed", "echo 4");
    round(&session, "WA  sum");
}

#[test]
fn submit_rewrites_its_file_after_each_save_that_passes() {
    let workspace = Workspace::sum("rs", WITH_MODULE);
    let session = Session::start(workspace.command(&["submit", "sum", "--watch", "-o", "a.rs"]));
    round(&session, "offset");
    for (offset, printed, kept) in
        [("0", "Wrote", "= 0;"), ("1", "WA  sum", "= 0;"), ("1 - 1", "Wrote", "= 1 - 1;")]
    {
        save(&workspace, "solutions/offset.rs", &format!("pub const OFFSET: i32 = {offset};"));
        round(&session, printed);
        assert!(workspace.read("a.rs").contains(kept));
    }
    save(&workspace, "problems/sum/cases/1.out", "4\n");
    round(&session, "WA  sum");
}

#[test]
fn a_new_case_beside_a_source_or_kept_apart_is_picked_up() {
    let workspace = Workspace::empty();
    workspace.write("src/100.rs", SUM).write("src/100.in", "1\n").write("src/100.out", "1\n");
    workspace.write("data/deep/notes.md", "");
    let arguments = ["run", "src", "--watch", "-v", "--find-cases", "data"];
    let session = Session::start(workspace.command(&arguments));
    round(&session, "AC  100");
    for name in ["src/100-2", "data/deep/100-3"] {
        save(&workspace, &format!("{name}.in"), "2\n");
        round(&session, &format!("UNCHECKED {}", name.rsplit('/').next().unwrap()));
    }
}
