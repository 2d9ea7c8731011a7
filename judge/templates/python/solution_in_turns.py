def solve() -> None:
    turns = int(input())
    total = 0
    for _ in range(turns):
        total += int(input())
        # The interactor sees a reply only once it is flushed.
        print(total, flush=True)


if __name__ == "__main__":
    solve()
