//! Tests the user's own Rust crates, in a run and in a bundle.

use crate::support::Workspace;
use crate::support::bundles::{expecting, submit};

/// Makes the problem of [`expecting`], with the libraries `algo` and `base`, and `files` under
/// `libs/`.
fn with_libraries(answer: &str, main: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = expecting(answer, &[("p.rs", main)]);
    workspace.write("judge.toml", "[libraries]\nalgo = \"libs/algo\"\nbase = \"libs/base.rs\"\n");
    for (path, text) in files {
        workspace.write(format!("libs/{path}"), text);
    }
    workspace
}

/// Checks that the bundle and the separate crates both print the answer, and returns the bundle.
#[track_caller]
fn bundle_of(workspace: &Workspace) -> String {
    workspace.json(&["run"]).gives("AC");
    submit(workspace, &[]).exits(0).omits("libraries whole").stdout.clone()
}

#[test]
fn only_what_is_reached_is_bundled_through_re_exports_globs_and_other_libraries() {
    let main = r#"
use algo::prelude::*;
use algo::{graph, Dsu};
mod own { pub fn four() -> u32 { ::algo::math::gcd::gcd(8, 12) } }
fn main() { println!("{} {} {} {}", own::four(), 3.doubled(), Dsu::size(), graph::flow::max()); }
"#;
    let root = r#"//! A library.
#![no_std]
#![deny(warnings)]
#![doc = include_str!("../README.md")]
extern crate alloc;
pub mod graph;
pub mod math;
mod dsu;
/// UNUSED
mod tree;
mod twice;
pub use dsu::Dsu;
pub use tree::Tree;
pub mod prelude { pub use crate::tree::*; pub use crate::twice::*; }
"#;
    let files = [
        ("algo/README.md", "UNUSED"),
        ("algo/src/lib.rs", root),
        ("algo/src/graph/mod.rs", "pub mod flow;\npub mod cut { pub const UNUSED: u8 = 0; }"),
        ("algo/src/graph/flow.rs", "pub fn max() -> u32 { super::super::math::one() + base::TEN }"),
        ("algo/src/math.rs", "pub mod gcd;\npub(crate) fn one() -> u32 { alloc::vec![1][0] }"),
        (
            "algo/src/math/gcd.rs",
            "pub fn gcd(a: u32, b: u32) -> u32 { if b == 0 { a } else { crate::math::gcd::gcd(b, a % b) } }",
        ),
        ("algo/src/dsu.rs", "pub struct Dsu;\nimpl Dsu { pub fn size() -> u8 { 5 } }"),
        (
            "algo/src/tree.rs",
            "pub struct Tree; // UNUSED\nimpl Default for Tree { fn default() -> Self { Tree } }",
        ),
        (
            "algo/src/twice.rs",
            "pub trait Twice { fn doubled(self) -> i32; }\nimpl Twice for i32 { fn doubled(self) -> i32 { 2 * self } }",
        ),
        ("base.rs", "pub const TEN: u32 = 10;"),
    ];
    let bundle = bundle_of(&with_libraries("4 6 5 11\n", main, &files));
    assert!(
        bundle.starts_with("\nuse algo::prelude::*;\n") && !bundle.contains("UNUSED"),
        "{bundle}"
    );
}

#[test]
fn a_trait_that_is_out_of_scope_and_a_macro_for_its_own_type_keep_nothing() {
    let root = r#"
pub use dsu::Dsu;
pub use modint::{Base, Mint};
mod dsu { pub struct Dsu; impl Dsu { pub fn new() -> u8 { 1 } } }
mod modint {
    pub trait Base { fn new() -> Self; } // UNUSED
    pub struct Mint;
    macro_rules! default { ($type:ident) => { impl Default for $type { fn default() -> Self { $type } } }; }
    default!(Mint);
    macro_rules! base { ($type:ty) => { impl Base for $type { fn new() -> Self { 0 } } }; }
    base!(u8);
}
"#;
    let main = "fn main() { println!(\"{}\", algo::Dsu::new()); }";
    let bundle = bundle_of(&with_libraries("1\n", main, &[("algo/src/lib.rs", root)]));
    assert!(!bundle.contains("UNUSED"), "{bundle}");
}

