//! Tests Rust solutions that use crates: those of their Cargo package, and those of their site.

use crate::support::Workspace;

const BUILDING: &str = "Cargo is building";
const NUMBER: &str = "pub const VALUE: u32 = if cfg!(feature = \"three\") { 3 } else { 0 };";
const FEATURES: &str = "[features]\nthree = []";

/// Makes the problem `sum`, whose solution prints `expression` and lies in a package.
fn printing(expression: &str, manifest: &str) -> Workspace {
    let source = format!("fn main() {{ println!(\"{{}}\", {expression}); }}");
    let workspace = Workspace::sum("rs", &source);
    workspace.cargo_package("solutions", &format!("edition = '2021'\n{manifest}"));
    workspace
}

#[test]
fn only_the_crates_that_are_named_are_built_and_only_once_for_all_problems() {
    let dependencies =
        "[dependencies]\nabsent = '1'\nnumber = { version = '1', features = ['three'] }";
    let workspace = printing("number::VALUE", dependencies);
    workspace.publish("number", "1.0.0", FEATURES, NUMBER);
    workspace.json(&["run"]).gives("AC").says("Cargo is building number,");

    std::fs::remove_dir_all(workspace.path("registry")).unwrap();
    workspace.write("solutions/sum.rs", "use number::*; fn main() { println!(\"{VALUE}\"); }");
    workspace.json(&["run"]).gives("AC").omits(BUILDING);
    workspace.write("solutions/sum.rs", "mod absent { pub fn f() {} } fn main() { absent::f() }");
    workspace.json(&["run"]).gives("WA").omits(BUILDING);
    assert!(!workspace.path("solutions/Cargo.lock").exists());
}

#[test]
fn a_macro_may_expand_to_a_dependency_that_the_source_never_names() {
    let workspace = printing("expand::value!()", "[dependencies]\nexpand-rs = '1'\nnumber = '1'");
    let expand =
        "#[proc_macro] pub fn value(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
        \"number::VALUE + 3\".parse().unwrap()
    }";
    workspace.publish("expand-rs", "1.0.0", "[lib]\nname = 'expand'\nproc-macro = true", expand);
    workspace.publish("number", "1.0.0", FEATURES, NUMBER).json(&["run"]).gives("AC");
}

#[test]
fn a_sites_version_wins_and_needs_no_manifest() {
    let workspace = printing("number::VALUE", "[dependencies]\nnumber = '2'");
    workspace.publish("number", "1.0.0", FEATURES, NUMBER).publish("number", "2.0.0", "", NUMBER);
    let site = "[sites.club.crates]\nnumber = { version = '=1.0.0', features = ['three'] }";
    workspace.write("judge.toml", site).json(&["run"]).gives("WA");
    workspace.json(&["run", "--site", "club"]).gives("AC");
    std::fs::remove_file(workspace.path("solutions/Cargo.toml")).unwrap();
    workspace.json(&["run", "--site", "club"]).gives("AC");
}

#[test]
fn the_lock_file_chooses_the_version() {
    let workspace = printing("number::VALUE", "[dependencies]\nnumber = '1'");
    workspace.publish("number", "1.0.0", "", "pub const VALUE: u32 = 3;");
    let lock = ["generate-lockfile", "--quiet", "--manifest-path", "solutions/Cargo.toml"];
    workspace.write("solutions/src/main.rs", "");
    assert!(workspace.program(env!("CARGO")).args(lock).status().unwrap().success());
    workspace.publish("number", "1.1.0", "", "pub const VALUE: u32 = 4;");
    workspace.json(&["run"]).gives("AC");
    std::fs::remove_file(workspace.path("solutions/Cargo.lock")).unwrap();
    workspace.json(&["run"]).gives("WA");
}

#[test]
fn the_edition_and_the_features_are_the_packages_and_may_come_from_its_workspace() {
    let source =
        "fn main() { if let 3 = 3 && cfg!(feature = \"b\") { println!(\"{}\", own::get()); } }";
    let workspace = Workspace::sum("rs", source);
    let shared = "[workspace.package]\nedition = '2024'\n\
                  [workspace.dependencies]\nown = { path = 'libraries/old', package = 'old' }";
    let package = "edition.workspace = true\n[dependencies]\nown.workspace = true";
    let features = "[features]\ndefault = ['a']\na = ['b', 'own/three']\nb = []";
    workspace
        .write("Cargo.toml", shared)
        .cargo_package("solutions", &format!("{package}\n{features}"));
    // `async` is a name only in edition 2015.
    let library = format!("{NUMBER} pub fn get() -> u32 {{ let async = VALUE; async }}");
    workspace.cargo_package("libraries/old", FEATURES).write("libraries/old/src/lib.rs", library);
    workspace.json(&["run"]).gives("AC").omits(BUILDING);

    workspace.write("judge.toml", "languages.rust.flags = ['--edition=2021']");
    workspace.judge(&["run"]).exits(1).prints("does not compile");
}

