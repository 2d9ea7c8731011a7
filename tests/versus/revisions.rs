//! Tests `FILE@REV`.

use serde_json::Value;

use super::{replay, scored, versus};
use crate::support::{Outcome, SHELL, Workspace, has};

fn git(workspace: &Workspace, arguments: &str) -> String {
    let mut command = workspace.program("git");
    command.args(["-c", "user.name=A", "-c", "user.email=a@example.org"]);
    Outcome::of(command.args(arguments.split(' '))).exits(0).stdout.clone()
}

/// Commits all that is in `folder`, which becomes a repository.
fn commit(workspace: &Workspace, folder: &str) {
    for step in ["init -q", "add -A", "commit -qm step"] {
        git(workspace, &format!("-C {folder} {step}"));
    }
}

fn means(workspace: &Workspace, contenders: &str) -> Vec<Value> {
    let outcome = versus(workspace, &format!("p {contenders} --runs 1 --format json"));
    let document = outcome.exits(0).document();
    document["solutions"].as_array().unwrap().iter().map(|it| it["mean"].clone()).collect()
}

#[test]
fn a_revision_has_its_own_modules_and_libraries_and_the_work_tree_is_left_alone() {
    if !has("git") {
        return;
    }
    let workspace = scored("max");
    let version = |digit: u32| {
        workspace.write("code/part.rs", format!("pub const N: u32 = {digit}0;"));
        workspace.write("code/shared/lib.rs", format!("pub const N: u32 = {digit}00;"));
        let print = format!("println!(\"{{}}\", {digit} + part::N + shared::N)");
        workspace.write("code/a@b.rs", format!("mod part;\nfn main() {{ {print} }}"));
    };
    workspace.write("judge.toml", format!("{SHELL}[libraries]\nshared = 'code/shared/lib.rs'"));
    version(1);
    commit(&workspace, "code");
    version(2);
    git(&workspace, "-C code add part.rs");
    let status = git(&workspace, "-C code status --porcelain --ignored");
    assert_eq!(means(&workspace, "code/a@b.rs code/a@b.rs@HEAD@{0}"), [222.0, 111.0]);
    assert_eq!(git(&workspace, "-C code status --porcelain --ignored"), status);

    let report = versus(&workspace, "p code/a@b.rs code/a@b.rs@HEAD once.sh --runs 2");
    commit(&workspace, "code");
    replay(&workspace, report.omits("@HEAD on seed"), "once.sh on seed 1").prints("  111");

    workspace.write("1.json", versus(&workspace, PART).stdout);
    workspace.write("code/shared/lib.rs", "pub const N: u32 = 0;");
    workspace.write("2.json", versus(&workspace, &PART.replace("1/2", "2/2")).stdout);
    versus(&workspace, "--merge 1.json 2.json").exits(2).says("the code of code/a@b.rs");
}

const PART: &str = "p code/a@b.rs once.sh --runs 2 --partition 1/2";

#[test]
fn a_revision_has_its_submodules_and_sees_what_lies_beside_the_repository() {
    if !has("git") || !has("gcc") {
        return;
    }
    let workspace = scored("max");
    let main = "#include <stdio.h>\n#include \"../beside.h\"\n#include \"sub/n.h\"\n\
                int main(void) { printf(\"%d\\n\", BESIDE + N); }";
    workspace.write("code/a.c", main).write("beside.h", "#define BESIDE 10\n");
    workspace.write("code/sub/n.h", "#define N 1\n");
    commit(&workspace, "code/sub");
    commit(&workspace, "code");
    workspace.write("code/sub/n.h", "#define N 2\n");
    commit(&workspace, "code/sub");
    assert_eq!(means(&workspace, "code/a.c code/a.c@HEAD"), [12.0, 11.0]);

    let absolute = workspace.path("code/sub/n.h");
    workspace.write("code/a.c", main.replace("sub/n.h", absolute.to_str().unwrap()));
    commit(&workspace, "code");
    versus(&workspace, "p code/a.c code/a.c@HEAD").exits(2).says("code/sub/n.h as it is now");
}

#[test]
fn a_deleted_file_can_compete_and_an_unknown_revision_or_file_is_named() {
    if !has("git") {
        return;
    }
    let workspace = scored("max");
    workspace.write("code/old/gone.sh", "echo 5");
    commit(&workspace, "code");
    std::fs::remove_dir_all(workspace.path("code/old")).unwrap();
    assert_eq!(means(&workspace, "once.sh code/old/gone.sh@HEAD"), [1.0, 5.0]);
    for revision in ["nowhere", "--all", ""] {
        let outcome = versus(&workspace, &format!("p once.sh code/old/gone.sh@{revision}"));
        outcome.exits(2).says(&format!("no commit `{revision}`"));
    }
    versus(&workspace, "p once.sh code/new.sh@HEAD").exits(2).says("no such file at HEAD");
}
