//! Takes a Java source out of its package, and gives it the class that a site runs.

use crate::edits::Edits;
use crate::syntax::java::Outline;
use crate::syntax::lexer::Token;

pub fn adapt(text: &str, class: Option<&str>) -> String {
    let text = without_package(text);
    match class {
        Some(class) => with_class(&text, class),
        None => text,
    }
}

fn without_package(text: &str) -> String {
    let outline = Outline::of(text);
    let Outline { code, classes, package: Some(package), .. } = &outline else {
        return text.to_owned();
    };
    let mut edits = Edits::default();
    edits.remove(text, code[0].start..code[package.end].range().end);

    // The file's own classes can no longer be named through the package.
    let prefix = outline.package_prefix();
    for window in code[package.end..].windows(prefix.len() + 2) {
        let [before, path @ .., name] = window else { continue };
        if before.text != "."
            && path.iter().map(|token| &token.text).eq(&prefix)
            && classes.iter().any(|class| class.name == name.text)
        {
            edits.replace(path[0].start..name.start, "");
        }
    }
    edits.apply(text)
}

/// Makes `wanted` the class that starts the program, by renaming the class that has `main`. If that
/// class's name may also mean something else, as `sum` does in `stream.sum()`, a new class calls
/// it.
fn with_class(text: &str, wanted: &str) -> String {
    let outline = Outline::of(text);
    let Outline { code, classes, .. } = &outline;
    let main = outline.names().main;
    let is_top_level = classes.iter().any(|class| class.name == main);
    let mut edits = Edits::default();
    let mut rename = |old: &str, new: &str| {
        for token in code.iter().filter(|token| token.text == old) {
            edits.replace(token.range(), new);
        }
    };
    // The site names the file after the class that it runs, and only that class may be public.
    let mut public_class = Some(main.as_str());
    if main != wanted && !classes.is_empty() {
        let mut unused_name = format!("{wanted}_");
        while text.contains(&unused_name) {
            unused_name.push('_');
        }
        rename(wanted, &unused_name);
        let is_member =
            |pair: &[Token<'_>]| matches!(pair[0].text, "." | ":") && pair[1].text == main;
        if is_top_level && main.starts_with(char::is_uppercase) && !code.windows(2).any(is_member) {
            rename(&main, wanted);
        } else {
            let path = main.split('$').map(|part| if part == wanted { &unused_name } else { part });
            let path = if is_top_level { main.clone() } else { path.collect::<Vec<_>>().join(".") };
            edits.insert(text.len(), launcher(wanted, &path));
            public_class = None;
        }
    }
    for class in classes.iter().filter(|class| Some(class.name) != public_class) {
        if let Some(keyword) = class.public_keyword {
            edits.remove(text, keyword.range());
        }
    }
    edits.apply(text)
}

/// The source of a class called `name`, whose `main` calls that of `class`.
fn launcher(name: &str, class: &str) -> String {
    format!(
        "\npublic class {name} {{\n    \
         public static void main(java.lang.String[] arguments) throws java.lang.Throwable {{\n        \
         {class}.main(arguments);\n    }}\n}}\n"
    )
}
