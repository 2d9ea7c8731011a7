//! Tests packages whose solution is run several times on each case.

use crate::support::Workspace;
use crate::support::package::MODERN;

const VERIFY: [&str; 2] = ["verify", "echo"];

/// This validator wants each input back. It counts the passes in its folder, and asks for three.
const VALIDATOR: &str = r#"
read -r output
[ "$output" = "$(cat "$1")" ] || { echo "got $output" > "$3judgemessage.txt"; exit 43; }
echo pass >> "$3count"
[ "$(wc -l < "$3count")" -lt 3 ] && echo "$output again" > "$3nextpass.in"
exit 42
"#;

fn package(passes: u32, kind: &str, validator: &str) -> Workspace {
    let metadata = format!("{MODERN}  validation_passes: {passes}\ntype: [{kind}]");
    let workspace = Workspace::package(&metadata);
    workspace.write("echo/output_validator/check.sh", validator);
    workspace.package_case("secret/2", "bye\n", "bye\n");
    workspace.submission("accepted/cat.sh", "head -n 1");
    workspace
}

#[test]
fn each_pass_gets_the_validators_input_and_nothing_from_the_one_before() {
    let interactor = format!("cat \"$1\"\n{VALIDATOR}");
    for (kind, validator) in [("multi-pass", VALIDATOR), ("multi-pass, interactive", &interactor)] {
        let workspace = package(3, kind, validator);
        workspace.submission("accepted/forgets.sh", "[ -e note ] || head -n 1 | tee note");
        workspace.submission("wrong_answer/late.sh", "head -n 1 | cut -d ' ' -f 1,2");
        let outcome = workspace.json(&VERIFY);
        let expected = ["accepted/cat.sh AC", "accepted/forgets.sh AC", "wrong_answer/late.sh WA"];
        outcome.exits(0).submissions(&expected);
        let cases = &outcome.document()["problems"][0]["solutions"][2]["cases"];
        assert_eq!(cases[0]["message"], "in pass 3: got hello again");
    }
}

#[test]
fn a_pass_beyond_the_limit_or_after_a_rejection_is_a_judge_error() {
    package(2, "multi-pass", VALIDATOR).judge(&VERIFY).exits(2).prints("more than 2 passes");
    let confused = "touch \"$3nextpass.in\"; exit 43";
    package(2, "multi-pass", confused).judge(&VERIFY).exits(2).prints("yet asked for another pass");
}
