"""`checker INPUT OUTPUT ANSWER` refuses a trip that misses a town, and scores any other."""

import math
import sys
from pathlib import Path

WRONG_ANSWER = 1
POINTS = 7

count, *numbers = map(int, Path(sys.argv[1]).read_text().split())
towns = {b"%d" % town: numbers[2 * town : 2 * town + 2] for town in range(count)}
trip = Path(sys.argv[2]).read_bytes().split()
if sorted(trip) != sorted(towns):
    print(f"the trip must name each town from 0 to {count - 1} once", file=sys.stderr)
    sys.exit(WRONG_ANSWER)

length = sum(math.dist(towns[trip[step - 1]], towns[trip[step]]) for step in range(count))
print(f"points {round(length)}", file=sys.stderr)
sys.exit(POINTS)
