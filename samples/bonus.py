"""Take 1 or 2 stones. Whoever leaves a multiple of 5 moves again, and whoever takes the last stone wins."""

from collections.abc import Iterator

from grundy import WIN, again


def moves(n: int) -> Iterator[object]:
    for k in (1, 2):
        if k == n:
            yield WIN
        elif k < n:
            yield again(n - k) if (n - k) % 5 == 0 else n - k
