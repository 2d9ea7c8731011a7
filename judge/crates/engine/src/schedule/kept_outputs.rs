//! Keeps the whole output of each failing case, until that case or its whole problem runs again.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use model::{Bytes, Problem};
use runner::{ScratchRoot, remove_tree};

use super::prepare::Plan;
use crate::evaluate::Worker;
use crate::toolchain::{Cache, size_of_tree};

/// One run keeps no more than this, since each of a thousand cases could reach the output limit.
const BUDGET: Bytes = Bytes::mib(512);

pub struct KeptOutputs<'a> {
    cache: &'a Cache,
    used: AtomicU64,
    /// This thread removes the last run's outputs while this run goes on, since large ones take a
    /// while.
    cleaner: Option<JoinHandle<u64>>,
}

impl<'a> KeptOutputs<'a> {
    /// Starts to remove the outputs that these plans replace.
    pub fn new<'p>(cache: &'a Cache, plans: impl Iterator<Item = &'p Plan>) -> Self {
        let mut old_folders = Vec::new();
        for plan in plans {
            if plan.is_partial {
                remove_own_outputs(cache, plan);
            } else if let Ok(moved) = cache.scratch().map(ScratchRoot::new_path)
                && fs::rename(cache.outputs_of(&plan.problem.path), &moved).is_ok()
            {
                old_folders.push(moved);
            }
        }
        Self { cache, used: AtomicU64::new(0), cleaner: remove_in_background(old_folders) }
    }

    /// Keeps the worker's last output, and returns its path. Failing to keep it changes no verdict.
    pub fn keep(
        &self,
        worker: &mut Worker<'_>,
        problem: &Problem,
        solution: &Path,
        case: &str,
        size: Bytes,
    ) -> Option<PathBuf> {
        if self.used.fetch_add(size.0, Ordering::Relaxed) > BUDGET.0 {
            return None;
        }
        let path = path_of(self.cache, problem, solution, case)?;
        worker.keep_output(&path).ok().map(|()| path)
    }
}

fn path_of(cache: &Cache, problem: &Problem, solution: &Path, case: &str) -> Option<PathBuf> {
    // Alternatives in different folders may share a name, so their folders are part of the path.
    let solution = match solution.strip_prefix(&problem.path) {
        Ok(within) if !within.as_os_str().is_empty() => within,
        _ => Path::new(solution.file_name()?),
    };
    Some(cache.outputs_of(&problem.path).join(solution).join(format!("{case}.out")))
}

/// A case that passes this time keeps no output, so its old one would otherwise stay.
fn remove_own_outputs(cache: &Cache, plan: &Plan) {
    for solution in &plan.solutions {
        for case in plan.cases.cases() {
            if let Some(path) = path_of(cache, &plan.problem, &solution.source.path, &case.name) {
                _ = fs::remove_file(path);
            }
        }
    }
}

/// The thread returns how many bytes it freed. None is started if there is nothing to remove.
fn remove_in_background(folders: Vec<PathBuf>) -> Option<JoinHandle<u64>> {
    if folders.is_empty() {
        return None;
    }
    let remove = |folder: &PathBuf| {
        let size = size_of_tree(folder);
        if remove_tree(folder).is_ok() { size } else { 0 }
    };
    std::thread::Builder::new().spawn(move || folders.iter().map(remove).sum()).ok()
}

impl Drop for KeptOutputs<'_> {
    fn drop(&mut self) {
        let freed = self.cleaner.take().and_then(|cleaner| cleaner.join().ok()).unwrap_or(0);
        // Trimming looks at every build, which a mere rerun of a failure need not pay for.
        if *self.used.get_mut() > freed {
            self.cache.note_growth();
        }
    }
}
