"""A slow solution that is plainly right. As an example, it adds up n numbers."""

import sys

# Set this to True once the program below solves your problem.
FINISHED = False


def solve() -> None:
    n, *numbers = map(int, sys.stdin.read().split())
    print(sum(numbers[:n]))


if __name__ == "__main__":
    if not FINISHED:
        sys.exit("the brute is still a template: write it, and set FINISHED")
    solve()
