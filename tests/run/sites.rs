//! Tests that a solution is built and compared as each built-in site does it.

use crate::support::{Outcome, SHELL, Workspace, has};

fn run_on(workspace: &Workspace, site: &str) -> Outcome {
    workspace.json(&["run", "sum", "--site", site])
}

fn exec_on(workspace: &Workspace, site: &str) -> Outcome {
    workspace.write("problems/sum/problem.toml", format!("site = '{site}'"));
    workspace.judge(&["exec", "sum", "--input", "problems/sum/cases/1.in"])
}

#[test]
fn codingame_forgives_a_missing_final_newline_and_nothing_else() {
    for (output, verdict) in [
        (r"3\n", "AC"),
        ("3", "AC"),
        (r"3 \n", "PE"),
        (r" 3\n", "PE"),
        (r"3\n\n", "PE"),
        (r"3\r\n", "PE"),
    ] {
        let workspace = Workspace::sum("sh", &format!("printf '{output}'"));
        let outcome = run_on(workspace.write("judge.toml", SHELL), "codingame");
        outcome.gives(verdict);
        let has_hint = outcome.stdout.contains("codingame compares exactly");
        assert_eq!(has_hint, verdict == "PE", "{outcome}");
    }
}

#[test]
fn c_gets_each_sites_defines_standard_and_optimisation() {
    if !has("gcc") {
        return;
    }
    let source = r#"#include <stdio.h>
int main(void) {
#ifdef ONLINE_JUDGE
    printf("ONLINE_JUDGE ");
#endif
#ifdef ATCODER
    printf("ATCODER ");
#endif
#ifdef __OPTIMIZE__
    printf("optimised ");
#endif
#ifdef __STDC_VERSION__
    printf("%ld", __STDC_VERSION__ > 201710 ? 2023 : __STDC_VERSION__ / 100);
#endif
    return 0;
}"#;
    let workspace = Workspace::sum("c", source);
    for (site, expected) in [
        ("uva", "ONLINE_JUDGE optimised "),
        ("codingame", "2017"),
        ("atcoder", "ONLINE_JUDGE ATCODER optimised 2023"),
        ("codeforces", "ONLINE_JUDGE optimised 2011"),
        ("kattis", "optimised 2017"),
        ("cses", "optimised 1999"),
    ] {
        assert_eq!(exec_on(&workspace, site).exits(0).stdout, expected, "{site}");
    }
}

