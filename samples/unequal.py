"""The first player takes 1 or 4 stones, and the second 2 or 3."""

from collections.abc import Iterator


def moves(n: int, *, player: int) -> Iterator[int]:
    for k in (1, 4) if player == 0 else (2, 3):
        if k <= n:
            yield n - k
