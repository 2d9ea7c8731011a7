//! Tests which files `judge new` writes, and which it leaves alone.

use std::process::Command;

use crate::support::{Outcome, Workspace, repository};

/// Returns the targets that Cargo, and so rust-analyzer, finds from `folder`.
fn cargo_targets(workspace: &Workspace, folder: &str) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let document = Outcome::of(cargo.current_dir(workspace.path(folder))).exits(0).document();
    let targets = document["packages"][0]["targets"].as_array().unwrap().iter();
    let top = format!("{}/solutions/", workspace.root.display());
    let mut paths =
        Vec::from_iter(targets.map(|t| t["src_path"].as_str().unwrap().replace(&top, "")));
    paths.sort();
    paths
}

#[test]
fn cargo_sees_each_new_rust_solution_whatever_its_name() {
    let workspace = Workspace::empty();
    for name in ["round-9/a", "round-9-a", "build", "1 \"é\".5"] {
        workspace.judge(&["new", name]).exits(0).omits("warning");
    }
    let expected = ["1 \"é\".5.rs", "build.rs", "round-9/a.rs", "round_9_a.rs"];
    assert_eq!(cargo_targets(&workspace, "."), expected);
}

#[test]
fn a_manifest_of_the_users_at_the_top_is_left_alone() {
    let workspace = Workspace::new();
    workspace
        .write("Cargo.toml", "[workspace]\n")
        .judge(&["new", "a"])
        .exits(0)
        .says("linkedProjects");
    assert_eq!(workspace.read("Cargo.toml"), "[workspace]\n");
    assert_eq!(cargo_targets(&workspace, "solutions"), ["a.rs"]);
}

#[test]
fn this_repositorys_manifest_gains_one_entry_at_its_end() {
    let own = std::fs::read_to_string(repository().join("solutions/Cargo.toml")).unwrap();
    let entry = "\n[[bin]]\nname = \"a_b_c_d\"\npath = \"a_b_c_d.rs\"\n";
    for line_end in ["\n", "\r\n"] {
        let workspace = Workspace::new();
        workspace.write("solutions/Cargo.toml", own.replace('\n', line_end));
        workspace.judge(&["new", "a-b-c-d"]).exits(0).prints("edited solutions/Cargo.toml");
        assert_eq!(
            workspace.read("solutions/Cargo.toml"),
            (own.clone() + entry).replace('\n', line_end)
        );
        assert!(!workspace.path("Cargo.toml").exists());
    }
}

#[test]
fn a_manifest_that_an_entry_would_break_is_not_edited() {
    let workspace = Workspace::new();
    workspace
        .write("solutions/Cargo.toml", "bin = []")
        .judge(&["new", "a"])
        .exits(0)
        .says("Cargo will not see");
    assert_eq!(workspace.read("solutions/Cargo.toml"), "bin = []");
}

#[test]
fn judges_that_start_problems_at_once_lose_no_entry() {
    let (workspace, names) = (Workspace::empty(), ["a", "b", "c", "d", "e", "f"]);
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(|| _ = workspace.judge(&["new", name]).exits(0));
        }
    });
    assert_eq!(cargo_targets(&workspace, "."), names.map(|name| format!("{name}.rs")));
}

#[test]
fn an_existing_problem_gains_helpers_in_its_own_language_and_loses_nothing() {
    let workspace = Workspace::new();
    workspace.write("solutions/a_b.py", "mine").write("problems/a-b/brute.c", "mine too");
    workspace.judge(&["new", "a-b"]).exits(0).prints("kept solutions/a_b.py");
    workspace.judge(&["new", "a_b"]).exits(2).says("already exist");
    workspace.judge(&["new", "A-b"]).exits(2).says("already exist");
    workspace
        .judge(&["new", "a_b", "--with", "brute,generator"])
        .exits(0)
        .prints("kept problems/a-b/brute.c");
    workspace
        .judge(&["new", "a-b", "--with", "checker", "--site", "cses"])
        .exits(2)
        .says("site = \"cses\"");
    assert_eq!(
        workspace.read("solutions/a_b.py") + &workspace.read("problems/a-b/brute.c"),
        "minemine too"
    );
    assert!(workspace.path("problems/a-b/generator.py").is_file());
    for absent in
        ["problems/a-b/brute.py", "problems/a-b/checker.py", "problems/a_b", "solutions/a_b.rs"]
    {
        assert!(!workspace.path(absent).exists(), "{absent}");
    }
}

#[test]
fn settings_choose_the_language_and_replace_the_templates() {
    let workspace = Workspace::new();
    let settings = "language = 'go'\n[languages.go]\nextensions = ['go']\nrun = ['{binary}']\n\
                    template = 't/main'\nbrute_template = 't/slow'\n[sites.uva.languages.go]\ntemplate = 't/slow'";
    workspace
        .write("judge.toml", settings)
        .write("t/main", "\u{feff}main\r\n")
        .write("t/slow", "slow");
    workspace.judge(&["-C", "t", "new", "a", "--with", "brute"]).exits(0);
    workspace.judge(&["new", "b", "--site", "UVa"]).exits(0);
    assert_eq!(workspace.read("solutions/a.go"), "main\n");
    assert_eq!(workspace.read("problems/a/brute.go"), "slow\n");
    assert_eq!(workspace.read("solutions/b.go"), "slow\n");
    assert!(workspace.read("problems/b/problem.toml").starts_with("site = \"uva\"\n"));

    workspace
        .judge(&["new", "c", "--with", "checker"])
        .exits(2)
        .says("languages.go.checker_template");
    assert!(!workspace.path("solutions/c.go").exists());
    workspace
        .write("judge.toml", "language = 'pyton'")
        .judge(&["new", "c"])
        .exits(2)
        .says("`python`");
}

#[test]
fn a_refused_request_leaves_the_folder_empty() {
    let workspace = Workspace::empty();
    let outside = workspace.cache.to_str().unwrap();
    for name in
        ["../a", outside, "a/../../b", ".a", "a\nb", "a/cases", "problems", &"a".repeat(201)]
    {
        workspace.judge(&["new", name]).exits(2).says("cannot be a problem's name");
    }
    workspace.judge(&["new", "a.cpp"]).exits(2).says("add `--language cpp`");
    workspace.judge(&["new", "a", "--language", "cobol"]).exits(2).says("unknown language");
    workspace.judge(&["new", "a", "--site", "codeforce"]).exits(2).says("`codeforces`");
    workspace.judge(&["new", "a", "--with", "solution"]).exits(2);
    assert_eq!(workspace.root.read_dir().unwrap().count(), 0);
}

#[test]
fn a_problem_can_neither_hide_others_nor_be_hidden() {
    let workspace = Workspace::empty();
    workspace.judge(&["new", "round/a"]).exits(0);
    workspace.judge(&["new", "round"]).exits(2).says("holds other problems");
    workspace.judge(&["new", "round/a/b"]).exits(2).says("is a problem itself");
}
