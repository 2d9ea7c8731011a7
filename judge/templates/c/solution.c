#include <stdio.h>

/* The next integer, or 0 at the end of the input. It is faster than scanf. */
static long read_long(void) {
    unsigned long value = 0;
    int negative, c = getchar();
    while (c != EOF && c <= ' ') c = getchar();
    negative = c == '-';
    if (c == '-' || c == '+') c = getchar();
    for (; c >= '0' && c <= '9'; c = getchar()) value = value * 10 + (unsigned long)(c - '0');
    return (long)(negative ? -value : value);
}

static void solve(void) {
    long n = read_long(), sum = 0;
    while (n-- > 0) sum += read_long();
    printf("%ld\n", sum);
}

int main(void) {
    solve();
    return 0;
}
