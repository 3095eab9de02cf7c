"""A move takes a square number of stones from one pile, and whoever cannot move loses."""

from math import isqrt

from grundy import *


def moves(n):
    for root in range(1, isqrt(n) + 1):
        yield n - root * root


def main():
    for _ in range(read(1, 1000)):
        n = read(1, 10**4, total=10**5)
        piles = read_list(n, 1, 10**4)
        print("Ada" if wins(split(*piles)) else "Bo")
