/* Prints 1 to N, one a line, about as fast as a tuned solution can. */
#include <stdio.h>

int main(void) {
    static char buffer[1 << 16];
    char *end = buffer;
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int number = 1; number <= count; number++) {
        char digits[12];
        int length = 0;
        for (int rest = number; rest > 0; rest /= 10) digits[length++] = '0' + rest % 10;
        while (length > 0) *end++ = digits[--length];
        *end++ = '\n';
        if (end - buffer > (int)sizeof buffer - 16 || number == count) {
            fwrite(buffer, 1, end - buffer, stdout);
            end = buffer;
        }
    }
    return 0;
}
