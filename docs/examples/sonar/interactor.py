"""Plays one case of Sonar, which holds the sea's depth, the wreck's depth and the pings allowed."""

import sys
from pathlib import Path


def play(sea: int, wreck: int, pings: int) -> None:
    print(sea)
    echo = "START"
    for _ in range(pings):
        print(echo, flush=True)
        reply = sys.stdin.buffer.readline(100).strip()
        if not reply.isdigit():
            sys.exit(f"expected a depth, found {reply.decode(errors='replace')!r}")
        if int(reply) == wreck:
            return
        echo = "DEEPER" if wreck > int(reply) else "SHALLOWER"
    sys.exit(f"the wreck at {wreck} was not found in {pings} pings")


if __name__ == "__main__":
    play(*map(int, Path(sys.argv[1]).read_text().split()))
