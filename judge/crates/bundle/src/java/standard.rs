//! What the JDK's best known packages and classes offer to an import with `*`.

/// Each entry is a package and its classes, or a class and its static methods. A method has the
/// counts of arguments that it takes after a slash. An indented line continues an entry.
const TABLE: &str = include_str!("standard.txt");

fn entry(owner: &str) -> Option<impl Iterator<Item = &'static str>> {
    let mut lines = TABLE.lines().skip_while(move |line| *line != owner);
    lines.next()?;
    Some(lines.take_while(|line| line.starts_with(' ')).flat_map(str::split_whitespace))
}

pub fn is_listed(owner: &str) -> bool {
    entry(owner).is_some()
}

pub fn has_class(package: &str, class: &str) -> bool {
    entry(package).is_some_and(|mut classes| classes.any(|own| own == class))
}

pub fn has_method(class: &str, name: &str, arguments: usize) -> bool {
    let mut methods = entry(class).into_iter().flatten().filter_map(|it| it.split_once('/'));
    methods.any(|(own, counts)| own == name && counts.contains(&arguments.to_string()))
}