#[test]
fn an_impl_that_no_path_names_is_kept_even_if_the_rest_would_compile() {
    let main = "use algo::*;\nfn main() { let _a = Guard; let _b = Other; println!(\"{}\", drop(base::N) == ()); }";
    let root = r#"
pub struct Guard;
pub struct Other;
pub(crate) fn drop(_: u8) -> u8 { 0 }
pub(crate) mod base {}
macro_rules! noisy { ($type:ty) => { impl Drop for $type { fn drop(&mut self) { println!("other"); } } }; }
mod plain { impl Drop for crate::Guard { fn drop(&mut self) { println!("guard"); } } }
mod by_macro { macro_rules! relay { ($type:ty) => { noisy!($type); }; } relay!(crate::Other); }
"#;
    bundle_of(&with_libraries(
        "true\nother\nguard\n",
        main,
        &[("algo/src/lib.rs", root), ("base.rs", "pub const N: u8 = 1;")],
    ));
}

#[test]
fn exported_macros_work_by_every_route() {
    let main = r#"
#[macro_use]
extern crate base;
use algo::{input, prelude::twice};
mod own { pub fn seven() -> u8 { seven!() } }
fn main() {
    println!("{} {} {} {}", input!(), twice!(), algo::mode!(), own::seven());
    println!("{} {} {}", algo::seven!(), base::seven!(), algo::input::read());
}
"#;
    let algo = r#"
#[macro_use]
mod macros {
    mod hidden { #[macro_export] macro_rules! seven { () => { "other" }; } }
    #[macro_export(local_inner_macros)]
    macro_rules! twice { () => { 2 * helper!() }; }
    #[macro_export]
    macro_rules! helper { () => { $crate::numbers::TWO }; }
    #[cfg(LOCAL)] #[macro_export] macro_rules! mode { () => { "local" }; }
    #[cfg(not(LOCAL))] #[macro_export] macro_rules! mode { () => { "judged" }; }
}
pub mod input {
    #[macro_export]
    macro_rules! input { () => { $crate::input::read() }; }
    pub fn read() -> u8 { helper!() + crate::helper!() + 1 }
}
pub mod numbers { pub const TWO: u8 = 2; }
pub mod prelude { pub use crate::twice; }
mod unused { #[macro_export] macro_rules! UNUSED { () => {}; } }
"#;
    let base = "#[macro_export]\nmacro_rules! seven { () => { six!() + 1 }; }\n\
                #[macro_export]\nmacro_rules! six { () => { 6 }; }";
    let files = [("algo/src/lib.rs", algo), ("base.rs", base)];
    let bundle = bundle_of(&with_libraries("5 4 judged 7\nother 7 5\n", main, &files));
    assert!(!bundle.contains("UNUSED"), "{bundle}");
}

#[test]
fn a_local_name_is_not_mistaken_for_a_library() {
    let main = r#"
mod algo { pub const N: u8 = 1; }
mod sees_local { use super::*; pub const N: u8 = algo::N; }
mod sees_library { use algo::algo; pub const N: u8 = algo::N + algo(); }
mod renames { use algo as a; use std::primitive::u8 as base; pub const N: u8 = a::N + base::MIN; }
fn main() {
    let base = "base::N";
    println!("{} {} {} {} {} {base}", algo::N, ::algo::N, sees_local::N, sees_library::N, renames::N);
}
"#;
    let algo = "pub const N: u8 = 2;\npub const fn algo() -> u8 { 10 }";
    let files = [("algo/src/lib.rs", algo), ("base.rs", "UNUSED, and not Rust")];
    let bundle = bundle_of(&with_libraries("1 2 1 12 2 base::N\n", main, &files));
    assert!(!bundle.contains("UNUSED"), "{bundle}");
}

#[test]
fn a_library_may_be_renamed_and_may_name_itself() {
    let main = "extern crate algo as a;\nuse base;\nmod m { pub use a::n; }\n\
                fn main() { println!(\"{}\", m::n() + crate::a::n() + base::N); }";
    let algo = "extern crate self as algo;\nextern crate base;\n\
                mod m { pub fn n() -> u8 { algo::base::N } }\npub use m::n;";
    let files = [
        ("algo/Cargo.toml", "[lib]\npath = \"root.rs\"\n"),
        ("algo/root.rs", algo),
        ("base.rs", "pub const N: u8 = 1;"),
    ];
    bundle_of(&with_libraries("3\n", main, &files));
}

#[test]
fn a_library_is_bundled_whole_if_a_macro_hides_the_path() {
    let main = "macro_rules! n { ($m:ident) => { algo::$m::N }; }\nfn main() { println!(\"{}\", n!(far)); }";
    let files = [("algo/src/lib.rs", "pub mod far { pub const N: u8 = 1; }")];
    submit(&with_libraries("1\n", main, &files), &[]).exits(0).says("libraries whole");
}

#[test]
fn a_run_follows_edits_to_a_library_and_reports_its_own_lines() {
    let files = [
        ("algo/src/lib.rs", "mod inner;\npub use inner::n;"),
        ("algo/src/inner.rs", "pub fn n() -> u8 { base::n() }"),
        ("base.rs", "pub fn n() -> u8 { 1 }"),
    ];
    let main = "mod helper;\nfn main() { println!(\"{}\", helper::n()); }";
    let workspace = with_libraries("1\n", main, &files);
    workspace.write("solutions/helper.rs", "pub use algo::n;");
    let builds = || workspace.cache.join("builds").read_dir().unwrap().count();
    workspace.json(&["run"]).gives("AC");
    assert_eq!(builds(), 3);
    assert_eq!(workspace.judge(&["exec", "p"]).exits(0).stdout, "1\n");
    assert_eq!(builds(), 3, "nothing has changed");

    workspace.write("solutions/p.rs", "\nfn main() { algo::n(1); }");
    workspace.judge(&["run"]).exits(1).prints("solutions/p.rs:2:");
    workspace.write("solutions/p.rs", main);
    workspace.write("libs/base.rs", "\n\npub fn n() -> u8 { panic!() }");
    workspace.judge(&["run"]).exits(1).prints("libs/base.rs:3:");
    workspace.write("libs/algo/src/inner.rs", "\npub fn n() -> u8 { \"one\" }");
    workspace.judge(&["run"]).exits(1).prints("CE").prints("libs/algo/src/inner.rs:2:");
}

#[test]
fn a_library_that_is_not_used_is_not_looked_at() {
    let workspace = with_libraries("1\n", "fn main() { println!(\"1\"); }", &[]);
    workspace.json(&["run"]).gives("AC");
    workspace.write("solutions/p.rs", "fn main() { algo::f(); }");
    let outcome = workspace.json(&["run"]);
    outcome.exits(2).prints("the library `algo` is not there");
}

#[test]
fn a_cycle_of_libraries_and_an_impossible_name_are_refused() {
    let files = [("algo/src/lib.rs", "pub use base::f;"), ("base.rs", "pub use algo::f;")];
    let workspace = with_libraries("", "fn main() { algo::f(); }", &files);
    workspace.json(&["run"]).exits(2).prints("`algo`, `base` use each other in a cycle");
    workspace.write("judge.toml", "[libraries]\nstd = \"libs/algo\"\n");
    workspace.judge(&["run"]).exits(2).says("judge.toml:2: `std` cannot be the name");
}
