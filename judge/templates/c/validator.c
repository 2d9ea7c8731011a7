/* Exits with 0 if standard input keeps the problem's rules. As an example, it wants a line with n,
   and a line with n numbers. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Set this to 1 once `validate` fits your problem. */
static const int FINISHED = 0;

static void refuse(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(3);
}

/* An integer from `low` to `high`, and the space or line feed that must follow it. */
static long long number(long long low, long long high, char end) {
    char token[32] = "", plain[32];
    size_t length = 0;
    int c;
    while ((c = getchar()) > ' ' && length < sizeof token - 1) token[length++] = (char)c;
    long long value = strtoll(token, NULL, 10);
    snprintf(plain, sizeof plain, "%lld", value);
    if (strcmp(token, plain) != 0 || value < low || value > high) {
        fprintf(stderr, "\"%s\" is not an integer from %lld to %lld\n", token, low, high);
        exit(3);
    }
    if (c != end) refuse(end == ' ' ? "expected a space" : "expected the end of a line");
    return value;
}

static void validate(void) {
    long long n = number(1, 200000, '\n');
    for (long long i = 1; i <= n; i++) number(-1000000000, 1000000000, i < n ? ' ' : '\n');
}

int main(void) {
    if (!FINISHED) refuse("the validator is still a template: write it, and set FINISHED");
    validate();
    if (getchar() != EOF) refuse("there are too many lines");
    return 0;
}
