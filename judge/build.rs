//! Makes the unoptimised judge of `cargo run` start sooner.
//!
//! Such a build has some 50,000 addresses that the loader must fix at each start, in the judge and
//! again in every runner. A program that is linked at a fixed address has none.

fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_dynamic_glibc = setting("TARGET").ends_with("-linux-gnu")
        && !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("OPT_LEVEL") == "0" && is_dynamic_glibc {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
