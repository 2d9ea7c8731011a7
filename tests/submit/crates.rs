//! Tests what a submission does with each kind of crate.

use crate::support::Workspace;

const SUBMIT: [&str; 6] = ["submit", "sum", "--site", "kattis", "-o", "-"];
const MACRO: &str = "use proc_macro::TokenStream;
    #[proc_macro] pub fn value(_: TokenStream) -> TokenStream { \"3\".parse().unwrap() }";

/// Makes the problem `sum`, whose solution has these `dependencies` and prints `expression`.
fn using(dependencies: &str, expression: &str) -> Workspace {
    let source = format!("fn main() {{ println!(\"{{}}\", {expression}); }}");
    let workspace = Workspace::sum("rs", &source);
    workspace
        .cargo_package("solutions", &format!("edition = '2021'\n[dependencies]\n{dependencies}"));
    workspace
}

#[test]
fn a_crate_is_bundled_with_its_own_crates_its_features_and_its_licence() {
    let workspace = using("outer = { version = '1', features = ['on'] }", "outer::three!()");
    let manifest = "license = 'MIT'\nauthors = ['The Outer Authors']\n\
                    [features]\non = []\noff = []\n[dependencies]\ninner = '1'\nthree = '1'";
    let library = r#"#![cfg_attr(not(feature = "off"), no_std)]
        //! Long documentation.
        pub use three::value;
        #[cfg(feature = "off")] mod absent;
        #[cfg(feature = "on")] pub fn get() -> u32 { inner::THREE }
        #[macro_export] macro_rules! three { () => { $crate::get() } }"#;
    workspace
        .publish("outer", "1.0.0", manifest, library)
        .write("registry/outer-1.0.0/LICENSE", "Copyright \"Outer\"\\")
        .publish("inner", "1.2.0", "", "pub const THREE: u32 = 3;")
        .publish("three", "1.0.0", "[lib]\nproc-macro = true", MACRO);
    let outcome = workspace.judge(&SUBMIT);
    outcome.exits(0).says("Included outer,").prints("crate inner 1.2.0").omits("documentation");
    outcome.prints("outer 1.0.0, by The Outer Authors, under the licence MIT.\nCopyright");

    workspace.write("solutions/sum.rs", "fn main() { println!(\"{}\", outer::value!()); }");
    let outcome = workspace.judge(&SUBMIT);
    outcome.exits(2).says("`outer` cannot be bundled").says("procedural macros of `three`");
    workspace.write("solutions/sum.rs", "fn main() { outer::nothing() }");
    workspace.judge(&SUBMIT).exits(2).says("solutions/sum.rs: it does not compile");
}

#[test]
fn a_licence_notice_goes_only_with_the_last_of_its_crates_code() {
    let workspace = using("outer = '1'", "outer::three()");
    let library = "pub fn three() -> u32 { 3 }\npub fn four() -> u32 { inner::FOUR }";
    workspace.publish("outer", "1.0.0", "[dependencies]\ninner = '1'", library);
    workspace.publish("inner", "1.2.0", "", "pub const FOUR: u32 = 4;");
    workspace.judge(&SUBMIT).exits(0).prints("crate outer 1.0.0").omits("inner");
}

#[test]
fn what_edition_2024_forbids_is_rewritten_in_a_crate_of_an_older_edition() {
    let workspace = using("", "old::r#gen(&Some((1, -2)))");
    workspace.cargo_package("solutions", "edition = '2024'\n[dependencies]\nold.path = '../old'");
    let library = r#"extern "C" { fn abs(n: i32) -> i32; }
        macro_rules! first { ($pair:expr) => { { let gen = $pair; gen.0 } } }
        pub fn gen(pair: &Option<(i32, i32)>) -> i32 {
            let Some((ref a, mut b)) = pair else { return 0 };
            b = unsafe { abs(b) };
            first!((*a, b)) + first!((b, a))
        }
        pub fn unused() {}"#;
    workspace.cargo_package("old", "edition = '2021'").write("old/src/lib.rs", library);
    workspace.judge(&SUBMIT).exits(0).omits("unused");
}

#[test]
fn the_features_of_a_path_dependency_hold_in_the_bundle() {
    let workspace = using("own.path = '../own'", "own::VALUE");
    let library = "pub const VALUE: u32 = if cfg!(feature = \"three\") { 3 } else { 0 };";
    workspace.cargo_package("own", "[features]\ndefault = ['three']\nthree = []");
    workspace.write("own/src/lib.rs", library).judge(&SUBMIT).exits(0);
}

#[test]
fn a_submission_keeps_a_sites_crate_and_is_refused_for_a_macro_that_the_site_lacks() {
    let workspace = using("three = '1'", "three::value!()");
    workspace.publish("three", "1.0.0", "[lib]\nproc-macro = true", MACRO);
    workspace.write("judge.toml", "sites.club.crates.three = '1'");
    let outcome = workspace.judge(&["submit", "sum", "--site", "club", "-o", "-"]);
    assert_eq!(outcome.exits(0).stdout.trim_end(), workspace.read("solutions/sum.rs"));
    workspace.judge(&["submit", "sum", "--site", "kattis"]).exits(2).says("the crate `three`");
}

#[test]
#[ignore = "downloads crates; scripts/compat/crates.sh runs it"]
fn the_real_crates_of_each_site_build_and_are_submitted() {
    let atcoder = "use itertools::Itertools;
        #[proconio::fastout]
        fn main() {
            proconio::input! { numbers: [u32; 2] }
            let zero = ac_library::ModInt998244353::new(0);
            let sum = numbers.iter().sorted().fold(zero, |sum, &number| sum + number);
            println!(\"{sum}\");
        }";
    let random = "fn main() { println!(\"{}\", 3 + rand::random::<u8>() / 255 / 2); }";
    for (site, source) in [("atcoder", atcoder), ("codingame", random), ("cses", random)] {
        Workspace::sum("rs", source).judge(&["submit", "sum", "--site", site]).exits(0);
    }
}

#[test]
#[ignore = "downloads crates; scripts/compat/crates.sh runs it"]
fn the_real_crates_that_solvers_use_most_are_bundled() {
    let dependencies = "ac-library-rs = '=0.2.0'\nitertools = '=0.14.0'\n\
                        proconio = { version = '=0.5.0', features = ['derive'] }";
    let sum = "{
        use itertools::Itertools;
        proconio::input! { numbers: [proconio::marker::Usize1; 2] }
        let mut sets = ac_library::Dsu::new(2);
        let pairs = numbers.iter().copied().tuple_windows().sorted();
        pairs.map(|(a, b)| sets.merge(a, b)).count() + sets.size(0)
    }";
    let workspace = using(dependencies, sum);
    for edition in ["2021", "2024"] {
        let manifest = format!("edition = '{edition}'\n[dependencies]\n{dependencies}");
        workspace.cargo_package("solutions", &manifest);
        let outcome = workspace.judge(&["submit", "sum", "--site", "codeforces", "-o", "-"]);
        outcome.exits(0).says(&format!("({edition})"));
    }
}

#[test]
fn a_call_that_is_too_new_is_refused_beside_a_sites_crate() {
    if !crate::support::has("clippy-driver") {
        return;
    }
    let workspace = using("", "number::NINE.isqrt()");
    workspace.publish("number", "1.0.0", "", "pub const NINE: u32 = 9;");
    workspace.write("judge.toml", "sites.club = { rust_version = '1.75', crates.number = '1' }");
    workspace.judge(&["submit", "sum", "--site", "club"]).exits(1).prints("needs 1.84");
}
