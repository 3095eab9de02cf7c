"""Nim in which each pile that is not empty may be passed once (HackerRank, Zero-Move Nim)."""


def start(n):
    return n, 1


def moves(n, may_pass):
    for left in range(n):
        yield left, may_pass
    if n and may_pass:
        yield n, 0
