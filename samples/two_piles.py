"""There are two piles, and a move takes 1, 3 or 9 stones from one of them. Say whether the first player wins."""

from grundy import *


def moves(n):
    for taken in (1, 3, 9):
        if taken <= n:
            yield n - taken


def main():
    while more():
        a = read(1, 10**9, end=" ")
        b = read(1, 10**9)
        print("win" if wins(split(a, b)) else "lose")
