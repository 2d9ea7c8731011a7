//! Reads cases from a zip. Its names are only ever compared, and never used as paths to write.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use layouts::cases::{Pairing, pair};
use layouts::listing::{MAX_DEPTH, is_clutter};
use model::Bytes;
use runner::ScratchRoot;
use zip::ZipArchive;

const UNPACKED_LIMIT: Bytes = Bytes::mib(2048);
const MAX_FILES: usize = 200_000;

pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    /// Each file's place in the zip, by the path that it would have if the zip were a folder.
    indices: HashMap<PathBuf, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = BufReader::new(File::open(path).doing_to("read", path)?);
        let zip = ZipArchive::new(file).map_err(|cause| {
            Error::at(path, format!("this is not a readable zip file: {cause}"))
                .help("--from takes a folder or a zip; for one case, use --input")
        })?;
        if zip.len() > MAX_FILES {
            return Err(cannot_unpack(path, format!("it is over the limit of {MAX_FILES} files")));
        }
        if zip.has_duplicate_names() {
            return Err(cannot_unpack(path, "it holds two files of one name".into()));
        }
        Ok(Self { path: path.to_owned(), zip, indices: HashMap::new() })
    }

    /// Pairs the zip's files into cases by their names, without unpacking any.
    pub fn pair_cases(&mut self) -> Result<Pairing> {
        let mut files = Vec::new();
        let mut faults = Vec::new();
        let mut size = 0_u64;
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
                size = size.saturating_add(entry.size());
                self.indices.insert(path.clone(), index);
                files.push(path);
            }
        }
        if size > UNPACKED_LIMIT.0 {
            let fault =
                format!("it unpacks to {}, over the limit of {UNPACKED_LIMIT}", Bytes(size));
            return Err(cannot_unpack(&self.path, fault));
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
        let entry =
            entry.map_err(|cause| cannot_unpack(file, format!("cannot unpack it: {cause}")))?;
        // The limit was checked against the sizes that the zip states, so those must be true.
        let stated = entry.size();
        let copied = io::copy(&mut entry.take(stated + 1), &mut output).doing_to("unpack", file)?;
        if copied != stated {
            return Err(Error::at(file, "its size is not the one that the zip states"));
        }
        Ok(copy)
    }
}

fn cannot_unpack(path: &Path, fault: String) -> Error {
    Error::at(path, fault).help("unpack it yourself, and give --from the folder")
}
