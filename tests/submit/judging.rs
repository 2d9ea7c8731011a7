//! Tests what file `judge submit` generates, and how it judges that file.

use crate::support::{PYTHON_SUM, SUM, Workspace, has, repository};

#[test]
fn with_no_site_a_lone_file_is_handed_over_as_it_is() {
    let workspace = Workspace::sum("rs", SUM);
    let outcome = workspace.judge(&["submit", "sum"]);
    outcome.exits(0).prints("AC on 1 case").prints("Wrote submissions/sum.rs").omits("Choose");
    assert_eq!(workspace.read("submissions/sum.rs"), SUM);
}

#[test]
fn a_bundle_stands_alone_and_ends_with_the_language_and_the_url() {
    let workspace = Workspace::sum("rs", "mod add;\nfn main() { add::run() }\n");
    workspace
        .write("solutions/add.rs", SUM.replace("fn main", "pub fn run"))
        .write("problems/sum/problem.toml", "site = 'kattis'\nurl = 'https://example.org/sum'");
    let outcome = workspace.judge(&["submit", "sum"]);
    outcome.exits(0).prints("with 1 other file").prints("edition 2021");
    let ending = "Choose Rust as the language on kattis\n   Problem https://example.org/sum\n";
    assert!(outcome.stdout.ends_with(ending), "{outcome}");
    workspace.judge(&["run", "sum", "--solution", "submissions/sum.rs"]).exits(0);
}

#[test]
fn the_generated_file_is_judged_and_not_the_source() {
    if !has("gcc") {
        return;
    }
    // No bundler can follow this include, so the file would not compile on a site.
    let source = "#define HEADER \"three.h\"\n#include HEADER\n#include <stdio.h>\n\
                  int main(void) { printf(\"%d\\n\", THREE); return 0; }\n";
    let workspace = Workspace::sum("c", source);
    workspace.write("judge.toml", "include = ['lib']").write("lib/three.h", "#define THREE 3\n");
    workspace.judge(&["run"]).exits(0);
    workspace
        .judge(&["submit", "sum"])
        .exits(1)
        .prints("submission.c does not compile")
        .omits("scratch");
    assert!(!workspace.path("submissions").exists());
}

#[test]
fn a_failing_file_is_written_only_by_force_and_the_status_still_tells() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", "print(4)\n");
    workspace.judge(&["submit", "sum"]).exits(1).prints("WA").says("nothing was written");
    assert_eq!(workspace.judge(&["submit", "sum", "-o", "-"]).exits(1).says("WA").stdout, "");
    assert!(!workspace.path("submissions").exists());

    workspace.judge(&["submit", "sum", "--force"]).exits(1).says("has not passed");
    assert_eq!(workspace.read("submissions/sum.py"), "print(4)\n");
}

#[test]
fn a_file_with_no_checked_case_is_written_only_by_force() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("solutions/sum.py", PYTHON_SUM).write("problems/sum/cases/1.in", "1 2\n");
    workspace.write("loose.py", PYTHON_SUM);
    workspace.judge(&["submit", "sum"]).exits(2).prints("no case was checked");
    workspace.judge(&["submit", "loose.py"]).exits(2).says("has no cases");
    assert!(!workspace.path("submissions").exists());

    workspace.judge(&["submit", "sum", "loose.py", "--force"]).exits(2);
    assert_eq!(workspace.read("submissions/sum.py"), PYTHON_SUM);
    assert_eq!(workspace.read("submissions/loose.py"), PYTHON_SUM);
}

#[test]
fn the_named_site_compares_in_place_of_the_problems_own() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", "print('3 ')\n");
    workspace.write("problems/sum/problem.toml", "site = 'cses'");
    workspace.judge(&["submit", "sum"]).exits(0).prints("on cses");
    let outcome = workspace.judge(&["submit", "sum", "--site", "uva"]);
    outcome.exits(1).prints("PE").prints("rerun judge run sum --site uva --only 1\n");
    let rerun = workspace.judge(&["run", "sum", "--site", "uva", "--only", "1"]);
    rerun.exits(1).prints("PE").prints("--site uva");

    workspace.write("a/b.py", "print('3 ')\n").write("a/test/1.in", "").write("a/test/1.out", "3");
    workspace.judge(&["submit", "a/b.py"]).exits(0);
    workspace.judge(&["submit", "a/b.py", "--site", "UVa"]).exits(1).prints("PE");
}

#[test]
fn the_named_site_builds_with_its_own_flags() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n// Not ANSI.\nint main(void) { puts(\"3\"); return 0; }\n";
    let workspace = Workspace::sum("c", source);
    workspace.judge(&["submit", "sum", "--site", "atcoder"]).exits(0);
    workspace.judge(&["submit", "sum", "--site", "uva"]).exits(1).prints("does not compile");
}

#[test]
fn reading_to_the_end_of_the_input_fails_for_codingame() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("problems/sum/problem.toml", "[limits]\ntime = '100ms'");
    workspace.judge(&["submit", "sum", "--site", "codingame"]).exits(1).prints("TLE");
}

