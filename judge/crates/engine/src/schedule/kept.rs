//! Keeps the whole output of each failing case, until its problem's next run.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use model::{Bytes, Problem};
use runner::remove_tree;

use crate::evaluate::Worker;
use crate::toolchain::{Cache, size_of_tree};

/// One run keeps no more than this, since each of a thousand cases could reach the output limit.
const BUDGET: Bytes = Bytes::mib(512);

pub struct KeptOutputs<'a> {
    cache: &'a Cache,
    used: AtomicU64,
    /// This thread removes the last run's outputs while this run goes on, since large ones take a
    /// while. It gives the bytes that it freed.
    cleaner: Option<JoinHandle<u64>>,
}

impl<'a> KeptOutputs<'a> {
    /// Forgets what the last run of these problems left.
    pub fn new<'p>(cache: &'a Cache, problems: impl Iterator<Item = &'p Problem>) -> Self {
        let set_aside = |problem: &Problem| {
            let aside = cache.scratch().ok()?.new_path();
            std::fs::rename(cache.outputs_of(&problem.path), &aside).ok().map(|()| aside)
        };
        let old: Vec<PathBuf> = problems.filter_map(set_aside).collect();
        let cleaner = (!old.is_empty()).then(|| {
            let remove = |old: &PathBuf| {
                let size = size_of_tree(old);
                remove_tree(old).map_or(0, |()| size)
            };
            std::thread::Builder::new().spawn(move || old.iter().map(remove).sum())
        });
        Self { cache, used: AtomicU64::new(0), cleaner: cleaner.and_then(Result::ok) }
    }

    /// Where the worker's last output now is. The verdict stands even if it cannot be kept.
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
        let own_name = solution.file_name().map(Path::new);
        let solution = solution
            .strip_prefix(&problem.path)
            .ok()
            .filter(|rest| rest.parent().is_some())
            .or(own_name)?;
        let path = self.cache.outputs_of(&problem.path).join(solution).join(format!("{case}.out"));
        worker.keep_output(&path).ok().map(|()| path)
    }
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
