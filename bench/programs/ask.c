/* The solution of an interactive problem: answers each number with the next, until it gets 0. */
#include <stdio.h>

int main(void) {
    int number;
    while (scanf("%d", &number) == 1 && number != 0) {
        printf("%d\n", number + 1);
        fflush(stdout);
    }
    return 0;
}
