"""Usage: run.py [NAME...]

Runs the benchmarks, or those named, and prints the rows of docs/performance.md.
Exits 1 if a goal is missed.
"""

import sys
from collections.abc import Callable, Iterator

import cpp_builds
import crates
import first_run
import games
import interactive
import judging
import klotski
import knight_min_steps
import knights_tour
import many_problems
import shrinking
import stress
import tis_no_spoon
import uva_10477
import versus
import watching
from harness import WORK, Row

BENCHMARKS: dict[str, Callable[[], Iterator[Row]]] = {
    "cases": judging.many_cases,
    "output": judging.long_output,
    "peers": judging.against_peers,
    "interactive": interactive.rounds,
    "stress": stress.rounds,
    "versus": versus.rounds,
    "games": games.rows,
    "shrinking": shrinking.rows,
    "watch": watching.save_to_build,
    "crates": crates.edit_to_verdict,
    "problems": many_problems.rows,
    "cpp": cpp_builds.rows,
    "first-run": first_run.rows,
    "uva-10477": uva_10477.rows,
    "knight-min-steps": knight_min_steps.rows,
    "tis-no-spoon": tis_no_spoon.rows,
    "knights-tour": knights_tour.rows,
    "klotski": klotski.rows,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        print(f"error: no benchmark {min(unknown)}; choose from", *BENCHMARKS, file=sys.stderr)
        return 2
    WORK.mkdir(parents=True, exist_ok=True)
    print("| Work | Measured | Goal |\n|---|---|---|")
    all_hold = True
    for name in names or BENCHMARKS:
        for row in BENCHMARKS[name]():
            print(row, flush=True)
            all_hold &= row.holds
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
