/* `interactor INPUT` plays one case. It prints to the solution, and reads the solution's replies.
   As an example, it gives n, and then a number in each of n turns. It wants the sum so far. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WRONG = 1, INTERACTOR_FAILED = 3 };

static void quit(int status, const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(status);
}

/* Sends what has been printed, and returns the solution's next line. */
static const char *reply(void) {
    static char line[4096];
    size_t length = 0;
    int c;
    fflush(stdout);
    while ((c = getchar()) != '\n' && c != EOF) {
        if (c == '\0' || length + 1 == sizeof line) quit(WRONG, "the reply is no line of text");
        line[length++] = (char)c;
    }
    if (c == EOF && length == 0) quit(WRONG, "the solution ended before the game did");
    while (length > 0 && strchr(" \r", line[length - 1])) length--;
    line[length] = '\0';
    return line;
}

/* The solution is accepted if this returns. */
static void play(FILE *input) {
    long long n, number, sum = 0;
    if (fscanf(input, "%lld", &n) != 1) quit(INTERACTOR_FAILED, "the case lacks n");
    printf("%lld\n", n);
    for (long long turn = 1; turn <= n; turn++) {
        if (fscanf(input, "%lld", &number) != 1) quit(INTERACTOR_FAILED, "the case lacks a number");
        printf("%lld\n", number);
        sum += number;
        char expected[32];
        snprintf(expected, sizeof expected, "%lld", sum);
        const char *found = reply();
        if (strcmp(found, expected) != 0) {
            fprintf(stderr, "turn %lld: expected %s, found %.40s\n", turn, expected, found);
            exit(WRONG);
        }
    }
}

int main(int count, char **arguments) {
    FILE *input = count > 1 ? fopen(arguments[1], "r") : NULL;
    if (!input) quit(INTERACTOR_FAILED, "usage: interactor INPUT");
    play(input);
    return 0;
}
