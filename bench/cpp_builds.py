"""What a C++ solution that includes <bits/stdc++.h> waits for, beside plain g++."""

import shutil
import statistics
import time
from collections.abc import Iterator

from harness import WORK, Command, Row, at_most, judge, measure, shown, write

SOURCE = """#include <bits/stdc++.h>
int main() {
    std::vector<long> terms(2);
    std::cin >> terms[0] >> terms[1];
    std::sort(terms.begin(), terms.end());
    std::cout << terms[0] + terms[1] << std::endl;
}
"""
ROUNDS = 3


def rows() -> Iterator[Row]:
    root, cache = WORK / "cpp", WORK / "cpp-cache"
    write(root / "judge.toml", "")
    write(root / "problems" / "sum" / "cases" / "1.in", "1 2\n")
    write(root / "problems" / "sum" / "cases" / "1.out", "3\n")
    source = write(root / "solutions" / "sum.cpp", SOURCE)
    compiler = Command(["g++", "-O2", "-std=gnu++20", "-o", root / "sum", source])
    run = Command([judge(), "-C", root, "run"], environment={"JUDGE_CACHE_DIR": str(cache)})

    def edit_and_run() -> float:
        write(source, f"{SOURCE}// {time.time_ns()}\n")
        return measure(run).wall

    plains, firsts = [], []
    for _ in range(ROUNDS):
        shutil.rmtree(cache, ignore_errors=True)
        plains.append(measure(compiler).wall)
        firsts.append(edit_and_run())
    plain = statistics.median(plains)
    yield at_most("The first C++ run", statistics.median(firsts), plain, "plain `g++`", 1.2)
    second = edit_and_run()
    measured = f"{shown(second)}, {second / plain:.2f} × plain `g++`"
    yield Row("The C++ run that precompiles the header after its verdict", measured)
    later = statistics.median(edit_and_run() for _ in range(ROUNDS))
    yield at_most("A later C++ run, after an edit", later, plain, "plain `g++`", 0.35)
