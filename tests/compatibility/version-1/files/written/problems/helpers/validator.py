"""Exits with 0 if standard input keeps the problem's rules.

As an example, it wants a line with n, and a line with n numbers.
"""

import re
import sys

# Set this to True once `validate` fits your problem.
FINISHED = False

INTEGER = re.compile("0|-?[1-9][0-9]{0,99}")


def validate() -> None:
    [n] = numbers(1, 1, 200_000)
    numbers(n, -(10**9), 10**9)


def numbers(count: int, low: int, high: int) -> list[int]:
    """The next line: `count` integers from `low` to `high`, with single spaces between."""
    line = sys.stdin.buffer.readline().decode(errors="replace")
    if not line.endswith("\n"):
        sys.exit("a line is missing")
    tokens = line[:-1].split(" ") if line != "\n" else []
    for token in tokens:
        if not (INTEGER.fullmatch(token) and low <= int(token) <= high):
            sys.exit(f"{token!r} is not an integer from {low} to {high}")
    if len(tokens) != count:
        sys.exit(f"expected {count} numbers, found {len(tokens)}")
    return [int(token) for token in tokens]


if __name__ == "__main__":
    if not FINISHED:
        sys.exit("the validator is still a template: write it, and set FINISHED")
    validate()
    if sys.stdin.buffer.read(1):
        sys.exit("there are too many lines")
