//! What can be told about C, C++, Java and Python without a compiler.

pub mod java;
pub mod pieces;

use pieces::{Dialect, Kind};

/// Whether the first thing in `text` is to include `header`. Anything before it, such as a macro
/// or a pragma, could change what the header means.
pub fn opens_with_include(text: &str, header: &str) -> bool {
    let pieces = pieces::cut(text, Dialect::C).into_iter().skip_while(|piece| !piece.is_code());
    let line = pieces.take_while(|piece| piece.kind != Kind::Newline).filter(|it| it.is_code());
    line.map(|piece| piece.text).eq(["#", "include", &format!("<{header}>")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_precede_a_precompiled_header() {
        assert!(opens_with_include("// a\n/* b */\n# include <x.h> // c\n", "x.h"));
        assert!(!opens_with_include("#define DEBUG\n#include <x.h>\n", "x.h"));
        assert!(!opens_with_include("// #include <x.h>\n", "x.h"));
        assert!(!opens_with_include("// goes on \\\n#include <x.h>\n", "x.h"));
    }
}
