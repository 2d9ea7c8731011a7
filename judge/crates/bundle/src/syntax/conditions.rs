//! Evaluates the condition of an `#if`, as far as it is the same for every compiler.

/// How deep a condition may nest before it counts as unknown.
const MAX_DEPTH: usize = 50;

type Comparison = fn(&i64, &i64) -> bool;

/// What is certain about the macros at one line.
pub trait Macros {
    fn is_defined(&self, name: &str) -> Option<bool>;
    fn value(&self, name: &str) -> Option<i64>;
}

/// Whether the condition of an `#if`, an `#elif` or one of their kin holds, if that is certain.
pub fn holds(directive: &[&str], macros: &dyn Macros) -> Option<bool> {
    match directive {
        ["ifdef" | "elifdef", name] => macros.is_defined(name),
        ["ifndef" | "elifndef", name] => macros.is_defined(name).map(|defined| !defined),
        ["if" | "elif", condition @ ..] => value(condition, macros, 0).map(|value| value != 0),
        ["else", ..] => Some(true),
        _ => None,
    }
}

fn value(words: &[&str], macros: &dyn Macros, depth: usize) -> Option<i64> {
    if depth == MAX_DEPTH || words.contains(&"?") {
        return None;
    }
    let of = |words: &[&str]| value(words, macros, depth + 1);
    for (operator, decisive) in [("|", true), ("&", false)] {
        if let Some((left, right)) = split(words, &[operator, operator]) {
            let sides = [left, right].map(|side| of(side).map(|value| value != 0));
            return match sides {
                _ if sides.contains(&Some(decisive)) => Some(decisive.into()),
                [Some(_), Some(_)] => Some((!decisive).into()),
                _ => None,
            };
        }
    }
    let comparisons: [(&[&str], Comparison); 6] = [
        (&["=", "="], i64::eq),
        (&["!", "="], i64::ne),
        (&["<", "="], i64::le),
        (&[">", "="], i64::ge),
        (&["<"], i64::lt),
        (&[">"], i64::gt),
    ];
    for (operator, compare) in comparisons {
        if let Some((left, right)) = split(words, operator) {
            return Some(compare(&of(left)?, &of(right)?).into());
        }
    }
    match words {
        ["!" | "not", rest @ ..] => Some((of(rest)? == 0).into()),
        ["defined", name] | ["defined", "(", name, ")"] => macros.is_defined(name).map(i64::from),
        ["(", inner @ .., ")"] => of(inner),
        // A number with a leading zero is octal.
        [word] if word.len() == 1 || !word.starts_with('0') => {
            word.parse().ok().or_else(|| macros.value(word))
        }
        _ => None,
    }
}

/// Splits `words` at the last `operator` that is outside all parentheses.
fn split<'a>(words: &'a [&'a str], operator: &[&str]) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let mut depth = 0;
    let at = (0..words.len()).rfind(|&at| {
        depth += i32::from(words[at] == ")") - i32::from(words[at] == "(");
        depth == 0 && words[at..].starts_with(operator)
    })?;
    Some((&words[..at], &words[at + operator.len()..]))
}
