//! Tests which cases `judge add` adds, and the namings of cases that it shares with `--cases`.

use std::fs::{self, File};
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Outcome, SUM, Workspace, terminal};

/// These files hold a case in each naming. The sums tell which answer went with which input.
const NAMINGS: [(&str, &str); 11] = [
    ("a.in", "1 1\n"),
    ("a.ans", "2\n"),
    ("input2.txt", "2 2\r\n"),
    ("output2.txt", "4\r\n"),
    ("in/3.txt", "3 3"),
    ("out/3.txt", "6"),
    ("04", "4 4\n"),
    ("04.a", "8\n"),
    ("input/input05.txt", "5 5\n"),
    ("output/output05.txt", "10\n"),
    ("README.md", "notes"),
];

fn zipped<N: AsRef<str>>(files: impl IntoIterator<Item = (N, &'static str)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Returns the names in the problem's `cases/`, including hidden ones.
fn files(workspace: &Workspace) -> String {
    let entries = workspace.path("problems/sum/cases").read_dir().unwrap();
    let mut names = Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names.join(" ")
}

fn add(workspace: &Workspace, flags: &str) -> Outcome {
    workspace.judge(&Vec::from_iter(["add", "sum"].into_iter().chain(flags.split_whitespace())))
}

#[test]
fn a_case_from_files_gets_a_free_name() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("a", "5\r\n").write("b", "6").write("c", "").write("d", "8");
    add(&workspace, "--input a --answer a").exits(0).prints("cases/2.in");
    add(&workspace, "--input b --name 1").exits(0).prints("cases/1-2.in, with no answer");
    add(&workspace, "--input c --answer c --name edge/empty").exits(0);
    for name in ["../x", "/x", ".x", "a//b"] {
        add(&workspace, &format!("--input d --name {name}"))
            .exits(2)
            .says("cannot be a case's name");
    }
    add(&workspace, "--input d --answer nothing").exits(2).says("nothing: no such file");
    assert_eq!(files(&workspace), "1-2.in 1.in 1.out 2.in 2.out edge");
    assert_eq!(workspace.read("problems/sum/cases/1.in"), "1 2\n");
    assert_eq!(workspace.read("problems/sum/cases/2.in"), "5\r\n");
}

#[test]
fn standard_input_gives_the_input_or_the_answer() {
    let workspace = Workspace::sum("rs", SUM);
    let piped = |flags: &[&str]| {
        let text = File::open(workspace.path("piped")).unwrap();
        Outcome::of(workspace.command(&["add", "sum"]).args(flags).stdin(text))
    };
    workspace.write("piped", "7\n").write("a", "3 4\n");
    piped(&[]).exits(0);
    piped(&["--input", "a", "--answer", "-"]).exits(0);
    piped(&["--answer", "-"]).exits(2).says("cannot be both");
    add(&workspace, "").exits(2).says("no input was given");
    assert_eq!(files(&workspace), "1.in 1.out 2.in 3.in 3.out");
    assert_eq!(workspace.read("problems/sum/cases/3.out"), "7\n");
}

#[test]
fn a_paste_on_a_terminal_gives_the_input_and_then_the_answer() {
    let workspace = Workspace::sum("rs", SUM);
    let (mut keyboard, terminal) = terminal();
    keyboard.write_all(b"4 5\n\x049\x04\x04").unwrap();
    Outcome::of(workspace.command(&["add", "sum"]).stdin(terminal))
        .exits(0)
        .says("paste the answer")
        .says("of its own\n\n");
    assert_eq!(workspace.read("problems/sum/cases/2.in"), "4 5\n");
    assert_eq!(workspace.read("problems/sum/cases/2.out"), "9");
}

#[test]
fn an_input_that_is_there_is_skipped_refused_or_given_its_answer() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("same", "\u{feff}1 2\r\n").write("3", "3").write("4", "4");
    add(&workspace, "--input same --answer 3").exits(0).prints("a duplicate of the case `1`");
    add(&workspace, "--input same").exits(0).prints("a duplicate");
    add(&workspace, "--input same --answer 4").exits(1).prints("another answer");
    add(&workspace, "--input 4").exits(0);
    add(&workspace, "--input 4 --answer 4").exits(0).prints("cases/2.out");
    assert_eq!(files(&workspace), "1.in 1.out 2.in 2.out");
    assert_eq!(workspace.read("problems/sum/cases/1.out"), "3\n");
}

