//! Decides which functions a program may import from the site's C library, and explains a refusal.

use base::error::Error;
use base::escape;

/// These functions are all in glibc 2.12 or libgcc, and need neither `-lpthread` nor `-ldl`.
const ALLOWED: &str = "
    malloc calloc realloc free posix_memalign mmap mmap64 munmap
    memcpy memmove memset memcmp bcmp memchr memrchr strlen strcmp strncmp strcpy stpcpy strchr
    read readv write writev close lseek lseek64 fstat fstat64 isatty madvise
    getchar getchar_unlocked putchar putchar_unlocked puts printf sprintf snprintf
    scanf sscanf __isoc99_scanf __isoc99_sscanf fdopen fflush setvbuf feof ungetc
    getc getc_unlocked fgetc fgets fread fread_unlocked fscanf __isoc99_fscanf
    putc putc_unlocked fputc fputs fwrite fwrite_unlocked fprintf
    atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof qsort
    exit _exit abort pause __cxa_atexit __errno_location __xpg_strerror_r getenv getpid
    gettimeofday nanosleep sched_yield syscall pthread_self
    __divti3 __modti3 __udivti3 __umodti3 __multi3 __ashlti3 __ashrti3 __lshrti3 __powidf2 __powisf2
    __floattidf __floattisf __floatuntidf __floatuntisf __fixdfti __fixsfti __fixunsdfti __fixunssfti";

/// These functions are allowed too, and so are their forms for `f32`, whose names end in `f`.
const MATHEMATICS: &str = "
    sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh hypot cbrt sqrt pow ldexp
    exp exp2 exp10 expm1 log log2 log10 log1p floor ceil trunc round rint nearbyint fmod fma fmin fmax fdim";

const THREADS_HELP: &str = "only the big-stack idiom works: \
    `std::thread::Builder::new().stack_size(SIZE).spawn(work)`, and then `join`";
const STREAMS_HELP: &str = "read standard input and write standard output; \
    keep what is only for your own machine under `#[cfg(not(ONLINE_JUDGE))]`";

/// Each row has a feature that cannot work, the imports that reveal it, and advice. Only the first
/// row that matches is reported, since one feature may bring in the imports of later ones.
const REFUSED: [(&str, &str, &str); 11] = [
    ("real threads (`std::thread::spawn`)", "judge_refuse_spawn", THREADS_HELP),
    ("real threads (`std::thread::Scope::spawn`)", "pthread_create", THREADS_HELP),
    ("channels between threads (`std::sync::mpsc`)", "judge_refuse_channel", THREADS_HELP),
    ("real threads (`std::sync::Condvar`)", "judge_refuse_condvar", THREADS_HELP),
    ("real threads (`std::sync::Barrier`)", "judge_refuse_barrier", THREADS_HELP),
    (
        "real threads (`std::thread::park` or `JoinHandle::is_finished`)",
        "judge_refuse_park judge_refuse_is_finished sched_getaffinity",
        THREADS_HELP,
    ),
    ("`std::panic::catch_unwind`", "judge_refuse_catch_unwind", "a panic always ends the program"),
    ("other programs (`std::process::Command`)", "fork execvp posix_spawnp", STREAMS_HELP),
    ("the network (`std::net`)", "socket getaddrinfo", STREAMS_HELP),
    ("a list of the environment (`std::env::vars`)", "environ", "`std::env::var` does work"),
    (
        "files (`std::fs`)",
        "open open64 openat64 opendir stat64 lstat64 mkdir rmdir unlink rename readlink realpath getcwd",
        STREAMS_HELP,
    ),
];

/// These variables are allowed. Code reaches one only through the table that holds its address.
const VARIABLES: [&str; 3] = ["stdin", "stdout", "stderr"];

pub fn is_variable(import: &str) -> bool {
    VARIABLES.contains(&import)
}

pub fn is_allowed(import: &str) -> bool {
    let is_in = |list: &str, name| list.split_whitespace().any(|allowed| allowed == name);
    is_in(ALLOWED, import)
        || is_variable(import)
        || is_in(MATHEMATICS, import)
        || import.strip_suffix('f').is_some_and(|double| is_in(MATHEMATICS, double))
}

pub fn check(imports: &[String]) -> Result<(), Error> {
    let unknown: Vec<&str> =
        imports.iter().map(String::as_str).filter(|i| !is_allowed(i)).collect();
    let is_any_imported =
        |names: &str| names.split_whitespace().any(|name| unknown.contains(&name));
    let refuse =
        |feature| Error::new(format!("it uses {feature}, which cannot work in generated C"));
    if let Some((feature, _, help)) = REFUSED.iter().find(|(_, names, _)| is_any_imported(names)) {
        return Err(refuse(feature.to_string()).help(*help));
    }
    if unknown.is_empty() {
        return Ok(());
    }
    let names = escape::brief(unknown.join("`, `").as_bytes(), 200);
    Err(refuse(format!("`{names}` from the C library"))
        .help("only memory, strings, the standard streams, the clock and mathematics are taken from there"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(imports: &str) -> Option<String> {
        let imports: Vec<String> = imports.split(' ').map(String::from).collect();
        check(&imports).err().map(|error| error.message)
    }

    #[test]
    fn memory_streams_and_mathematics_are_allowed() {
        assert_eq!(refusal("malloc read pow powf __udivti3"), None);
    }

    #[test]
    fn a_refusal_names_the_feature_or_else_the_function() {
        assert!(refusal("malloc open64").unwrap().contains("files (`std::fs`)"));
        assert!(refusal("open64 fork").unwrap().contains("`std::process::Command`"));
        assert!(refusal("malloc mallocf dlsym").unwrap().contains("`mallocf`, `dlsym`"));
    }
}
