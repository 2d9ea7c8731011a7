/* A slow solution that is plainly right. As an example, it adds up n numbers. */

#include <stdio.h>
#include <stdlib.h>

/* Set this to 1 once the program below solves your problem. */
static const int FINISHED = 0;

static void solve(void) {
    long n, number, sum = 0;
    if (scanf("%ld", &n) != 1) exit(1);
    for (; n > 0; n--) {
        if (scanf("%ld", &number) != 1) exit(1);
        sum += number;
    }
    printf("%ld\n", sum);
}

int main(void) {
    if (!FINISHED) {
        fputs("the brute is still a template: write it, and set FINISHED\n", stderr);
        return 3;
    }
    solve();
    return 0;
}
