//! The Rust sources that a solution is compiled with, in place of the parts of `std` that C lacks.

/// The name and the text of each file of the runtime crate. The first is the crate's root.
pub const RUNTIME: [(&str, &str); 5] = [
    ("lib.rs", include_str!("../runtime/lib.rs")),
    ("libc.rs", include_str!("../runtime/libc.rs")),
    ("locals.rs", include_str!("../runtime/locals.rs")),
    ("sync.rs", include_str!("../runtime/sync.rs")),
    ("thread.rs", include_str!("../runtime/thread.rs")),
];

/// This text follows the solution, and gives it the entry point that the C file calls.
pub const ENTRY: &str = "\n::std::judge_entry!(main);\n";
