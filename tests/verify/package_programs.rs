//! Tests a package's validators, and its programs that are folders or have scripts.

use crate::support::package::{LEGACY, MODERN};
use crate::support::{Workspace, has};

const RUN: [&str; 2] = ["run", "echo"];
const VERIFY: [&str; 2] = ["verify", "echo"];

#[test]
fn an_output_validator_accepts_with_42_rejects_with_43_and_fails_otherwise() {
    let validator =
        r#"echo "$(cat "$1" "$2" - | xargs) $4 $5" > "$3judgemessage.txt"; exit $(cat "$2")"#;
    let workspace = Workspace::package("validation: custom\nvalidator_flags: all");
    workspace.write("echo/.timelimit", "5").write("echo/output_validators/v/v.sh", validator);
    workspace.write("echo/data/secret/testdata.yaml", "output_validator_flags: own");
    for (name, status) in [("1", "42"), ("2", "43"), ("3", "0"), ("4", "1")] {
        workspace.package_case(&format!("secret/{name}"), "in", status);
    }
    let outcome = workspace.json(&RUN);
    outcome.exits(2).gives("AC WA JE JE");
    assert_eq!(outcome.case("secret/2")["message"], "in 43 in all own");

    workspace.write("echo/problem.yaml", LEGACY).write("echo/data/secret/testdata.yaml", "");
    workspace.json(&VERIFY).gives("WA WA WA WA").prints("does not say `validation: custom`");
}

#[test]
fn an_interactive_package_holds_each_submission_to_its_verdict() {
    let interactor = r#"echo $4; read reply; [ "$reply" = "$4" ] && exit 42; exit 43"#;
    for (metadata, place) in [
        (&*format!("{MODERN}type: [pass-fail, interactive]"), "output_validator/nested/v.sh"),
        ("validation: custom interactive", "output_validators/v.sh"),
    ] {
        let workspace = Workspace::package(metadata);
        workspace
            .write(format!("echo/{place}"), interactor)
            .write("echo/data/test_group.yaml", "output_validator_args: [ping]")
            .submission("accepted/cat.sh", "read word; echo $word")
            .submission("wrong_answer/then_waits.sh", "echo pong; sleep 60")
            .submission("run_time_error/at_once.sh", "exit 42")
            .submission("run_time_error/late.sh", "read word; echo $word; exit 1");
        workspace.json(&VERIFY).exits(0).submissions(&[
            "accepted/cat.sh AC",
            "wrong_answer/then_waits.sh WA",
            "run_time_error/at_once.sh RE",
            "run_time_error/late.sh RE",
        ]);
    }
}

