import sys


def play() -> None:
    for line in sys.stdin:
        coins = list(map(int, line.split()))
        # The referee sees a reply only once it is flushed.
        print("LEFT" if coins[0] >= coins[-1] else "RIGHT", flush=True)


if __name__ == "__main__":
    play()
