//! Tests the sites' rules for a submission, and how `judge.toml` changes them.

use crate::support::{Outcome, PYTHON_SUM, SUM, Workspace, has};

/// Submits `sum` to a site that has these keys.
fn submit_to(workspace: &Workspace, site: &str, keys: &str) -> Outcome {
    workspace.write("judge.toml", format!("[sites.{site}]\n{keys}"));
    workspace.judge(&["submit", "sum", "--site", site, "-o", "-"])
}

#[test]
fn a_site_takes_only_its_languages() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::sum("py", PYTHON_SUM);
    let outcome = submit_to(&workspace, "school", "accepts = { c = 'C', java = true }");
    outcome.exits(2).says("school does not take python").says("it takes c, java;");
    submit_to(&workspace, "school", "accepts.c = 'C'\naccepts_others = true").exits(0);
    submit_to(&workspace, "school", "accepts.c = false").exits(0);
    submit_to(&workspace, "uva", "accepts.python = 'Snake'").exits(0).says("Choose Snake");
    submit_to(&workspace, "uva", "accepts.python = false").exits(2).says("c, cpp, java, pascal;");
}

#[test]
fn rust_is_never_turned_into_c_for_a_site_that_takes_it_or_bans_that() {
    let workspace = Workspace::sum("rs", SUM);
    assert_eq!(submit_to(&workspace, "uva", "accepts.rust = true").exits(0).stdout, SUM);
    submit_to(&workspace, "codingame", "accepts.rust = false").exits(2).says("bans the compiled");
    submit_to(&workspace, "school", "accepts.java = true").exits(2).says("does not take rust");
}

#[test]
fn a_file_is_shrunk_only_if_it_does_not_fit_in_the_sites_unit() {
    if !has("python3") {
        return;
    }
    // This source has 20 characters in 36 bytes.
    let source = "# ♞♞♞♞♞♞♞♞\nprint(3)\n";
    let workspace = Workspace::sum("py", source);
    for (limit, expected) in [
        ("20 characters", source),
        ("19 characters", "print(3)\n"),
        ("36B", source),
        ("35B", "print(3)\n"),
    ] {
        let outcome = submit_to(&workspace, "school", &format!("source_limit = '{limit}'"));
        assert_eq!(outcome.exits(0).stdout, expected, "{limit}");
    }
    submit_to(&workspace, "codeforces", "source_limit = '35B'").exits(0).says("bans obfuscated");
}

#[test]
fn a_file_that_cannot_fit_is_refused_with_its_size_unless_the_limit_is_a_guess() {
    if !has("python3") {
        return;
    }
    let workspace =
        Workspace::sum("py", &format!("# Long.\nx = '{}'\nprint(3)\n", "a".repeat(70_000)));
    let outcome = workspace.judge(&["submit", "sum", "--site", "codeforces", "--force"]);
    outcome.exits(2).says("it is 70,01").says("the limit on codeforces is 65,536 bytes");
    assert!(!workspace.path("submissions").exists());

    submit_to(&workspace, "uva", "").exits(0).says("the limit on uva is 40,960 bytes");
    submit_to(&workspace, "uva", "source_limit = '80KB'").exits(0).omits("warning");
    submit_to(&workspace, "uva", "over_limit = 'refuse'").exits(2);
}

#[test]
fn the_sites_edition_builds_the_file() {
    let workspace = Workspace::sum("rs", "fn main() { let async = 3; println!(\"{}\", async) }\n");
    submit_to(&workspace, "school", "rust_edition = '2015'").exits(0);
    submit_to(&workspace, "school", "rust_edition = '2018'").exits(1).says("does not compile");
    submit_to(&workspace, "school", "rust_version = '1.50'").exits(1).says("2021 needs 1.56");
}

#[test]
fn a_call_newer_than_the_sites_rust_is_refused_even_where_lints_are_allowed() {
    if !has("clippy-driver") {
        return;
    }
    let source = "#![allow(clippy::all, warnings)]\nfn main() {\n\
                  println!(\"{}\", 9_u32.isqrt());\n}\n";
    let workspace = Workspace::sum("rs", source);
    let outcome = submit_to(&workspace, "school", "rust_version = '1.83'");
    // Where rustup has that very release, its own error comes in place of clippy's.
    outcome.exits(1).says("9_u32.isqrt()");
    assert_eq!(outcome.stdout, "");
    submit_to(&workspace, "school", "rust_version = '1.84'").exits(0);
}

#[test]
fn a_file_forced_past_the_sites_rust_is_still_judged_on_the_cases() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("judge.toml", "[sites.school]\nrust_version = '1.40'");
    let forced = || workspace.judge(&["submit", "sum", "--site", "school", "--force"]);
    forced().exits(1).prints("edition 2021 needs 1.56").prints("AC on 1 case").prints("Wrote");
    workspace.case("sum", "2", "2 2\n", "5\n");
    forced().exits(1).prints("expected `5`, got `4`").prints("Wrote");
}

