//! Reads cases from a zip. Its names are only ever compared, and never used as paths to write.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use layouts::cases::{Pairing, pair};
use layouts::listing::{MAX_DEPTH, is_clutter};
use runner::ScratchRoot;

use crate::zip_file::{self, Zip};

const CURE: &str = "unpack it yourself, and give --from the folder";

pub struct Archive {
    path: PathBuf,
    zip: Zip,
    /// Each file's place in the zip, by the path that it would have if the zip were a folder.
    indices: HashMap<PathBuf, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let if_no_zip = "--from takes a folder or a zip; for one case, use --input";
        let zip = zip_file::open(path, if_no_zip, CURE)?;
        Ok(Self { path: path.to_owned(), zip, indices: HashMap::new() })
    }

    /// Pairs the zip's files into cases by their names, without unpacking any.
    pub fn pair_cases(&mut self) -> Result<Pairing> {
        let mut files = Vec::new();
        let mut faults = Vec::new();
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_raw(index).doing_to("read", &self.path)?;
            let name = entry.name().doing_to("read", &self.path)?;
            // Some archivers on Windows write its own separator.
            let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| *part != ".").collect();
            let refusal = |why: &str| Error::at(&self.path, format!("`{name}` {why}"));
            if parts.last().is_none_or(|last| last.is_empty()) {
                continue;
            } else if parts[0].is_empty() || parts.contains(&"..") || name.contains('\0') {
                faults.push(refusal("leads outside the zip"));
            } else if parts.iter().any(|part| is_clutter(part.as_ref())) {
                continue;
            } else if parts.len() > MAX_DEPTH {
                faults
                    .push(refusal(&format!("is over the limit of {MAX_DEPTH} levels of folders")));
            } else if entry.is_symlink() {
                faults.push(refusal("is a link"));
            } else {
                let path = self.path.join(PathBuf::from_iter(parts));
                self.indices.insert(path.clone(), index);
                files.push(path);
            }
        }
        let mut pairing = pair(&self.path, files);
        pairing.faults.extend(faults);
        Ok(pairing)
    }

    /// Copies a file that [`Archive::pair_cases`] found to a new one under `scratch`.
    pub fn unpack(&mut self, file: &Path, scratch: &ScratchRoot) -> Result<PathBuf> {
        let copy = scratch.new_path();
        let mut output = File::create(&copy).doing_to("write", &copy)?;
        let entry = self.zip.by_index(self.indices[file]);
        let entry = entry
            .map_err(|cause| Error::at(file, format!("cannot unpack it: {cause}")).help(CURE))?;
        // The limit was checked against the sizes that the zip states, so those must be true.
        let stated = entry.size();
        let copied = io::copy(&mut entry.take(stated + 1), &mut output).doing_to("unpack", file)?;
        if copied != stated {
            return Err(Error::at(file, "its size is not the one that the zip states"));
        }
        Ok(copy)
    }
}
