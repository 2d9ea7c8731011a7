#include <stdio.h>
int main(void) { printf("%d\n", FROM_FLAGS); return 0; }
