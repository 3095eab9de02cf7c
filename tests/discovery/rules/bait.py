"""Take a card, and with it every smaller one (Codeforces 914B)."""


def valid(*cards):
    return all(cards)


def moves(*cards):
    for i, card in enumerate(cards):
        yield tuple(other for j, other in enumerate(cards) if j != i and other >= card)
