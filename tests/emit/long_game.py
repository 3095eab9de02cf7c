# A move takes a number of stones from a given set. Play may last 100,000 moves.
from grundy import *

TAKES = (1, 3)


def moves(n):
    for take in TAKES:
        if take <= n:
            yield n - take


def main():
    constants(TAKES=read_list(read(1, 5), 1, 20, distinct=True))
    n = read(1, 10**5)
    print(value(n), *winning_moves(n))
