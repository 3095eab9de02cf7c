"""CSES 1099, Stair Game: move balls one stair down. Those on the first stair stay there."""

from grundy import *


def moves(*stairs: int) -> list[tuple[int, ...]]:
    return [
        stairs[: k - 1] + (stairs[k - 1] + moved, stairs[k] - moved) + stairs[k + 1 :]
        for k in range(1, len(stairs))
        for moved in range(1, stairs[k] + 1)
    ]


def main() -> None:
    for _ in range(read(1, 2 * 10**5)):
        stairs = read_list(read(1, 2 * 10**5, total=2 * 10**5), 0, 10**9)
        print("first" if wins(*stairs) else "second")
