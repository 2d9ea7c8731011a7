/* The plain form: the assembler decodes the program into its sections, and the linker fills in the
   addresses. plain.rs describes the text that `judge_bits` reads. */
__asm__(
    /* .Lj_A is 0, .Lj_B is 1, and so on. */
    ".set .Ljn,0\n"
    ".irpc c,@ALPHABET@\n"
    ".set .Lj_\\c,.Ljn\n"
    ".set .Ljn,.Ljn+1\n"
    ".endr\n"

    ".macro judge_field region,base\n"
    ".if (.Ljv&7)==\\region\n"
    ".long \\base+.Ljo-.\n"
    ".elseif (.Ljv&7)==\\region+4\n"
    ".quad \\base+.Ljo\n"
    ".endif\n"
    ".endm\n"

    /* .Lja holds .Ljn bits that are not used yet, and the next item has .Ljw. */
    ".macro judge_bits text\n"
    ".irpc c,\\text\n"
    ".ifc \\c,$\n"
    ".set .Ljw,35\n"
    ".else\n"
    ".set .Lja,(.Lja<<6)|.Lj_\\c\n"
    ".set .Ljn,.Ljn+6\n"
    ".if .Ljn>=.Ljw\n"
    ".set .Ljn,.Ljn-.Ljw\n"
    ".set .Ljv,.Lja>>.Ljn\n"
    ".set .Lja,.Lja-(.Ljv<<.Ljn)\n"
    ".if .Ljw==8\n"
    ".byte .Ljv\n"
    ".else\n"
    ".set .Ljo,((.Ljv>>3)^0x80000000)-0x80000000\n"
    "judge_field 0,judge_code\n"
    "judge_field 1,judge_data\n"
    "judge_field 2,judge_zeros\n"
    ".if (.Ljv&7)==3\n"
    ".long judge_locals@tpoff+.Ljo\n"
    ".endif\n"
    ".set .Ljw,8\n"
    ".endif\n"
    ".endif\n"
    ".endif\n"
    ".endr\n"
    ".endm\n"

    ".macro judge_region label,section:vararg\n"
    ".pushsection \\section\n"
    ".balign @ALIGNMENT@\n"
    "\\label:\n"
    ".set .Lja,0\n"
    ".set .Ljn,0\n"
    ".set .Ljw,8\n"
    ".endm\n"

    "judge_region judge_locals,.tbss\n"
    ".zero @LOCALS@\n"
    ".popsection\n"
    "judge_region judge_zeros,.bss\n"
    ".zero @ZEROS@\n"
    ".popsection\n"
    "judge_region judge_data,.data\n"
    @IMPORTS@
    @DATA@
    ".popsection\n"
    "judge_region judge_code,.text\n"
    @CODE@
    ".popsection\n"
);

extern void start(void) __asm__("judge_code");

int main(void) {
    start();
    return 0;
}
