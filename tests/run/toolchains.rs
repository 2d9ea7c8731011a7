//! Tests the secondary languages with their real toolchains, which `scripts/compat/languages.sh`
//! installs. Each language's programs are in `fixtures/languages/`.

use crate::support::package::MODERN;
use crate::support::{Workspace, repository};

struct Language {
    name: &'static str,
    extension: &'static str,
    /// The verdict when an exception ends the thread that was to give the answer.
    crashed_thread: &'static str,
    /// A program that prints `héllo`, as its main file and a part that holds the word. Each has a
    /// name and a text.
    two_files: [(&'static str, &'static str); 2],
}

impl Language {
    fn workspace(&self) -> Workspace {
        let Self { name, extension, .. } = self;
        let workspace = Workspace::new();
        let settings = format!(
            "[limits]\ntime = '2s'\nmemory = '256MiB'\nbuild_time = '300s'\n\
             [languages.{name}]\nextensions = ['{extension}']\n{}",
            crate::support::SHELL
        );
        workspace.write("judge.toml", settings);
        workspace
    }

    fn fixture(&self, stem: &str) -> String {
        let file = format!("tests/fixtures/languages/{}/{stem}.{}", self.name, self.extension);
        std::fs::read_to_string(repository().join(file)).unwrap()
    }
}

fn gives_every_verdict(language: &Language) {
    let workspace = language.workspace();
    let file = format!("solutions/a.{}", language.extension);
    workspace.write(&file, language.fixture("scripted"));
    let expected = [
        ("héllo", "AC"),
        ("define", "AC"),
        ("crash", "RE"),
        ("spin", "TLE"),
        ("hoard", "MLE"),
        ("huge", "MLE"),
        ("deep", "AC"),
        // Either the runtime notices the overflow, or the stack first exceeds the memory limit.
        ("bottomless", "RE MLE"),
        ("thread", "AC"),
        ("thread-crash", language.crashed_thread),
    ];
    for (word, _) in expected {
        workspace.case("a", word, format!("{word}\n"), format!("{word}\n"));
    }
    let outcome = workspace.json(&[]);
    for (word, allowed) in expected {
        let case = outcome.case(word);
        assert!(allowed.split(' ').any(|verdict| case["verdict"] == verdict), "{case:#}");
    }
    workspace.case("a", "define", "define\n", "local\n");
    workspace.json(&["run", "a", "--debug", "--only", "define"]).gives("AC");

    let broken = workspace.write(&file, "\n)(\n").judge(&[]);
    assert!(broken.exits(1).prints("CE ").stdout.matches(&file).count() > 1, "{broken}");
    broken.omits("../");
}

