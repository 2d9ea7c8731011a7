#include <stdio.h>

int main(void) {
    int first;
    while (scanf("%d", &first) == 1) {
        int last = first;
        while (getchar() == ' ' && scanf("%d", &last) == 1) continue;
        puts(first >= last ? "LEFT" : "RIGHT");
        /* The referee sees a reply only once it is flushed. */
        fflush(stdout);
    }
    return 0;
}
