//! Chooses the class that starts a Java program.

use super::declarations::{Declaration, Namespace};
use super::outline::Outline;
use super::tokens::Tokens;

/// The name of a file that has no public class, and of the class in one that has no class at all.
const DEFAULT_CLASS: &str = "Main";

/// The names that a Java source gives itself.
#[derive(Clone, Debug)]
pub struct Names {
    /// What `javac` wants the file to be called, without the extension.
    pub file: String,
    /// The class that has `main`, as `java` wants it.
    pub main: String,
}

/// The forms of `main` that can start a program, from the most preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signature {
    /// `public static void main(String[])`, which every version of Java runs.
    Classic,
    /// Java 25 also runs a `main` that is not public, or not static.
    WithArguments,
    WithoutArguments,
}

impl Outline {
    /// `stem` is the name of the user's file, without the extension.
    pub fn names(&self, stem: &str) -> Names {
        let file = self.public_class().map_or(DEFAULT_CLASS, |class| self.name_of(class));
        let nesting = self.main_class(stem).and_then(|class| self.nesting(class));
        let mut main = match nesting {
            Some(nesting) => Vec::from_iter(nesting.iter().map(|&it| self.name_of(it))).join("$"),
            None => file.to_owned(),
        };
        if !self.package.is_empty() {
            main = format!("{}.{main}", self.package);
        }
        Names { file: file.to_owned(), main }
    }

    pub(crate) fn public_class(&self) -> Option<usize> {
        let mut classes = self.top_level().map(|(class, _)| class);
        classes.find(|&class| self.modifier_of(class, "public").is_some())
    }

    /// Whether the file is a program by itself.
    pub(crate) fn has_main(&self) -> bool {
        self.mains().next().is_some() || self.is_compact()
    }

    /// The class to run. A file with no `main` may inherit one, so it still has such a class.
    pub(crate) fn main_class(&self, stem: &str) -> Option<usize> {
        if self.is_compact() {
            return None;
        }
        let public = self.public_class();
        let rank = |class: usize| {
            let nesting = self.nesting(class).unwrap_or_default();
            let name = if nesting.len() == 1 { self.name_of(class) } else { "" };
            let merits = [
                Some(class) == public,
                name == stem,
                name == DEFAULT_CLASS,
                !self.is_main_called(class),
                nesting.first() == public.as_ref(),
                name == "Solution",
            ];
            (merits.map(|merit| !merit), nesting.len())
        };
        let best = self.mains().min_by_key(|&(class, signature)| (signature, rank(class)));
        let heir = || self.top_level().map(|(class, _)| class).min_by_key(|&class| rank(class));
        best.map(|(class, _)| class).or_else(heir)
    }

    /// Each class with a `main` that `java` can run.
    pub(crate) fn mains(&self) -> impl Iterator<Item = (usize, Signature)> {
        self.declared("main", Namespace::Method).filter_map(|method| {
            let class = self.owner_of(method.token)?;
            self.nesting(class)?;
            Some((class, self.signature(method, class)?))
        })
    }

    fn signature(&self, method: &Declaration, class: usize) -> Option<Signature> {
        let tokens = &self.tokens;
        if method.is_private || tokens.before(method.token, 1) != "void" {
            return None;
        }
        let is_public = tokens.has_modifier(method.token, "public")
            || self.modifier_of(class, "interface").is_some();
        let parameters = parameter_words(tokens, method.token + 1);
        let prefix = ["java", ".", "lang", "."];
        match parameters.strip_prefix(&prefix).unwrap_or(&parameters) {
            [] => Some(Signature::WithoutArguments),
            ["String", "[" | "...", _] | ["String", _, "["] if is_public && method.is_static => {
                Some(Signature::Classic)
            }
            ["String", "[" | "...", _] | ["String", _, "["] => Some(Signature::WithArguments),
            _ => None,
        }
    }

    fn is_main_called(&self, class: usize) -> bool {
        let call = [self.name_of(class), ".", "main"];
        (0..self.tokens.len()).any(|at| (at..at + 3).map(|at| self.tokens.at(at)).eq(call))
    }

    /// Whether `main` is outside any class, as Java 25 allows.
    fn is_compact(&self) -> bool {
        let tokens = &self.tokens;
        tokens.siblings(0).any(|at| tokens.at(at) == "void" && tokens.at(at + 1) == "main")
    }
}

/// The tokens in the parentheses at `open`, without annotations, `final` and closing brackets.
fn parameter_words(tokens: &Tokens, open: usize) -> Vec<&str> {
    let mut words = Vec::new();
    let mut annotation_end = 0;
    for at in tokens.siblings(open + 1) {
        match tokens.at(at) {
            "@" => annotation_end = at + 2 * tokens.dotted_name(at + 1).len(),
            "final" | "(" => {}
            word if at >= annotation_end => words.push(word),
            _ => {}
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> [String; 2] {
        let Names { file, main } = Outline::of(text).names("Stem");
        [file, main]
    }

    #[test]
    fn the_public_class_names_the_file_and_the_one_with_main_is_run() {
        let text =
            "package a.b; public final class Tool {} class Go { static void main(String[] a) {} }";
        assert_eq!(names(text), ["Tool", "a.b.Go"]);
        assert_eq!(names("class A { static class B { void main() {} } }"), ["Main", "A$B"]);
        assert_eq!(names("public record R(int a) { static void main() {} }"), ["R", "R"]);
        assert_eq!(names("class Pair {} void main() {}"), ["Main", "Main"]);
    }

    #[test]
    fn comments_literals_and_annotations_declare_nothing() {
        let text = r#"// public class No
            /* class Nor { */ @Uses({Not.class, Nor.class}) class Sum { char c = '{';
                String s = "\" class Not {", t = """
                class Not {""";
                Object o = Sum.class; public static void main(String... a) {} }"#;
        assert_eq!(names(text), ["Main", "Sum"]);
    }

    #[test]
    fn every_spelling_of_main_wins_over_methods_that_only_have_its_name() {
        let decoys = "public class Stem { void main() {} public void main(String[] a) {}
            public static void main(String a) {} public static void main(int[] a) {}
            public static void main(String[][] a) {} public static void main(String[] a, int b) {} }
            class Main { public static int main(String[] a) { return 0; } }
            class Solution { static void main(String[] a) {
                class Local { public static void main(String[] a) {} } } }";
        for real in [
            "class Go { static public void main(String a[]) {} }",
            "class Go { final public synchronized static void main(final String... a) {} }",
            "class Go { public @A({1, 2}) static <T> void main(@B(1) java.lang.String @c.D [] a) {} }",
            "enum Go { A { void main() {} }; public static void main(String[]a) throws E {} }",
            "record Go<T>(@A({1}) T t) { public static void main(String [ ] a) {} }",
            "interface Go { static void main(String[] a) {} }",
        ] {
            assert_eq!(names(&format!("{decoys} {real}"))[1], "Go", "{real}");
        }
    }

    #[test]
    fn among_several_mains_the_files_own_class_wins_and_then_one_that_no_other_calls() {
        let class = |head: &str, body: &str| {
            format!("{head} {{ public static void main(String[] a) {{ {body} }} }}")
        };
        for (first, second, body, expected) in [
            ("class Stem", "public class B", "", "B"),
            ("class Main", "class Stem", "", "Stem"),
            ("class Brute", "class Main", "", "Main"),
            ("class Solution", "class B", "Solution.main(a);", "B"),
            ("class A", "class B", "", "A"),
        ] {
            assert_eq!(names(&(class(first, "") + &class(second, body)))[1], expected);
        }
    }
}
