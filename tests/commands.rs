//! `judge exec`, `doctor`, `clean` and `completions`.

use std::fs::File;

use crate::support::{Outcome, Workspace, has};

#[test]
fn exec_uses_the_users_streams_and_passes_on_the_status() {
    let workspace = Workspace::parrot(&[]);
    workspace.write("input", "log aside\nhello\n").write("exit", "exit 42");
    let mut command = workspace.command(&["exec", "solutions/echo.rs"]);
    let outcome = Outcome::of(command.stdin(File::open(workspace.path("input")).unwrap()));
    assert_eq!(outcome.exits(0).says("aside").stdout, "hello\n");
    workspace.judge(&["exec", "solutions/echo.rs", "--input", "exit"]).exits(42);
    workspace.judge(&["exec", "solutions/echo.rs", "--input", "nowhere"]).exits(2).says("nowhere");
}

#[test]
fn exec_has_no_time_limit_and_names_a_signal() {
    let source = "fn main() {
        std::thread::sleep(std::time::Duration::from_millis(1200));
        std::process::abort()
    }";
    let workspace = Workspace::sum("rs", source);
    workspace.write("judge.toml", "limits.time = '1ms'");
    workspace.judge(&["exec", "sum"]).exits(134).says("SIGABRT");
    workspace.write("solutions/sum.rs", "fn").judge(&["exec", "sum"]).exits(1).says("not compile");
}

#[test]
fn doctor_lists_what_it_found_and_how_to_get_the_rest() {
    let workspace = Workspace::new();
    let settings =
        "[languages.odd]\nextensions = ['odd']\nrun = ['no-such-program']\ninstall = 'ask'";
    let outcome = workspace.write("judge.toml", settings).judge(&["doctor"]);
    outcome.exits(0).prints("found   rust     rustc 1.").prints("Protections");
    outcome.prints("missing odd      `no-such-program` is not installed").prints(" ask\n");
}

#[test]
fn clean_empties_the_cache_and_spares_what_is_not_the_judges() {
    let workspace = Workspace::parrot(&[("1", "2")]);
    workspace.judge(&[]).exits(1);
    workspace
        .write(workspace.cache.join("builds/mine/notes"), "mine")
        .write("judge.toml", "broken");
    workspace.judge(&["clean"]).exits(0).prints("Freed").omits("Freed 0 B");
    let left = walkdir::WalkDir::new(&workspace.cache).into_iter().map(Result::unwrap);
    let left = Vec::from_iter(left.filter(|e| e.file_type().is_file()).map(|e| e.into_path()));
    assert_eq!(left, [workspace.cache.join("builds/mine/notes")]);
}

#[test]
fn each_shell_gets_a_script_that_calls_the_judge_back() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Workspace::empty().judge(&["completions", shell]).exits(0).prints("JUDGE_COMPLETE");
    }
}

#[test]
fn bash_completes_commands_flags_and_problems() {
    if !has("bash") {
        return;
    }
    let workspace = Workspace::new();
    for name in ["sum", "round-9/a", "$(echo x)"] {
        workspace.case(name, "1", "", "");
    }
    workspace.write("other/judge.toml", "").write("other/problems/elsewhere/cases/1.in", "");
    let script = r#"
        judge() { "$0" "$@"; }
        source <(judge completions bash)
        COMP_WORDS=(judge "$@") COMP_CWORD=$#
        $(complete -p judge | sed 's/.*-F \([^ ]*\).*/\1/') judge "${!#}"
        echo "${COMPREPLY[@]}""#;
    for (words, expected) in [
        (&["ver"][..], "verify"),
        (&["run", "--fail"], "--fail-fast"),
        (&["stress", "ro"], "round-9/a"),
        (&["submit", ""], "round-9/a sum --"),
        (&["submit", "--site", "codi"], "codingame"),
        (&["new", "a", "--language", "ja"], "java"),
        (&["-C", "~/other", "run", "el"], "elsewhere"),
    ] {
        let mut bash = workspace.program("bash");
        bash.args(["-c", script, env!("CARGO_BIN_EXE_judge")])
            .args(words)
            .env("HOME", &workspace.root);
        let outcome = Outcome::of(&mut bash);
        assert!(outcome.stdout.starts_with(expected), "{outcome}");
    }
}
