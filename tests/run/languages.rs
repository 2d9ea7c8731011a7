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

#[test]
fn python_solutions_named_like_standard_modules_do_not_hide_them() {
    if !has("python3") {
        return;
    }
    let source = "import random, heapq, queue, words\nqueue.Queue()\n\
                  print(words.LETTER, heapq.nsmallest(1, [random.randint(3, 3)]))\n";
    let workspace = Workspace::new();
    workspace.write("solutions/words.py", "import string\nLETTER = string.ascii_letters[0]\n");
    for name in ["a", "random", "heapq", "queue", "string", "traceback"] {
        workspace.case(name, "1", "", "a [3]").write(format!("solutions/{name}.py"), source);
    }
    workspace.judge(&[]).exits(0).prints("6 accepted");
    workspace.write("solutions/a.py", "import random\nprint('a', [random.randint(3, 3)])");
    workspace.judge(&["submit", "a", "-o", "-"]).exits(0);
    workspace
        .write("solutions/random.py", "\n1 / 0")
        .judge(&["run", "random"])
        .prints("solutions/random.py\", line 2");

    // A module that is no program, and has what is asked of it, is meant whatever its name.
    workspace.write("solutions/numbers.py", "THREE = 3");
    workspace.write("solutions/a.py", "from numbers import THREE\nprint('a', [THREE])");
    workspace.json(&["run", "a"]).gives("AC");
    workspace.judge(&["submit", "a", "-o", "-"]).exits(2).says("`numbers`");
}

/// `source` has a thread that does what the input says: it takes too much `memory`, recurses too
/// `deep`, or throws `late`, after it has printed 1.
fn judges_the_death_of_a_thread(extension: &str, source: &str) {
    let workspace = Workspace::new();
    workspace.case("a", "1", "memory", "1").case("a", "2", "deep", "1").case("a", "3", "late", "1");
    let outcome = workspace.write(format!("solutions/a.{extension}"), source).json(&[]);
    outcome.gives("MLE WA AC");
    assert!(outcome.case("2")["hint"].as_str().unwrap().contains("too deep"), "{outcome}");
    workspace.case("b", "1", "late", "1").write(format!("solutions/b.{extension}"), source);
    let note = "a thread was ended by an uncaught exception";
    workspace.judge(&["run", "b"]).exits(0).prints(note).prints("Exception in thread");
    workspace.judge(&["submit", "b", "-o", "-"]).exits(0).says(note);
}

#[test]
fn a_java_thread_that_dies_is_mle_if_it_lacked_memory_and_otherwise_gets_a_note() {
    if !has("javac") {
        return;
    }
    let source = r#"public class Main {
        static int deep() { return deep() + 1; }
        public static void main(String[] arguments) {
            String task = new java.util.Scanner(System.in).next();
            new Thread(null, () -> {
                if (task.equals("memory")) System.out.println(new long[2_000_000_000].length);
                System.out.println(task.equals("deep") ? deep() : 1);
                throw new IllegalStateException();
            }, "main", 1 << 20).start();
        }
    }"#;
    judges_the_death_of_a_thread("java", source);
}

#[test]
fn a_python_thread_that_dies_is_mle_if_it_lacked_memory_and_otherwise_gets_a_note() {
    if !has("python3") {
        return;
    }
    let source = "import threading\n\
                  def deep(): return deep() + 1\n\
                  def main(task):\n \
                      if task == 'memory': [0] * 10**15\n \
                      print(deep() if task == 'deep' else 1)\n \
                      raise ValueError\n\
                  threading.stack_size(1 << 26)\n\
                  threading.Thread(target=main, args=[input()]).start()\n";
    judges_the_death_of_a_thread("py", source);
}

#[test]
fn a_lack_of_memory_that_is_caught_and_printed_is_mle_unless_the_output_is_right() {
    if !has("python3") {
        return;
    }
    let source =
        "import traceback\ntry: [0] * 10**15\nexcept Exception: traceback.print_exc()\nprint(1)\n";
    let workspace = Workspace::new();
    workspace.case("a", "1", "", "1").case("a", "2", "", "2");
    workspace.write("solutions/a.py", source).json(&[]).gives("AC MLE");
}
