//! Gives a Java source that has no package the class that a site runs.

use crate::edits::Edits;
use crate::syntax::java::Outline;

/// Makes the class with the index `main` the one that starts the program, under the name `wanted`
/// if there is one.
pub fn provide(text: &str, main: usize, wanted: Option<&str>) -> String {
    let outline = Outline::of(text);
    let nesting = if main < outline.classes.len() { outline.nesting(main) } else { None };
    let Some(nesting) = nesting else { return text.to_owned() };
    let has_rival = outline.mains().any(|(class, _)| class != main);
    match wanted {
        Some(wanted) => with_class(&outline, &nesting, wanted),
        None if !has_rival => text.to_owned(),
        // A site that takes any name runs the public class.
        None if nesting.len() == 1 => with_class(&outline, &nesting, outline.name_of(main)),
        None => with_class(&outline, &nesting, "Main"),
    }
}

/// Makes `wanted` the class that starts the program, by renaming the last class of `nesting`. If
/// that class's name may also mean something else, as `sum` does in `stream.sum()`, a new class
/// calls it.
fn with_class(outline: &Outline, nesting: &[usize], wanted: &str) -> String {
    let tokens = &outline.tokens;
    let text = &tokens.text;
    let path = Vec::from_iter(nesting.iter().map(|&class| outline.name_of(class)));
    let uses_of =
        |name: &str| Vec::from_iter((0..tokens.len()).filter(|&at| tokens.at(at) == name));
    let mut edits = Edits::default();
    let mut rename = |old: &str, new: &str| {
        for at in uses_of(old) {
            edits.replace(tokens.span(at..at + 1), new);
        }
    };
    // The site names the file after the class that it runs, and only that class may be public.
    let mut public_class = Some(nesting[0]);
    let mut removed = Vec::new();
    if path != [wanted] {
        let mut unused_name = format!("{wanted}_");
        while text.contains(&unused_name) {
            unused_name.push('_');
        }
        rename(wanted, &unused_name);
        let is_member = |at: usize| matches!(tokens.before(at, 1), "." | "::");
        if let [name] = path[..]
            && name.starts_with(char::is_uppercase)
            && !uses_of(name).into_iter().any(is_member)
        {
            rename(name, wanted);
        } else {
            let path = path.iter().map(|&part| if part == wanted { &unused_name } else { part });
            edits.insert(text.len(), launcher(wanted, &Vec::from_iter(path).join(".")));
            public_class = None;
            removed.extend(nesting.iter().filter_map(|&it| outline.modifier_of(it, "private")));
        }
    }
    for (class, _) in outline.top_level() {
        match outline.modifier_of(class, "public") {
            Some(keyword) if Some(class) != public_class => removed.push(keyword),
            None if Some(class) == public_class && outline.mains().count() > 1 => {
                let name = outline.classes[class].name.unwrap_or_default();
                let first = tokens.leading(name).last().unwrap_or(name);
                edits.insert(tokens.span(first..first + 1).start, "public ");
            }
            _ => {}
        }
    }
    for keyword in removed {
        edits.remove(text, tokens.span(keyword..keyword + 1));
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
