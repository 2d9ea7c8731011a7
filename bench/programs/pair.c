/* A generator that prints its two arguments. */
#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 3) return 2;
    printf("%s %s\n", arguments[1], arguments[2]);
    return 0;
}
