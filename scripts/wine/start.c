// What a Rust program needs of Visual C++'s static runtime, and MinGW's lacks:
// an entry point and a stack probe.

#include <windows.h>

#define IN_SECTION(name) __attribute__((section(name), used))

int main(int, char **);
int _fltused;

// The linker sorts sections by the part after the dollar, so these two enclose a list.
typedef void (*Initialiser)(void);
IN_SECTION(".CRT$XCA") Initialiser first_initialiser = 0;
IN_SECTION(".CRT$XCZ") Initialiser last_initialiser = 0;

void _initterm(Initialiser *, Initialiser *);

// Rust asks Windows for the arguments itself.
void mainCRTStartup(void) {
    _initterm(&first_initialiser, &last_initialiser);
    ExitProcess(main(0, 0));
}

// A panic's record names the table of `type_info`, and never calls through it.
__asm__(".text\n"
        ".globl __chkstk\n"
        "__chkstk: jmp ___chkstk_ms\n"
        ".globl \"??_7type_info@@6B@\"\n"
        "\"??_7type_info@@6B@\": .quad 0\n");
