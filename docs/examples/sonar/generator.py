"""`generator SEED SIZE` prints a case of Sonar with just enough pings."""

import random
import sys

random.seed(int(sys.argv[1]))
sea = random.randint(1, int(sys.argv[2]) ** 2)
print(sea, random.randint(1, sea), sea.bit_length())
