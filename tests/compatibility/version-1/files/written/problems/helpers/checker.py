"""`checker INPUT OUTPUT ANSWER` judges one output. As an example, it wants the answer's number."""

import string
import sys
from pathlib import Path
from typing import NoReturn

# Set this to True once `check` fits your problem.
FINISHED = False

WRONG, CHECKER_FAILED = 1, 3


def check(case: str, output: str, answer: str) -> None:
    """The output is accepted if this returns."""
    expected, found = int(answer), output.strip(string.whitespace)
    if found != str(expected):
        end(WRONG, f"expected {expected}, found {found:.40}")


def end(status: int, reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    if not FINISHED:
        end(CHECKER_FAILED, "the checker is still a template: write it, and set FINISHED")
    check(*(Path(path).read_text(errors="replace") for path in sys.argv[1:4]))
