//! Tests `--partition` and `--merge`.

use std::path::Path;

use super::{scored, versus};
use crate::support::{Outcome, Workspace, has, repository};

/// The scores of `new.rs` have all the digits that a number can hold, and one seed makes it fail.
const NEW: &str = r#"fn main() {
    let seed: f64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    assert!(seed != 6.0);
    println!("{}", seed * (1.5 + seed.sin()));
}"#;

#[test]
fn the_manuals_recipe_for_gnu_parallel_gives_the_result_of_one_run() {
    if !has("parallel") {
        return;
    }
    let workspace = scored("max");
    std::fs::rename(workspace.path("problems/p"), workspace.path("problems/route")).unwrap();
    workspace.write("new.rs", NEW).write("old.rs", crate::support::SUM);
    let manual = std::fs::read_to_string(repository().join("docs/versus.md")).unwrap();
    let recipe = manual.split("```sh\n").find(|block| block.starts_with("parallel")).unwrap();
    let recipe = recipe.split_once("```").unwrap().0.replace("--runs 400", "--runs 50");
    let folder = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let script = format!("PATH={folder:?}:$PATH; export PARALLEL_HOME=$PWD\n{recipe}");
    let merged = Outcome::of(workspace.program("sh").args(["-ec", &script]));

    let whole = "route new.rs old.rs --runs 50";
    assert_eq!(merged.exits(0).prints("on seed 6").stdout, versus(&workspace, whole).stdout);
    let parts = "--merge part-3.json part-1.json part-4.json part-2.json";
    let [merged, whole] =
        [parts, whole].map(|it| versus(&workspace, &format!("{it} --format json")));
    assert_eq!(merged.exits(0).stdout, whole.stdout);
}

fn write_part(workspace: &Workspace, file: &str, flags: &str) {
    workspace
        .write(file, &versus(workspace, &format!("p once.sh twice.sh {flags}")).exits(0).stdout);
}

#[test]
fn a_missing_repeated_mismatched_or_damaged_part_is_refused() {
    let workspace = scored("max");
    let refuses = |files: &str, why: &str| {
        assert_eq!(versus(&workspace, &format!("--merge {files}")).exits(2).says(why).stdout, "");
    };
    write_part(&workspace, "1.json", "--runs 4 --partition 1/2");
    write_part(&workspace, "2.json", "--runs 4 --partition 2/2");
    refuses("1.json", "1 part missing: 2/2");
    refuses("1.json 2.json 1.json", "part 1/2 is repeated");
    for (flags, why) in [
        ("--runs 4 --partition 2/2 --seed 9", "in --seed"),
        ("--runs 5 --partition 2/2", "in --runs"),
        ("--runs 4 --partition 2/3", "in the number of parts"),
        ("--runs 4 --partition 2/2 --time-limit 7s", "in the limits"),
        ("--runs 4 --format json", "a whole comparison"),
    ] {
        write_part(&workspace, "other.json", flags);
        refuses("1.json other.json", why);
    }
    for (file, why) in [("problems/p/checker.sh", "the checker"), ("once.sh", "code of once.sh")] {
        let original = workspace.read(file);
        workspace.write(file, format!("{original}\n# An edit."));
        write_part(&workspace, "other.json", "--runs 4 --partition 2/2");
        workspace.write(file, original);
        refuses("1.json other.json", why);
    }
    let second = workspace.read("2.json");
    let unfinished = format!("{}]}}", second.split_once(r#",{"number":4"#).unwrap().0);
    for (text, why) in [
        (unfinished, "stopped after 1 of 2 rounds"),
        (second.replace(r#""number":4"#, r#""number":2"#), "damaged"),
        (second.replace(r#""solution":1,"value""#, r#""solution":7,"value""#), "damaged"),
        (second.replace(r#""solution":1,"value""#, r#""solution":0,"value""#), "damaged"),
        (second[..90].to_owned(), "not a part"),
    ] {
        workspace.write("other.json", text);
        refuses("1.json other.json", why);
    }
}

#[test]
fn parts_merge_whatever_their_folders_and_encodings_and_even_when_one_is_empty() {
    let (here, there) = (scored("max"), scored("max"));
    write_part(&here, "1.json", "--runs 1 --partition 1/2");
    write_part(&there, "2.json", "--runs 1 --partition 2/2");
    let utf16 = format!("\u{feff}{}", there.read("2.json"));
    here.write("2.json", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    versus(&here, "--merge 1.json 2.json").exits(0).prints("twice.sh  2");
}

#[test]
fn a_partition_needs_a_number_of_runs_and_a_part_that_exists() {
    let workspace = scored("max");
    versus(&workspace, "p once.sh twice.sh --partition 1/2").exits(2).says("--runs");
    for part in ["0/2", "3/2", "1/0", "2"] {
        let command = format!("p once.sh twice.sh --runs 4 --partition {part}");
        versus(&workspace, &command).exits(2).says("K from 1 to N");
    }
}
