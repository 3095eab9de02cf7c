"""Slide a coin to the left along a strip, without passing another."""

from itertools import pairwise


def valid(*coins):
    return all(a < b for a, b in pairwise(coins))


def moves(*coins):
    for i, coin in enumerate(coins):
        wall = coins[i - 1] if i else -1
        for cell in range(wall + 1, coin):
            yield (*coins[:i], cell, *coins[i + 1 :])
