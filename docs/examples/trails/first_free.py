"""Takes the first move that leads to a free square."""

SIZE = 9
STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}

free = {(x, y) for x in range(SIZE) for y in range(SIZE)}
while True:
    x, y, other_x, other_y = map(int, input().split())
    free -= {(x, y), (other_x, other_y)}
    moves = [move for move, (dx, dy) in STEPS.items() if (x + dx, y + dy) in free]
    print(moves[0] if moves else "UP", flush=True)
