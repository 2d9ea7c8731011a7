//! Tests Java programs of several files: how they are found, built and bundled.

use crate::support::bundles::{expecting, submit};
use crate::support::{Outcome, Workspace, has};

/// Asserts that `solution` is accepted both as it is and as a bundle whose class is `Main`.
#[track_caller]
fn runs_and_bundles(workspace: &Workspace, solution: &str) -> Outcome {
    let solution = format!("solutions/{solution}");
    workspace.write("judge.toml", "[sites.own]\njava_class = \"Main\"\n");
    workspace.json(&["run", "p", "--solution", &solution]).gives("AC");
    let outcome = submit(workspace, &["--solution", &solution, "--site", "own"]);
    outcome.exits(0).omits("package ");
    outcome
}

#[test]
fn imports_from_the_solutions_own_package_keep_their_meaning() {
    if !has("javac") {
        return;
    }
    let source = r#"package contest;
import static contest.Util.*;
import static contest.Sum.Colour.*;
import static java.lang.Math.*;
import contest.Util.Pair;
import contest.*;
class Base { static int inherited() { return 7; } }
public class Sum extends Base {
    enum Colour { RED, GREEN }
    static int shadowed() { return 5; }
    public static void main(String[] args) {
        String out = "" + twice(MOD) + max(1, 2) + max(1, 2, 3) + shadowed() + inherited();
        for (int MOD = 0; MOD < 1; MOD++) if (MOD > 0) { out += "?"; } else { out += MOD; }
        java.util.function.IntUnaryOperator next = TWO -> TWO + 1;
        Pair<Integer> pair = new Pair<>(next.applyAsInt(7) + TWO);
        switch (GREEN) { case RED: break; case GREEN: out += values().length; }
        switch (pair.value - 8) { case TWO: out += contest.Sum.shadowed(); }
        { int a = 1, TWO = 9; out += TWO; }
        System.out.println(out + MOD);
    }
}
class Util {
    static final int MOD = 3, TWO = 2;
    static class Pair<T> { T value; Pair(T value) { this.value = value; } }
    static int twice(int n) { return 2 * n; }
    static int max(int a, int b, int c) { return c; }
    static int shadowed() { return 0; }
    static int inherited() { return 0; }
}
"#;
    runs_and_bundles(&expecting("6235702593", &[("Sum.java", source)]), "Sum.java");
}

#[test]
fn only_the_neighbours_that_a_solution_uses_are_built_and_bundled() {
    if !has("javac") {
        return;
    }
    let main = r#"import java.util.*;
public class Main {
    static class Both<A, B> { A first; B second; }
    static class FastReader {}
    public static void main(String[] args) {
        int[] C = {3}, D = C;
        Stack<Integer> stack = new Stack<>();
        Queue<FastReader> queue = new ArrayDeque<>();
        stack.push(Twice.of(D[0]) * D.length + Math.abs(new Cell().zero));
        System.out.println(stack.pop());
    }
}
"#;
    let unrelated = |name: &str| {
        format!(
            "class FastReader {{}} class {name} {{ public static void main(String[] a) {{ unrelated }} }}"
        )
    };
    let twice = "\u{feff}import java.math.*;\r\npublic class Twice { static int of(int n) { return BigInteger.TWO.intValue() * n; } }";
    let workspace = expecting("6", &[("p.java", main), ("Twice.java", twice)]);
    workspace.write("solutions/helpers.java", "class Cell { int zero; }");
    workspace.write("solutions/Queue.java", "class Queue { unrelated");
    for name in ["A", "B", "C", "D", "Main", "Stack", "Math"] {
        workspace.write(format!("solutions/{name}.java"), unrelated(name));
    }
    runs_and_bundles(&workspace, "p.java").prints("\nclass Twice").omits("unrelated");

    workspace.write("solutions/Twice.java", twice.replace("TWO", "ONE"));
    workspace.json(&["run", "p"]).gives("WA");
    workspace.write("solutions/Twice.java", twice.replace("TWO", "NONE"));
    workspace.judge(&["run", "p"]).prints("CE ").prints("solutions/Twice.java:2");
}

#[test]
fn classes_of_other_packages_are_bundled_even_if_their_names_meet() {
    if !has("javac") {
        return;
    }
    let main = r#"package contest.round;
import java.util.*;
import lib.Pair;
import lib.io.*;
import lib.unused.*;
public class Sum {
    static class Node { int id = 5; }
    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>(List.of(new Pair().id, new other.Pair().id));
        list.add(new Scanner("3").nextInt() + new Node().id + new other.Node().id);
        Printer.print(list);
    }
}
"#;
    let printer = "package lib.io; import java.util.Collection; import lib.List;
        public class Printer { public static void print(Collection<Integer> all) {
            System.out.println(all + List.END + Main.END); } }";
    let files = [
        ("contest/round/Sum.java", main),
        ("lib/Pair.java", "package lib; public class Pair { public int id = 1; }"),
        ("lib/List.java", "package lib; public interface List { String END = \"!\"; }"),
        ("lib/io/Printer.java", printer),
        ("lib/io/Main.java", "package lib.io; class Main { static String END = \"?\"; }"),
        ("lib/unused/Broken.java", "package lib.unused; class Broken {"),
        (
            "other/Pair.java",
            "package other; public class Pair { public int id; public Pair() { id = 2; } }",
        ),
        ("other/Node.java", "package other; public class Node { public int id = 10; }"),
    ];
    runs_and_bundles(&expecting("[1, 2, 18]!?", &files), "contest/round/Sum.java");
}

#[test]
fn the_bundle_starts_at_the_same_main_as_the_solution() {
    if !has("javac") {
        return;
    }
    let class = |name: &str, body: &str| {
        format!("class {name} {{ public static void main(String[] a) {{ {body} }} }}\n")
    };
    let source = class("Main", "") + &class("Sum", "System.out.println(Six.SIX);");
    let library = "public class Six { static int SIX = 6; public static void main(String[] a) {} }";
    let workspace = expecting("6", &[("Sum.java", &source), ("Six.java", library)]);
    submit(&workspace, &["--solution", "solutions/Sum.java"]).exits(0).prints("public class Sum");
}

#[test]
fn names_that_cannot_share_a_file_are_refused_by_name() {
    let main = |head: &str, body: &str| {
        format!("{head}\npublic class Sum {{ public static void main(String[] a) {{ {body} }} }}")
    };
    for (source, helper, fault) in [
        (
            main("class Pair {}", "new Util();"),
            "class Util {} class Pair {}",
            "`Pair` is also declared",
        ),
        (
            main(
                "package a; import static a.Util.*; import static java.lang.Math.*;",
                "pow(1, 2);",
            ),
            "package a; class Util { static long pow(long a, long b) { return 0; } }",
            "p.java:2: cannot tell whether `pow`",
        ),
        (
            main("import static java.lang.Long.MAX_VALUE;", "new Util();"),
            "import static java.lang.Integer.MAX_VALUE; class Util {}",
            "p.java:1: `MAX_VALUE` is imported",
        ),
    ] {
        submit(&expecting("", &[("p.java", &source), ("Util.java", helper)]), &[])
            .exits(2)
            .says(fault);
    }
}
