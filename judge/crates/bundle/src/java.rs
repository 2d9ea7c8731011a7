//! Takes a Java source out of its package, and gives it the class that a site runs.

use super::edits::Edits;
use crate::syntax::java::Outline;
use crate::syntax::pieces::Piece;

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
            && path.iter().map(|piece| &piece.text).eq(&prefix)
            && classes.iter().any(|class| class.name == name.text)
        {
            edits.replace(path[0].start..name.start, "");
        }
    }
    edits.apply(text)
}

/// Renames the class that has `main`. Where its name may mean something else too, as `sum` does in
/// `stream.sum()`, a new class calls it.
fn with_class(text: &str, wanted: &str) -> String {
    let outline = Outline::of(text);
    let (Outline { code, classes, .. }, main) = (&outline, outline.names().main);
    let is_top_level = classes.iter().any(|class| class.name == main);
    let mut edits = Edits::default();
    let mut rename = |old: &str, new: &str| {
        let uses = code.iter().filter(|piece| piece.text == old);
        uses.for_each(|piece| edits.replace(piece.range(), new));
    };
    let mut runs = main.as_str();
    if main != wanted && !classes.is_empty() {
        let mut spare = format!("{wanted}_");
        while text.contains(&spare) {
            spare.push('_');
        }
        rename(wanted, &spare);
        let is_member = |pair: &[Piece<'_>]| {
            (pair[0].text == "." || pair[0].text == ":") && pair[1].text == main
        };
        if is_top_level && main.starts_with(char::is_uppercase) && !code.windows(2).any(is_member) {
            rename(&main, wanted);
        } else {
            let path = main.split('$').map(|part| if part == wanted { &spare } else { part });
            let path = if is_top_level { main.clone() } else { path.collect::<Vec<_>>().join(".") };
            edits.insert(text.len(), launcher(wanted, &path));
            runs = "";
        }
    }
    // The site names the file after its class, and only that class may be public.
    for class in classes.iter().filter(|class| class.name != runs) {
        class.public.iter().for_each(|public| edits.remove(text, public.range()));
    }
    edits.apply(text)
}

fn launcher(name: &str, class: &str) -> String {
    format!(
        "\npublic class {name} {{\n    \
         public static void main(java.lang.String[] arguments) throws java.lang.Throwable {{\n        \
         {class}.main(arguments);\n    }}\n}}\n"
    )
}
