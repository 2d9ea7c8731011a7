//! Compares the whole reports of `judge add` with their snapshots.

use crate::support::{SHELL, Workspace, assert_reports};

/// Makes the problem `sum`, with a brute, and a validator that refuses a negative first number.
fn sum_with_helpers() -> Workspace {
    let adds = "read a b; echo $((a + b))";
    let validator = "read a b; [ $a -ge 0 ] || { echo 'a is negative' >&2; exit 1; }";
    let workspace = Workspace::sum("sh", adds);
    workspace.write("judge.toml", SHELL);
    workspace.write("problems/sum/brute.sh", adds).write("problems/sum/validator.sh", validator);
    workspace
}

#[test]
fn one_case_is_added_and_later_gets_its_answer() {
    let workspace = sum_with_helpers();
    workspace.write("input", "20 22\n");
    assert_reports!(workspace, "add sum --input input", "add sum --input input --solve");
}

#[test]
fn a_folder_lists_what_became_of_each_file() {
    let workspace = sum_with_helpers();
    for (name, input, answer) in [
        ("conflicting", "1 2\n", "4\n"),
        ("duplicate", "1 2\n", "3\n"),
        ("invalid", "-1 2\n", "1\n"),
        ("new", "2 2\n", "4\n"),
    ] {
        workspace.write(format!("more/{name}.in"), input).write(format!("more/{name}.out"), answer);
    }
    workspace.write("more/unpaired.out", "5\n").write("more/notes.md", "");
    assert_reports!(workspace, "add sum --from more");
}
