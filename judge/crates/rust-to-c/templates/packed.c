/* The packed form: the program is decoded at start-up. packed.rs describes what `text` holds. */
#include <string.h>
#include <sys/mman.h>

__asm__(".pushsection .data\n.balign 8\njudge_imports:\n"
    @IMPORTS@
    ".popsection");
extern char imports[] __asm__("judge_imports");

static const char *text =
    @TEXT@;

static unsigned char image[@SIZE@] __attribute__((aligned(4096)));
static __thread char locals[@LOCALS@] __attribute__((aligned(@ALIGNMENT@)));

/* Five characters hold four bytes. */
static unsigned byte(void) {
    static unsigned word, left;
    int i;
    if (!left)
        for (word = 0, left = 4, i = 0; i < 5; i++, text++)
            word = word * 85 + *text - 40 - (*text > 63) - (*text > 92);
    return word >> 8 * --left & 255;
}

/* This decodes LZMA with lc = lp = pb = 0. Probabilities are stored less 1024, to start at zero. */
static unsigned range = ~0u, code;

static unsigned bit(short *p) {
    unsigned bound, one;
    if (range < 1 << 24) range <<= 8, code = code << 8 | byte();
    bound = p ? (range >> 11) * (*p + 1024) : range >> 1;
    one = code >= bound;
    if (one) code -= bound;
    range = one && p ? range - bound : bound;
    if (p) *p += one ? -((*p + 1024) >> 5) : (1024 - *p) >> 5;
    return one;
}

static unsigned tree(short *p, int bits, int reverse) {
    unsigned node = 1, low = 0;
    int i;
    for (i = 0; i < bits; i++) node += node + bit(p + node), low |= (node & 1) << i;
    return reverse ? low : node - (1 << bits);
}

static unsigned length(short *p) {
    return !bit(p) ? tree(p + 8, 3, 0) : !bit(p + 1) ? 8 + tree(p + 16, 3, 0) : 16 + tree(p + 24, 8, 0);
}

static void unpack(void) {
    static short flags[12][6], literals[768], lengths[2][280], slots[4][64], near[128], far[16];
    static unsigned at, state, n, i, d, reps[4];
    for (i = 0; i < 5; i++) code = code << 8 | byte();
    while (at < @UNPACKED@) {
        short *p = flags[state];
        if (!bit(p)) {
            /* After a match, the byte that it would have copied next is context until a bit differs. */
            d = state > 6 ? image[at - reps[0] - 1] : 0;
            for (i = state > 6, n = 1; n < 256; d *= 2) {
                n += n + bit(literals + n + i * (256 + (d & 128) * 2));
                i &= (n ^ d >> 7 ^ 1);
            }
            image[at++] = n;
            state -= state < 4 ? state : state < 10 ? 3 : 6;
            continue;
        }
        if (bit(p + 1)) {
            i = !bit(p + 2) ? 0 : !bit(p + 3) ? 1 : 2 + bit(p + 4);
            n = i || bit(p + 5) ? 2 + length(lengths[1]) : 1;
            state = state > 6 ? 11 : n > 1 ? 8 : 9;
            d = reps[i];
        } else {
            n = 2 + length(lengths[0]);
            state = state > 6 ? 10 : 7;
            d = tree(slots[n < 5 ? n - 2 : 3], 6, 0);
            if (d > 13) {
                for (i = d / 2 - 5, d = 2 + d % 2; i--;) d += d + bit(0);
                d = d * 16 + tree(far, 4, 1);
            } else if (d > 3) {
                i = (2 + d % 2) << (d / 2 - 1);
                d = i + tree(near + i - d, d / 2 - 1, 1);
            }
            i = 3;
        }
        for (; i; i--) reps[i] = reps[i - 1];
        for (reps[0] = d; n--; at++) image[at] = image[at - d - 1];
    }
}

/* Adds to a field of the image, and returns the sum. */
static long add(long at, int width, long amount) {
    long field = 0;
    memcpy(&field, image + at, width);
    field += amount;
    memcpy(image + at, &field, width);
    return field;
}

int main(void) {
    long i, at = 0, step, thread;
    unpack();
    for (i = 0; i + 5 <= @INSTRUCTIONS@; i++)
        if (image[i] == 0xe8) add(i + 1, 4, -i), i += 4;
    @POWERS@
    __asm__("mov %%fs:0,%0" : "=r"(thread));
    for (i = @FIXUPS@; (step = add(i, 4, 0)); i += 4) {
        at += step / 2;
        step % 2 ? add(at, 4, (long)locals - thread) : add(at, 8, (long)image);
    }
    memcpy(image + @DATA@, imports, @IMPORTS_SIZE@);
    if (mprotect(image, @DATA@, PROT_READ | PROT_EXEC)) return 102;
    ((void (*)(void))image)();
    return 0;
}