#[test]
fn a_file_that_needs_optimising_fails_on_codingame_and_gets_a_warning_where_that_is_unsure() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nint main(void) {\n#ifndef __OPTIMIZE__\n    for (;;) {}\n\
                  #endif\n    puts(\"3\");\n}\n";
    let workspace = Workspace::sum("c", source);
    workspace.write("problems/sum/problem.toml", "[limits]\ntime = '300ms'");
    workspace.judge(&["submit", "sum", "--site", "codingame"]).exits(1).prints("builds with -O0");
    workspace.write("judge.toml", "sites.club.may_not_optimise = true");
    let outcome = workspace.judge(&["submit", "sum", "--site", "club"]);
    outcome.exits(0).says("such a build gets TLE on case 1").prints("Wrote");
    workspace.judge(&["submit", "sum", "--site", "cses"]).exits(0).omits("optimis");
}

#[test]
fn java_loses_its_package_and_gets_the_sites_class() {
    if !has("javac") {
        return;
    }
    let source = "package mine;\npublic class Adder {\n\
                  public static void main(String[] a) { System.out.println(3); }\n}\n";
    let workspace = Workspace::sum("java", source);
    workspace.write("problems/sum/problem.toml", "site = 'uva'\n[limits]\ntime = '20s'");
    workspace.judge(&["submit", "sum", "-o", "-"]).exits(0).prints("class Main").omits("package");
}

#[test]
fn codeabbey_gets_the_command_that_gives_the_answer() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", PYTHON_SUM);
    let outcome = workspace.judge(&["submit", "sum", "--site", "codeabbey"]);
    outcome.exits(0).prints("judge exec sum --input input.txt\n");
    workspace.write("input.txt", "20 22\n");
    assert_eq!(workspace.judge(&["exec", "sum", "--input", "input.txt"]).stdout, "42\n");

    workspace.write("mine.py", PYTHON_SUM);
    let outcome =
        workspace.judge(&["submit", "sum", "--site", "codeabbey", "--solution", "mine.py"]);
    outcome.exits(0).prints("judge exec sum --solution mine.py --input input.txt\n");

    workspace.write("-mine.py", PYTHON_SUM);
    let outcome = workspace.judge(&["submit", "sum", "--site", "codeabbey", "--solution=-mine.py"]);
    outcome.exits(0).prints("judge exec sum '--solution=-mine.py' --input input.txt\n");
    let outcome = workspace.judge(&["exec", "sum", "--solution=-mine.py", "--input", "input.txt"]);
    assert_eq!(outcome.stdout, "42\n");
}

#[test]
fn one_problems_failure_stops_no_other() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", "print(4)\n");
    workspace.write("solutions/week/a.py", PYTHON_SUM).case("week/a", "1", "1 2\n", "3\n");
    workspace.judge(&["submit", "--all"]).exits(1);
    assert_eq!(workspace.read("submissions/week/a.py"), PYTHON_SUM);
    assert!(!workspace.path("submissions/sum.py").exists());

    workspace.judge(&["submit", "nothing", "week/a", "-o", "out"]).exits(2).says("`nothing`");
    assert_eq!(workspace.read("out/week/a.py"), PYTHON_SUM);
}

#[test]
fn flags_that_cannot_be_met_are_refused() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("solutions/two.rs", SUM).case("two", "1", "1 2\n", "3\n");
    for (arguments, cause) in [
        (&[][..], "<TARGET>"),
        (&["sum", "--all"], "cannot be used with"),
        (&["sum", "--site", "codeforce"], "did you mean `codeforces`?"),
        (&["--all", "-o", "-"], "there are 2 problems"),
        (&["--all", "-o", "one.rs"], "there are 2 problems"),
        (&["--all", "--copy"], "--copy is for one problem"),
    ] {
        workspace.judge(&[&["submit"], arguments].concat()).exits(2).says(cause);
    }
}

#[test]
fn the_shipped_ansi_c_passes_for_uva_unchanged() {
    if !has("gcc") {
        return;
    }
    let path = repository().join("problems/uva-10477/alternatives/accepted/ansi.c");
    let outcome = Workspace::empty().judge(&["submit", path.to_str().unwrap(), "-o", "-"]);
    outcome.exits(0).says("Choose ANSI C 5.3.0 as the language on uva");
    assert_eq!(outcome.stdout, std::fs::read_to_string(path).unwrap());
}

#[test]
fn a_library_is_kept_whole_only_if_the_modules_that_are_named_are_not_enough() {
    let workspace = Workspace::sum("rs", "fn main() { print!(\"{}\", algo::odd::THREE) }\n");
    let pick = "macro_rules! pick { ($c:ident, $m:ident) => { $c::$m::THREE } }\n";
    workspace
        .write("judge.toml", "[libraries]\nalgo = 'algo'")
        .write("algo/Cargo.toml", "[package]\nname = 'algo'\nedition = '2021'")
        .write("algo/src/lib.rs", "pub mod odd;\npub mod unused;\n")
        .write("algo/src/odd.rs", "pub const THREE: u8 = 3;\n")
        .write("algo/src/unused.rs", "pub const FOUR: u8 = 4;\n");
    workspace.judge(&["submit", "sum", "-o", "-"]).exits(0).prints("THREE: u8").omits("FOUR");

    let source = "fn main() { let _ = algo::unused::FOUR; print!(\"{}\", pick!(algo, odd)) }\n";
    workspace.write("solutions/sum.rs", format!("{pick}{source}"));
    workspace.judge(&["submit", "sum", "-o", "-"]).exits(0).says("libraries whole");
}
