#include <stdio.h>

int main(void) {
    long turns, number, sum = 0;
    if (scanf("%ld", &turns) != 1) return 1;
    while (turns-- > 0 && scanf("%ld", &number) == 1) {
        sum += number;
        printf("%ld\n", sum);
        /* The interactor sees a reply only once it is flushed. */
        fflush(stdout);
    }
    return 0;
}
