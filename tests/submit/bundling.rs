//! Tests that a solution becomes one file, which is built and judged on its own.

use crate::support::bundles::{expecting, submit};
use crate::support::{Outcome, SUM, Workspace, has};

/// Submits to a site that a [`padded`] source does not fit.
fn submit_shortened(workspace: &Workspace) -> Outcome {
    workspace.write("judge.toml", "[sites.small]\nsource_limit = \"2KB\"\n");
    let outcome = submit(workspace, &["--site", "small"]);
    outcome.exits(0).omits("padding");
    outcome
}

fn padded(comment: &str, text: &str) -> String {
    format!("{comment} {}\n{text}", "padding ".repeat(300))
}

#[test]
fn a_file_that_stands_alone_is_unchanged() {
    let source = format!("//! Adds.\n\n/* mod gone; */ // include!(\"x\")\n{SUM}");
    let workspace = Workspace::sum("rs", &source);
    assert_eq!(workspace.judge(&["submit", "sum", "-o", "-"]).exits(0).stdout, source);
}

#[test]
fn rust_modules_are_found_where_the_compiler_finds_them() {
    let main = r#"
mod flat;
mod folder;
#[path = "elsewhere/named.rs"]
pub mod by_path;
mod inline { pub mod deep; #[path = "other.rs"] pub mod by_path; }
mod r#type;
#[cfg(any())]
mod absent;
include!("parts/items.rs");
fn main() {
    print!("{} {} {} ", flat::child::N, flat::beside::N, folder::child::N);
    print!("{} {} {} ", by_path::child::N, inline::deep::N, inline::by_path::N);
    println!("{} {} {}", r#type::N, included::N, 3 * include!("parts/sum.rs"));
}
"#;
    let numbered = [
        "flat/child.rs",
        "beside.rs",
        "folder/child.rs",
        "elsewhere/child.rs",
        "inline/deep.rs",
        "inline/other.rs",
        "type.rs",
        "parts/included.rs",
    ];
    let workspace = expecting(
        "0 1 2 3 4 5 6 7 9\n",
        &[
            ("p.rs", main),
            (
                "flat.rs",
                "//! Kept.\n#![allow(unused)]\npub mod child;\n#[path = \"beside.rs\"] pub mod beside;",
            ),
            ("folder/mod.rs", "pub mod child; // no final newline"),
            ("elsewhere/named.rs", "pub mod child;"),
            ("parts/items.rs", "mod included;"),
            ("parts/sum.rs", "1 + 2 // three"),
        ],
    );
    for (number, path) in numbered.iter().enumerate() {
        workspace.write(format!("solutions/{path}"), format!("pub const N: u8 = {number};"));
    }
    workspace.json(&["run"]).gives("AC");
    submit(&workspace, &[]).exits(0).prints("mod flat {\n//! Kept.\n").omits("#[path");
}

#[test]
fn tests_are_left_out_and_what_follows_them_is_not() {
    let main = r#"
/// gone
#[cfg(test)]
mod gone_without_a_file;
#[cfg(all(unix, test))]
const GONE: [u8; 1] = if true { [1] } else { [2] };
struct Array<const N: usize>;
#[cfg(test)] impl Array<{ 1 + 1 }> { fn gone() {} }
#[test]
fn gone() -> Result<(), ()> { Ok(()) }
mod checks;
#[cfg(not(test))]
fn stays() -> u8 { 1 }
#[cfg(any(test, not(test)))]
fn main() { println!("{}", stays()); }
"#;
    let workspace =
        expecting("1\n", &[("p.rs", main), ("checks.rs", "#![cfg(test)]\nfn gone() {}")]);
    submit(&workspace, &[]).exits(0).omits("gone").omits("GONE").omits("checks;");
}

#[test]
fn raw_strings_non_ascii_text_and_crlf_survive() {
    let main = "// né 日本\r\n#[path = \"größe.rs\"] mod größe_; /* 🦀 */ mod text;\r\nfn main() {\r\n    \
        println!(\"é{}{}\", text::RAW, größe_::N);\r\n    \
        println!(\"{:?} {:?}\", include_str!(\"a.txt\"), std::include_bytes!(\"a.bin\"));\r\n}";
    let text = "pub const RAW: &str = r##\"ü \"# mod x; // \\n\r\n    crate::y\"##;\r\n";
    let answer = "éü \"# mod x; // \\n\n    crate::y1\n\"\\\"#ß\\\\\\r\\n\" [0, 255, 34]\n";
    let files = [("p.rs", &*padded("//", main)), ("text.rs", text)];
    let workspace = expecting(answer, &files);
    workspace
        .write("solutions/größe.rs", "\u{feff}pub const N: u8 = 1;\r\n")
        .write("solutions/a.txt", "\"#ß\\\r\n")
        .write("solutions/a.bin", [0, 255, b'"']);
    submit(&workspace, &[]).exits(0).prints("// né 日本\n").omits("\r");
    submit_shortened(&workspace);
}

#[test]
fn shortening_rust_fuses_no_operators_and_keeps_what_a_macro_reads() {
    let main = r#"
macro_rules! doc { (#[doc = $text:literal]) => { $text }; }
macro_rules! count { ($($token:tt)*) => { [$(stringify!($token)),*].len() }; }
/// padding
fn main() {
    let (a, b) = (6, &3);
    let quote = '"'; /* padding /* nested */ padding */
    let text = doc!(
        /// read
    );
    println!("{} {} {} {}{text}{quote}", a / *b, a &/**/&3, a < -1, count!(< /**/ = - >));
}
"#;
    submit_shortened(&expecting("2 2 false 4 read\"\n", &[("p.rs", &padded("//", main))]))
        .prints("\nlet quote");
}

#[test]
fn what_cannot_be_bundled_is_refused_with_its_place() {
    for (main, message) in [
        ("\nmod lost;", "p.rs:2: the module `lost` has no file"),
        (
            "#[path = \"ring.rs\"] mod ring;",
            "ring.rs:1: this makes solutions/p.rs a part of itself",
        ),
        ("include!(\"p.rs\");", "p.rs:1: this makes solutions/p.rs a part of itself"),
        ("const A: &str = include_str!(env!(\"A\"));", "cannot tell which file"),
        ("const A: &str = include_str!(\"lost\");", "there is no file solutions/lost"),
        ("\n\nfn main() { \"", "p.rs:3: a bracket, a literal or a comment"),
    ] {
        let files = [("p.rs", main), ("ring.rs", "#[path = \"../solutions/p.rs\"] mod back;")];
        let outcome = submit(&expecting("", &files), &[]);
        assert_eq!(outcome.exits(2).says(message).stdout, "");
    }
}

#[test]
fn local_headers_go_in_once_and_system_headers_stay() {
    if !has("gcc") {
        return;
    }
    let main = r#"#include <stdio.h>
#include "string.h"
#include "lib/a.h" // first
  #  include "lib/../lib/b.h"
#include <shared.h>
/*
#include "lib/broken.h"
*/
#ifdef LOCAL
#include "lib/broken.h"
#endif
#ifdef NEVER
#include "lib/maybe.h"
#endif
#include "lib/maybe.h"
#ifndef NEVER
#include "lib/surely.h"
#endif
#include "lib/surely.h"
int main(void) {
    int sum = 0;
#define X(n) sum += n;
#include "lib/table.h"
#include "lib/table.h"
#if __has_include("lib/a.h")
    printf("%d %d\n", a + b + shared + maybe + surely + (int)strlen("é"), sum);
#endif
}
"#;
    let workspace = expecting(
        "33 6\n",
        &[
            ("p.c", main),
            ("lib/a.h", "\u{feff}#pragma once\r\n#include \"b.h\"\r\nint a = 1;"),
            (
                "lib/b.h",
                "// b\n#ifndef B_H\n#define B_H\n#include \"a.h\"\nint b = 2;\n#endif // B_H",
            ),
            ("lib/maybe.h", "#pragma once\nint maybe = 8;\n"),
            ("lib/surely.h", "#pragma once\nint surely = 16;\n"),
            ("lib/table.h", "X(1) X(2)"),
            ("lib/broken.h", "#error only here\n"),
        ],
    );
    workspace.write("judge.toml", "include = [\"headers\"]");
    workspace.write("headers/shared.h", b"/* caf\xe9 */ int shared = 4;");
    let outcome = submit(&workspace, &[]);
    outcome.exits(0).prints("#include <stdio.h>\n#include \"string.h\"\n").omits("only here");
    assert_eq!(outcome.stdout.matches("int b = 2;").count(), 1, "{outcome}");
}

#[test]
fn headers_that_never_end_are_refused() {
    let ring = [("p.c", "#include \"a.h\"\n"), ("a.h", "\n#include \"a.h\"\n#include \"a.h\"\n")];
    submit(&expecting("", &ring), &[]).exits(2).says("a.h:2: \"a.h\" includes itself without end");

    let workspace = expecting("", &[("p.c", "#include \"0.h\"\n")]);
    for level in 0..40 {
        let include = format!("#include \"{}.h\"\n", level + 1);
        workspace.write(format!("solutions/{level}.h"), include.repeat(2));
    }
    submit(&workspace, &[]).exits(2).says("takes the bundle past the limit");
}

#[test]
fn shortening_cpp_keeps_its_meaning() {
    if !has("g++") {
        return;
    }
    let main = r#"#include <cstdio>
#define OBJECT /* padding */ (1)
#define LONG 1 + /* padding
    */ 2 \
    + 3
#define ENDS 4 \

int main() {
    int a = 1'0, b = 2, *p = &b; // padding \
    a = 0;
    std::printf("%d %d %d %d // %c\n", a -/**/-b, a / *p, OBJECT + LONG, ENDS, '"');
    std::puts(R"x(  /* )" */
#include "p.cpp"
  é)x");
}
"#;
    let answer = "12 5 7 4 // \"\n  /* )\" */\n#include \"p.cpp\"\n  é\n";
    submit_shortened(&expecting(answer, &[("p.cpp", &padded("//", main))])).prints("\nint a = ");
}

#[test]
fn java_loses_its_package_and_gains_the_class_that_the_site_runs() {
    if !has("javac") {
        return;
    }
    let renamed = r#"package my.work;
class Main { static int one = 1; }
public class Sum {
    Sum() {}
    public static void main(String[] a) { new Sum(); System.out.println("Sum " + my.work.Main.one); }
}
"#;
    let called = r#"public class sum {
    public static void main(String[] a) {
        System.out.println("Sum " + java.util.stream.IntStream.of(1).sum());
    }
}
"#;
    for source in [renamed, called] {
        let workspace = expecting("Sum 1\n", &[("p.java", source)]);
        workspace.write("judge.toml", "[sites.own]\njava_class = \"Main\"\n");
        let outcome = submit(&workspace, &["--site", "own"]);
        outcome.exits(0).prints("public class Main {").omits("my.work");
    }
}

#[test]
fn python_that_imports_a_local_module_is_refused_by_name() {
    for (import, name) in [
        ("import os, helper as h", "`helper`"),
        ("if True: from helper import (\n a)", "`helper`"),
        ("from tools import b", "`tools.b`"),
        ("from . import helper", "`.`"),
    ] {
        let main = format!("'''\nimport helper\n'''\n{import}\n");
        let files = [("p.py", &*main), ("helper.py", "a = 1"), ("tools/b.py", "")];
        submit(&expecting("", &files), &[]).exits(2).says("p.py:4: ").says(name);
    }
}

#[test]
fn shortening_python_keeps_its_blocks_and_strings() {
    if !has("python3") {
        return;
    }
    let main = r##"import random  # padding
def f(xs):
        total = 0
   # padding
        for x in xs:
                if x > \
                        1:
                        total += (x -
    -1)

        return total
print(f([1, 2]), f"{10:#x} {{#", "#", r'\'#', """
    # kept""")
"##;
    let files = [("p.py", &*padded("#", main)), ("random/notes.txt", "")];
    let workspace = expecting("3 0xa {# # \\'# \n    # kept\n", &files);
    submit_shortened(&workspace).prints("\n for x in xs:\n  if x");
}

#[test]
fn an_inlined_file_keeps_its_include_level() {
    if !has("gcc") {
        return;
    }
    let header = "#define LEVEL __INCLUDE_LEVEL__\n#include \"inner.h\"\n\
                  int one = __INCLUDE_LEVEL__;\n\
                  #if defined(__INCLUDE_LEVEL__) && !__INCLUDE_LEVEL__\nint main() {}\n#endif\n";
    let inner = "#ifndef AGAIN\n#define AGAIN\nint two = LEVEL;\n#include __FILE__\n\
                 #else\nint three = __INCLUDE_LEVEL__;\n#endif\n";
    for itself in ["__FILE__", "\"p.c\""] {
        let main = format!(
            "#if __INCLUDE_LEVEL__ == 0\n#include \"outer.h\"\n#include {itself}\n\
             int main() {{ printf(\"%d%d%d%d%d\", LEVEL, one, two, three, late); }}\n\
             #else\n#include <stdio.h>\nint late = LEVEL;\n#endif\n"
        );
        let workspace =
            expecting("01231", &[("p.c", &main), ("outer.h", header), ("inner.h", inner)]);
        workspace.json(&[]).gives("AC");
        submit(&workspace, &[]).exits(0);
    }
}

#[test]
fn a_module_that_a_macro_declares_is_refused_with_its_line() {
    for rule in ["($($name:ident)*) => { $(pub mod $name;)* }", "(one) => { pub mod one; }"] {
        let main = format!("macro_rules! modules {{\n{rule} }}\nmod kit;\nfn main() {{}}\n");
        let files = [("p.rs", &*main), ("kit/mod.rs", "modules!(one);"), ("kit/one.rs", "")];
        submit(&expecting("", &files), &[]).exits(2).says("p.rs:2: ").says("a macro chooses");
    }
}

#[test]
fn python_in_the_encoding_that_it_declares_is_submitted_as_utf_8() {
    if !has("python3") {
        return;
    }
    let sources: [(&[u8], &str); 5] = [
        (b"# -*- coding: latin-1 -*-\nprint('\xe9')\n", "é"),
        (b"#!/bin/python\r\n# vim: fileencoding=cp1251\r\nprint('\xff')\r\n", "я"),
        (b"# coding: cp932\nprint('\x95\x5c')\n", "表"),
        (b"# coding=iso8859_15\nprint('\xc3\xa4')\n", "Ã€"),
        (b"# coding: cp437\nprint(1) # \x82\n", "1"),
    ];
    for (source, answer) in sources {
        let workspace = expecting(answer, &[]);
        workspace.write("solutions/p.py", source).json(&[]).gives("AC");
        submit(&workspace, &[]).exits(0).prints("utf-8");
    }
}
