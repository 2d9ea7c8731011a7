"""`generator SEED SIZE` prints one input, from tiny at size 1 to large at size 100.

As an example, it prints n, and then n numbers.
"""

import random
import sys


def generate(size: int) -> None:
    n = random.randint(1, size)
    print(n)
    print(*(random.randint(-size, size) for _ in range(n)))


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    generate(int(sys.argv[2]))
