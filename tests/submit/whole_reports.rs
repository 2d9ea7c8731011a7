//! Compares the whole reports of `judge submit` with their snapshots.

use crate::support::{SHELL, Workspace, assert_reports, has};

const ADDS: &str = "read a b; echo $((a + b))\n";

/// Makes the problem `sum`, with a shell script as its solution.
fn shell_sum(script: &str) -> Workspace {
    let workspace = Workspace::sum("sh", script);
    workspace.write("judge.toml", SHELL);
    workspace
}

#[test]
fn an_accepted_bundle_shows_each_step() {
    let workspace = Workspace::sum("rs", "mod add;\nfn main() { add::run() }\n");
    workspace.write("solutions/add.rs", "pub fn run() { println!(\"3\") }\n");
    workspace.write("problems/sum/problem.toml", "site = 'club'\nurl = 'https://example.org/sum'");
    let site = "accepts.rust = 'Rust 2021'\nrust_edition = '2021'\nsource_limit = '1KB'";
    workspace.write("judge.toml", format!("[sites.club]\n{site}\nmay_not_optimise = true"));
    assert_reports!(workspace, "submit sum");
}

#[test]
fn the_steps_go_to_standard_error_when_the_file_goes_to_standard_output() {
    let workspace = shell_sum(ADDS);
    assert_reports!(workspace, "submit sum -o -");
}

#[test]
fn a_file_over_the_size_limit_is_minified_or_refused() {
    if !has("gcc") {
        return;
    }
    let comment = format!("/* {} */", "long ".repeat(20));
    let source =
        format!("#include <stdio.h>\n{comment}\nint main(void) {{\n    puts(\"3\");\n}}\n");
    let workspace = Workspace::sum("c", &source);
    let small = "[sites.small]\nsource_limit = '100B'\nbans_obfuscated_code = true";
    workspace.write("judge.toml", format!("{small}\n[sites.tiny]\nsource_limit = '10B'"));
    assert_reports!(workspace, "submit sum --site small", "submit sum --site tiny");
}

#[test]
fn a_rejected_file_shows_its_failure_and_is_written_only_by_force() {
    let workspace = shell_sum("echo 4\n");
    assert_reports!(workspace, "submit sum", "submit sum --force");
}

#[test]
fn a_site_that_wants_an_answer_gets_the_command_that_gives_it() {
    let workspace = shell_sum(ADDS);
    workspace.write("judge.toml", format!("{SHELL}[sites.club]\nwants_answer = true"));
    assert_reports!(workspace, "submit sum --site club");
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn rust_for_uva_shows_its_translation_to_c() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::sum("rs", "fn main() { println!(\"3\") }\n");
    assert_reports!(workspace, "submit sum --site uva");
}
