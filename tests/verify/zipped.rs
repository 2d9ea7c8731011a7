//! Tests packages that are judged in their `.zip` or `.kpp`.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::package::MODERN;
use crate::support::{SHELL, Workspace};

/// A package under each of `tops`, whose second case is a link to its first.
fn zipped(tops: &[&str], answer: &str, link: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for top in tops {
        for (name, text) in [
            ("problem.yaml", MODERN),
            ("data/secret/1.in", "hello\n"),
            ("data/secret/1.ans", answer),
            ("data/secret/2.ans", answer),
            ("submissions/accepted/cat.sh", "cat"),
        ] {
            zip.start_file(format!("{top}{name}"), options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.add_symlink(format!("{top}data/secret/2.in"), link, options).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workspace_with(name: &str, zip: Vec<u8>) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", SHELL).write(name, zip).write("mine.sh", "echo bye");
    workspace
}

#[test]
fn a_zip_is_judged_with_or_without_a_folder_at_its_top_and_again_when_it_changes() {
    for (name, top) in [("echo.zip", ""), ("echo.KPP", "echo/")] {
        let workspace = workspace_with(name, zipped(&[top], "hello\n", "1.in"));
        let outcome = workspace.json(&["verify", name]);
        outcome.exits(0).gives("AC AC");
        assert_eq!(outcome.document()["problems"][0]["name"], "echo");
        assert_eq!(outcome.solution()["path"], format!("{name}/{top}submissions/accepted/cat.sh"));

        let run = ["run", name, "--solution", "mine.sh"];
        workspace.json(&run).gives("WA WA");
        workspace.write(name, zipped(&[top], "bye\n", "1.in")).json(&run).gives("AC AC");
    }
}

#[test]
fn a_path_goes_on_into_a_zip_of_several_problems() {
    let workspace = workspace_with("contest.zip", zipped(&["a/", "b/"], "hello\n", "1.in"));
    let both = workspace.json(&["verify", "contest.zip"]);
    assert_eq!(both.exits(0).document()["problems"].as_array().unwrap().len(), 2);
    let run = workspace.judge(&["run", "contest.zip/b", "--solution", "mine.sh"]);
    run.exits(1).prints("judge run contest.zip/b ");
    workspace.judge(&["run", "contest.zip/c"]).exits(2).says("contest.zip/c: the zip has no such");
}

#[test]
fn a_zip_that_is_damaged_too_large_or_leads_outside_itself_is_refused() {
    let stating_size = |size: u32| {
        let mut zip = zipped(&[""], "hello\n", "1.in");
        let record = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[record + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    for (zip, fault) in [
        (b"PK".to_vec(), "not a readable zip file"),
        (stating_size(3 << 30), "over the limit of 2 GiB"),
        (stating_size(3), "cannot unpack it"),
        (zipped(&["../../"], "hello\n", "1.in"), "cannot unpack it"),
        (zipped(&[""], "hello\n", "../../../../../../../mine.sh"), "cannot unpack it"),
    ] {
        workspace_with("echo.zip", zip).judge(&["verify", "echo.zip"]).exits(2).says(fault);
    }
}
