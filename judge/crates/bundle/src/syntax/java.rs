//! Finds the package and the classes that a Java source declares.

use std::ops::Range;

use super::lexer::{self, Dialect, Token};

pub struct Outline<'a> {
    /// The tokens, without comments and white space.
    pub(crate) code: Vec<Token<'a>>,
    /// The indices in `code` of the tokens between `package` and `;`.
    pub(crate) package: Option<Range<usize>>,
    /// The top-level classes.
    pub(crate) classes: Vec<Class<'a>>,
    /// For each `main` method, the classes that enclose it, in the form `A$B`.
    mains: Vec<String>,
}

pub(crate) struct Class<'a> {
    pub name: &'a str,
    pub public_keyword: Option<Token<'a>>,
}

/// The names that a Java source gives itself.
#[derive(Clone, Debug)]
pub struct Names {
    /// What `javac` wants the file to be called, without the extension.
    pub file: String,
    /// The class that has `main`, as `java` wants it.
    pub main: String,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut code = lexer::tokenize(text, Dialect::Java);
        code.retain(Token::is_code);
        let words: Vec<&str> = code.iter().map(|token| token.text).collect();
        let package = match words.iter().position(|&word| word == ";") {
            Some(end) if words[0] == "package" => Some(1..end),
            _ => None,
        };

        // Each open bracket has an entry, which names a class if the bracket opens its body.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut classes = Vec::new();
        let mut mains = Vec::new();
        // These wait for the class's body and for the class's name.
        let mut declared = None;
        let mut public = None;
        for (at, &token) in code.iter().enumerate() {
            match words[at..] {
                // A keyword after a dot, as in `Sum.class`, declares nothing.
                _ if words[..at].last() == Some(&".") => {}
                ["public", ..] if scopes.is_empty() => public = Some(token),
                ["class" | "enum" | "interface", name, ..] | ["record", name, "(" | "<", ..] => {
                    declared = Some(name);
                    if scopes.is_empty() {
                        classes.push(Class { name, public_keyword: public.take() });
                    }
                }
                ["void", "main", "(", ..] if scopes.iter().all(Option::is_some) => {
                    mains.push(Vec::from_iter(scopes.iter().flatten().copied()).join("$"));
                }
                _ => {}
            }
            match token.text {
                "{" => scopes.push(declared.take()),
                "(" => scopes.push(None),
                "}" | ")" => _ = scopes.pop(),
                _ => {}
            }
        }
        Self { code, package, classes, mains }
    }

    pub fn names(&self) -> Names {
        let public = self.classes.iter().find(|class| class.public_keyword.is_some());
        let file = public.map_or("Main", |class| class.name).to_owned();
        let main = match self.mains.first() {
            Some(main) if !main.is_empty() && !self.mains.contains(&file) => main,
            _ => &file,
        };
        Names { main: self.package_prefix().concat() + main, file }
    }

    /// The tokens before a class's own name in its qualified name, such as `a`, `.`, `b`, `.`.
    pub(crate) fn package_prefix(&self) -> Vec<&'a str> {
        let Some(package) = self.package.clone() else { return Vec::new() };
        self.code[package].iter().map(|token| token.text).chain(["."]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> [String; 2] {
        let Names { file, main } = Outline::of(text).names();
        [file, main]
    }

    #[test]
    fn the_public_class_names_the_file_and_the_one_with_main_is_run() {
        let text =
            "package a.b; public final class Tool {} class Go { static void main(String[] a) {} }";
        assert_eq!(names(text), ["Tool", "a.b.Go"]);
        assert_eq!(names("class A { static class B { void main() {} } }"), ["Main", "A$B"]);
        assert_eq!(names("public record R(int a) { static void main() {} }"), ["R", "R"]);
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
}
