//! Puts a noun in the singular or the plural, to agree with a count.

/// Formats a count with its noun, as in `1 case` and `2 cases`. The noun must be regular.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
