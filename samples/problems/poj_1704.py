"""POJ 1704, Georgia and Bob: slide a piece to the left, without passing another."""

from grundy import *


def moves(*places: int) -> list[tuple[int, ...]]:
    return [
        places[:k] + (place,) + places[k + 1 :]
        for k in range(len(places))
        for place in range(places[k - 1] + 1 if k else 1, places[k])
    ]


def main() -> None:
    for _ in range(read(1, 20)):
        places = read_list(read(1, 1000), 1, 10**4, distinct=True)
        print("Georgia will win" if wins(*sorted(places)) else "Bob will win")
