/* `generator SEED SIZE` prints one input, from tiny at size 1 to large at size 100. As an example,
   it prints n, and then n numbers. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;

/* Both ends are included. SplitMix64 gives the same numbers for the same seed, on every machine. */
static long long between(long long low, long long high) {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return low + (long long)((bits ^ (bits >> 31)) % (uint64_t)(high - low + 1));
}

static void generate(long long size) {
    long long n = between(1, size);
    printf("%lld\n", n);
    for (long long i = 1; i <= n; i++) printf("%lld%c", between(-size, size), i < n ? ' ' : '\n');
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: generator SEED SIZE\n", stderr);
        return 3;
    }
    state = strtoull(arguments[1], NULL, 10);
    generate(atoll(arguments[2]));
    return 0;
}
