"""Moves to where it is nearer than the other player to the most squares."""

SIZE = 9
MOVES = {"UP": -1j, "DOWN": 1j, "LEFT": -1, "RIGHT": 1}

# A square is the complex number x + yj, so a step is an addition.
free = {complex(x, y) for x in range(SIZE) for y in range(SIZE)}


def lead(own: complex, other: complex) -> int:
    """How many more squares we claim than the other player, if both spread a step at a time."""
    unclaimed = free - {own}
    fronts, claimed = [{other}, {own}], [0, 0]
    while any(fronts):
        for side in (0, 1):
            near = {square + step for square in fronts[side] for step in MOVES.values()}
            fronts[side] = near & unclaimed
            unclaimed -= near
            claimed[side] += len(fronts[side])
    return claimed[1] - claimed[0]


while True:
    x, y, other_x, other_y = map(int, input().split())
    own, other = complex(x, y), complex(other_x, other_y)
    free -= {own, other}
    leads = {move: lead(own + step, other) for move, step in MOVES.items() if own + step in free}
    print(max(leads, key=leads.__getitem__, default="UP"), flush=True)
