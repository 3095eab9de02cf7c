"""Slide a coin to the left, without passing another (POJ 1704)."""


def valid(*coins):
    return coins[0] >= 1 and all(a < b for a, b in zip(coins, coins[1:]))


def moves(*coins):
    for i, coin in enumerate(coins):
        for to in range(coins[i - 1] + 1 if i else 1, coin):
            yield coins[:i] + (to,) + coins[i + 1 :]
