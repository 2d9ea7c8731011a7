"""Always goes on to the nearest town that it has not yet visited."""

import math

towns = [tuple(map(int, input().split())) for _ in range(int(input()))]
trip = [0]
unvisited = list(range(1, len(towns)))
while unvisited:
    nearest = min(unvisited, key=lambda town: math.dist(towns[trip[-1]], towns[town]))
    unvisited.remove(nearest)
    trip.append(nearest)
print(*trip)
