//! The Rust sources that a solution is compiled with, in place of the parts of `std` that C lacks.

/// The name and the text of each file of the runtime crate. The first is the crate's root.
pub const RUNTIME: [(&str, &str); 10] = [
    ("lib.rs", include_str!("../runtime/lib.rs")),
    ("floats/mod.rs", include_str!("../runtime/floats/mod.rs")),
    ("floats/decimal.rs", include_str!("../runtime/floats/decimal.rs")),
    ("floats/parse.rs", include_str!("../runtime/floats/parse.rs")),
    ("floats/print.rs", include_str!("../runtime/floats/print.rs")),
    ("libc.rs", include_str!("../runtime/libc.rs")),
    ("locals.rs", include_str!("../runtime/locals.rs")),
    ("start.rs", include_str!("../runtime/start.rs")),
    ("sync.rs", include_str!("../runtime/sync.rs")),
    ("thread.rs", include_str!("../runtime/thread.rs")),
];

/// Where a solution starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    RustMain,
    /// The solution has `#![no_main]`, and exports a `main` for the C library to call.
    ExportedMain,
}

impl Entry {
    /// Follows the solution with the entry point that the C file calls.
    pub fn added_to(self, rust: &str) -> String {
        let main = if self == Self::RustMain { "main" } else { "" };
        format!("{rust}\nextern crate std as __judge_std;\n__judge_std::judge_entry!({main});\n")
    }
}
