"""Take the card at either end of a row, and score its number."""

from collections.abc import Iterator

from grundy import gain


def moves(*cards: int) -> Iterator[object]:
    if cards:
        yield gain(cards[0], cards[1:])
        yield gain(cards[-1], cards[:-1])