fn takes_any_name_and_encoding(language: &Language) {
    let workspace = language.workspace();
    let saved = format!("\u{feff}{}", language.fixture("scripted").replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
    workspace.write("cases/1.in", "héllo\n").write("cases/1.out", "héllo\n");
    for (stem, text) in [("_1 a, é_test", saved.as_bytes()), ("wide", &utf16)] {
        let file = format!("{stem}.{}", language.extension);
        workspace.write(&file, text).json(&["run", &file, "--cases", "cases"]).gives("AC");
    }
}

fn works_as_a_helper(language: &Language) {
    let workspace = language.workspace();
    for role in ["checker", "validator", "generator"] {
        let file = format!("problems/a/{role}.{}", language.extension);
        workspace.write(file, language.fixture("helper"));
    }
    workspace.write("solutions/a.sh", "cat").write("problems/a/brute.sh", "cat");
    workspace.case("a", "1", "good\n", "other\n").judge(&["verify", "a"]).exits(0);
    workspace.judge(&["stress", "a", "--runs", "3"]).exits(0);
    workspace.case("a", "2", "bad\n", "bad\n").judge(&["verify", "a"]).exits(1).prints("invalid");
    workspace.case("a", "3", "crash\n", "crash\n").json(&[]).gives("AC WA JE");
}

fn builds_a_folder_again_when_a_part_changes(language: &Language) {
    let workspace = Workspace::package(MODERN);
    workspace.package_case("secret/1", "héllo\n", "héllo\n");
    for (name, text) in language.two_files {
        workspace.submission(&format!("accepted/two/{name}"), text);
    }
    let verify = || workspace.json(&["verify", "echo"]);
    verify().submissions(&["accepted/cat.sh AC", "accepted/two AC"]);
    let (part, text) = language.two_files[1];
    workspace.submission(&format!("accepted/two/{part}"), &text.replace("héllo", "bye"));
    verify().submissions(&["accepted/cat.sh AC", "accepted/two WA!"]);
}

fn is_submitted_under_its_menu_entry(language: &Language, site: &str, entry: &str) {
    let workspace = language.workspace();
    workspace.write(format!("solutions/a.{}", language.extension), language.fixture("scripted"));
    workspace.case("a", "1", "hello\n", "hello\n");
    let outcome = workspace.judge(&["submit", "a", "--site", site]);
    outcome.exits(0).prints(&format!("Choose {entry} as the language"));
    let written = workspace.read(format!("submissions/a.{}", language.extension));
    assert_eq!(written, language.fixture("scripted"));
}

macro_rules! test_language {
    ($module:ident, $language:ident, $site:literal, $entry:literal) => {
        mod $module {
            test_language!(@test gives_every_verdict, $language);
            test_language!(@test takes_any_name_and_encoding, $language);
            test_language!(@test works_as_a_helper, $language);
            test_language!(@test builds_a_folder_again_when_a_part_changes, $language);
            test_language!(@test is_submitted_under_its_menu_entry, $language, $site, $entry);
        }
    };
    (@test $name:ident, $language:ident $(, $argument:literal)*) => {
        #[test]
        #[ignore = "scripts/compat/languages.sh runs it"]
        fn $name() {
            super::$name(&super::$language $(, $argument)*);
        }
    };
}

test_language!(pypy, PYPY, "codeforces", "PyPy 3.10 (7.3.15, 64bit)");
test_language!(go, GO, "codingame", "Go");
test_language!(csharp, CSHARP, "kattis", "C#");
test_language!(kotlin, KOTLIN, "codeforces", "Kotlin 1.9.21");
test_language!(javascript, JAVASCRIPT, "atcoder", "JavaScript (Node.js 22.19.0)");
test_language!(pascal, PASCAL, "uva", "PASCAL 3.0.0");

const PYPY: Language = Language {
    name: "pypy",
    extension: "py",
    crashed_thread: "WA",
    two_files: [
        ("start.py", "import __pypy__, part\nprint(part.WORD)"),
        ("part.py", "WORD = 'héllo'"),
    ],
};

const GO: Language = Language {
    name: "go",
    extension: "go",
    crashed_thread: "RE",
    two_files: [
        ("start.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(word) }"),
        ("part.go", "package main\nconst word = \"héllo\""),
    ],
};

const CSHARP: Language = Language {
    name: "csharp",
    extension: "cs",
    crashed_thread: "RE",
    two_files: [
        ("Start.cs", "class Start { static void Main() { System.Console.WriteLine(Part.Word); } }"),
        ("Part.cs", "class Part { public const string Word = \"héllo\"; }"),
    ],
};

const KOTLIN: Language = Language {
    name: "kotlin",
    extension: "kt",
    crashed_thread: "WA",
    two_files: [("start.kt", "fun main() = println(word)"), ("part.kt", "val word = \"héllo\"")],
};

const JAVASCRIPT: Language = Language {
    name: "javascript",
    extension: "js",
    crashed_thread: "RE",
    two_files: [
        ("start.js", "console.log(require('./the-part').word)"),
        ("the-part.js", "exports.word = 'héllo'"),
    ],
};

const PASCAL: Language = Language {
    name: "pascal",
    extension: "pas",
    crashed_thread: "RE",
    two_files: [
        ("start.pas", "uses Part; begin writeln(Greeting) end."),
        ("part.pas", "unit Part; interface const Greeting = 'héllo'; implementation end."),
    ],
};

#[test]
#[ignore = "scripts/compat/languages.sh runs it"]
fn a_lone_source_is_built_again_when_a_file_that_it_uses_changes() {
    let included = [("start.pas", "begin writeln({$I word.inc}) end."), ("word.inc", "'héllo'")];
    for [(main, text), (part, part_text)] in [PASCAL.two_files, included, JAVASCRIPT.two_files] {
        let workspace = Workspace::new();
        workspace.write("start.in", "").write("start.out", "héllo\n").write(main, text);
        workspace.write(part, part_text).json(&["run", main]).gives("AC");
        workspace.write(part, part_text.replace("héllo", "bye")).json(&["run", main]).gives("WA");
        // A submission must stand alone.
        workspace.write(part, part_text).judge(&["submit", main]).exits(1);
    }
}

#[test]
#[ignore = "scripts/compat/languages.sh runs it"]
fn python_runs_on_pypy_for_kattis_and_not_for_other_sites() {
    let workspace = Workspace::sum("py", "import __pypy__\nprint(3)");
    workspace.json(&["--site", "kattis"]).gives("AC");
    workspace.judge(&["submit", "sum", "--site", "kattis"]).exits(0).prints("Choose Python 3 ");
    workspace.json(&["--site", "codeforces"]).gives("RE");
    workspace.json(&[]).gives("RE");
    workspace.write("solutions/sum.py", "import no_such_library");
    workspace.json(&["--site", "kattis"]).gives("RE").prints("this ran on pypy");
}

#[test]
#[ignore = "scripts/compat/languages.sh runs it"]
fn codingame_gives_javascript_its_functions_for_reading_and_printing() {
    let workspace = Workspace::sum("js", "const [a, b] = readline().split(' '); print(+a + +b)");
    workspace.json(&["--site", "codingame"]).gives("AC");
    workspace.json(&[]).gives("RE");
    workspace.write("solutions/sum.js", ")(");
    workspace.judge(&["--site", "codingame"]).prints("CE ").omits("--eval");
}
