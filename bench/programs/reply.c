/* The interactor for ask.c: counts down from the number in its input file. */
#include <stdio.h>

int main(int count, char **arguments) {
    FILE *input = count > 1 ? fopen(arguments[1], "r") : NULL;
    int rounds, answer;
    if (!input || fscanf(input, "%d", &rounds) != 1) return 3;
    for (; rounds > 0; rounds--) {
        printf("%d\n", rounds);
        fflush(stdout);
        if (scanf("%d", &answer) != 1 || answer != rounds + 1) return 1;
    }
    puts("0");
    return 0;
}
