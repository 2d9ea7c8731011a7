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
fn each_kind_of_item_goes_if_nothing_names_it_and_the_summary_says_what_is_left() {
    let main = "use algo::all::{Pair, Twice};\n// Mine.\nfn mine() {}\n\
                fn main() { println!(\"{}\", Pair::new().text().len().twice()); }";
    let root = r#"
pub mod all {
    use crate::other::{UNUSED_fn, deep::{UNUSED_Type, r#fn as one}};
    use crate::other::UNUSED_Trait;
    const WIDTH: usize = 3;
    // About UNUSED.
    const UNUSED: u8 = 0; // UNUSED
    /// UNUSED
    static mut UNUSED_STATIC: u8 = 0;
    type UNUSED_Alias = Pair;
    macro_rules! UNUSED_macro { () => {}; }
    macro_rules! getter { ($name:ident) => { pub fn $name(&self) -> u8 { self.0 } }; }
    macro_rules! other { ($type:ty) => { impl UNUSED_Trait for $type {} }; }
    other!(u8);
    macro_rules! wrap {
        ($v:vis $name:ident($inner:ty)) => { $v struct $name($inner); impl Drop for $name { fn drop(&mut self) {} } };
        ($name:ident = $inner:ty) => { wrap!(pub $name($inner)); };
    }
    wrap!(UNUSED_Wrapper = Pair);
    impl UNUSED_Wrapper { pub fn new() {} }
    thread_local!(static UNUSED_LOCAL: u8 = 0);
    pub struct Pair(u8);
    impl Pair {
        // Kept.
        pub fn new() -> Self { Self(one()) }
        pub fn text(&self) -> String { format!("{:WIDTH$}", self.first()) }
        pub fn UNUSED_method(&self) { UNUSED_fn() }
        getter!(first);
        getter!(UNUSED_getter);
    }
    impl UNUSED_Type { pub fn new() {} }
    impl From<UNUSED_Type> for Pair { fn from(_: UNUSED_Type) -> Self { Self(0) } }
    pub trait Twice { fn twice(self) -> usize; fn UNUSED_member(); }
    impl Twice for usize { fn twice(self) -> usize { 2 * self } fn UNUSED_member() {} }
}
mod other {
    pub fn UNUSED_fn() {}
    pub trait UNUSED_Trait { fn never(&self) {} }
    pub mod deep { pub struct UNUSED_Type; pub fn r#fn() -> u8 { 1 } }
}
"#;
    let workspace = with_libraries("6\n", main, &[("algo/src/lib.rs", root)]);
    let bundle = bundle_of(&workspace);
    assert!(bundle.starts_with(main) && bundle.contains("// Kept."), "{bundle}");
    assert!(!bundle.contains("UNUSED"), "{bundle}");
    submit(&workspace, &[]).says("p.rs with 12 items of algo (all, other::deep)");
}

#[test]
fn an_item_stays_if_the_rest_would_compile_without_it_and_mean_something_else() {
    let main = r#"
use algo::{a::*, Show};
extern "C" { fn abs(n: i32) -> i32; }
fn main() {
    let wrapper = Wrapper(vec![1]);
    print!("{} {} {} ", wrapper.len(), wrapper.name(), Show::kind(&wrapper));
    print!("{} {} {} ", shadowed(), is_limit(1), Counter.count());
    print!("{} {} ", by_autoref(), unsafe { std::hint::black_box(abs as unsafe extern "C" fn(_) -> _)(1) });
    std::io::Write::write_all(&mut Sink, b"").unwrap();
    let _guards = (A, B, C(0), D, E, F, G, H);
}
"#;
    let root = r#"
pub trait Show { fn name(&self) -> u8 { 0 } fn kind(&self) -> u8 { 0 } }
mod namesakes { pub struct Drop; pub trait Iterator { fn count(); } pub trait Write { fn flush(); } }
mod b { pub fn shadowed() -> u8 { 0 } pub const LIMIT: u8 = 2; }
mod specific { pub trait Specific { fn which(&self) -> u8 { 1 } } impl Specific for u8 {} }
pub mod a {
    pub use crate::b::*;
    use crate::specific::Specific as _;
    use std::io::Write;
    pub fn shadowed() -> u8 { 1 }
    pub fn is_limit(n: u8) -> bool { match n { LIMIT => true, _ => false } }
    pub struct Wrapper(pub Vec<u8>);
    impl std::ops::Deref for Wrapper { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
    impl Wrapper { pub fn len(&self) -> u8 { 7 } pub fn name(&self) -> u8 { 8 } }
    impl crate::Show for Wrapper { fn kind(&self) -> u8 { 9 } }
    pub struct Counter;
    impl Iterator for Counter {
        type Item = u8;
        fn next(&mut self) -> Option<u8> { None }
        fn fold<B, F: FnMut(B, u8) -> B>(self, start: B, mut f: F) -> B { f(start, 0) }
    }
    trait General { fn which(&self) -> u8 { 0 } }
    impl<T> General for &T {}
    pub fn by_autoref() -> u8 { (&1_u8).which() }
    #[no_mangle] extern "C" fn abs(_: i32) -> i32 { 5 }
    pub struct Sink;
    impl Write for Sink {
        fn write(&mut self, _: &[u8]) -> std::io::Result<usize> { Ok(0) }
        fn flush(&mut self) -> std::io::Result<()> { Ok(()) }
    }
    pub struct A; pub struct B; pub struct C<T>(pub T); pub struct D; pub struct E;
    struct Parameter;
    type Alias = B;
    macro_rules! noisy { ($type:ty) => { impl Drop for $type { fn drop(&mut self) { print!("e"); } } }; }
    impl Drop for A { fn drop(&mut self) { print!("a"); } }
    impl Drop for Alias { fn drop(&mut self) { print!("b"); } }
    impl<Parameter> Drop for C<Parameter> { fn drop(&mut self) { print!("c"); } }
    fn never_called() { impl Drop for D { fn drop(&mut self) { print!("d"); } } }
    impl Parameter { fn nor_this() { noisy!(E); } }
    pub struct F; pub struct G; pub struct H;
    type Hidden = H;
    struct Idle;
    struct Spare;
    macro_rules! any_trait { ($trait:ident) => { impl $trait for F { fn drop(&mut self) { print!("f"); } } }; }
    macro_rules! each { ($($type:ty),*) => { $(impl Drop for $type { fn drop(&mut self) { print!("g"); } })* }; }
    any_trait!(Drop);
    each!(Idle, G);
    each!(Spare, Hidden);
    fn UNUSED() {}
}
"#;
    let answer = "7 8 9 1 false 1 1 5 abcdefgg\n";
    let bundle = bundle_of(&with_libraries(answer, main, &[("algo/src/lib.rs", root)]));
    assert!(!bundle.contains("UNUSED"), "{bundle}");
}

#[test]
fn whole_modules_are_kept_if_the_named_items_do_not_compile() {
    // Only inference chooses `Marker`.
    let root = "pub mod a { pub trait Get<T> { fn get(self) -> u8; }\npub struct Marker;\n\
                impl Get<Marker> for u8 { fn get(self) -> u8 { self } } }\nmod UNUSED {}";
    let main = "use algo::a::Get;\nfn main() { println!(\"{}\", 1_u8.get()); }";
    let bundle = bundle_of(&with_libraries("1\n", main, &[("algo/src/lib.rs", root)]));
    assert!(!bundle.contains("UNUSED"), "{bundle}");
}

#[test]
fn the_libraries_are_shortened_before_the_solution_is() {
    let padding = "x".repeat(500);
    let main = format!(
        "use base::one;\nfn main() {{\n    // {padding}\n    println!(\"{{}}\", one());\n}}\n"
    );
    let base = format!("pub fn one() -> u8 {{\n    // {padding}\n    1\n}}\n");
    let workspace = with_libraries("1\n", &main, &[("base.rs", &base)]);
    let sites = "[sites.wide]\nsource_limit = '900 B'\n[sites.narrow]\nsource_limit = '400 B'\n";
    workspace.write("judge.toml", format!("[libraries]\nbase = 'libs/base.rs'\n{sites}"));
    let outcome = submit(&workspace, &["--site", "wide"]);
    outcome.exits(0).says("dropping the libraries' comments").prints(&main);
    submit(&workspace, &["--site", "narrow"]).exits(0).says("dropping comments").omits(&padding);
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