#[test]
fn every_input_validator_must_exit_42_given_its_own_arguments() {
    let workspace = Workspace::package(MODERN);
    workspace
        .write("echo/input_validators/first.sh", r#"[ "$(cat)" != "$1" ] && exit 42; exit 0"#)
        .write("echo/input_validators/second/run", r#"[ $# = 0 ] && ! grep -f banned && exit 42"#)
        .write("echo/input_validators/second/banned", "three\n")
        .write("echo/data/secret/test_group.yaml", "input_validator_args: {first: [two]}")
        .package_case("secret/2", "two", "two")
        .package_case("secret/3", "three", "three")
        .package_case("sample/2", "two", "two");
    let invalid =
        workspace.json(&VERIFY).exits(1).document()["problems"][0]["invalid_inputs"].take();
    let found =
        invalid.as_array().unwrap().iter().map(|it| format!("{} {}", it["name"], it["message"]));
    assert_eq!(
        Vec::from_iter(found),
        [
            r#""secret/2" "echo/input_validators/first.sh: status 0, and not 42""#,
            r#""secret/3" "echo/input_validators/second: three""#
        ]
    );
}

#[test]
fn a_build_script_makes_the_run_script_and_is_run_again_when_a_file_changes() {
    let build = "set -e\r\necho \"set -e; touch \\$3x; exit \\$(cat $PWD/status)\" > run\r\nchmod +x run\r\n";
    let workspace = Workspace::package(MODERN);
    workspace
        .write("echo/output_validator/build", build)
        .write("echo/output_validator/status", "42");
    workspace.json(&RUN).gives("AC");
    workspace.write("echo/output_validator/status", "43").json(&RUN).gives("WA");
    workspace
        .write("echo/output_validator/build", "true")
        .judge(&RUN)
        .exits(2)
        .says("no file called `run`");
    workspace
        .write("echo/output_validator/build", "echo broken; false")
        .judge(&RUN)
        .exits(2)
        .says("broken");
}

#[test]
#[cfg(target_os = "linux")]
fn scripts_change_nothing_outside_their_own_folder() {
    let workspace = Workspace::package(MODERN);
    if !crate::support::scripted::has_sandbox() {
        return;
    }
    let victim = workspace.write("victim", "safe").path("victim");
    let state = || victim.metadata().map(|it| (it.permissions(), it.modified().unwrap())).unwrap();
    let (before, path) = (state(), victim.display());
    let meddle = format!("(echo lost > {path}); chmod 777 {path}; touch {path}; touch - 1< {path}");
    workspace
        .write("echo/output_validator/build", format!("{meddle}; ln -s {path} link"))
        .write("echo/output_validator/run", format!("{meddle}; exit 42"));
    workspace.json(&RUN).gives("AC");
    assert_eq!((workspace.read("victim"), state()), ("safe".into(), before));
}

#[test]
fn a_c_folder_is_linked_whole_and_rebuilt_when_any_files_header_changes() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::package(MODERN);
    workspace
        .write("word.h", "#define WORD \"hello\"\n")
        .submission("accepted/two/a.c", "#include \"../../../../word.h\"\nconst char *word = WORD;")
        .submission(
            "accepted/two/b.c",
            "#include <stdio.h>\nextern const char *word;\nint main() { puts(word); }",
        )
        .write("echo/input_validators/v/build", "cc v.c -o run")
        .write("echo/input_validators/v/v.c", "int main() { return 42; }");
    workspace.json(&VERIFY).exits(0).submissions(&["accepted/cat.sh AC", "accepted/two AC"]);
    workspace.write("word.h", "#define WORD \"other\"\n");
    workspace.json(&["run", "echo", "--solution", "echo/submissions/accepted/two"]).gives("WA");
}

#[test]
fn python_and_java_folders_start_at_their_main_files() {
    if !has("python3") || !has("javac") {
        return;
    }
    let main =
        "public class Go { public static void main(String[] a) { System.out.println(A.WORD); } }";
    let workspace = Workspace::package(MODERN);
    workspace
        .submission("accepted/j/A.java", "public class A { static String WORD = \"hello\"; }")
        .submission("accepted/j/Go.java", main)
        .submission("accepted/p/__main__.py", "import words\nprint(words.WORD)")
        .submission("accepted/p/words.py", "WORD = 'hello'");
    workspace.json(&VERIFY).exits(0).submissions(&[
        "accepted/cat.sh AC",
        "accepted/j AC",
        "accepted/p AC",
    ]);
}

#[test]
fn a_shell_script_works_as_windows_saves_it() {
    let workspace = Workspace::package(MODERN);
    workspace.write("echo/input_validators/v.sh", "\u{feff}read word\r\nexit 42\r\n");
    workspace.submission("accepted/cat.sh", "read word\r\necho $word\r\n");
    workspace.judge(&VERIFY).exits(0).prints("1 valid input");
}

#[test]
fn a_validators_messages_are_kept_apart_and_not_repeated() {
    let workspace = Workspace::package(MODERN);
    let validator = r#"cd "$3"; printf short | tee judgemessage.txt > teammessage.txt
        printf detail > judgeerror.txt; exit 43"#;
    workspace.write("echo/output_validator/check.sh", validator).write("mine.sh", "cat");
    let outcome = workspace.json(&["run", "echo", "--solution", "mine.sh"]);
    let message = outcome.solution()["cases"][0]["message"].to_string();
    assert_eq!(message.matches("short").count(), 1, "{message}");
    assert!(message.contains("detail") && !message.contains("shortdetail"), "{message}");
}