#[test]
fn the_sites_own_compiler_is_used_if_rustup_has_it() {
    let workspace = Workspace::sum("rs", SUM);
    let home = workspace.path("rustup");
    let compiler = "#!/bin/sh\n[ $1 = --version ] && exec echo rustc 1.61.0\n\
                    echo too new for this compiler >&2; exit 1\n";
    workspace.script("rustup/toolchains/1.61.0-host/bin/rustc", compiler);
    // The usual compiler is named in full, since rustup would look for it in that home too.
    let sysroot = std::process::Command::new("rustc").arg("--print=sysroot").output().unwrap();
    let usual = format!("{}/bin/rustc", String::from_utf8(sysroot.stdout).unwrap().trim());
    let keys = format!("rust_version = '1.61'\nlanguages.rust.build = ['{usual}', '{{source}}']");
    workspace.write("judge.toml", format!("[sites.school]\n{keys}"));

    let mut command = workspace.command(&["submit", "sum", "--site", "school"]);
    let outcome = Outcome::of(command.env("RUSTUP_HOME", home));
    outcome.exits(1).prints("built with Rust 1.61").prints("too new for this compiler");
}

#[test]
fn a_version_that_nothing_can_check_is_said_to_be_unchecked() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("judge.toml", "[sites.school]\nrust_version = '1.57'");
    workspace.script("bin/clippy-driver", "#!/bin/sh\nexit 1\n");
    let mut command = workspace.command(&["submit", "sum", "--site", "school"]);
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    Outcome::of(command.env("PATH", path)).exits(0).prints("Rust 1.57 was not checked");
}

#[test]
fn a_bad_key_of_a_site_is_refused_with_its_cause() {
    let workspace = Workspace::sum("rs", SUM);
    for (keys, cause) in [
        ("source_limit = '65536'", "judge.toml:2: `65536` is not a size"),
        ("source_limt = '1KB'", "did you mean `source_limit`?"),
        ("over_limit = 'warning'", "did you mean `warn`?"),
        ("rust_version = 'stable'", "`stable` is not a version of Rust"),
        ("rust_edition = '2020'", "unknown value `2020`"),
        ("accepts.rustc = true", "did you mean `rust`?"),
        ("accepts.rust = 1", "name in the site's menu"),
        ("java_class = 'My Class'", "cannot be the name of a Java class"),
    ] {
        submit_to(&workspace, "uva", keys).exits(2).says(cause);
    }
}

#[test]
fn the_menu_entry_follows_the_users_standard_where_the_site_offers_it() {
    if !has("g++") {
        return;
    }
    for (flag, standard, entry) in [
        ("-std=gnu++17", "== 201703", "Choose GNU G++17 7.3.0 as"),
        ("-std=c++2b", "> 202002", "Choose GNU G++23 14.2 (64 bit, msys2) as"),
        ("-std=c++14", "== 202002", "Choose GNU G++20 13.2 (64 bit, winlibs) as"),
    ] {
        let source = format!(
            "#include <cstdio>\nstatic_assert(__cplusplus {standard});\nint main() {{ puts(\"3\"); }}"
        );
        let workspace = Workspace::sum("cpp", &source);
        workspace.write("judge.toml", format!("languages.cpp.flags = ['{flag}']"));
        workspace.judge(&["submit", "sum", "--site", "codeforces"]).exits(0).prints(entry);
    }
}

#[test]
fn a_plain_long_gets_a_warning_where_it_has_32_bits() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nlong n = 3;\nint main(void) { printf(\"%ld\", n); }";
    let workspace = Workspace::sum("c", source);
    submit_to(&workspace, "codeforces", "").exits(0).says("line 2 of the file uses `long`");
    submit_to(&workspace, "cses", "").exits(0).omits("`long`");
}

#[test]
fn a_forced_file_that_does_not_compile_says_so_even_with_no_cases() {
    let workspace = Workspace::sum("rs", "fn main() { nothing }");
    let words = "it does not compile, but --force hands it over";
    workspace.judge(&["submit", "sum", "--force"]).exits(1).says(words);
    workspace.write("loose/a.rs", "fn main() { nothing }");
    workspace.judge(&["submit", "loose/a.rs", "--force", "-o", "-"]).exits(2).says(words);
}

#[test]
fn a_submission_says_how_many_cases_went_unchecked() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("problems/sum/cases/2.in", "2 2").write("problems/sum/cases/3.in", "2 3");
    workspace.judge(&["submit", "sum"]).exits(0).prints("AC on 1 case, and 2 unchecked");
}

#[test]
fn a_header_that_only_the_users_own_flags_find_is_bundled() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include <mine.h>\nint main(void) { puts(THREE); }";
    let workspace = Workspace::sum("c", source);
    let flags = format!("languages.c.flags = ['-I{}']", workspace.path("own").display());
    workspace.write("own/mine.h", "#define THREE \"3\"").write("judge.toml", flags);
    for site in ["atcoder", "kattis"] {
        workspace.json(&["run", "--site", site]).gives("AC");
        let outcome = workspace.judge(&["submit", "sum", "--site", site, "-o", "-"]);
        outcome.exits(0).prints("#define THREE");
    }
}

#[test]
fn a_new_name_for_a_menu_entry_keeps_its_standard() {
    if !has("g++") {
        return;
    }
    let source = "#include <cstdio>\nint main() { printf(\"%d\", __cplusplus == 202002 ? 3 : 0); }";
    let workspace = Workspace::sum("cpp", source);
    submit_to(&workspace, "codeforces", "accepts.cpp = 'Mine'").exits(0).says("Choose Mine");
}
