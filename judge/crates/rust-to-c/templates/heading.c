/* A Rust program, compiled to x86-64 machine code and wrapped in C by `judge submit`, because this
   site has no Rust. It builds as ANSI C and as C++. To change it, change the Rust source. */
#if !defined(__x86_64__) || !defined(__linux__)
#error "This program needs x86-64 Linux."
#endif
