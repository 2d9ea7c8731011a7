"""Reverses a stretch of the trip for as long as that shortens it, which is known as 2-opt."""

import math
from itertools import combinations

towns = [tuple(map(int, input().split())) for _ in range(int(input()))]
trip = list(range(len(towns)))


def leg(start: int, end: int) -> float:
    """The distance between the towns at these two places in the trip."""
    return math.dist(towns[trip[start]], towns[trip[end]])


has_improved = True
while has_improved:
    has_improved = False
    for first, last in combinations(range(len(trip) - 1), 2):
        old = leg(first - 1, first) + leg(last, last + 1)
        new = leg(first - 1, last) + leg(first, last + 1)
        if new < old - 1e-9 and last - first < len(trip) - 2:
            trip[first : last + 1] = reversed(trip[first : last + 1])
            has_improved = True
print(*trip)
