"""`generator SEED SIZE` prints SIZE + 2 towns, scattered at random."""

import random
import sys

chance = random.Random(int(sys.argv[1]))
count = int(sys.argv[2]) + 2
print(count)
for _ in range(count):
    print(chance.randint(0, 1000), chance.randint(0, 1000))
