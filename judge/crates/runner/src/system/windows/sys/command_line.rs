//! Joins arguments into the one string that a program is given, as the C runtime will split it.

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

pub fn push_argument(line: &mut Vec<u16>, argument: &[u16]) {
    if !line.is_empty() {
        line.push(b' '.into());
    }
    // MinGW's runtime expands a wildcard, unless it is in quotes.
    let is_special = |unit: &u16| b" \t\n\x0b\"'*?".map(u16::from).contains(unit);
    if !argument.is_empty() && !argument.iter().any(is_special) {
        line.extend(argument);
        return;
    }
    // Backslashes are doubled only where a quote follows them.
    line.push(QUOTE);
    let mut backslashes = 0;
    for &unit in argument {
        if unit == QUOTE {
            line.extend(std::iter::repeat_n(BACKSLASH, backslashes + 1));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        line.push(unit);
    }
    line.extend(std::iter::repeat_n(BACKSLASH, backslashes));
    line.push(QUOTE);
}
