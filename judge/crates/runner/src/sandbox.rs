//! What a confined program may read. It writes only in its scratch folder.

use std::path::{Path, PathBuf};

/// Where programs and their libraries live, and where runtimes learn about the machine.
pub(super) const SYSTEM: [&str; 10] =
    ["/usr", "/lib", "/lib64", "/bin", "/sbin", "/etc", "/proc", "/sys", "/nix", "/gnu"];

#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux enforces it"))]
pub struct Sandbox {
    /// Files, and folders with all that is in them.
    pub(super) readable: Vec<PathBuf>,
    /// Folders whose names may be listed.
    pub(super) listable: Vec<PathBuf>,
}

impl Sandbox {
    /// For a helper, which is given the answers anyway.
    pub fn reading_anything() -> Self {
        Self { readable: vec!["/".into()], listable: Vec::new() }
    }

    /// For a solution: the system's folders and `needed`, less the `secrets` that lie in them.
    pub fn reading_only(needed: &[PathBuf], listable: &[PathBuf], secrets: &[PathBuf]) -> Self {
        let roots = SYSTEM.iter().map(Path::new).chain(needed.iter().map(PathBuf::as_path));
        let mut roots: Vec<PathBuf> = roots.filter_map(|root| root.canonicalize().ok()).collect();
        roots.sort();
        let mut readable = Vec::new();
        for root in roots {
            if !readable.iter().any(|allowed| root.starts_with(allowed)) {
                allow_around(root, secrets, &mut readable);
            }
        }
        Self { readable, listable: listable.to_vec() }
    }
}

/// Rules can only allow, so a folder that holds a secret is allowed child by child. A workspace in
/// `/usr/src`, as in many containers, needs this.
fn allow_around(path: PathBuf, secrets: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        readable.push(path);
    } else if !secrets.contains(&path) {
        for child in path.read_dir().into_iter().flatten().flatten() {
            // A rule on a link would allow its target, wherever that is.
            if child.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                allow_around(child.path(), secrets, readable);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_inside_a_needed_folder_is_left_out_and_its_neighbours_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for path in ["lib", "work/cases", "work/venv"] {
            std::fs::create_dir_all(root.join(path)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("work/cases"), root.join("link")).unwrap();

        let secrets = [root.join("work/cases")];
        let mut readable =
            Sandbox::reading_only(std::slice::from_ref(&root), &[], &secrets).readable;
        readable.retain(|path| path.starts_with(&root));
        readable.sort();
        assert_eq!(readable, [root.join("lib"), root.join("work/venv")]);
    }
}