#[test]
fn a_brute_that_fails_adds_nothing() {
    let workspace = Workspace::sum("rs", SUM);
    add(workspace.write("good", "20 22").write("bad", "x"), "--input good --solve")
        .exits(2)
        .says("needs a brute");
    workspace.write("problems/sum/brute.rs", SUM);
    add(&workspace, "--input bad --solve").exits(2).says("the brute exited with status 101");
    add(&workspace, "--input good --solve").exits(0);
    assert_eq!(files(&workspace), "1.in 1.out 2.in 2.out");
    assert_eq!(workspace.read("problems/sum/cases/2.out"), "42\n");
    workspace.write("problems/sum/interactor.rs", SUM);
    add(&workspace, "--input good --solve").exits(2).says("interactive");
}

#[test]
fn a_folder_a_zip_and_the_cases_flag_read_the_same_namings() {
    let workspace = Workspace::sum("rs", SUM);
    NAMINGS.iter().for_each(|(name, text)| _ = workspace.write(format!("set/{name}"), text));
    workspace.json(&["run", "--cases", "set"]).exits(0).gives("AC AC AC AC AC");

    let nested = NAMINGS.map(|(name, text)| (format!("tests/{name}"), text));
    workspace.write("set.zip", zipped(nested.into_iter().chain([("__MACOSX/._a.in".into(), "")])));
    add(&workspace, "--from set.zip").exits(0).prints("5 cases added").says("README.md");
    add(&workspace, "--from set").exits(0).prints("0 cases added, 5 already there");
    let expected = "04.in 04.out 05.in 05.out 1.in 1.out 2.in 2.out 3.in 3.out a.in a.out";
    assert_eq!(files(&workspace), expected);
    workspace.json(&["run"]).exits(0).gives("AC AC AC AC AC AC");
}

#[test]
fn what_is_invalid_or_unpaired_is_reported_and_the_rest_is_added() {
    let workspace = Workspace::sum("rs", SUM);
    workspace
        .write("problems/sum/validator.rs", SUM)
        .write("set/bad.in", "x")
        .write("set/good.in", "7");
    workspace
        .write("set/output9.txt", "")
        .write("set/two.in", "8")
        .write("set/two.out", "8")
        .write("set/two.ans", "9");
    let outcome = add(&workspace, "--from set");
    outcome
        .exits(1)
        .prints("invalid set/bad.in")
        .prints("set/output9.txt: an answer with no input");
    outcome.prints("both answers").prints("1 case added, 1 refused, 2 unpaired");
    assert_eq!(files(&workspace), "1.in 1.out good.in");
    workspace.judge(&["run", "--cases", "set"]).exits(2).says("both answers");
}

#[test]
fn a_zip_writes_nothing_outside_the_folder_of_cases() {
    let workspace = Workspace::sum("rs", SUM);
    let absolute = workspace.path("absolute.in").display().to_string();
    let names =
        [("../up.in", "4"), ("a\\..\\..\\back.in", "5"), (&absolute, "6"), ("fine.in", "7")];
    add(workspace.write("z.zip", zipped(names)), "--from z.zip")
        .exits(1)
        .prints("`../up.in` leads outside");
    let all = walkdir::WalkDir::new(workspace.root.parent().unwrap()).into_iter().flatten();
    assert_eq!(all.filter(|entry| entry.path().extension().is_some_and(|e| e == "in")).count(), 2);
    assert_eq!(files(&workspace), "1.in 1.out fine.in");
}

#[test]
fn a_zip_that_is_too_large_or_damaged_adds_nothing() {
    let workspace = Workspace::sum("rs", SUM);
    // The checksum is 16 bytes into an entry of the central directory, and the size is 24.
    let patched = |offset: usize, value: u32| {
        let mut zip = zipped([("a.in", "4\n"), ("b.in", "5 6 7 8\n")]);
        let field = offset + zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[field..field + 4].copy_from_slice(&value.to_le_bytes());
        zip
    };
    for (zip, fault) in [
        (patched(24, 3 << 30), "z.zip: it unpacks to 3 GiB, over the limit of 2 GiB"),
        (patched(24, 2), "z.zip/b.in"),
        (patched(16, 0), "z.zip/b.in"),
        (zipped([("notes.md", "")]), "no cases"),
        (b"1 2\n".to_vec(), "not a readable zip"),
    ] {
        add(workspace.write("z.zip", zip), "--from z.zip").exits(2).says(fault);
    }
    assert_eq!(files(&workspace), "1.in 1.out");
}

#[test]
fn a_loose_source_file_gets_its_cases_beside_it() {
    let workspace = Workspace::empty();
    fs::create_dir(workspace.path("test")).unwrap();
    workspace.write("a.rs", SUM).write("x", "1").judge(&["add", "a.rs", "--input", "x"]).exits(0);
    assert_eq!(workspace.read("test/1.in"), "1");
}
