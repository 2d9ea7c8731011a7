//! Tests where the generated file goes, and what it may replace.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Outcome, SHELL, Workspace};

const THREE: &str = "echo 3 # ♞ \x1b[1m\n";

fn workspace() -> Workspace {
    let workspace = Workspace::sum("sh", THREE);
    workspace.write("judge.toml", SHELL);
    workspace
}

/// Runs with only the workspace's `bin` on the `PATH`, so that no real clipboard is touched.
fn copy(workspace: &Workspace, more: &[&str]) -> Outcome {
    let mut command = workspace.command(&["submit", "sum", "--copy"]);
    Outcome::of(command.args(more).env("PATH", workspace.path("bin")))
}

#[test]
fn standard_output_carries_the_file_and_nothing_else() {
    let workspace = workspace();
    let outcome = workspace.judge(&["submit", "sum", "--site", "cses", "-o", "-"]);
    assert_eq!(outcome.exits(0).says("AC on 1 case").stdout, THREE);
    assert!(!workspace.path("submissions").exists());
}

#[test]
fn a_file_or_a_folder_can_be_named() {
    let workspace = workspace();
    fs::create_dir(workspace.path("old")).unwrap();
    for (argument, path) in [("a/b.txt", "a/b.txt"), ("new/", "new/sum.sh"), ("old", "old/sum.sh")]
    {
        workspace.judge(&["submit", "sum", "-o", argument]).exits(0).prints(path);
        assert_eq!(workspace.read(path), THREE);
        assert_eq!(workspace.path(path).parent().unwrap().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn an_earlier_submission_is_replaced_only_by_one_that_passes() {
    let workspace = workspace();
    for (source, status, expected) in
        [(THREE, 0, THREE), ("echo 4\n", 1, THREE), ("echo 3\n", 0, "echo 3\n")]
    {
        workspace.write("solutions/sum.sh", source);
        workspace.judge(&["submit", "sum", "-o", "out.sh"]).exits(status);
        assert_eq!(workspace.read("out.sh"), expected);
    }
    workspace.write("out.sh", "echo 3 # edited\n");
    workspace.judge(&["submit", "sum", "-o", "out.sh"]).exits(2).says("never overwritten");
    assert_eq!(workspace.read("out.sh"), "echo 3 # edited\n");
}

#[test]
fn the_usual_folder_is_ignored_by_git_and_needs_no_cache_to_be_refreshed() {
    let workspace = workspace();
    workspace.judge(&["submit", "sum"]).exits(0);
    assert!(workspace.read("submissions/.gitignore").lines().any(|line| line == "*"));
    fs::remove_dir_all(&workspace.cache).unwrap();
    workspace.write("solutions/sum.sh", "echo 3\n").judge(&["submit", "sum"]).exits(0);
    assert_eq!(workspace.read("submissions/sum.sh"), "echo 3\n");

    workspace.write("submissions/sum.sh", "echo 3 # edited\n").judge(&["submit", "sum"]).exits(2);
    assert_eq!(workspace.read("submissions/sum.sh"), "echo 3 # edited\n");
}

#[test]
fn no_file_of_the_users_is_overwritten_even_by_force() {
    let workspace = workspace();
    workspace.write("solutions/other.sh", "mine\n").write("submissions/sum.sh", "mine\n");
    symlink("solutions/other.sh", workspace.path("link.sh")).unwrap();
    for path in [
        "solutions/sum.sh",
        "solutions/../solutions/sum.sh",
        "solutions/other.sh",
        "link.sh",
        "problems/sum/cases/1.in",
        "judge.toml",
        "submissions/sum.sh",
    ] {
        let before = workspace.read(path);
        workspace.judge(&["submit", "sum", "--force", "-o", path]).exits(2).says("never overwr");
        assert_eq!(workspace.read(path), before);
    }
    workspace.judge(&["submit", "sum"]).exits(2).says("never overwritten");
    assert!(!workspace.path("submissions/.gitignore").exists());
}

#[test]
fn a_link_in_the_usual_folder_does_not_expose_the_file_behind_it() {
    let workspace = workspace();
    workspace.write("mine.sh", "mine\n").judge(&["submit", "sum"]).exits(0);
    fs::remove_file(workspace.path("submissions/sum.sh")).unwrap();
    symlink("../mine.sh", workspace.path("submissions/sum.sh")).unwrap();
    workspace.judge(&["submit", "sum"]).exits(2).says("never overwritten");
    assert_eq!(workspace.read("mine.sh"), "mine\n");
}

#[test]
fn two_solutions_of_one_problem_do_not_share_a_file() {
    let workspace = workspace();
    let other = "problems/sum/alternatives/accepted/plain.sh";
    workspace.write(other, "echo 3\n");
    workspace.judge(&["submit", "sum", other]).exits(2).says("an earlier target");
    assert_eq!(workspace.read("submissions/sum.sh"), THREE);
}

#[test]
fn the_clipboard_gets_the_file_from_the_first_command_that_works() {
    let workspace = workspace();
    copy(&workspace, &[]).exits(2).says("--copy needs one of these").omits("Bundled");

    workspace.script("bin/wl-copy", "#!/bin/sh\necho no display >&2; exit 1\n");
    copy(&workspace, &[]).exits(2).says("wl-copy: no display");

    workspace.script("bin/xclip", "#!/bin/sh\necho \"$@\" >arguments; /bin/cat >clipboard\n");
    copy(&workspace, &[]).exits(0).prints("Copied to the clipboard, with xclip");
    assert_eq!(workspace.read("clipboard"), THREE);
    assert_eq!(workspace.read("arguments"), "-selection clipboard\n");
    assert!(!workspace.path("submissions").exists());

    workspace.write("solutions/sum.sh", "echo 4\n");
    copy(&workspace, &[]).exits(1);
    assert_eq!(workspace.read("clipboard"), THREE);
    copy(&workspace, &["--force", "-o", "out.sh"]).exits(1);
    assert_eq!([workspace.read("clipboard"), workspace.read("out.sh")], ["echo 4\n"; 2]);
}

#[test]
fn the_windows_clipboard_gets_text_that_is_not_ascii_as_utf_16() {
    let workspace = workspace();
    workspace.write("solutions/sum.sh", "echo 3 #♞\n");
    workspace.script("bin/clip.exe", "#!/bin/sh\n/bin/cat >clipboard\n");
    copy(&workspace, &[]).exits(0);
    let expected = b"\xff\xfee\0c\0h\0o\0 \x003\0 \0#\0\x5e\x26\n\0";
    assert_eq!(fs::read(workspace.path("clipboard")).unwrap(), expected);
}
