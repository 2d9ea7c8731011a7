//! Gives a workspace a registry of small crates on disk, in place of crates.io.

use super::Workspace;

impl Workspace {
    /// Publishes a crate. `manifest` follows its `[package]` table.
    pub fn publish(&self, name: &str, version: &str, manifest: &str, library: &str) -> &Self {
        let source =
            "[source.crates-io]\nreplace-with = 'own'\n[source.own]\ndirectory = 'registry'";
        let folder = format!("registry/{name}-{version}");
        let package =
            format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'");
        self.write(".cargo/config.toml", source)
            .write(format!("{folder}/.cargo-checksum.json"), r#"{"files": {}}"#)
            .write(format!("{folder}/Cargo.toml"), format!("{package}\n{manifest}"))
            .write(format!("{folder}/src/lib.rs"), library)
    }

    /// Makes `folder` a Cargo package. `manifest` follows its name and its version.
    pub fn cargo_package(&self, folder: &str, manifest: &str) -> &Self {
        let name = folder.rsplit('/').next().unwrap();
        let package = format!("[package]\nname = '{name}'\nversion = '0.1.0'");
        self.write(format!("{folder}/Cargo.toml"), format!("{package}\n{manifest}"))
    }
}
