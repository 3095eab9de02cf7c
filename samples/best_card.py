"""The players take one card each in turn. Print how far the first player can get ahead."""

from grundy import *


def moves(*cards: int):
    for place, card in enumerate(cards):
        yield gain(card, cards[:place] + cards[place + 1 :])


def main() -> None:
    count = read(1, 10**5)
    print(score(*read_list(count, 1, 10**9)))
