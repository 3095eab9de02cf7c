"""One player takes 1 or 3 stones from a pile, and the other takes 2 or 4."""

from grundy import *

TAKES = ((1, 3), (2, 4))


def moves(n, *, player):
    return [n - taken for taken in TAKES[player] if taken <= n]


def main():
    while more(until="0", most=1000):
        n = read(1, 10**5, end=" ")
        starter = read_word("OE", 1)
        odd_wins = wins(n) if starter == "O" else not wins(n, player=1)
        print("Odd" if odd_wins else "Even")
