//! Tests the five built-in languages, one that `judge.toml` adds, and `--debug`.

use crate::support::{Workspace, has};

/// `source` prints its input's first word, and then whether it is built for the site or locally.
fn builds_both_ways(extension: &str, source: &str) -> Workspace {
    let workspace = Workspace::new();
    let file = format!("solutions/a.{extension}");
    workspace.case("a", "1", "é", "é site").case("a", "2", "é", "é local");
    workspace.write(&file, source).json(&[]).gives("AC WA");
    workspace.json(&["--debug"]).gives("WA AC").says("times and memory do not count");

    let saved = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    workspace.write(&file, utf16).json(&[]).gives("AC WA");
    let broken = workspace.write(&file, "\n)(\n").judge(&[]);
    assert!(broken.exits(1).prints("CE ").stdout.matches(&file).count() > 1, "{broken}");
    workspace
}

const C: &str = r#"#include <stdio.h>
int main(void) {
    char word[9];
    if (scanf("%8s", word) != 1) return 1;
#if defined ONLINE_JUDGE && !defined LOCAL
    printf("%s site\n", word);
#elif defined LOCAL && !defined ONLINE_JUDGE
    printf("%s local\n", word);
#endif
    return 0;
}
"#;

#[test]
fn rust_is_judged_and_debug_catches_an_overflow() {
    let source = r#"fn main() {
        let word = std::io::read_to_string(std::io::stdin()).unwrap();
        print!("{} ", word.trim());
        if cfg!(ONLINE_JUDGE) { println!("site") }
        if cfg!(LOCAL) { println!("local") }
    }"#;
    let workspace = builds_both_ways("rs", source);
    workspace
        .write("solutions/a.rs", "fn main() { print!(\"{}\", std::hint::black_box(255u8) + 1) }");
    workspace.json(&[]).gives("WA WA");
    workspace.json(&["--debug"]).gives("RE RE").prints("overflow").prints("stack backtrace");
}

#[test]
fn c_is_judged_and_debug_names_the_line_of_a_bad_access() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdlib.h>\nint main(int n, char **v) {\nvolatile char *p = malloc(n);\nreturn p[n] * 0; }";
    let workspace = builds_both_ways("c", C);
    workspace
        .write("solutions/a.c", source)
        .json(&["--debug"])
        .gives("RE RE")
        .prints("solutions/a.c:4");
}

#[test]
fn cpp_is_judged_and_built_as_the_site_builds_it() {
    if !has("g++") {
        return;
    }
    let workspace = builds_both_ways("cpp", C);
    workspace.write("solutions/a.cpp", "static_assert(__cplusplus == 201103, \"\"); int main() {}");
    workspace.judge(&[]).prints("CE ");
    workspace.write("problems/a/problem.toml", "site = 'uva'").json(&[]).gives("WA WA");
}

#[test]
fn java_is_judged_whatever_its_class_is_called() {
    if !has("javac") {
        return;
    }
    let source = r#"package contest.a;
    public class NotMain {
        public static void main(String[] arguments) {
            System.out.print(new java.util.Scanner(System.in).next());
            if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(" site");
            if (System.getProperty("LOCAL") != null) System.out.println(" local");
        }
    }"#;
    builds_both_ways("java", source);
}

#[test]
fn python_is_judged_and_may_import_its_neighbours() {
    if !has("python3") {
        return;
    }
    let source = "import os\nnames = {'ONLINE_JUDGE': 'site', 'LOCAL': 'local'}\n\
                  print(input(), *(names[name] for name in os.environ if name in names))\n";
    let workspace = builds_both_ways("py", source);
    workspace
        .write("solutions/a.py", "import words")
        .write("solutions/words.py", "print('é site')");
    workspace.json(&[]).gives("AC WA");
    assert!(!workspace.path("solutions/__pycache__").exists());

    // A source in UTF-16 runs from a copy, which must find a module that comes after its build.
    let source: Vec<u8> = "\u{feff}import late".encode_utf16().flat_map(u16::to_le_bytes).collect();
    workspace.write("solutions/a.py", source).json(&[]).gives("RE RE");
    workspace.write("solutions/late.py", "print('é site')").json(&[]).gives("AC WA");
}

#[test]
fn judge_toml_adds_a_language_and_changes_one() {
    let workspace = Workspace::sum("sh", "read a b; echo $((a + b))");
    let settings = r#"
        languages.rust.flags = ["--cfg", "mine"]
        [languages.shell]
        extensions = ["sh"]
        build = ["sh", "-n", "{source}"]
        run = ["sh", "{source}"]
    "#;
    workspace.write("judge.toml", settings).json(&[]).exits(0).gives("AC");
    workspace.write("solutions/sum.sh", "if").judge(&[]).exits(1).prints("CE ");
    workspace.write("a.rs", "#[cfg(mine)] fn main() { println!(\"3\") }");
    workspace.json(&["run", "sum", "--solution", "a.rs"]).exits(0).gives("AC");
}
