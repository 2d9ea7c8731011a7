import sys
from collections.abc import Iterator


def solve(tokens: "Iterator[str]") -> None:
    n = int(next(tokens))
    numbers = [int(next(tokens)) for _ in range(n)]
    print(sum(numbers))


if __name__ == "__main__":
    # A line at a time, so it also works where the input stays open.
    solve(token for line in sys.stdin for token in line.split())
