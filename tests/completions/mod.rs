//! Tests `judge completions`.

use crate::support::{Outcome, Workspace, has};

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
