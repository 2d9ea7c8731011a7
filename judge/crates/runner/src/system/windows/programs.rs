//! What makes a file a program, and how large its stack is.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Windows reads a stack's size from the program's header. This much is only reserved, and what is
/// used of it counts as memory, so the memory limit is what bounds the stack.
const STACK_OF_64_BITS: u64 = 1 << 30;
/// Each thread reserves as much again, and a 32-bit program has only 2 GiB of addresses.
const STACK_OF_32_BITS: u32 = 256 << 20;

/// A batch file does not count, since `cmd.exe` would expand its arguments.
pub fn is_program(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
        && path.is_file()
}

/// No mark makes a file a program.
pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// The files that the command `name` may be, given the `folders` of the `PATH`, best first.
pub fn places_of_program(name: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    let stem = name.strip_suffix(".exe").unwrap_or(name);
    let stems = if stem == "python3" { &["python", "py", stem][..] } else { &[stem] };
    let in_folders = |stem| folders.iter().map(move |folder| folder.join(format!("{stem}.exe")));
    let mut places = Vec::from_iter(stems.iter().flat_map(in_folders));
    // Until Python is installed from the Store, the `python.exe` there only advertises it.
    places.sort_by_key(|place| place.iter().any(|part| part == "WindowsApps"));
    places
}

/// Sets the field that a linker's `/STACK` or `--stack` sets, so that no language needs a flag. A
/// file that is not a Windows program is left alone.
pub fn enlarge_stack(program: &Path) -> io::Result<()> {
    // The offsets are those of Microsoft's "PE Format".
    const HEADER_POINTER: u64 = 0x3c;
    const MAGIC: u64 = 24;
    const STACK_RESERVE: u64 = MAGIC + 72;
    let mut file = File::options().read(true).write(true).open(program)?;
    let Some(header) = read_at(&mut file, HEADER_POINTER).map(u32::from_le_bytes) else {
        return Ok(());
    };
    let header = u64::from(header);
    let size: &[u8] = match (read_at(&mut file, header), read_at(&mut file, header + MAGIC)) {
        (Some([b'P', b'E', 0, 0]), Some([0x0b, 2])) => &STACK_OF_64_BITS.to_le_bytes(),
        (Some([b'P', b'E', 0, 0]), Some([0x0b, 1])) => &STACK_OF_32_BITS.to_le_bytes(),
        _ => return Ok(()),
    };
    file.seek(SeekFrom::Start(header + STACK_RESERVE))?;
    file.write_all(size)
}

fn read_at<const N: usize>(file: &mut File, offset: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
    Some(bytes)
}
