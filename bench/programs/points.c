// A checker that gives the number in the output as its score, in words that pahcer reads too.
#include <stdio.h>

int main(int count, char **arguments) {
    long long number;
    FILE *output = fopen(arguments[2], "r");
    if (!output || fscanf(output, "%lld", &number) != 1) return 1;
    fprintf(stderr, "points %lld\n", (number < 0 ? -number : number) + 1);
    // The judge adds an answer's file and wants status 7, while pahcer wants 0.
    return count > 3 ? 7 : 0;
}
