# A move takes a square number of stones from one pile. After each change of a pile, say who would win.
from grundy import *


def moves(n):
    root = 1
    while root * root <= n:
        yield n - root * root
        root += 1


def main():
    n = read(1, 2000, end=" ")
    changes = read(1, 2000)
    piles = read_list(n, 0, 300)
    for _ in range(changes):
        place = read(1, n, end=" ")
        piles[place - 1] = read(0, 300)
        print("First" if wins(split(*piles)) else "Second")
