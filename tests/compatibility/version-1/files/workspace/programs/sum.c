/* This comment makes the file too long for the site `terse`, which takes it once the comment is gone. */
#include <stdio.h>
#include <add.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", add(a, b)); return 0; }
