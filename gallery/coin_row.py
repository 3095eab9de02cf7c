"""Take a coin from either end of a row, and end with as much more than your opponent as you can."""

from grundy import *

COINS = (3, 9, 1, 2)


def moves(left, right):
    if left < right:
        yield gain(COINS[left], (left + 1, right))
        yield gain(COINS[right - 1], (left, right - 1))


def main():
    n = read(1, 2000)
    constants(COINS=read_list(n, 1, 10**9))
    print(score(0, n))
