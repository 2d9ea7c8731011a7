"""`interactor INPUT` plays one case. It prints to the solution, and reads the solution's replies.

As an example, it gives n, and then a number in each of n turns. It wants the sum so far.
"""

import sys
from pathlib import Path
from typing import NoReturn

WRONG = 1


def play(case: str) -> None:
    """The solution is accepted if this returns."""
    n, *numbers = map(int, case.split())
    say(n)
    total = 0
    for turn in range(1, n + 1):
        say(numbers[turn - 1])
        total += numbers[turn - 1]
        if (found := reply()) != str(total):
            reject(f"turn {turn}: expected {total}, found {found:.40}")


def say(line: object) -> None:
    """On Windows, `print` would send CRLF."""
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def reply() -> str:
    line = sys.stdin.buffer.readline()
    if not line:
        reject("the solution ended before the game did")
    return line.rstrip(b" \r\n").decode(errors="replace")


def reject(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(WRONG)


if __name__ == "__main__":
    play(Path(sys.argv[1]).read_text())
