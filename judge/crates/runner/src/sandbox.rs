//! Chooses the paths that a confined program may read. It can write only in its scratch folder.

use std::path::{Path, PathBuf};

use base::paths::RealPath;

use crate::system::AllowedPaths;
use crate::system::files::{ROOT_FOLDER, SHARED_MEMORY_FOLDER, SYSTEM_FOLDERS};

#[derive(Clone, Debug)]
pub struct Sandbox(AllowedPaths);

impl Sandbox {
    /// Allows reading every file. This suits a helper, which is given the answers anyway.
    pub fn reading_anything() -> Self {
        Self(AllowedPaths {
            readable: vec![ROOT_FOLDER.into()],
            listable: Vec::new(),
            has_shared_memory: false,
        })
    }

    /// Allows reading the system's folders and `needed`, except for the `hidden_paths` that lie in
    /// them, and allows listing the names in `listable`. This suits a solution.
    pub fn reading_only(
        needed: &[PathBuf],
        listable: &[PathBuf],
        hidden_paths: &[PathBuf],
    ) -> Self {
        let roots = SYSTEM_FOLDERS.iter().map(Path::new).chain(needed.iter().map(PathBuf::as_path));
        let mut roots: Vec<PathBuf> = roots.filter_map(|root| root.real_path().ok()).collect();
        roots.sort();
        let mut readable = Vec::new();
        for root in roots {
            if !readable.iter().any(|allowed| root.starts_with(allowed)) {
                allow_except_hidden(root, hidden_paths, &mut readable);
            }
        }
        Self(AllowedPaths { readable, listable: listable.to_vec(), has_shared_memory: false })
    }

    /// Lets the program keep semaphores and shared memory in its scratch folder. That hides the
    /// system's folder for them, so it is not done if one of the `needed` paths is in there.
    #[must_use]
    pub fn with_shared_memory(self, needed: &[&Path]) -> Self {
        let mut needed = needed.iter().filter_map(|path| path.real_path().ok());
        let has_shared_memory = !needed.any(|path| path.starts_with(SHARED_MEMORY_FOLDER));
        Self(AllowedPaths { has_shared_memory, ..self.0 })
    }

    pub fn has_shared_memory(&self) -> bool {
        self.0.has_shared_memory
    }

    pub(crate) fn allowed_paths(&self) -> &AllowedPaths {
        &self.0
    }
}

/// Rules can only allow, so a folder that holds a hidden path is allowed child by child. A
/// workspace in `/usr/src`, as in many containers, needs this.
fn allow_except_hidden(path: PathBuf, hidden_paths: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !hidden_paths.iter().any(|hidden| hidden.starts_with(&path)) {
        readable.push(path);
    } else if !hidden_paths.contains(&path) {
        for child in path.read_dir().into_iter().flatten().flatten() {
            // A rule on a link would allow its target, wherever that is.
            if child.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                allow_except_hidden(child.path(), hidden_paths, readable);
            }
        }
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_path_inside_a_needed_folder_is_left_out_and_its_neighbours_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().real_path().unwrap();
        for path in ["lib", "work/cases", "work/venv"] {
            std::fs::create_dir_all(root.join(path)).unwrap();
        }
        crate::files::link(&root.join("work/cases"), &root.join("link")).unwrap();

        let hidden_paths = [root.join("work/cases")];
        let mut readable =
            Sandbox::reading_only(std::slice::from_ref(&root), &[], &hidden_paths).0.readable;
        readable.retain(|path| path.starts_with(&root));
        readable.sort();
        assert_eq!(readable, [root.join("lib"), root.join("work/venv")]);
    }
}
