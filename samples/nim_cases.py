"""Nim: a move takes any number of stones from one pile, and whoever cannot move loses. Name the winner."""

from grundy import *


def moves(n):
    for left in range(n):
        yield left


def main():
    for _ in range(read(1, 10)):
        n = read(1, 10**5)
        piles = read_list(n, 1, 10**9)
        print("First" if wins(split(*piles)) else "Second")