#[test]
fn rust_on_atcoder_has_edition_2024_and_only_the_sites_own_cfg() {
    let source = "fn main() {
        if let Some(n) = Some(3) && cfg!(atcoder) && !cfg!(ONLINE_JUDGE) { println!(\"{n}\"); }
    }";
    let workspace = Workspace::sum("rs", source);
    run_on(&workspace, "atcoder").gives("AC");
    let outcome = workspace.judge(&["run", "sum", "--site", "kattis"]);
    outcome.exits(1).prints("it was built for kattis, with -Copt-level=3").prints("--edition=2021");
}

#[test]
fn a_failure_names_the_define_that_the_site_lacks() {
    let workspace = Workspace::sum("sh", r#"[ "$ONLINE_JUDGE" ] && echo 3 || echo local"#);
    workspace.write("judge.toml", SHELL);
    run_on(&workspace, "codeforces").gives("AC");
    run_on(&workspace, "kattis").gives("WA").prints("kattis does not define ONLINE_JUDGE");
    run_on(&workspace, "atcoder").gives("WA").prints("test for ATCODER instead");
    workspace.write("judge.toml", format!("{SHELL}\n[sites.kattis]\ndefines = ['ONLINE_JUDGE']"));
    run_on(&workspace, "kattis").gives("AC");
    workspace.write("judge.toml", format!("{SHELL}\n[sites.kattis]\ndefines = ['A=1']"));
    workspace.judge(&["run", "sum"]).exits(2).says("cannot be the name of a define");
}

#[test]
fn an_argument_that_is_no_option_stays_whatever_the_number_of_defines() {
    let workspace = Workspace::sum("sh", "echo $@");
    let language = "[languages.shell]\nextensions = ['sh']\n\
                    run = ['sh', '{source}', '{define}', '-D{define}', 'end']";
    workspace.write("judge.toml", format!("{language}\n[sites.two]\ndefines = ['A', 'B']"));
    exec_on(&workspace, "two").prints("A -DA -DB end\n");
    exec_on(&workspace, "kattis").prints("NO_DEFINE end\n");
}

#[test]
fn a_time_out_on_codingame_names_the_missing_optimisation() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::sum("c", "int main(void) { for (;;) {} }");
    let outcome = workspace.json(&["run", "sum", "--site", "codingame", "--time-limit", "50ms"]);
    outcome.gives("TLE").prints("codingame builds with -O0");
}

#[test]
fn a_flag_that_the_compiler_refuses_gives_way_to_the_nearest_and_is_tried_once() {
    let workspace = Workspace::sum("old", "");
    let compiler = r#"#!/bin/sh
echo >> "$0.log"
for flag; do case $flag in -std=3|-std=2|-static) exit 1; esac; done
out=$1; shift; echo "echo $*" > "$out""#;
    workspace.script("compiler", compiler);
    let settings = r#"
        [languages.old]
        extensions = ["old"]
        build = ["./compiler", "{binary}", "{flags}", "{build_flags}"]
        run = ["sh", "{binary}"]
        fallbacks = { "-std=3" = "-std=2", "-std=2" = "-std=1", "-static" = "", "-fine" = "" }
        [sites.new.languages.old]
        flags = ["-std=3", "-fine"]
        build_flags = ["-static"]"#;
    workspace.write("judge.toml", settings);
    let mut calls = Vec::new();
    for _ in 0..2 {
        let outcome = exec_on(&workspace, "new");
        outcome.prints("-std=1 -fine\n").says("so -std=1 is used").says("so it is left out");
        calls.push(workspace.read("compiler.log").len());
    }
    assert_eq!(calls[0], calls[1]);
}

#[test]
fn a_debug_build_works_on_a_site_that_links_statically() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::sum("c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
    workspace.json(&["run", "sum", "--site", "kattis", "--debug"]).gives("AC");
}

#[test]
fn atcoders_headers_are_asked_for_and_found_by_the_users_own_flags() {
    if !has("g++") {
        return;
    }
    let source = "#include <atcoder/three>\n#include <cstdio>\nint main() { puts(THREE); }";
    let workspace = Workspace::sum("cpp", source);
    let run = ["run", "sum", "--site", "atcoder"];
    workspace.judge(&run).exits(1).prints("atcoder has the headers under atcoder/");
    let flags = format!("languages.cpp.flags = ['-I', '{}']", workspace.path("acl").display());
    workspace.write("acl/atcoder/three", "#define THREE \"3\"").write("judge.toml", flags);
    workspace.judge(&run).exits(0);
}

#[test]
fn python_syntax_that_is_newer_than_the_sites_does_not_compile() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", "print(n := 3)");
    run_on(&workspace, "codingame").gives("AC");
    workspace.judge(&["run", "sum", "--site", "uva"]).exits(1).prints("Python 3.8");
}

#[test]
fn the_users_own_flags_reach_no_sites_build_and_a_failure_says_so() {
    let workspace = Workspace::sum("rs", "fn main() { print!(\"{}\", 2 + cfg!(mine) as u8) }");
    for key in ["flags", "build_flags"] {
        workspace.write("judge.toml", format!("languages.rust.{key} = ['--cfg', 'mine']"));
        workspace.json(&["run"]).gives("AC");
        for site in ["codeforces", "cses", "kattis"] {
            run_on(&workspace, site).gives("WA").prints("does not define mine");
        }
    }
}

#[test]
fn a_package_that_compares_in_another_way_than_the_site_says_so() {
    let workspace = Workspace::package(crate::support::package::MODERN);
    let words = "outputs are compared as the package says";
    workspace.judge(&["run", "echo", "--site", "codingame"]).says(words);
    workspace.judge(&["run", "echo", "--site", "kattis"]).omits(words);
}