#[test]
fn a_packages_own_library_and_a_path_dependencys_crates_are_available() {
    let workspace = printing("solutions::get()", "[dependencies]\nmiddle.path = '../middle'");
    let middle =
        "edition = '2021'\n[dependencies]\nnumber = { version = '1', features = ['three'] }";
    workspace
        .write("solutions/src/lib.rs", "pub fn get() -> u32 { middle::VALUE }")
        .cargo_package("middle", middle)
        .write("middle/src/lib.rs", "pub use number::VALUE;")
        .publish("number", "1.0.0", FEATURES, NUMBER);
    workspace.json(&["run"]).gives("AC");
    workspace.write("middle/src/lib.rs", "pub const VALUE: u32 = 4;").json(&["run"]).gives("WA");
}

#[test]
fn a_path_dependency_with_a_build_script_is_built_again_when_it_changes() {
    let workspace = printing("built::VALUE", "[dependencies]\nbuilt.path = '../built'");
    let script = |value| format!("fn main() {{ println!(\"cargo:rustc-env=VALUE={value}\"); }}");
    workspace.cargo_package("built", "").write("built/build.rs", script(3));
    workspace.write("built/src/lib.rs", "pub const VALUE: &str = env!(\"VALUE\");");
    workspace.json(&["run"]).gives("AC");
    workspace.write("built/build.rs", script(4)).json(&["run"]).gives("WA");
}

#[test]
fn a_crate_that_cannot_be_had_or_built_is_an_error_and_no_verdict() {
    let workspace = printing("number::VALUE", "[dependencies]\nnumber = '2'");
    workspace.publish("number", "1.0.0", "", NUMBER);
    workspace.judge(&["run"]).exits(2).says("Cargo cannot get `number`").omits("CE");
    workspace.publish("number", "2.0.0", "", "broken");
    workspace.judge(&["run"]).exits(2).says("Cargo cannot build `number`").omits("CE");
}

#[test]
fn a_crate_that_is_not_declared_gets_the_line_that_adds_it() {
    let workspace = printing("number::VALUE", "");
    workspace.judge(&["run"]).exits(1).prints("run `cargo add number` beside solutions/Cargo.toml");
    std::fs::remove_file(workspace.path("solutions/Cargo.toml")).unwrap();
    workspace.judge(&["run"]).exits(1).prints("`cargo init` and `cargo add number`");
}

#[test]
fn a_helper_may_use_crates() {
    let workspace = printing("3", "");
    let checker = "fn main() { std::process::exit(number::VALUE as i32 + 1) }";
    workspace
        .publish("number", "1.0.0", FEATURES, NUMBER)
        .cargo_package("problems", "edition = '2021'\n[dependencies]\nnumber = '1'")
        .write("problems/sum/checker.rs", checker);
    workspace.json(&["run"]).gives("WA");
}

#[test]
fn a_crate_that_is_damaged_anywhere_in_the_cache_is_built_again() {
    let workspace = printing("number::VALUE + 3", "[dependencies]\nnumber = '1'");
    workspace.publish("number", "1.0.0", FEATURES, NUMBER).json(&["run"]).gives("AC");
    for file in walkdir::WalkDir::new(&workspace.cache).into_iter().flatten() {
        if file.path().extension().is_some_and(|extension| extension == "rlib") {
            let file = std::fs::File::options().write(true).open(file.path()).unwrap();
            file.set_len(100).unwrap();
        }
    }
    let edited = workspace.read("solutions/sum.rs") + "\n";
    workspace.write("solutions/sum.rs", edited).json(&["run"]).gives("AC");
}

#[test]
fn two_libraries_each_get_their_own_version_of_a_crate() {
    let dependencies = "[dependencies]\nleft.path = '../left'\nright.path = '../right'";
    let workspace = printing("left::VALUE + right::VALUE", dependencies);
    for (library, version) in [("left", 1), ("right", 2)] {
        let value = format!("pub const VALUE: u32 = {version};");
        workspace
            .publish("number", &format!("{version}.0.0"), "", &value)
            .cargo_package(
                library,
                &format!("edition = '2021'\n[dependencies]\nnumber = '{version}'"),
            )
            .write(format!("{library}/src/lib.rs"), "pub use number::VALUE;");
    }
    workspace.json(&["run"]).gives("AC");
}

#[test]
fn the_build_script_of_a_sources_own_package_configures_its_library() {
    let workspace = printing("solutions::VALUE", "");
    workspace
        .write("solutions/build.rs", r#"fn main() { println!("cargo:rustc-cfg=three"); }"#)
        .write("solutions/src/lib.rs", "pub const VALUE: u32 = if cfg!(three) { 3 } else { 0 };");
    workspace.json(&["run"]).gives("AC");
}

#[test]
fn a_source_gets_cargos_variables_except_on_a_site() {
    let source =
        r#"fn main() { println!("{} {}", env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")); }"#;
    let workspace = Workspace::new();
    workspace.cargo_package("solutions", "edition = '2021'").write("solutions/named.rs", source);
    workspace.case("named", "1", "", "solutions 0.1.0");
    workspace.json(&[]).gives("AC");
    workspace.judge(&["--site", "codeforces"]).exits(1).prints("CARGO_PKG_NAME");
}
