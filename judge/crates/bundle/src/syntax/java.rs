//! The package and the classes that a Java source declares.

use std::ops::Range;

use super::pieces::{self, Dialect, Piece};

pub struct Outline<'a> {
    /// All but comments and white space.
    pub code: Vec<Piece<'a>>,
    /// The pieces between `package` and `;`.
    pub package: Option<Range<usize>>,
    /// Those at the top level.
    pub classes: Vec<Class<'a>>,
    /// For each `main`, the classes that enclose it, as `A$B`.
    mains: Vec<String>,
}

pub struct Class<'a> {
    pub name: &'a str,
    pub public: Option<Piece<'a>>,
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
        let mut code = pieces::cut(text, Dialect::Java);
        code.retain(Piece::is_code);
        let words: Vec<&str> = code.iter().map(|piece| piece.text).collect();
        let end = words.iter().position(|&word| word == ";");
        let package = end.filter(|_| words[0] == "package").map(|end| 1..end);

        // For each open bracket, the class whose body it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut classes, mut mains) = (Vec::new(), Vec::new());
        let (mut declared, mut public) = (None, None);
        for (at, &piece) in code.iter().enumerate() {
            match words[at..] {
                // As in `Sum.class`, which declares nothing.
                _ if words[..at].last() == Some(&".") => {}
                ["public", ..] if scopes.is_empty() => public = Some(piece),
                ["class" | "enum" | "interface", name, ..] | ["record", name, "(" | "<", ..] => {
                    declared = Some(name);
                    classes
                        .extend(scopes.is_empty().then(|| Class { name, public: public.take() }));
                }
                ["void", "main", "(", ..] if scopes.iter().all(Option::is_some) => {
                    mains.push(Vec::from_iter(scopes.iter().flatten().copied()).join("$"));
                }
                _ => {}
            }
            match piece.text {
                "{" => scopes.push(declared.take()),
                "(" => scopes.push(None),
                "}" | ")" => _ = scopes.pop(),
                _ => {}
            }
        }
        Self { code, package, classes, mains }
    }

    pub fn names(&self) -> Names {
        let public = self.classes.iter().find(|class| class.public.is_some());
        let file = public.map_or("Main", |class| class.name).to_owned();
        let main = match self.mains.first() {
            Some(main) if !main.is_empty() && !self.mains.contains(&file) => main,
            _ => &file,
        };
        Names { main: self.package_prefix().concat() + main, file }
    }

    /// The words that name a class through its package, up to the class's own name.
    pub fn package_prefix(&self) -> Vec<&'a str> {
        let Some(package) = self.package.clone() else { return Vec::new() };
        self.code[package].iter().map(|piece| piece.text).chain(["."]).collect()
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
