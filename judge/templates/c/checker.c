/* `checker INPUT OUTPUT ANSWER` judges one output. As an example, it wants the answer's number. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Set this to 1 once `check` fits your problem. */
static const int FINISHED = 0;

enum { WRONG = 1, CHECKER_FAILED = 3 };

static void quit(int status, const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(status);
}

/* Quits with `status` if the next token is no integer, or has a needless sign or zero. */
static long long read_integer(FILE *file, int status) {
    char token[32], plain[32];
    int length = 0;
    if (fscanf(file, " ") == EOF || fscanf(file, "%31s%n", token, &length) != 1) {
        quit(status, "a number is missing");
    }
    long long number = strtoll(token, NULL, 10);
    if (snprintf(plain, sizeof plain, "%lld", number) != length || strcmp(token, plain) != 0) {
        quit(status, "a token is not an integer");
    }
    return number;
}

/* The output is accepted if this returns, and nothing of it is left unread. */
static void check(FILE *input, FILE *output, FILE *answer) {
    (void)input;
    long long expected = read_integer(answer, CHECKER_FAILED);
    long long found = read_integer(output, WRONG);
    if (found != expected) {
        fprintf(stderr, "expected %lld, found %lld\n", expected, found);
        exit(WRONG);
    }
}

int main(int count, char **arguments) {
    if (!FINISHED) {
        quit(CHECKER_FAILED, "the checker is still a template: write it, and set FINISHED");
    }
    if (count < 4) quit(CHECKER_FAILED, "usage: checker INPUT OUTPUT ANSWER");
    FILE *input = fopen(arguments[1], "r"), *output = fopen(arguments[2], "r");
    FILE *answer = fopen(arguments[3], "r");
    if (!input || !output || !answer) quit(CHECKER_FAILED, "cannot open a file");
    check(input, output, answer);
    char extra;
    if (fscanf(output, " %c", &extra) == 1) quit(WRONG, "there is extra output");
    return 0;
}
