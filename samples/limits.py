"""Each case gives some piles and a limit. A move takes from 1 to that many stones from one pile."""

from collections.abc import Iterator

from grundy import constants, read, read_list, split, wins

K = 3


def moves(n: int) -> Iterator[int]:
    for k in range(1, min(n, K) + 1):
        yield n - k


def main() -> None:
    for _ in range(read(1, 100)):
        n = read(1, 10**5, total=2 * 10**5, end=" ")
        constants(K=read(1, 100))
        piles = read_list(n, 1, 10**9)
        print("First" if wins(split(*piles)) else "Second")
